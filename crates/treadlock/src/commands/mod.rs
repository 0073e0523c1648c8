//! The command line: one file per subcommand.

mod edit;
mod host;
mod join;
mod lab;
pub mod output;
mod play;
mod replay;
mod sim;
mod stage;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "treadlock", version)]
enum Command {
    Play(play::Args),
    Lab(lab::Args),
    Sim(sim::Args),
    Replay(replay::Args),
    Stage(stage::Args),
    Edit(edit::Args),
    Host(host::Args),
    Join(join::Args),
}

pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Play(args) => play::run(args),
        Command::Lab(args) => lab::run(args),
        Command::Sim(args) => sim::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Stage(args) => stage::run(args),
        Command::Edit(args) => edit::run(args),
        Command::Host(args) => host::run(args),
        Command::Join(args) => join::run(args),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("treadlock: {error:#}");
        ExitCode::from(2)
    })
}
