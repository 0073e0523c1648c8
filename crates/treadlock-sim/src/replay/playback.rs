//! Moving back and forth in a replay.

use super::{Mismatch, Replay};
use crate::Game;

/// Snapshots lie ten seconds apart, or further if that would take more than this many.
const MOST_SNAPSHOTS: u32 = 128;
const LEAST_SPACING: u32 = 600;

/// A place in a replay. It keeps snapshots of what it has passed, so seeking back is quick.
pub struct Playback {
    replay: Replay,
    game: Game,
    snapshots: Vec<Game>,
    spacing: u32,
    mismatch: Option<Mismatch>,
}

impl Playback {
    pub fn new(replay: Replay) -> Self {
        Self {
            game: replay.start().clone(),
            snapshots: vec![replay.start().clone()],
            spacing: (replay.ticks() / MOST_SNAPSHOTS).max(LEAST_SPACING),
            mismatch: None,
            replay,
        }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The first checksum that has differed so far. Playing goes on past it.
    pub fn mismatch(&self) -> Option<Mismatch> {
        self.mismatch
    }

    /// Runs one tick. False at the end.
    pub fn step(&mut self) -> bool {
        if !self.replay.advance(&mut self.game) {
            return false;
        }
        self.mismatch = self.mismatch.or(self.replay.check(&self.game).err());
        if self.game.ticks() == self.snapshots.len() as u32 * self.spacing {
            self.snapshots.push(self.game.clone());
        }
        true
    }

    /// Moves toward `tick`, or the end, running at most `budget` ticks. True once it is there.
    pub fn seek(&mut self, tick: u32, budget: u32) -> bool {
        let tick = tick.min(self.replay.ticks());
        let nearest = ((tick / self.spacing) as usize).min(self.snapshots.len() - 1);
        let snapshot = &self.snapshots[nearest];
        if !(snapshot.ticks()..=tick).contains(&self.game.ticks()) {
            self.game.clone_from(snapshot);
        }
        for _ in 0..budget.min(tick - self.game.ticks()) {
            self.step();
        }
        self.game.ticks() == tick
    }
}
