//! Who is in a match.

use std::fmt;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::packet::PeerId;

const MAX_NAME_CHARACTERS: usize = 12;

/// What a peer calls itself: short, and free of control characters however it arrived.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    /// Empty if none was given.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        let visible = |c: &char| c.is_alphanumeric() || c.is_ascii_graphic() || *c == ' ';
        let characters = text.trim().chars().filter(visible);
        Self(characters.take(MAX_NAME_CHARACTERS).collect())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Player,
    Spectator,
}

/// What a peer does while another's input is on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Netcode {
    /// Guesses it, and corrects the game when it comes.
    Rollback,
    /// Waits for it.
    Lockstep,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: PeerId,
    pub name: Name,
    /// Counted from 0. A spectator has none.
    pub seat: Option<usize>,
    /// Where the host sees a joined player: the others look for it there if the host goes.
    pub address: Option<SocketAddr>,
    /// The round trip to the host, in milliseconds.
    pub ping: u16,
}

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seat {
            Some(seat) => write!(f, "player {}", seat + 1)?,
            None => write!(f, "spectator")?,
        }
        match self.name.as_str() {
            "" => Ok(()),
            name => write!(f, " ({name})"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub netcode: Netcode,
    pub seats: usize,
    /// Seats below this are open to people; the rest are kept for bots.
    pub players: usize,
    /// The host is first. Seats that nobody has taken are played by bots on its machine.
    pub members: Vec<Member>,
    pub started: bool,
}

impl Roster {
    pub fn in_seat(&self, seat: usize) -> Option<&Member> {
        self.members.iter().find(|member| member.seat == Some(seat))
    }

    pub(crate) fn member(&self, id: PeerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Whether a roster from the network can be indexed by its seats.
    pub(crate) fn is_sound(&self) -> bool {
        let seated_alone = |member: &Member| {
            member.seat.is_none_or(|seat| {
                seat < self.seats
                    && self
                        .in_seat(seat)
                        .is_some_and(|first| first.id == member.id)
            })
        };
        (2..=crate::SEATS).contains(&self.seats) && self.members.iter().all(seated_alone)
    }
}
