//! Prints how often bots win each stage at each difficulty.
//!
//! ```sh
//! cargo run --release -p treadlock-sim --example win_rates -- --seeds 40
//! cargo run --release -p treadlock-sim --example win_rates -- --players 2 7 my.stage
//! ```

use std::error::Error;
use std::io::{Write, stdout};

use clap::Parser;
use oorandom::Rand32;
use treadlock_sim::stage::{self, Stage};
use treadlock_sim::units::TICKS_PER_SECOND;
use treadlock_sim::{Bots, Difficulty, Game, Outcome, Setup, Steering};

/// A match still running after this long is counted as open.
const TIME_LIMIT: u32 = 15 * 60 * TICKS_PER_SECOND;

/// How long one lapse of a distracted bot lasts.
const LAPSE: u32 = TICKS_PER_SECOND / 4;

/// Bots play each stage from a fresh start: three lives and no stars.
#[derive(Parser)]
struct Args {
    /// Built-in stages by number, or stage files [default: the campaign]
    stages: Vec<String>,
    /// Matches for each stage and difficulty
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    seeds: u32,
    #[arg(long, default_value_t = 1)]
    players: u8,
    /// Free steering
    #[arg(long)]
    free: bool,
    #[arg(long)]
    turret: bool,
    #[arg(long)]
    push: bool,
    /// The percentage of the time that the bots let go of the controls, to stand in for people
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(0..=100))]
    distracted: u32,
}

#[derive(Clone, Copy, Default)]
struct Results {
    matches: u64,
    won: u64,
    base_lost: u64,
    lives_lost: u64,
    ticks: u64,
}

impl Results {
    fn add(&mut self, game: &Game) {
        self.matches += 1;
        self.ticks += u64::from(game.ticks());
        match game.stage_outcome() {
            Some(Outcome::Won) => self.won += 1,
            Some(Outcome::BaseLost) => self.base_lost += 1,
            Some(_) => self.lives_lost += 1,
            None => {}
        }
    }

    fn columns(&self) -> String {
        let open = self.matches - self.won - self.base_lost - self.lives_lost;
        let [won, base, lives, open] = [self.won, self.base_lost, self.lives_lost, open]
            .map(|count| count * 100 / self.matches);
        let seconds = self.ticks / self.matches / u64::from(TICKS_PER_SECOND);
        format!(" | {won:3}% {base:3}% {lives:4}% {open:3}% {seconds:3}s")
    }
}

fn load(name: &str) -> Result<Stage, Box<dyn Error>> {
    match name.parse() {
        Ok(number) => Ok(stage::built_in(number)
            .ok_or("no built-in stage has this number")?
            .clone()),
        Err(_) => Ok(std::fs::read_to_string(name)?.parse()?),
    }
}

fn play(
    args: &Args,
    stage: &Stage,
    difficulty: Difficulty,
    seed: u32,
) -> Result<Game, Box<dyn Error>> {
    let mut setup = Setup::new(vec![stage.clone()]);
    (setup.players, setup.seed) = (args.players, seed.into());
    setup.rules.difficulty = difficulty;
    setup.rules.steering = if args.free {
        Steering::Free
    } else {
        Steering::Classic
    };
    (setup.rules.turret, setup.rules.push) = (args.turret, args.push);
    let mut bots = Bots::new(&setup);
    let mut game = Game::new(setup)?;
    let (mut random, mut is_distracted) = (Rand32::new(seed.into()), false);
    while game.stage_outcome().is_none() && game.ticks() < TIME_LIMIT {
        if game.ticks().is_multiple_of(LAPSE) {
            is_distracted = random.rand_range(0..100) < args.distracted;
        }
        let inputs = if is_distracted {
            Default::default()
        } else {
            bots.inputs(&game)
        };
        game.tick(&inputs);
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = Args::parse();
    if args.stages.is_empty() {
        args.stages = (1..=stage::campaign().len())
            .map(|number| number.to_string())
            .collect();
    }
    let mut out = stdout().lock();
    writeln!(out, "{:24} | {:25} | {:25} | hard", "", "easy", "normal")?;
    writeln!(
        out,
        "{:24}{}",
        "stage",
        " |  won base lives open time".repeat(3)
    )?;
    let mut totals = [Results::default(); 3];
    for name in &args.stages {
        let stage = load(name).map_err(|error| format!("{name}: {error}"))?;
        write!(out, "{name:>2.2} {:21.21}", stage.name())?;
        for (difficulty, total) in Difficulty::ALL.into_iter().zip(&mut totals) {
            let mut results = Results::default();
            for seed in 0..args.seeds {
                let game = play(&args, &stage, difficulty, seed)?;
                results.add(&game);
                total.add(&game);
            }
            write!(out, "{}", results.columns())?;
        }
        writeln!(out)?;
    }
    writeln!(
        out,
        "{:24}{}",
        "all",
        totals.map(|total| total.columns()).concat()
    )?;
    Ok(())
}
