//! Getting into a match. Both sides repeat their whole state, so a lost packet costs only time.

mod door;
mod guest;
mod host;
mod roster;

use std::time::Duration;

use treadlock_sim::Setup;

pub(crate) use door::Door;
pub use guest::{Guest, JoinError};
pub use host::{Host, HostError};
pub use roster::{Member, Name, Netcode, Role, Roster};

use crate::endpoint::Endpoint;
use crate::link::Link;

const RESEND_INTERVAL: Duration = Duration::from_millis(100);
const PIECE_BYTES: usize = 1024;
const MAX_PIECES: u16 = 2048;

/// A lobby whose match has begun: what [`Session::new`](crate::Session::new) needs.
pub struct Ready {
    pub(crate) endpoint: Endpoint,
    pub(crate) links: Vec<Link>,
    pub(crate) roster: Roster,
    /// The host keeps it open for spectators.
    pub(crate) door: Option<Door>,
    setup: Setup,
}

impl Ready {
    pub fn setup(&self) -> &Setup {
        &self.setup
    }
}
