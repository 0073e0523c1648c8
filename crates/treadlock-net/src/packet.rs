//! What travels in a datagram: a [`Packet`] in postcard's encoding, then its keyed BLAKE3 hash.
//!
//! Public for tests and fuzzing. Nothing is parsed before the hash has been checked.

use serde::{Deserialize, Serialize};
use treadlock_sim::Input;

use crate::{JoinCode, Name, Role, Roster, SEATS};

/// Fits the smallest IPv6 path without fragments.
pub const MAX_DATAGRAM: usize = 1232;

/// Raised whenever a body past [`Body::Greeting`], or what a peer does with it, changes.
const PROTOCOL: u32 = 1;

/// Chosen at random by each process, so that packets recorded from another match are not for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeerId(pub u64);

impl PeerId {
    /// The addressee of a knock.
    pub const UNKNOWN: Self = Self(0);
}

/// This header, [`Body::Knock`] and [`Body::Greeting`] are the same in every version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packet {
    pub from: PeerId,
    pub to: PeerId,
    /// The sender's clock in microseconds. It rises with every packet, which exposes repeats.
    pub stamp: u64,
    /// The last stamp received from the addressee, plus the time since.
    pub echo: Option<u64>,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    Knock(Version),
    Greeting(Version),
    /// Asks for a place, and then keeps it. `pieces` counts the setup's pieces held without a gap.
    Join {
        name: Name,
        role: Role,
        pieces: u16,
    },
    Roster(Roster),
    /// Part of the match's setup, which is sent as a replay of no ticks.
    Piece {
        index: u16,
        count: u16,
        bytes: Vec<u8>,
    },
    Update(Update),
    Bye(Farewell),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub protocol: u32,
    pub release: String,
}

impl Version {
    pub fn current() -> Self {
        Self {
            protocol: PROTOCOL,
            release: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let release = self.release.escape_default();
        write!(f, "{release} (protocol {})", self.protocol)
    }
}

/// Everything the addressee has not acknowledged, so that any one update makes up for all lost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Update {
    pub progress: Progress,
    pub inputs: [Run<[u8; Input::BYTES]>; SEATS],
    /// The low bits of the sender's checksum after each settled tick.
    pub checksums: Run<[u8; 4]>,
}

/// Where the sender stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub is_hub: bool,
    pub tick: u32,
    /// How many inputs of each seat it holds.
    pub held: [u32; SEATS],
    /// How many of the addressee's checksums it has compared with its own.
    pub compared: u32,
    /// Its longest round trip to any other player, in milliseconds.
    pub farthest: u16,
}

/// One item a tick, after the `first` that are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run<T> {
    pub first: u32,
    pub items: Vec<T>,
}

impl<T> Run<T> {
    /// The items that follow the first `held`; none if there would be a gap.
    pub(crate) fn after(&self, held: u32) -> &[T] {
        held.checked_sub(self.first)
            .and_then(|known| self.items.get(known as usize..))
            .unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Farewell {
    Leaving,
    Full,
    Dropped,
    Desync { tick: u32 },
}

impl Packet {
    pub fn seal(&self, code: &JoinCode) -> Vec<u8> {
        let mut datagram = postcard::to_allocvec(self).expect("a packet is plain data");
        datagram.extend_from_slice(code.authenticate(&datagram).as_bytes());
        datagram
    }

    /// The packet, if the datagram was sealed with this code and is well formed.
    pub fn open(datagram: &[u8], code: &JoinCode) -> Option<Self> {
        let (contents, tag) = datagram.split_last_chunk::<{ blake3::OUT_LEN }>()?;
        // Comparing a `blake3::Hash` takes constant time.
        (datagram.len() <= MAX_DATAGRAM && code.authenticate(contents) == *tag)
            .then(|| Self::decode(contents))?
    }

    /// Parses a datagram's contents without its hash.
    pub fn decode(contents: &[u8]) -> Option<Self> {
        let (packet, rest) = postcard::take_from_bytes(contents).ok()?;
        rest.is_empty().then_some(packet)
    }
}
