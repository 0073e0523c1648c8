//! A crowd of tanks that jostle between pillars, all moved by one `step`.

use flush2d::{BodyId, Error, Material, Outside, Rect, Report, Status, Step, Terrain, World};

use super::{TANK, velocity};
use crate::input::Direction;
use crate::random::Random;
use crate::units::{BLOCK, PIXEL};

/// Cells of ground for each tank: crowded, but not jammed.
const CELLS_PER_TANK: u32 = 3;
/// A pillar stands in one cell of each square of this side.
const PILLAR_SPACING: u32 = 7;
/// A tank turns on one tick in this many when it is blocked, and when it is not.
const TURN_ODDS: (u32, u32) = (10, 180);

/// One tank of the swarm.
#[derive(Clone, Copy, Debug)]
pub struct Driver {
    pub body: BodyId,
    pub way: Direction,
}

pub struct Swarm {
    world: World,
    step: Step,
    drivers: Vec<Driver>,
    random: Random,
}

impl Swarm {
    pub const MOST_TANKS: u32 = 1_000_000;

    /// The ground is sized to suit. More than [`Swarm::MOST_TANKS`] are out of range.
    pub fn new(tanks: u32) -> Result<Self, Error> {
        if tanks > Self::MOST_TANKS {
            return Err(Error::OutOfRange);
        }
        let rows = (tanks * CELLS_PER_TANK * 2 / 3).isqrt().max(5) + 1;
        let cols = rows * 3 / 2;
        let mut terrain = Terrain::new(cols, rows, (BLOCK, BLOCK))?.with_outside(Outside::Solid);
        let mut free = Vec::new();
        for (col, row) in (0..rows).flat_map(|row| (0..cols).map(move |col| (col, row))) {
            if [col, row].map(|index| index % PILLAR_SPACING) == [PILLAR_SPACING / 2; 2] {
                terrain.set((col, row), Material::SOLID)?;
            } else {
                free.push(Rect::new(
                    col as i32 * BLOCK + PIXEL,
                    row as i32 * BLOCK + PIXEL,
                    TANK,
                    TANK,
                ));
            }
        }
        let mut swarm = Self {
            world: World::with_terrain(terrain),
            step: Step::new(),
            drivers: Vec::new(),
            random: Random::new(tanks.into(), 0),
        };
        // Taking each place with the chance "still wanted of still left" picks exactly enough.
        for (left, &rect) in (1..=free.len() as u32).rev().zip(&free) {
            if swarm.random.below(left) < tanks - swarm.drivers.len() as u32 {
                let body = swarm.world.spawn(rect)?;
                swarm.drivers.push(Driver {
                    body,
                    way: any_way(&mut swarm.random),
                });
            }
        }
        Ok(swarm)
    }

    /// Steers every tank, then moves them all.
    pub fn tick(&mut self) -> Result<(), Error> {
        for (driver, last) in self.drivers.iter_mut().zip(self.step.reports()) {
            if self.random.one_in(if last.status() == Status::Blocked {
                TURN_ODDS.0
            } else {
                TURN_ODDS.1
            }) {
                driver.way = any_way(&mut self.random);
            }
        }
        let velocities = Direction::ALL.map(|way| velocity(way, PIXEL));
        self.step.clear();
        for driver in &self.drivers {
            self.step.add(driver.body, velocities[driver.way as usize]);
        }
        self.world.step(&mut self.step)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn drivers(&self) -> &[Driver] {
        &self.drivers
    }

    /// The last tick's moves, in the order of [`Swarm::drivers`].
    pub fn reports(&self) -> impl Iterator<Item = Report<'_>> {
        self.step.reports()
    }
}

fn any_way(random: &mut Random) -> Direction {
    Direction::ALL[random.below(Direction::ALL.len() as u32) as usize]
}
