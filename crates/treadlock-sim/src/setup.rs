//! Everything that decides a match, apart from the inputs.

use serde::{Deserialize, Serialize};

use crate::rules::{Mode, Rules};
use crate::stage::Stage;

/// The most stages in one match.
const MOST_STAGES: usize = 256;

/// Equal setups fed equal inputs give equal matches on every machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub rules: Rules,
    /// Played in order.
    pub stages: Vec<Stage>,
    /// The seats in use: 1 to 4, and at least 2 in versus.
    pub players: u8,
    pub seed: u64,
}

/// Why a [`Setup`] cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    #[error(
        "the rules are revision {0}, and this version of Treadlock plays up to revision {newest}",
        newest = Rules::REVISION
    )]
    NewerRules(u32),
    #[error("the rule `{name}` is {value}, but must be from {least} to {most}")]
    RuleOutOfRange {
        name: &'static str,
        value: i64,
        least: i64,
        most: i64,
    },
    #[error("a match takes 1 to 4 players, not {0}")]
    Players(u8),
    #[error("versus takes at least 2 players")]
    NoRival,
    #[error("a match takes 1 to {MOST_STAGES} stages, not {0}")]
    Stages(usize),
}

impl Setup {
    /// One player on these stages, with the default rules and seed 0.
    pub fn new(stages: Vec<Stage>) -> Self {
        Self {
            rules: Rules::default(),
            stages,
            players: 1,
            seed: 0,
        }
    }

    /// Says whether [`Game::new`](crate::Game::new) would accept this setup.
    pub fn check(&self) -> Result<(), SetupError> {
        self.rules.check()?;
        if !(1..=4).contains(&self.players) {
            return Err(SetupError::Players(self.players));
        }
        if self.rules.mode == Mode::Versus && self.players < 2 {
            return Err(SetupError::NoRival);
        }
        if !(1..=MOST_STAGES).contains(&self.stages.len()) {
            return Err(SetupError::Stages(self.stages.len()));
        }
        Ok(())
    }
}
