//! Treadlock's network play, with no window and no clock of its own. Internal to the game.
//!
//! A [`Host`] opens a lobby and each [`Guest`] joins it. Both then yield a [`Session`], in which
//! every seat's inputs form a log that only grows. All packets pass through one peer, the hub,
//! which alone may end the log of a peer that has vanished: that is why the rest always agree.
//! On each machine ggrs turns those logs into ticks, with rollback or in lockstep.

mod code;
mod endpoint;
mod link;
mod lobby;
pub mod packet;
mod rollback;
mod session;
mod transport;

pub use code::{CodeError, JoinCode};
pub use lobby::{Guest, Host, HostError, JoinError, Member, Name, Netcode, Ready, Role, Roster};
pub use rollback::Settled;
pub use session::{Ending, Notice, Session, Stats};
pub use transport::{Transport, Udp};

/// The UDP port that a host listens on unless told otherwise.
pub const DEFAULT_PORT: u16 = 47624;

/// Seats in a match.
const SEATS: usize = treadlock_sim::Seat::ALL.len();
