//! The parts of the `flush2d` command. Internal: use the command, not this library.

pub mod map;
pub mod run;
