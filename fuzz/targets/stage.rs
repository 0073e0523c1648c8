//! Stage files of every kind. One that loads must save, load again and play.
#![no_main]

// The readers alone, since the rest of the game's crate would bring in the window and the sound.
#[allow(dead_code)]
#[path = "../../crates/treadlock/src/stage_file/mod.rs"]
mod stage_file;

use treadlock_sim::stage::Stage;
use treadlock_sim::{Bots, Game, Setup};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Paths that the fuzzer makes up stay away from the disk. The `map` target covers those files.
    let letters: Vec<_> = bytes
        .iter()
        .filter(|&&byte| byte != 0)
        .map(u8::to_ascii_lowercase)
        .collect();
    let letters = String::from_utf8_lossy(&letters);
    if ["source", "template", "externalrelpath", "\\u"]
        .iter()
        .any(|key| letters.contains(key))
    {
        return;
    }
    let legend = "3=water,4=trees,5=ice,9=base"
        .parse()
        .expect("a valid legend");
    let legend = bytes.len().is_multiple_of(2).then_some(&legend);
    let Ok(loaded) = stage_file::from_bytes("stage", bytes, legend) else {
        return;
    };
    assert_eq!(
        loaded.stage.to_string().parse::<Stage>().ok().as_ref(),
        Some(&loaded.stage)
    );

    let setup = Setup {
        players: 4,
        ..Setup::new(vec![loaded.stage])
    };
    let mut bots = Bots::new(&setup);
    let mut game = Game::new(setup).expect("a stage that loads can be played");
    for _ in 0..70 {
        let inputs = bots.inputs(&game);
        game.tick(&inputs);
    }
});
