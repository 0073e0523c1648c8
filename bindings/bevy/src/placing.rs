//! Brings a game's new `Collider`s and written translations into the level.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use flush2d::{Body, BodyId, Error, Point, Rect, Vector};

use crate::collider::{AttachedTo, Collider};
use crate::drawing::Smoothing;
use crate::hierarchy::Hierarchy;
use crate::level::Level;
use crate::messages::Refusals;
use crate::movement::Mover;
use crate::units::Units;

/// The entities that were given a `Collider`, in order. They wait, since a `Transform` or a parent may follow.
#[derive(Resource, Default)]
pub(crate) struct Inserted {
    entities: Vec<Entity>,
    /// Those that had none before.
    firsts: EntityHashSet,
    /// Those that have gained or lost a parent, with or without a `Collider`.
    reparented: Vec<Entity>,
}

pub(crate) fn note_add(added: On<Add, Collider>, mut inserted: ResMut<Inserted>) {
    inserted.firsts.insert(added.entity);
}

pub(crate) fn note_insert(
    insert: On<Insert, (Collider, AttachedTo)>,
    mut inserted: ResMut<Inserted>,
) {
    inserted.entities.push(insert.entity);
}

pub(crate) fn note_parent<E: EntityEvent>(
    change: On<E, (ChildOf, AttachedTo)>,
    mut inserted: ResMut<Inserted>,
) {
    inserted.reparented.push(change.event_target());
}

pub(crate) fn remove_body(removed: On<Remove, Collider>, mut level: ResMut<Level>) {
    level.remove(removed.entity);
}

type Parts = (
    Entity,
    &'static Collider,
    &'static mut Smoothing,
    Option<&'static AttachedTo>,
    Has<Mover>,
);

#[derive(SystemParam)]
pub(crate) struct Placer<'w, 's> {
    colliders: Query<'w, 's, Parts, Allow<Disabled>>,
    hierarchy: Hierarchy<'w, 's>,
    units: Res<'w, Units>,
    level: ResMut<'w, Level>,
}

impl Placer<'_, '_> {
    /// Its nearest ancestor that has a `Collider`.
    fn owner(&self, entity: Entity) -> Option<Entity> {
        self.hierarchy
            .ancestors(entity)
            .find(|&ancestor| self.colliders.contains(ancestor))
    }

    /// The entity whose body it follows.
    fn parent(&self, entity: Entity) -> Option<Entity> {
        let (_, collider, _, attached, _) = self.colliders.get(entity).ok()?;
        let owner = || self.owner(entity).filter(|_| collider.can_attach());
        attached.map(|attached| attached.0).or_else(owner)
    }

    /// A box of this size where the game has put the entity. On an axis where it has not, the body's centre stays.
    fn rect(&self, entity: Entity, size: Vector) -> Result<Rect, Error> {
        let around = |center: Point| {
            Rect::new(
                center.x.saturating_sub(size.x / 2),
                center.y.saturating_sub(size.y / 2),
                size.x,
                size.y,
            )
        };
        let at = self.hierarchy.global(entity);
        // Between ticks an owner is drawn behind its body.
        let mut rect = match self
            .owner(entity)
            .and_then(|owner| Some((owner, self.level.rect(owner)?)))
        {
            Some((owner, rect)) => {
                around(rect.center() + self.units.vector(self.hierarchy.offset(entity, owner))?)
            }
            None => self.units.rect_of_size(at, size)?,
        };
        if let Ok((_, _, smoothing, ..)) = self.colliders.get(entity)
            && let (Some(written), false) = (smoothing.written, smoothing.is_offset)
            && let Some(old) = self.level.rect(entity).map(|old| around(old.center()))
        {
            rect.x = if at.x == written.x { old.x } else { rect.x };
            rect.y = if at.y == written.y { old.y } else { rect.y };
        }
        Ok(rect)
    }

