//! The fixed step.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Time};
use flush2d::{Blocker, BodyId, Buffer, Error, Motion, Side, Status, Step, Travel, Vector};

use crate::level::Level;
use crate::messages::{Collided, Crushed, Refusals};

/// Moves an entity's [`Collider`](crate::Collider) in every fixed tick. Save it and roll it back with the
/// [`Level`], since it keeps the part of a unit that it has yet to cover.
#[derive(Component, Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(LastMove)]
pub struct Mover {
    /// In the level's units a second, where y grows downward; see [`Units::vector`](crate::Units::vector).
    /// The plugin never changes it.
    pub velocity: Vector,
    /// The options of each tick's move. The velocity gives the displacement.
    pub motion: Motion,
    /// Made as it is in the next tick, in place of the velocity and the options, and then cleared.
    pub next: Option<Motion>,
    /// A lower priority moves first, and then the earlier spawn.
    pub priority: i32,
    /// The part of a unit that it has yet to cover, along x and y.
    pub travel: [Travel; 2],
}

impl Default for Mover {
    fn default() -> Self {
        Self::new(Vector::ZERO)
    }
}

impl Mover {
    /// One that slides at this velocity.
    pub fn new(velocity: impl Into<Vector>) -> Self {
        Self {
            velocity: velocity.into(),
            motion: Motion::by(Vector::ZERO),
            next: None,
            priority: 0,
            travel: Default::default(),
        }
    }

    /// Changes the options, as in `.with(|motion| motion.climb(UP).push(1))`.
    #[must_use]
    pub fn with(self, change: impl FnOnce(Motion) -> Motion) -> Self {
        Self {
            motion: change(self.motion),
            ..self
        }
    }

    fn advance(&mut self, time: &Time<Fixed>) -> Motion {
        self.next.take().unwrap_or_else(|| {
            let x = self.travel[0].advance(self.velocity.x, time.delta());
            let y = self.travel[1].advance(self.velocity.y, time.delta());
            self.motion.with_displacement((x, y))
        })
    }
}

/// How a [`Mover`]'s latest move went.
#[derive(Component, Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LastMove {
    /// Whether it was free, slid or was blocked.
    #[cfg_attr(feature = "serde", serde(with = "SavedStatus"))]
    pub status: Status,
    /// After a move that climbs: what it stands on, if anything.
    pub ground: Option<Blocker>,
    /// Out of that ground, in lowest terms, or zero.
    pub ground_normal: Vector,
    /// What it still lacks of its target.
    pub rest: Vector,
    blocked: [Option<Side>; 4],
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "Status", rename_all = "lowercase")]
enum SavedStatus {
    Free,
    Slid,
    Blocked,
}

impl Default for LastMove {
    fn default() -> Self {
        Self {
            status: Status::Free,
            ground: None,
            ground_normal: Vector::ZERO,
            rest: Vector::ZERO,
            blocked: [None; 4],
        }
    }
}

impl LastMove {
    /// Whether a step toward `side` was blocked: the time to zero a velocity.
    pub fn blocked(&self, side: Side) -> bool {
        self.blocked.contains(&Some(side))
    }
}

/// The latest tick's step, with each mover's whole report: what it pushed and carried, say.
#[derive(Resource, Debug, Default)]
pub struct LastStep(pub Step);

pub(crate) struct Intent {
    body: BodyId,
    entity: Entity,
    motion: Motion,
    priority: i32,
}

fn run(level: &mut Level, step: &mut Step, intents: &[Intent]) -> Result<(), Error> {
    step.clear();
    step.set_follow(level.follow);
    for intent in intents {
        step.add_with_priority(intent.body, intent.motion, intent.priority);
    }
    level.world.step(step)
}

#[derive(SystemParam)]
pub(crate) struct Writers<'w, 's> {
    collisions: MessageWriter<'w, Collided>,
    crushes: MessageWriter<'w, Crushed>,
    refusals: Refusals<'w, 's>,
}

pub(crate) fn step(
    time: Res<Time<Fixed>>,
    mut level: ResMut<Level>,
    mut last: ResMut<LastStep>,
    mut query: Query<(Entity, &mut Mover, &mut LastMove)>,
    mut intents: Local<Vec<Intent>>,
    mut writers: Writers,
) -> Result {
    intents.clear();
    intents.extend(query.iter_mut().filter_map(|(entity, mut mover, _)| {
        let Some(body) = level.body(entity) else {
            writers.refusals.warn(entity, "has a Mover but no body");
            return None;
        };
        Some(Intent {
            body,
            entity,
            motion: mover.advance(&time),
            priority: mover.priority,
        })
    }));
    // A query's order differs between machines, and the messages' must not.
    intents.sort_unstable_by_key(|intent| intent.body);

    // A refused step has moved nothing, and one bad mover must not hold up the others.
    if run(&mut level, &mut last.0, &intents).is_err() {
        let mut buffer = Buffer::new();
        intents.retain(
            |&Intent {
                 body,
                 entity,
                 motion,
                 ..
             }| {
                let refusal = level.world.check(body, motion, &mut buffer).err();
                if let Some(error) = refusal {
                    writers.refusals.write(&level, entity, error);
                }
                refusal.is_none()
            },
        );
        run(&mut level, &mut last.0, &intents)?;
    }

    for (report, &Intent { entity, .. }) in last.0.reports().zip(&*intents) {
        *query.get_mut(entity)?.2 = LastMove {
            status: report.status(),
            ground: report.ground().map(|ground| ground.blocker),
            ground_normal: report.ground().map_or(Vector::ZERO, |ground| ground.normal),
            rest: report.rest(),
            blocked: Side::ALL.map(|side| report.blocked(side).then_some(side)),
        };
        writers
            .collisions
            .write_batch(report.hits().iter().map(|&hit| Collided {
                entity,
                other: level.entity_of(hit.blocker),
                hit,
            }));
        let crushed = report
            .crushed()
            .iter()
            .filter_map(|&body| level.entity(body));
        writers.crushes.write_batch(crushed.map(|victim| Crushed {
            entity: victim,
            by: entity,
        }));
    }
    Ok(())
}
