//! A match as its [`Setup`](crate::Setup), its inputs and periodic checksums.
//!
//! The bytes only ever grow, so a recording that is cut short is still a replay. The setup holds
//! the stages and every rule, so a replay does not depend on the defaults of the build that plays it.

mod chunk;
mod error;
mod playback;
mod reader;
mod recorder;

pub use error::{Mismatch, ReplayError};
pub use playback::Playback;
pub use reader::Replay;
pub use recorder::Recorder;

/// The high first byte and the line ends show up a copy that was made as text.
const MAGIC: &[u8; 8] = b"\x89TLR\r\n\x1a\n";
const VERSION: u16 = 1;

/// The largest replay that is read.
pub const MAX_BYTES: usize = 64 << 20;

/// Twelve hours. Recording stops here.
pub const MAX_TICKS: u32 = 12 * 60 * 60 * 60;

/// The largest setup, as JSON before compression.
const MAX_SETUP_BYTES: usize = 32 << 20;

/// Whether these bytes begin as a replay does.
pub fn is_replay(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}