    fn apply_collider(&mut self, entity: Entity) -> Result<(), Error> {
        let Ok((_, collider, ..)) = self.colliders.get(entity) else {
            return Ok(());
        };
        let mut body = collider.body(*self.units)?;
        if !collider.is_exact() {
            body = body.with_rect(self.rect(entity, body.rect().size())?);
        }
        if let Some(parent) = self.parent(entity) {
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

    /// Makes a body follow the parent that its entity has now, if that is another.
    fn reattach(&mut self, entity: Entity) -> Result<(), Error> {
        let (Some(id), Ok((_, collider, ..))) =
            (self.level.body(entity), self.colliders.get(entity))
        else {
            return Ok(());
        };
        let old = self.level.world.body(id)?;
        let parent = self
            .parent(entity)
            .and_then(|parent| self.level.body(parent));
        if parent == old.parent() {
            return Ok(());
        }
        let body = collider.body(*self.units)?;
        let body = body.with_rect(old.rect()).with_shape(old.shape());
        let body = parent.into_iter().fold(body, Body::attached_to);
        self.level.world.set_body(id, body)
    }

    /// Notes whether an entity's `Transform` is an offset that its body follows.
    fn classify(&mut self, entity: Entity) {
        let owner = self.owner(entity);
        let follows_owner = owner.is_some() && owner == self.parent(entity);
        if let Ok((_, collider, mut smoothing, _, has_mover)) = self.colliders.get_mut(entity) {
            smoothing.is_offset = follows_owner && !has_mover && !collider.is_exact();
        }
    }

    fn teleport(&mut self, entity: Entity, body: BodyId) -> Result<(), Error> {
        let old = self.level.world.rect(body)?;
        match self.rect(entity, old.size())? {
            rect if rect == old => Ok(()),
            rect => self.level.world.place(body, rect),
        }
    }
}

pub(crate) fn place(
    mut placer: Placer,
    mut inserted: ResMut<Inserted>,
    children: Query<&Children>,
    mut moved: Local<Vec<(bool, BodyId, Entity)>>,
    mut refusals: Refusals,
) {
    let Inserted {
        entities,
        firsts,
        reparented,
    } = &mut *inserted;
    entities.iter().for_each(|&entity| placer.classify(entity));
    // A bound body stays where its world has it, whatever its entity says.
    let mut done: EntityHashSet = core::mem::take(&mut placer.level.just_bound);
    done.extend(
        firsts
            .drain()
            .filter(|&entity| placer.level.body(entity).is_some()),
    );

    // A body that is made anew needs its sensors again.
    for place in 0..entities.len() {
        let entity = entities[place];
        if placer.level.body(entity).is_none() {
            let follows = |&child: &Entity| placer.parent(child) == Some(entity);
            entities.extend(children.iter_descendants(entity).filter(follows));
        }
    }
    // Parents must have their bodies first.
    entities.sort_by_key(|&entity| placer.parent(entity).is_some());
    for entity in entities.drain(..).filter(|&entity| done.insert(entity)) {
        if let Err(error) = placer.apply_collider(entity) {
            refusals.write(&placer.level, entity, error);
        }
    }
    for root in reparented.drain(..) {
        let family = core::iter::once(root).chain(children.iter_descendants(root));
        for entity in family.filter(|entity| !done.contains(entity)) {
            placer.classify(entity);
            if let Err(error) = placer.reattach(entity) {
                refusals.write(&placer.level, entity, error);
            }
        }
    }

    moved.extend(
        placer
            .colliders
            .iter()
            .filter_map(|(entity, _, smoothing, ..)| {
                let is_put = || smoothing.written != Some(placer.hierarchy.global(entity));
                ((smoothing.is_offset || is_put()) && !done.contains(&entity)).then_some(())?;
                Some((smoothing.is_offset, placer.level.body(entity)?, entity))
            }),
    );
    // A query's order differs between machines.
    moved.sort_unstable();
    for (_, body, entity) in moved.drain(..) {
        if let Err(error) = placer.teleport(entity, body) {
            refusals.write(&placer.level, entity, error);
        }
    }
}
