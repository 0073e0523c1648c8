//! The replay viewer.
