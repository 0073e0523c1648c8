//! Between a child's `Transform` and the level, where no body has a parent's offset.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, Vec2};
use bevy_transform::components::Transform;

/// It reads `Transform`s, since a `GlobalTransform` would be up to a frame old.
#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    pub transforms: Query<'w, 's, &'static mut Transform, Allow<Disabled>>,
}

impl Hierarchy<'_, '_> {
    /// Nearest first.
    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.parents.iter_ancestors(entity)
    }

    pub fn local(&self, entity: Entity) -> Transform {
        self.transforms.get(entity).copied().unwrap_or_default()
    }

    /// What an entity's ancestors do to its translation.
    pub fn frame(&self, entity: Entity) -> Affine3A {
        self.ancestors(entity)
            .fold(Affine3A::IDENTITY, |frame, ancestor| {
                self.local(ancestor).compute_affine() * frame
            })
    }

    /// Its translation in the level.
    pub fn global(&self, entity: Entity) -> Vec2 {
        let own = self.local(entity).translation;
        self.ancestors(entity)
            .fold(own, |point, ancestor| {
                self.local(ancestor).transform_point(point)
            })
            .truncate()
    }

    /// The way to it from an ancestor. That one's own translation is never added, so its rounding cannot matter.
    pub fn offset(&self, entity: Entity, from: Entity) -> Vec2 {
        let (mut offset, mut is_below) = (self.local(entity).translation, true);
        for ancestor in self.ancestors(entity) {
            is_below &= ancestor != from;
            let transform = self.local(ancestor);
            offset = transform.rotation * (transform.scale * offset);
            if is_below {
                offset += transform.translation;
            }
        }
        offset.truncate()
    }
}
