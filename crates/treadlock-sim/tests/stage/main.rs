//! The stage format, its checks and the built-in stages.

mod built_in;
mod format;
mod problems;
