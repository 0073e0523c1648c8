//! Between a child's `Transform` and the level, where no body has a parent's offset.

use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_transform::components::Transform;

/// What an entity's ancestors do to its translation. `GlobalTransform` would be up to a frame old.
pub(crate) fn parent_frame<'a>(
    entity: Entity,
    get: impl Fn(Entity) -> Option<(&'a Transform, Option<&'a ChildOf>)>,
) -> Affine3A {
    let parent = |child_of: Option<&ChildOf>| get(child_of?.parent());
    let first = get(entity).and_then(|(_, child_of)| parent(child_of));
    core::iter::successors(first, |&(_, child_of)| parent(child_of))
        .fold(Affine3A::IDENTITY, |frame, (ancestor, _)| {
            ancestor.compute_affine() * frame
        })
}
