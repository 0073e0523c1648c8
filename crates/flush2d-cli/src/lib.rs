//! The parts of the `flush2d` command. Internal: use the command, not this library.

pub mod map;
pub mod output;
pub mod run;
pub mod scene;
mod svg;
