//! Writes the benchmark's crowd into a folder, and times it in Rust.
//!
//! Each language's program reads that folder and prints the same two lines: `step` or `move`, the
//! nanoseconds a move in its quickest round, the count of hits, and the last checksum.

use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;
use std::{env, fs};

use flush2d::{Angle, BodyId, Buffer, Material, Rect, Step, Terrain, Vector, World};

const PIXEL: i32 = 256;
const TILE: i32 = 16 * PIXEL;
const BODIES: usize = 1000;
/// Tiles a side: 16 to a body.
const SIDE: u32 = 127;
const ROUNDS: usize = 60;
/// A round, in which each body keeps its heading.
const TICKS: usize = 32;

fn crowd(random: &mut fastrand::Rng) -> Result<World, flush2d::Error> {
    let mut terrain = Terrain::new(SIDE, SIDE, (TILE, TILE))?;
    for (col, row) in (0..SIDE * SIDE).map(|cell| (cell % SIDE, cell / SIDE)) {
        let is_border = col % (SIDE - 1) == 0 || row % (SIDE - 1) == 0;
        terrain.set(
            (col, row),
            Material::solid_if(is_border || random.u32(..100) < 15),
        )?;
    }
    let mut world = World::with_terrain(terrain);
    while world.body_count() < BODIES {
        let [x, y] = [(); 2].map(|()| random.i32(0..(SIDE as i32 - 1) * TILE));
        _ = world.spawn(Rect::new(x, y, 12 * PIXEL, 12 * PIXEL));
    }
    Ok(world)
}

fn time(
    name: &str,
    mut world: World,
    moves: &[Vector],
    mut tick: impl FnMut(&mut World, &[Vector]) -> Result<usize, flush2d::Error>,
) -> Result<(), flush2d::Error> {
    let (mut least, mut hits) = (f64::INFINITY, 0);
    for round in moves.chunks(BODIES) {
        let start = Instant::now();
        for _ in 0..TICKS {
            hits += tick(&mut world, round)?;
        }
        least = least.min(start.elapsed().as_secs_f64() * 1e9 / (TICKS * BODIES) as f64);
    }
    println!("{name} {least:.1} {hits} {:016x}", world.checksum());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: crowd FOLDER")?);
    let mut random = fastrand::Rng::with_seed(1);
    let saved = serde_json::to_string(&crowd(&mut random)?)?;
    let heading = |_| Angle::from_turn(random.i32(0..8), 8).vector(17 * PIXEL / 10);
    let moves: Vec<Vector> = (0..ROUNDS * BODIES).map(heading).collect();
    fs::write(folder.join("world.json"), &saved)?;
    fs::write(
        folder.join("moves.txt"),
        moves
            .iter()
            .map(|by| format!("{} {}\n", by.x, by.y))
            .collect::<String>(),
    )?;

    let world: World = serde_json::from_str(&saved)?;
    let bodies: Vec<BodyId> = world.bodies().map(|(id, _)| id).collect();
    let (mut step, mut buffer) = (Step::new(), Buffer::new());
    time("step", world.clone(), &moves, |world, moves| {
        step.clear();
        step.extend(bodies.iter().copied().zip(moves.iter().copied()));
        world.step(&mut step)?;
        Ok(step.reports().map(|report| report.hits().len()).sum())
    })?;
    time("move", world, &moves, |world, moves| {
        bodies
            .iter()
            .zip(moves)
            .map(|(&id, &by)| Ok(world.move_by(id, by, &mut buffer)?.hits().len()))
            .sum()
    })?;
    Ok(())
}
