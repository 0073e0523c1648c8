//! The flush2d world, and which entity each body is.

use std::collections::BTreeMap;

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use flush2d::{Blocker, BodyId, Rect};

/// The flush2d world, which owns every position. A clone is a snapshot.
#[derive(Resource, Clone, Debug, Default)]
pub struct Level {
    /// For terrain, casts, queries, teleports and checksums. The plugin drains its events.
    pub world: flush2d::World,
    /// Whether a body whose first hit would be one that has yet to move lets that one go first.
    pub follow: bool,
    bodies: EntityHashMap<BodyId>,
    entities: BTreeMap<BodyId, Entity>,
    /// Those that are still in `entities`, because queued events may name them.
    removed: Vec<BodyId>,
    /// Those whose body stays as it is, whatever their components now say.
    pub(crate) just_bound: EntityHashSet,
}

impl From<flush2d::World> for Level {
    /// The bodies that the world has already, such as a map's, belong to no entity.
    fn from(world: flush2d::World) -> Self {
        Self {
            world,
            ..Self::default()
        }
    }
}

impl Level {
    /// An entity's body, if it has one.
    pub fn body(&self, entity: Entity) -> Option<BodyId> {
        self.bodies
            .get(&entity)
            .copied()
            .filter(|&id| self.world.rect(id).is_ok())
    }

    /// An entity's box, if it has a body.
    pub fn rect(&self, entity: Entity) -> Option<Rect> {
        self.world.rect(*self.bodies.get(&entity)?).ok()
    }

    /// A body's entity, if it has one.
    pub fn entity(&self, body: BodyId) -> Option<Entity> {
        self.entities.get(&body).copied()
    }

    /// The entity that a hit, a cast or a query names, if it is one.
    pub fn entity_of(&self, blocker: Blocker) -> Option<Entity> {
        match blocker {
            Blocker::Body(body) => self.entity(body),
            _ => None,
        }
    }

    /// Makes an entity stand for a body that exists already, as after loading a saved world. A body that it
    /// had before stays in the world, and belongs to no entity.
    ///
    /// A [`Collider`](crate::Collider) or a `Transform` that it is given before the next step or frame leaves
    /// this body as it is. So does its first `Collider`, however late.
    pub fn bind(&mut self, entity: Entity, body: BodyId) {
        self.link(entity, body);
        self.just_bound.insert(entity);
    }

    pub(crate) fn link(&mut self, entity: Entity, body: BodyId) {
        if let Some(former) = self.bodies.insert(entity, body) {
            self.entities.remove(&former);
        }
        if let Some(former) = self.entities.insert(body, entity) {
            // If `world` was replaced, the handle may be another entity's, or one that was removed.
            if self.bodies.get(&former) == Some(&body) && former != entity {
                self.bodies.remove(&former);
            }
            self.removed.retain(|&removed| removed != body);
        }
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(body) = self.bodies.remove(&entity) {
            // An attached sensor may have gone with its parent already.
            _ = self.world.remove(body);
            self.removed.push(body);
        }
    }

    pub(crate) fn forget_removed(&mut self) {
        for body in self.removed.drain(..) {
            self.entities.remove(&body);
        }
    }
}
