//! Stage files.
