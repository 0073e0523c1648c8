//! Brings a game's new `Collider`s and written translations into the level.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use flush2d::{BodyId, Error, Rect, Vector};

use crate::collider::{AttachedTo, Collider};
use crate::drawing::Smoothing;
use crate::hierarchy::parent_frame;
use crate::level::Level;
use crate::messages::{MoveRefused, SpawnRefused};
use crate::units::Units;

/// The entities that were given a `Collider`, in order. They wait, since a `Transform` or a parent may follow.
#[derive(Resource, Default)]
pub(crate) struct Inserted {
    entities: Vec<Entity>,
    /// Those that had none before.
    firsts: EntityHashSet,
}

pub(crate) fn note_add(added: On<Add, Collider>, mut inserted: ResMut<Inserted>) {
    inserted.firsts.insert(added.entity);
}

pub(crate) fn note_insert(insert: On<Insert, Collider>, mut inserted: ResMut<Inserted>) {
    inserted.entities.push(insert.entity);
}

pub(crate) fn remove_body(removed: On<Remove, Collider>, mut level: ResMut<Level>) {
    level.remove(removed.entity);
}

type Parts = (
    &'static Collider,
    &'static Smoothing,
    Option<&'static AttachedTo>,
);

#[derive(SystemParam)]
pub(crate) struct Placer<'w, 's> {
    colliders: Query<'w, 's, Parts, Allow<Disabled>>,
    transforms: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>), Allow<Disabled>>,
    units: Res<'w, Units>,
    level: ResMut<'w, Level>,
}

impl Placer<'_, '_> {
    /// Whether an entity's translation is the game's, and no longer the one that the plugin wrote.
    fn is_put(&self, entity: Entity) -> bool {
        match (self.colliders.get(entity), self.transforms.get(entity)) {
            (Ok((_, smoothing, _)), Ok((transform, _))) => !smoothing.has_written(transform),
            _ => false,
        }
    }

    fn translation(&self, entity: Entity) -> Vec2 {
        let own = self.transforms.get(entity).map(|(own, _)| own.translation);
        let frame = parent_frame(entity, |entity| self.transforms.get(entity).ok());
        frame.transform_point3(own.unwrap_or_default()).truncate()
    }

    /// Its translation in the level. Between ticks an ancestor is drawn behind its body, which must not count.
    fn center(&self, entity: Entity) -> Vec2 {
        let parent = |&entity: &Entity| Some(self.transforms.get(entity).ok()?.1?.parent());
        let lag = core::iter::successors(parent(&entity), parent)
            .find_map(|ancestor| Some((ancestor, self.level.rect(ancestor)?)))
            .map(|(ancestor, rect)| self.units.center(rect) - self.translation(ancestor));
        self.translation(entity) + lag.unwrap_or_default()
    }

    /// A box of this size where the game has put the entity, or else around the middle of its body.
    fn rect(&self, entity: Entity, size: Vector) -> Result<Rect, Error> {
        match self.level.rect(entity) {
            Some(old) if !self.is_put(entity) => {
                let (x, y) = (
                    old.x + old.w / 2 - size.x / 2,
                    old.y + old.h / 2 - size.y / 2,
                );
                Ok(Rect::new(x, y, size.x, size.y))
            }
            _ => self.units.rect_of_size(self.center(entity), size),
        }
    }

    fn apply_collider(&mut self, entity: Entity) -> Result<(), Error> {
        let Ok((collider, _, attached)) = self.colliders.get(entity) else {
            return Ok(());
        };
        let (mut body, is_placed) = collider.body(*self.units)?;
        if !is_placed {
            body = body.with_rect(self.rect(entity, body.rect().size())?);
        }
        if let Some(&AttachedTo(parent)) = attached {
            body = body.attached_to(self.level.body(parent).ok_or(Error::BadAttachment)?);
        }
        match self.level.body(entity) {
            Some(id) => self.level.world.set_body(id, body),
            None => {
                let id = self.level.world.spawn(body)?;
                self.level.link(entity, id);
                Ok(())
            }
        }
    }

    fn teleport(&mut self, entity: Entity, body: BodyId) -> Result<(), Error> {
        let rect = self.rect(entity, self.level.world.rect(body)?.size())?;
        self.level.world.place(body, rect)
    }
}

pub(crate) fn place(
    mut placer: Placer,
    mut inserted: ResMut<Inserted>,
    changed: Query<Entity, (With<Collider>, Changed<Transform>)>,
    mut written: Local<Vec<(BodyId, Entity)>>,
    mut spawns: MessageWriter<SpawnRefused>,
    mut moves: MessageWriter<MoveRefused>,
) {
    let Inserted { entities, firsts } = &mut *inserted;
    // A bound body stays where its world has it, whatever its entity says.
    let mut done: EntityHashSet = core::mem::take(&mut placer.level.just_bound);
    done.extend(
        firsts
            .drain()
            .filter(|&entity| placer.level.body(entity).is_some()),
    );
    // Parents must have their bodies first.
    entities.sort_by_key(|&entity| matches!(placer.colliders.get(entity), Ok((_, _, Some(_)))));
    for entity in entities.drain(..).filter(|&entity| done.insert(entity)) {
        match (placer.apply_collider(entity), placer.level.body(entity)) {
            (Ok(()), _) => {}
            (Err(error), None) => {
                log::warn!("the Collider of {entity} has no body: {error}");
                spawns.write(SpawnRefused { entity, error });
            }
            (Err(error), Some(_)) => _ = moves.write(MoveRefused { entity, error }),
        }
    }

    written.extend(
        changed
            .iter()
            .filter(|&entity| !done.contains(&entity) && placer.is_put(entity))
            .filter_map(|entity| Some((placer.level.body(entity)?, entity))),
    );
    // A query's order differs between machines.
    written.sort_unstable();
    for (body, entity) in written.drain(..) {
        if let Err(error) = placer.teleport(entity, body) {
            moves.write(MoveRefused { entity, error });
        }
    }
}
