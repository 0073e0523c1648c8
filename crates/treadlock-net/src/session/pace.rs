//! Keeping level with the other players, and choosing the input delay.

use std::time::Duration;

use treadlock_sim::units::TICKS_PER_SECOND;

use crate::Netcode;
use crate::link::Link;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// Ticks added in lockstep for a lost packet and for the wait until the next frame.
const LOCKSTEP_MARGIN: u32 = 2;
const MAX_LOCKSTEP_DELAY: u32 = 40;

/// With rollback a little delay shortens every correction, and more would be felt.
const MAX_ROLLBACK_DELAY: u32 = 3;

/// The delay rises at once, and falls a tick at a time when it has been too long for this many.
const REVIEW_TICKS: u32 = 60;

/// A peer this many ticks ahead sits out one tick in `WAIT_SPACING`, which is hardly seen.
const MAX_LEAD: f32 = 1.5;
const WAIT_SPACING: u32 = 5;

pub(super) struct Pace {
    netcode: Netcode,
    delay: u32,
    /// Ticks ahead of the slowest player, smoothed.
    lead: f32,
    calls: u32,
    /// The greatest delay wanted since the last review.
    wanted: u32,
    /// The deepest rollback before the last review, and since.
    depths: [u32; 2],
}

impl Pace {
    pub fn new(netcode: Netcode) -> Self {
        Self {
            netcode,
            delay: 0,
            lead: 0.0,
            calls: 0,
            wanted: 0,
            depths: [0; 2],
        }
    }

    /// Call once for each tick of the clock.
    pub fn observe(&mut self, tick: u32, links: &[Link], now: Duration) {
        let players = links.iter().filter(|link| link.seat.is_some());
        let lead = players.clone().filter_map(|link| {
            let age = link.silence(now) + link.round_trip() / 2;
            let theirs = link.progress?.tick as f32 + age.div_duration_f32(TICK);
            Some(tick as f32 - theirs)
        });
        let lead = lead.reduce(f32::max).unwrap_or(0.0).clamp(-8.0, 8.0);
        self.lead += (lead - self.lead) / 16.0;

        let journey = |link: &Link| {
            let onward = link.progress.map_or(0, |theirs| theirs.farthest);
            (link.slow_round_trip() + Duration::from_millis(onward.into())) / 2
        };
        let longest = players.map(journey).max();
        self.wanted = self
            .wanted
            .max(longest.map_or(0, |time| self.delay_for(time)));
        self.delay = self.delay.max(self.wanted);

        self.calls += 1;
        if self.calls.is_multiple_of(REVIEW_TICKS) {
            self.delay -= u32::from(self.wanted < self.delay);
            self.wanted = 0;
            self.depths = [self.depths[1], 0];
        }
    }

    /// For inputs that take `journey` to reach the farthest player.
    fn delay_for(&self, journey: Duration) -> u32 {
        let ticks = journey.div_duration_f32(TICK).ceil() as u32;
        match self.netcode {
            Netcode::Lockstep => (ticks + LOCKSTEP_MARGIN).min(MAX_LOCKSTEP_DELAY),
            Netcode::Rollback => ticks.div_ceil(3).min(MAX_ROLLBACK_DELAY),
        }
    }

    pub fn should_wait(&mut self) -> bool {
        let waits = self.lead > MAX_LEAD && self.calls.is_multiple_of(WAIT_SPACING);
        if waits {
            self.lead -= 1.0;
        }
        waits
    }

    pub fn input_delay(&self) -> u32 {
        self.delay
    }

    pub fn note_rollback(&mut self, depth: u32) {
        self.depths[1] = self.depths[1].max(depth);
    }

    pub fn rollback_depth(&self) -> u32 {
        self.depths[0].max(self.depths[1])
    }
}
