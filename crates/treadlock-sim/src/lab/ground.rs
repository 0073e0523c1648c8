//! The lab: one tank to drive, one on patrol, a thin wall and fast shells.

use flush2d::{
    Axis, Blocker, Body, BodyId, Elapsed, Error, Filter, Group, Hit, Layers, Material, Motion,
    Outside, Point, Rect, Report, Response, Step, Terrain, Travel, Vector, World,
};

use super::{TANK, velocity};
use crate::input::Direction;
use crate::units::{BLOCK, PIXEL, TICKS_PER_SECOND};

#[rustfmt::skip]
const MAP: [&str; 8] = [
    "........",
    ".#.#.#..",
    ".#####..",
    "........",
    "..###.#.",
    "......#.",
    "..#...#.",
    "........",
];
const PATROL_Y: i32 = 3 * BLOCK + PIXEL;
const PATROL_SPEED: i32 = PIXEL / 2;
/// Across the top row, where the player starts out facing it.
const WALL: Rect = Rect::new(4 * BLOCK + BLOCK / 2, 0, PIXEL, 2 * BLOCK);
const ASSIST: u32 = 5 * PIXEL as u32;
const SHELL: i32 = 4 * PIXEL;
/// A shell outruns the tank by this much, so one step is always many times the wall's width.
const SHELL_SPEED: i32 = 24 * PIXEL;
/// How long a spent shot stays to be looked at, in thousandths of a second.
const SHOT_LINGERS: i32 = 700;
const RELOAD: i32 = 200;
const PLAYER: Filter = Filter::new().group(Group(1));

/// What the keys change. Speeds are in units for each 60th of a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LabSettings {
    pub speed: i32,
    /// Steps in a second.
    pub frame_rate: u32,
    pub first_axis: Axis,
    pub response: Response,
    /// Has no effect with `Response::Bounce`, which the mover refuses to combine with it.
    pub push: bool,
    pub corner_assist: bool,
}

impl Default for LabSettings {
    fn default() -> Self {
        Self {
            speed: PIXEL,
            frame_rate: TICKS_PER_SECOND,
            first_axis: Axis::X,
            response: Response::Slide,
            push: false,
            corner_assist: true,
        }
    }
}

/// A shell, in flight or lately spent.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub from: Point,
    pub rect: Rect,
    pub way: Direction,
    pub hit: Option<Hit>,
    mover: Mover,
    /// Thousandths of a second since it hit.
    spent_for: i32,
}

/// The fractions of a unit that one body has still to travel.
#[derive(Clone, Copy, Debug, Default)]
struct Mover([Travel; 2]);

impl Mover {
    fn advance(&mut self, way: Direction, speed: i32, frame: Elapsed) -> Vector {
        let per_second = velocity(way, speed.saturating_mul(TICKS_PER_SECOND as i32));
        Vector::new(
            self.0[0].advance(per_second.x, frame),
            self.0[1].advance(per_second.y, frame),
        )
    }
}

/// One of the two tanks.
#[derive(Clone, Copy, Debug)]
struct LabTank {
    body: BodyId,
    way: Direction,
    mover: Mover,
}

#[derive(Clone)]
pub struct Lab {
    pub settings: LabSettings,
    world: World,
    step: Step,
    player: LabTank,
    patrol: LabTank,
    wall: Option<BodyId>,
    shots: Vec<Shot>,
    wall_hits: u32,
    /// Counts thousandths of a second.
    time: Travel,
    reload: i32,
}

impl Lab {
    pub fn new(settings: LabSettings) -> Result<Self, Error> {
        let material = |symbol| {
            if symbol == '#' {
                Material::SOLID
            } else {
                Material::EMPTY
            }
        };
        let mut world = World::with_terrain(
            Terrain::from_rows(&MAP, (BLOCK, BLOCK), material)?.with_outside(Outside::Solid),
        );
        let mut tank = |body: Body| {
            world.spawn(body).map(|body| LabTank {
                body,
                way: Direction::Right,
                mover: Mover::default(),
            })
        };
        let player = tank(Body::new(Rect::new(PIXEL, PIXEL, TANK, TANK)).with_filter(PLAYER))?;
        let patrol =
            tank(Body::new(Rect::new(2 * BLOCK, PATROL_Y, TANK, TANK)).pushable_by(Layers::ALL))?;
        Ok(Self {
            settings,
            world,
            step: Step::new(),
            player,
            patrol,
            wall: None,
            shots: Vec::new(),
            wall_hits: 0,
            time: Travel::default(),
            reload: 0,
        })
    }

