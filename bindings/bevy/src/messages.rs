//! What the plugin tells a game.

use std::fmt::Display;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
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

/// Sends the messages of refusals, and logs the first of each entity.
#[derive(SystemParam)]
pub(crate) struct Refusals<'w, 's> {
    spawns: MessageWriter<'w, SpawnRefused>,
    moves: MessageWriter<'w, MoveRefused>,
    names: Query<'w, 's, NameOrEntity>,
    warned: Local<'s, EntityHashSet>,
}

impl Refusals<'_, '_> {
    pub fn write(&mut self, level: &Level, entity: Entity, error: Error) {
        let has_body = level.body(entity).is_some();
        if has_body {
            self.moves.write(MoveRefused { entity, error });
        } else {
            self.spawns.write(SpawnRefused { entity, error });
        }
        if self.warned.contains(&entity) {
            return;
        }
        let cause = match error {
            Error::Blocked(blocker) => level
                .entity_of(blocker)
                .map(|other| format!("blocked by {}", self.name(other))),
            Error::BadAttachment => Some(format!("its parent has no body, or {error}")),
            _ => None,
        };
        let effect = if has_body {
            "stays as it was"
        } else {
            "has no body"
        };
        self.warn(
            entity,
            format_args!("{effect}: {}", cause.unwrap_or_else(|| error.to_string())),
        );
    }

    pub fn warn(&mut self, entity: Entity, text: impl Display) {
        if self.warned.insert(entity) {
            self.warned.retain(|&entity| self.names.contains(entity));
            log::warn!("{} {text}", self.name(entity));
        }
    }

    fn name(&self, entity: Entity) -> String {
        self.names
            .get(entity)
            .map_or_else(|_| entity.to_string(), |name| name.to_string())
    }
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
