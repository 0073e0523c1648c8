//! A whole match, one tick at a time.

mod battle;
mod checksum;
mod item;
mod moves;
pub(crate) mod phases;
mod player;
mod progress;
mod shell;
mod tank;
mod views;

use std::sync::Arc;

use crate::event::Event;
use crate::input::{Input, Seat};
use crate::setup::{Setup, SetupError};
use phases::{
    departures, driving, firing, fortress, orders, pacing, pause, shells, spawning, timers,
    triggers, verdict, waves,
};

pub(crate) use battle::Battle;
pub(crate) use checksum::Fields;
pub use item::{Item, ItemKind, Mine};
pub use moves::{Obstacle, TankMove};
pub use player::Player;
pub use progress::{Outcome, Phase};
pub(crate) use shell::angle;
pub use shell::{Shell, ShellId};
pub use tank::{Arrival, Crew, Tank, TankId};
pub(crate) use tank::{Bump, Orders};
pub use views::Base;

/// A match over a list of stages. A clone is a complete snapshot.
#[derive(Clone)]
pub struct Game {
    setup: Arc<Setup>,
    ticks: u32,
    stage_index: usize,
    phase: Phase,
    phase_ticks: u32,
    paused_by: Option<Seat>,
    outcome: Option<Outcome>,
    pub(crate) battle: Battle,
}

impl Game {
    /// A match just before its first tick.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        setup.check()?;
        Ok(Self {
            battle: Battle::first(&setup),
            setup: Arc::new(setup),
            ticks: 0,
            stage_index: 0,
            phase: Phase::Intro,
            phase_ticks: 0,
            paused_by: None,
            outcome: None,
        })
    }

    /// Plays one sixtieth of a second. Inputs of seats that are not in use are ignored.
    pub fn tick(&mut self, inputs: &[Input; 4]) -> &[Event] {
        self.ticks = self.ticks.wrapping_add(1);
        self.battle.events.clear();
        self.battle.log.clear();
        if self.phase != Phase::Over {
            departures::run(self, inputs);
            pause::run(self, inputs);
            if self.paused_by.is_none() {
                pacing::run(self, inputs);
                if matches!(self.phase, Phase::Intro | Phase::Battle | Phase::Aftermath) {
                    self.fight(inputs);
                }
            }
            for (player, &input) in self.battle.players.iter_mut().zip(inputs) {
                player.held = input;
            }
        }
        &self.battle.events
    }

    fn fight(&mut self, inputs: &[Input; 4]) {
        let (battle, rules) = (&mut self.battle, &self.setup.rules);
        timers::run(battle);
        waves::run(battle, rules);
        spawning::run(battle, rules);
        orders::run(battle, rules, inputs);
        driving::run(battle, rules);
        fortress::run(battle);
        firing::run(battle, rules);
        shells::run(battle, rules);
        triggers::run(battle, rules);
        verdict::run(self);
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }

    fn end(&mut self, outcome: Outcome) {
        self.enter(Phase::Over);
        self.paused_by = None;
        self.outcome = Some(outcome);
        self.battle.outcome.get_or_insert(outcome);
        self.battle.events.push(Event::MatchEnded(outcome));
    }
}
