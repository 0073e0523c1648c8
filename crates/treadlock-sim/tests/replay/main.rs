//! Recording, reading and seeking replays.

mod damage;
mod playing;
mod samples;

use treadlock_sim::replay::Recorder;
use treadlock_sim::{Bots, Game, Setup, stage};

fn setup() -> Setup {
    Setup {
        players: 2,
        seed: 3,
        ..Setup::new(stage::campaign()[..1].to_vec())
    }
}

/// A replay of bots, with the checksum at every tick from 0.
fn record(setup: &Setup, ticks: u32) -> (Vec<u8>, Vec<u64>) {
    let (mut game, mut bots) = (Game::new(setup.clone()).unwrap(), Bots::new(setup));
    let mut recorder = Recorder::new(setup);
    let mut checksums = vec![game.checksum()];
    for _ in 0..ticks {
        let inputs = bots.inputs(&game);
        game.tick(&inputs);
        recorder.record(&inputs, &game);
        checksums.push(game.checksum());
    }
    recorder.finish();
    (recorder.bytes().to_vec(), checksums)
}
