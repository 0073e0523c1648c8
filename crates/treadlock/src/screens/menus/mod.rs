//! The title screen and the pages that it leads to.

mod help;
mod keys;
mod options;

pub use help::Help;
pub use options::Options;
