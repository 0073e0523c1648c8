//! Moves and steps, and what they report.

use flush2d::Motion;

use super::contacts::SensorEvent;
use super::geometry::{Side, Vector};
use super::reports::{Hit, Latest, MoveEffect, Moved, Report, Reports};
use super::same_variants;
use super::state::World;
use crate::error::{Code, Result};
use crate::scalars::{BodyId, Enum, Flag, List, Sides, meant};

/// What a move does at a blocked step.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Response {
    /// Goes on along what it met.
    Slide = 0,
    /// Ends the move.
    Stop = 1,
    /// Ends the move, and puts everything back where it began.
    AllOrNothing = 2,
    /// Reflects the rest of the move.
    Bounce = 3,
}
same_variants!(Response => flush2d::Response: Slide Stop AllOrNothing Bounce);

/// The order of a move's unit steps.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum MovePath {
    /// Along the true line.
    Line = 0,
    /// Two straight legs, the world's first axis first.
    Axes = 1,
}
same_variants!(MovePath => flush2d::Path: Line Axes);

/// Whether a stalled push counts as a crush.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Crush {
    /// For a platform: a move that carries and does not climb.
    Auto = 0,
    /// It does.
    Always = 1,
    /// It does not.
    Never = 2,
}

/// Walking as in a platformer: across first, following slopes and stairs, and then up or down.
/// The default does not climb.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Climb {
    /// The side that is up. With none, the move does not climb, and may have no step or slope.
    pub up: Enum<Side>,
    /// The rise of the steepest slope that it walks on. The default is 1.
    pub rise: u32,
    /// The run of that slope. The default is 1.
    pub run: u32,
    /// The highest edge that it walks up or down.
    pub step: u32,
}

/// How to make a move. The default slides along the line.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct MoveOptions {
    /// What happens at a blocked step.
    pub response: Enum<Response>,
    /// The order of the steps.
    pub path: Enum<MovePath>,
    /// How often a bounce may turn round, up to 65,535. The default is 4.
    pub bounces: u32,
    /// Walks on slopes and stairs.
    pub climb: Climb,
    /// Pushes pushable bodies, in chains of at most this many.
    pub push: u32,
    /// Pushable bodies that rest on this side of a pushed one travel with it.
    pub stack: Enum<Side>,
    /// Takes along the pushable bodies that rest on these sides.
    pub carry: Sides,
    /// Whether a stalled push counts as a crush.
    pub crush: Enum<Crush>,
    /// Eases a straight move or a leg around a corner, by a sideways shift of at most this many units.
    pub assist: u32,
    /// Limits that to steps toward these sides. Under gravity, leave out the one that is down.
    pub assist_toward: Sides,
    /// Ignores one-way bodies and cells.
    pub drop_through: Flag,
    /// Shows that the struct began as its `_DEFAULT`, so that a zero in it is meant. The default is 1.
    pub from_default: u32,
}

#[inline]
pub(super) fn motion(by: Vector, options: Option<&MoveOptions>) -> Result<Motion> {
    let motion = Motion::by(by.get());
    let Some(options) = options else {
        return Ok(motion);
    };
    let bounces = options
        .bounces
        .try_into()
        .map_err(|_| Code::BadArgument.because("a move has at most 65,535 bounces"))?;
    let response = options.response.get()?;
    if matches!(response, Response::Bounce) {
        meant(options.bounces, options.from_default, "a move's `bounces`")?;
    }
    let motion = motion
        .response(response.into())
        .path(options.path.get()?.into())
        .bounces(bounces)
        .push(options.push)
        .assist(options.assist);
    let motion = options.carry.fold(motion, Motion::carry)?;
    let motion = options.assist_toward.fold(motion, Motion::assist_toward)?;
    let motion = options
        .stack
        .get()?
        .if_any()
        .into_iter()
        .fold(motion, Motion::stack);
    let Climb {
        up,
        rise,
        run,
        step,
    } = options.climb;
    let motion = match up.get()?.if_any() {
        Some(up) => {
            let rise = meant(rise, options.from_default, "a climb's `rise`")?;
            motion.climb(flush2d::Climb::new(up).slope(rise, run).step(step))
        }
        None if step == 0 && rise <= 1 && run <= 1 => motion,
        None => return Err(Code::BadArgument.because("a climb with a step or a slope needs `up`")),
    };
    let motion = match options.crush.get()? {
        Crush::Auto => motion,
        Crush::Always => motion.crush(true),
        Crush::Never => motion.crush(false),
    };
    Ok(if options.drop_through.get() {
        motion.drop_through()
    } else {
        motion
    })
}

/// One body's move in a step.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Intent {
    /// The body, which may have only one.
    pub body: BodyId,
    /// Its displacement.
    pub by: Vector,
    /// A lower priority moves first, and then the earlier spawn.
    pub priority: i32,
    /// Which of the step's options it has, counted from 1. With 0 it slides along the line.
    pub options: u32,
}

