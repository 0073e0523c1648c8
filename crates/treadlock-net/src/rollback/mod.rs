//! Turns input logs into ticks. ggrs decides what to predict, save, load and run again.

mod echoes;
mod log;
mod table;

use std::collections::VecDeque;

use ggrs::GgrsRequest;
use treadlock_sim::{Event, Game, Input};

use self::echoes::Echoes;
pub(crate) use self::log::InputLog;
use self::table::Table;
use crate::{Netcode, SEATS};

/// How far the game may run ahead of the inputs. Between two guests, they cross the hub.
const MAX_PREDICTION: usize = 20;

/// A tick whose inputs are all known, so that no rollback can change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settled {
    pub inputs: [Input; SEATS],
    /// Of the game after the tick.
    pub checksum: u64,
    pub ends_match: bool,
}

pub(crate) struct Timeline {
    table: Table,
    game: Game,
    /// Ticks that have been run and not yet taken as settled, oldest first.
    recent: VecDeque<Settled>,
    taken: u32,
    echoes: Echoes,
    /// How many ticks the last call of `advance` ran again.
    pub depth: u32,
}

impl Timeline {
    /// A tick is run only once the `lead` seat's input for it is known; the others may be guessed.
    pub fn new(game: Game, seats: usize, lead: usize, netcode: Netcode) -> Self {
        let prediction = match netcode {
            Netcode::Rollback => MAX_PREDICTION,
            Netcode::Lockstep => 0,
        };
        Self {
            table: Table::new(seats, lead, prediction),
            game,
            recent: VecDeque::new(),
            taken: 0,
            echoes: Echoes::default(),
            depth: 0,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Ticks run, guessed ones included.
    pub fn tick(&self) -> u32 {
        self.taken + self.recent.len() as u32
    }

    /// Corrects wrong guesses, then runs one more tick if it may, and says whether it did.
    pub fn advance(&mut self, log: &InputLog) -> bool {
        let before = self.tick();
        self.depth = 0;
        for request in self.table.advance(log) {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.game.clone()), None);
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    let saved = cell.data().expect("ggrs loads only what was saved");
                    self.game.clone_from(&saved);
                    self.depth = before - frame as u32;
                    self.recent
                        .truncate(self.recent.len() - self.depth as usize);
                    self.echoes.undo_after(frame as u32);
                }
                GgrsRequest::AdvanceFrame { inputs: given } => {
                    let mut inputs = [Input::default(); SEATS];
                    for (input, (given, _)) in inputs.iter_mut().zip(given) {
                        *input = given;
                    }
                    self.run(inputs);
                }
            }
        }
        self.echoes
            .forget_before(self.tick().saturating_sub(2 * MAX_PREDICTION as u32));
        self.tick() > before
    }

    fn run(&mut self, inputs: [Input; SEATS]) {
        let tick = self.tick() + 1;
        self.echoes.hear(tick, self.game.tick(&inputs));
        self.recent.push_back(Settled {
            inputs,
            checksum: self.game.checksum(),
            ends_match: self.game.outcome().is_some(),
        });
    }

    pub fn take_settled(&mut self) -> Option<Settled> {
        if self.taken >= self.table.settled() {
            return None;
        }
        self.taken += 1;
        self.recent.pop_front()
    }

    /// The events that have not been handed out before, however often their ticks were run.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.echoes.take_new()
    }
}
