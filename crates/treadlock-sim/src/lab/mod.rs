//! The movement test ground.