impl World {
    /// Moves a body by a displacement, as far as it can go. Being blocked is no error.
    #[inline]
    pub fn move_by(
        &mut self,
        body: BodyId,
        by: Vector,
        options: Option<&MoveOptions>,
    ) -> Result<Moved> {
        let Reports { buffer, latest, .. } = &mut self.reports;
        let report = self
            .inner
            .move_by(body.get()?, motion(by, options)?, buffer)?;
        *latest = Some(Latest::Move);
        Ok(report.into())
    }

    /// Moves a body's least corner toward a goal, as far as it can go. Being blocked is no error.
    pub fn move_to(
        &mut self,
        body: BodyId,
        goal: Vector,
        options: Option<&MoveOptions>,
    ) -> Result<Moved> {
        self.move_by(body, self.way_to(body, goal)?, options)
    }

    /// Reports what a move by a displacement would do, and changes nothing.
    pub fn check_by(
        &mut self,
        body: BodyId,
        by: Vector,
        options: Option<&MoveOptions>,
    ) -> Result<Moved> {
        let Reports { buffer, latest, .. } = &mut self.reports;
        let report = self
            .inner
            .check(body.get()?, motion(by, options)?, buffer)?;
        *latest = Some(Latest::Move);
        Ok(report.into())
    }

    /// Reports what a move toward a goal would do, and changes nothing.
    pub fn check_to(
        &mut self,
        body: BodyId,
        goal: Vector,
        options: Option<&MoveOptions>,
    ) -> Result<Moved> {
        self.check_by(body, self.way_to(body, goal)?, options)
    }

    /// Moves many bodies in one tick, and lists the results in the order given. With `follow`, a body
    /// whose first hit would be one that has yet to move lets that one go first.
    pub fn step(
        &mut self,
        intents: &[Intent],
        options: &[MoveOptions],
        follow: bool,
        out: impl List<Moved>,
    ) -> Result {
        let step = self.reports.start_step(follow);
        for intent in intents {
            let body = intent.body.get()?;
            match intent.options.checked_sub(1) {
                None => step.add_with_priority(body, intent.by.get(), intent.priority),
                Some(place) => {
                    let missing =
                        || Code::BadArgument.because("an intent names options that the step lacks");
                    let options = options.get(place as usize).ok_or_else(missing)?;
                    step.add_with_priority(
                        body,
                        motion(intent.by, Some(options))?,
                        intent.priority,
                    );
                }
            }
        }
        self.run_step(out)
    }

    /// Makes a step in which each body slides by the displacement at its place, with no priority or options.
    pub fn slide_all(
        &mut self,
        bodies: &[BodyId],
        by: &[Vector],
        follow: bool,
        out: impl List<Moved>,
    ) -> Result {
        let step = self.reports.start_step(follow);
        if bodies.len() != by.len() {
            return Err(Code::BadArgument.because("a step needs as many displacements as bodies"));
        }
        // The step refuses the handle that stands in for a bad one, which keeps errors out of this loop.
        let id = |body: &BodyId| body.if_valid().unwrap_or(flush2d::BodyId::TERRAIN);
        step.extend(bodies.iter().map(id).zip(by.iter().map(|by| by.get())));
        self.run_step(out).or_else(|error| {
            bodies.iter().try_for_each(|body| body.get().map(drop))?;
            Err(error)
        })
    }

    /// The contacts that a body made in the latest move, check or step, in order.
    pub fn get_hits(&mut self, body: BodyId, out: impl List<Hit>) -> Result {
        out.fill(self.reports.of(body)?.hits().iter().copied())
    }

    /// More about a body's part in the latest move, check or step.
    pub fn get_report(&mut self, body: BodyId) -> Result<Report> {
        Ok(self.reports.of(body)?.into())
    }

    /// The sensor events of a body's part in the latest move, check or step. A move also queues them.
    pub fn get_events(&mut self, body: BodyId, out: impl List<SensorEvent>) -> Result {
        out.fill(self.reports.of(body)?.events().iter().copied())
    }

    /// The bodies on which a body had an effect in the latest move, check or step, in spawn order.
    pub fn get_affected(
        &mut self,
        body: BodyId,
        effect: Enum<MoveEffect>,
        out: impl List<BodyId>,
    ) -> Result {
        let report = self.reports.of(body)?;
        let bodies = match effect.get()? {
            MoveEffect::Pushed => report.pushed(),
            MoveEffect::Pinned => report.pinned(),
            MoveEffect::Crushed => report.crushed(),
            MoveEffect::Carried => report.carried(),
        };
        out.fill(bodies.iter().copied())
    }

    #[inline(never)]
    fn run_step(&mut self, out: impl List<Moved>) -> Result {
        self.inner.step(&mut self.reports.step)?;
        self.reports.latest = Some(Latest::Step);
        out.fill(self.reports.step.reports())
    }

    #[inline]
    fn way_to(&self, body: BodyId, goal: Vector) -> Result<Vector> {
        let from = self.inner.rect(body.get()?)?;
        let way = goal.x.checked_sub(from.x).zip(goal.y.checked_sub(from.y));
        let (x, y) = way.ok_or(flush2d::Error::OutOfRange)?;
        Ok(Vector { x, y })
    }
}