    /// Runs one frame of `1 / frame_rate` seconds.
    pub fn advance(&mut self, steer: Option<Direction>, fire: bool) -> Result<(), Error> {
        let frame = Elapsed::frame(self.settings.frame_rate);
        self.world.set_first_axis(self.settings.first_axis);
        self.step.clear();
        let motion = self.player_motion(steer, frame);
        self.step.add(self.player.body, motion);
        let motion = self.patrol_motion(frame)?;
        self.step.add(self.patrol.body, motion);
        self.world.step(&mut self.step)?;

        let ahead = self.patrol.way.side();
        if self
            .step
            .reports()
            .last()
            .zip(ahead)
            .is_some_and(|(patrol, ahead)| patrol.blocked(ahead))
        {
            self.patrol.way = if self.patrol.way == Direction::Right {
                Direction::Left
            } else {
                Direction::Right
            };
        }
        self.run_shots(fire, frame)
    }

    /// Raises the wall or lowers it. It is refused while a tank is in the way.
    pub fn toggle_wall(&mut self) -> Result<(), Error> {
        match self.wall.take() {
            Some(wall) => drop(self.world.remove(wall)?),
            None => self.wall = Some(self.world.spawn(WALL)?),
        }
        Ok(())
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The player's box and direction, then the patrol's.
    pub fn tanks(&self) -> impl Iterator<Item = (Rect, Direction)> {
        [self.player, self.patrol]
            .into_iter()
            .filter_map(|tank| Some((self.world.rect(tank.body).ok()?, tank.way)))
    }

    pub fn wall(&self) -> Option<Rect> {
        self.wall.map(|_| WALL)
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// Whether the last frame fired a shell.
    pub fn just_fired(&self) -> bool {
        self.reload == RELOAD
    }

    /// How many shells the wall has stopped.
    pub fn wall_hits(&self) -> u32 {
        self.wall_hits
    }

    /// The last frame's moves: the player's, then the patrol's.
    pub fn reports(&self) -> impl Iterator<Item = Report<'_>> {
        self.step.reports()
    }

    fn player_motion(&mut self, steer: Option<Direction>, frame: Elapsed) -> Motion {
        let LabSettings {
            speed,
            response,
            push,
            corner_assist,
            ..
        } = self.settings;
        self.player.way = steer.unwrap_or(self.player.way);
        let by = self.player.mover.advance(
            self.player.way,
            if steer.is_some() { speed } else { 0 },
            frame,
        );
        Motion::by(by)
            .response(response)
            .push((push && response != Response::Bounce).into())
            .assist(if corner_assist { ASSIST } else { 0 })
    }

    /// Along its row, and back to it after a push.
    fn patrol_motion(&mut self, frame: Elapsed) -> Result<Motion, Error> {
        let along = self
            .patrol
            .mover
            .advance(self.patrol.way, PATROL_SPEED, frame)
            .x;
        let astray = PATROL_Y - self.world.rect(self.patrol.body)?.y;
        Ok(Motion::by((along, astray.clamp(-along.abs(), along.abs()))))
    }

    fn run_shots(&mut self, fire: bool, frame: Elapsed) -> Result<(), Error> {
        let passed = self.time.advance(1000, frame);
        self.reload = (self.reload - passed).max(0);
        if fire && self.reload == 0 {
            let from = self.world.rect(self.player.body)?.center();
            let rect = Rect::from_center(from, Vector::new(SHELL / 2, SHELL / 2));
            self.shots.push(Shot {
                from,
                rect,
                way: self.player.way,
                hit: None,
                mover: Mover::default(),
                spent_for: 0,
            });
            self.reload = RELOAD;
        }
        for shot in &mut self.shots {
            if shot.hit.is_some() {
                shot.spent_for += passed;
                continue;
            }
            let by = shot.mover.advance(
                shot.way,
                self.settings.speed.saturating_add(SHELL_SPEED),
                frame,
            );
            let cast = self.world.cast(shot.rect, by, PLAYER)?;
            (shot.rect, shot.hit) = (shot.rect.at(cast.at), cast.hit);
            if cast
                .hit
                .zip(self.wall)
                .is_some_and(|(hit, wall)| hit.blocker == Blocker::Body(wall))
            {
                self.wall_hits += 1;
            }
        }
        self.shots.retain(|shot| shot.spent_for < SHOT_LINGERS);
        Ok(())
    }
}
