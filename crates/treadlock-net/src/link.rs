//! What is known of one other peer: where it is, when it last spoke, and how far away it is.

use std::net::SocketAddr;
use std::time::Duration;

use crate::packet::{Packet, PeerId, Progress};

/// A peer that is silent for this long has vanished.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(5);

/// Longer samples say that a process was paused, not that the path is long.
const MAX_ROUND_TRIP: Duration = Duration::from_secs(1);

pub(crate) struct Link {
    pub id: PeerId,
    pub address: SocketAddr,
    /// `None` for a spectator.
    pub seat: Option<usize>,
    /// How many pieces of the setup it holds, if it is this host's guest.
    pub pieces: usize,
    /// The newest report of a peer that has entered the match.
    pub progress: Option<Progress>,
    /// How many of its checksums have matched ours.
    pub compared: u32,
    pub sent_at: Option<Duration>,
    heard_at: Duration,
    newest_stamp: Option<u64>,
    round_trip: Option<Duration>,
    jitter: Duration,
}

impl Link {
    pub fn new(id: PeerId, address: SocketAddr, seat: Option<usize>, now: Duration) -> Self {
        Self {
            id,
            address,
            seat,
            pieces: 0,
            progress: None,
            compared: 0,
            sent_at: None,
            heard_at: now,
            newest_stamp: None,
            round_trip: None,
            jitter: Duration::ZERO,
        }
    }

    /// Notes a packet from this peer, and says whether it is the newest so far.
    /// Only the newest is a sign of life, so repeating old packets keeps nobody in a match.
    pub fn hear(&mut self, packet: &Packet, now: Duration) -> bool {
        if self.newest_stamp >= Some(packet.stamp) {
            return false;
        }
        self.newest_stamp = Some(packet.stamp);
        self.heard_at = now;
        if let Some(echo) = packet.echo {
            let sample = now.saturating_sub(Duration::from_micros(echo));
            self.measure(sample.min(MAX_ROUND_TRIP));
        }
        true
    }

    fn measure(&mut self, sample: Duration) {
        let mean = self.round_trip.unwrap_or(sample);
        self.jitter = (self.jitter * 15 + mean.abs_diff(sample)) / 16;
        self.round_trip = Some((mean * 15 + sample) / 16);
    }

    pub fn echo(&self, now: Duration) -> Option<u64> {
        let held = self.silence(now).as_micros() as u64;
        Some(self.newest_stamp?.saturating_add(held))
    }

    pub fn silence(&self, now: Duration) -> Duration {
        now - self.heard_at
    }

    pub fn is_due(&self, now: Duration, interval: Duration) -> bool {
        self.sent_at.is_none_or(|at| now - at >= interval)
    }

    pub fn round_trip(&self) -> Duration {
        self.round_trip.unwrap_or_default()
    }

    /// A round trip that few packets exceed.
    pub fn slow_round_trip(&self) -> Duration {
        self.round_trip() + self.jitter * 2
    }
}

/// A round trip as it is sent and shown.
pub(crate) fn milliseconds(duration: Duration) -> u16 {
    duration.as_millis().try_into().unwrap_or(u16::MAX)
}
