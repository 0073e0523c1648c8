//! The STAGE and MATCH arguments, which `play`, `sim` and `host` share.

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use treadlock_sim::stage::{self, Stage};
use treadlock_sim::{Difficulty, Mode, Setup, Steering};

use super::complain;
use crate::stage_file::{self, Legend};
use crate::storage::{MatchOptions, Occupant, built_in_stages};

#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct MatchArgs {
    /// A built-in stage's number, or a stage file [default: the campaign, or every arena]
    pub stage: Option<PathBuf>,
    /// What the digits or tile ids of a stage file mean, like 1=brick,2=steel,3=water
    #[arg(long, value_name = "L")]
    pub legend: Option<Legend>,
    /// Seats in the match, 1 to 4 [default: the fewest that make a match]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    pub players: Option<u8>,
    /// Defend the base together, or fight each other
    #[arg(long, default_value = "coop", ignore_case = true)]
    #[arg(value_parser = one_of(&[("coop", Mode::Coop), ("versus", Mode::Versus)]))]
    pub mode: Mode,
    /// Four directions on lanes, or eight with sliding
    #[arg(long, default_value = "classic", ignore_case = true)]
    #[arg(value_parser = one_of(&[("classic", Steering::Classic), ("free", Steering::Free)]))]
    pub steering: Steering,
    /// How soon and how well enemies hunt
    #[arg(long, default_value = "normal", ignore_case = true)]
    #[arg(value_parser = one_of(&DIFFICULTIES))]
    pub difficulty: Difficulty,
    /// Aim the turret at any angle
    #[arg(long)]
    pub turret: bool,
    /// Let tanks shove each other
    #[arg(long)]
    pub push: bool,
    /// The kills that win an arena in versus
    #[arg(long, value_name = "N", default_value_t = MatchOptions::default().kills_to_win)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MatchOptions::MOST_KILLS.into()))]
    pub kills: u32,
    /// Decides everything random in the match [default: 0 with no window, else a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write a replay of the match
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

const DIFFICULTIES: [(&str, Difficulty); 3] = [
    ("easy", Difficulty::Easy),
    ("normal", Difficulty::Normal),
    ("hard", Difficulty::Hard),
];

fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(|given| {
        let choice = choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&given));
        choice
            .map(|&(_, value)| value)
            .context("not one of the choices")
    })
}

impl MatchArgs {
    /// Loads the stage, and prints its warnings. Without `--seed` the seed is 0.
    pub fn setup(&self) -> anyhow::Result<Setup> {
        let whole = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
        if let Some(stage) = whole(&self.stage).filter(|stage| stage.is_file()) {
            ensure!(
                whole(&self.record) != Some(stage),
                "--record would write over the stage file"
            );
        }
        let mut options = MatchOptions {
            difficulty: self.difficulty,
            kills_to_win: self.kills,
            steering: self.steering,
            turret: self.turret,
            push: self.push,
            ..MatchOptions::default()
        };
        if let Some(players) = self.players {
            options
                .seats_mut(self.mode)
                .resize(players.into(), Occupant::Human);
        }
        let setup = options.setup(self.mode, self.stages()?, self.seed.unwrap_or(0));
        setup.check()?;
        Ok(setup)
    }

    fn stages(&self) -> anyhow::Result<Vec<Stage>> {
        let number = self
            .stage
            .as_ref()
            .and_then(|stage| stage.to_str()?.parse().ok());
        // Other games name their stage files with bare numbers.
        if let Some(path) = self
            .stage
            .as_ref()
            .filter(|path| number.is_none() || path.is_file())
        {
            if let Some(number) = number {
                complain(&format!(
                    "using the file named {number}, not the built-in stage"
                ));
            }
            let loaded = stage_file::load(path, self.legend.as_ref())?;
            loaded
                .warnings
                .iter()
                .for_each(|warning| complain(&format!("warning: {warning}")));
            return Ok(vec![loaded.stage]);
        }
        built_in_stages(self.mode, number).ok_or_else(|| {
            let (campaign, arenas) = (stage::campaign().len(), stage::arenas().len());
            anyhow!(
                "there is no stage {}: the campaign is 1 to {campaign}, and the arenas are {} to {}",
                number.unwrap_or_default(),
                campaign + 1,
                campaign + arenas
            )
        })
    }
}
