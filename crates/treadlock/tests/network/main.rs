//! `treadlock host`, `join` and `replay` as real processes, on loopback only.

mod matches;
mod process;
mod refusals;
mod relay;
mod replays;
