//! What the plugin tells a game.

use bevy_ecs::prelude::*;
use flush2d::{Cell, Error, Event, EventKind, Hit};

use crate::level::Level;

/// A contact blocked a mover.
#[derive(Message, Clone, Copy, Debug)]
pub struct Collided {
    /// What moved.
    pub entity: Entity,
    /// What it met, if that is an entity.
    pub other: Option<Entity>,
    /// Where and how, in the level's units.
    pub hit: Hit,
}

/// A mover squeezed an entity against something that does not give way.
#[derive(Message, Clone, Copy, Debug)]
pub struct Crushed {
    /// What was squeezed.
    pub entity: Entity,
    /// What moved.
    pub by: Entity,
}

/// An overlap with a sensor began or ended. After a despawn, one of its entities is gone.
#[derive(Message, Clone, Copy, Debug)]
pub struct Sensed {
    /// Whether it began or ended.
    pub kind: EventKind,
    /// The sensor, if it is an entity.
    pub sensor: Option<Entity>,
    /// The sensor, if it is a cell.
    pub cell: Option<Cell>,
    /// What overlaps it, if that is an entity.
    pub other: Option<Entity>,
}

/// A [`Collider`](crate::Collider) got no body, so its entity neither moves nor blocks.
#[derive(Message, Clone, Copy, Debug)]
pub struct SpawnRefused {
    /// Whose it is.
    pub entity: Entity,
    /// Why. Most often something solid is in the way.
    pub error: Error,
}

/// flush2d refused a [`Mover`](crate::Mover)'s move, a teleport or a new `Collider`, so the body is as it was.
/// A move that is blocked is no refusal.
#[derive(Message, Clone, Copy, Debug)]
pub struct MoveRefused {
    /// Whose it is.
    pub entity: Entity,
    /// Why: something solid is where it would be put, say, or its body is fixed.
    pub error: Error,
}

pub(crate) fn report_sensors(
    mut level: ResMut<Level>,
    mut events: Local<Vec<Event>>,
    mut sensed: MessageWriter<Sensed>,
) {
    events.extend(level.world.drain_events());
    sensed.write_batch(events.drain(..).map(|event| Sensed {
        kind: event.kind,
        sensor: level.entity(event.sensor),
        cell: event.cell,
        other: level.entity(event.body),
    }));
    level.forget_removed();
}
