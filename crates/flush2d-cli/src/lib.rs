//! The parts of the `flush2d` command. Internal: use the command, not this library.

mod files;
pub mod map;
pub mod run;
pub mod scene;
mod svg;
