//! A rollback loop: guess the other player's input, and replay when the real one arrives late.

use flush2d::{BodyId, Error, Rect, Step, Vector, World};

const TICKS: usize = 120;
/// How many ticks the other player's input takes to arrive.
const LAG: usize = 6;

fn input(player: usize, tick: usize) -> Vector {
    let toward_the_other = if player == 0 { 3 } else { -3 };
    Vector::new(toward_the_other, (tick / (7 + player) % 3) as i32 - 1)
}

fn tick(
    world: &mut World,
    step: &mut Step,
    players: [BodyId; 2],
    inputs: [Vector; 2],
) -> Result<(), Error> {
    step.clear();
    step.add(players[0], inputs[0]);
    step.add(players[1], inputs[1]);
    world.step(step)
}

fn main() -> Result<(), Error> {
    let (mut world, mut step) = (World::new(), Step::new());
    let players = [
        world.spawn(Rect::new(0, 0, 16, 16))?,
        world.spawn(Rect::new(200, 0, 16, 16))?,
    ];
    let mut no_lag = world.clone();
    // The world at the latest tick for which both inputs are known. Its memory is reused.
    let mut confirmed = world.clone();

    for known in 0..TICKS {
        let real = [input(0, known), input(1, known)];
        world.restore(&confirmed);
        tick(&mut world, &mut step, players, real)?;
        world.save(&mut confirmed);
        // Catch up to the present, guessing that the other player keeps doing the same.
        for now in known + 1..=known + LAG {
            tick(&mut world, &mut step, players, [input(0, now), real[1]])?;
        }

        tick(&mut no_lag, &mut step, players, real)?;
        assert_eq!(
            confirmed.checksum(),
            no_lag.checksum(),
            "{:?}",
            confirmed.diff(&no_lag)
        );
    }
    println!("in step after {TICKS} ticks: {:016x}", confirmed.checksum());
    Ok(())
}
