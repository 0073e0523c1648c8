//! What a move did.

use flush2d::{Buffer, Step};

use super::contacts::Blocker;
use super::geometry::{Rect, Vector};
use crate::error::{Code, Result};
use crate::scalars::{BodyId, Enum, Flag, Sides};

/// How a move went.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum MoveStatus {
    /// No step was blocked.
    Free = 0,
    /// It slid along something, or was eased around a corner.
    Slid = 1,
    /// It was stopped, or it bounced.
    Blocked = 2,
}

/// Where a move ended. The world has the rest of its report, until the next move, check or step.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Moved {
    /// The body's least corner.
    pub at: Vector,
    /// How it went.
    pub status: Enum<MoveStatus>,
    /// The sides toward which a step was blocked: the time to zero a velocity.
    pub blocked: Sides,
    /// After a move that climbs: whether it stands on something.
    pub grounded: Flag,
    /// How many contacts it made.
    pub hit_count: u32,
}

impl From<flush2d::Report<'_>> for Moved {
    #[inline(always)]
    fn from(report: flush2d::Report<'_>) -> Self {
        let status = match report.status() {
            flush2d::Status::Free => MoveStatus::Free,
            flush2d::Status::Slid => MoveStatus::Slid,
            flush2d::Status::Blocked => MoveStatus::Blocked,
        };
        Self {
            at: report.at().into(),
            status: status.into(),
            blocked: Sides::of(|side| report.blocked(side)),
            grounded: report.ground().is_some().into(),
            hit_count: report.hits().len() as u32,
        }
    }
}

/// A contact that blocked a step.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Hit {
    /// What blocked it, if anything: only a cast that misses has none.
    pub blocker: Blocker,
    /// Out of the blocker, in lowest terms. It is zero for a cast that starts inside.
    pub normal: Vector,
    /// The mover's least corner at that moment.
    pub at: Vector,
    /// Where they touch.
    pub point: Vector,
}

impl From<flush2d::Hit> for Hit {
    fn from(hit: flush2d::Hit) -> Self {
        Self {
            blocker: hit.blocker.into(),
            normal: hit.normal.into(),
            at: hit.at.into(),
            point: hit.point.into(),
        }
    }
}

/// More about a move.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Report {
    /// The body's box before it.
    pub start: Rect,
    /// What it still lacks of its target.
    pub rest: Vector,
    /// The sideways shift that an assist made.
    pub shift: Vector,
    /// After a move that climbs: what it stands on, if anything.
    pub ground: Blocker,
    /// Out of that ground, in lowest terms.
    pub ground_normal: Vector,
}

impl From<flush2d::Report<'_>> for Report {
    fn from(report: flush2d::Report<'_>) -> Self {
        let ground = report.ground();
        Self {
            start: report.start().into(),
            rest: report.rest().into(),
            shift: report.shift().into(),
            ground: ground.map(|ground| ground.blocker).into(),
            ground_normal: ground
                .map(|ground| ground.normal.into())
                .unwrap_or_default(),
        }
    }
}

/// What a move did to other bodies.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum MoveEffect {
    /// It pushed them.
    Pushed = 0,
    /// They are at the far end of its stalled push.
    Pinned = 1,
    /// It squeezed them against something that does not give way.
    Crushed = 2,
    /// They rode on it.
    Carried = 3,
}

/// The kind of call that last moved or checked.
#[derive(Clone, Copy)]
pub(super) enum Latest {
    Move,
    Step,
}

/// What the latest move, check or step reported.
#[derive(Default)]
pub(super) struct Reports {
    pub buffer: Buffer,
    pub step: Step,
    pub latest: Option<Latest>,
}

impl Reports {
    pub(super) fn start_step(&mut self, follow: bool) -> &mut Step {
        self.latest = None;
        self.step.clear();
        self.step.set_follow(follow);
        &mut self.step
    }

    pub(super) fn of(&self, body: BodyId) -> Result<flush2d::Report<'_>> {
        let id = body.get()?;
        let report = self.latest.and_then(|latest| match latest {
            Latest::Move => self.buffer.report().filter(|report| report.body() == id),
            Latest::Step => self.step.report(id),
        });
        report.ok_or_else(|| {
            Code::BadArgument.because(format_args!(
                "{id} (handle {}) was not in the latest move, check or step",
                id.to_bits()
            ))
        })
    }
}
