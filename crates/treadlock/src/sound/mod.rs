//! Treadlock's sound, synthesised sample by sample. Nothing here touches a device.

mod cue;
mod mixer;
mod synth;

pub use cue::Cue;
pub use mixer::Mixer;
