//! `Transform`s that move smoothly at any frame rate, and outlines for debugging.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use flush2d::{DebugDraw, Mark, Point, Rect};

use crate::hierarchy::Hierarchy;
use crate::level::Level;
use crate::units::Units;

/// Keeps an entity's translation at its body's centre: exactly during the fixed ticks, and part of the way
/// through the latest step for drawing. Its z, rotation and scale are left alone.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct Smoothing {
    /// The body's box before and after the latest step.
    step: [Option<Rect>; 2],
    /// Where in the level the plugin last left the entity. Any other place is the game's doing.
    pub(crate) written: Option<Vec2>,
    /// It is a child whose body follows its `Transform`, which is left alone.
    pub(crate) is_offset: bool,
}

impl Smoothing {
    fn center(&self, now: Rect, units: Units, fraction: Option<f32>) -> Vec2 {
        match (self.step, fraction) {
            // A body that has been put elsewhere since is not drawn on its way there.
            ([Some(before), Some(after)], Some(fraction)) if after == now => {
                let before = units.center(before);
                before + (units.center(after) - before) * fraction
            }
            _ => units.center(now),
        }
    }
}

/// Run before and after each step.
pub(crate) fn record(level: Res<Level>, mut query: Query<(Entity, &mut Smoothing)>) {
    for (entity, mut smoothing) in &mut query {
        smoothing.step = [smoothing.step[1], level.rect(entity)];
    }
}

#[derive(SystemParam)]
pub(crate) struct Writer<'w, 's> {
    level: Res<'w, Level>,
    units: Res<'w, Units>,
    smoothings: Query<'w, 's, (Entity, &'static mut Smoothing), Allow<Disabled>>,
    hierarchy: Hierarchy<'w, 's>,
    /// For each child: how many ancestors it has, and where it is to be.
    children: Local<'s, Vec<(usize, Entity, Vec2)>>,
}

impl Writer<'_, '_> {
    fn write(&mut self, fraction: Option<f32>) -> Result {
        let Self {
            smoothings,
            hierarchy,
            children,
            ..
        } = self;
        for (entity, mut smoothing) in smoothings.iter_mut() {
            let Some(rect) = self.level.rect(entity).filter(|_| !smoothing.is_offset) else {
                continue;
            };
            let center = smoothing.center(rect, *self.units, fraction);
            match hierarchy.ancestors(entity).count() {
                0 => {
                    translate(hierarchy, entity, center);
                    smoothing.written = Some(center);
                }
                depth => children.push((depth, entity, center)),
            }
        }
        children.sort_unstable_by_key(|&(depth, ..)| depth);
        for (_, entity, center) in children.drain(..) {
            let frame = hierarchy.frame(entity);
            let depth = frame
                .transform_point3(hierarchy.local(entity).translation)
                .z;
            let local = frame
                .inverse()
                .transform_point3(center.extend(depth))
                .truncate();
            // Under a parent that is scaled to nothing, no translation will do.
            if local.is_finite() {
                translate(hierarchy, entity, local);
            }
            smoothings.get_mut(entity)?.1.written = Some(hierarchy.global(entity));
        }
        Ok(())
    }
}

fn translate(hierarchy: &mut Hierarchy, entity: Entity, to: Vec2) {
    if let Ok(mut transform) = hierarchy.transforms.get_mut(entity) {
        transform.set_if_neq(transform.with_translation(to.extend(transform.translation.z)));
    }
}

/// What a fixed tick reads must not depend on the frame rate.
pub(crate) fn write_exact(mut writer: Writer) -> Result {
    writer.write(None)
}

pub(crate) fn write_smooth(time: Res<Time<Fixed>>, mut writer: Writer) -> Result {
    writer.write(Some(time.overstep_fraction()))
}

struct Lines<F>(Units, F);

impl<F: FnMut(Vec2, Vec2, Mark)> DebugDraw for Lines<F> {
    fn line(&mut self, from: Point, to: Point, mark: Mark) {
        (self.1)(self.0.translation(from), self.0.translation(to), mark);
    }
}

impl Level {
    /// Gives the outline of every cell and body as lines in Bevy's coordinates.
    pub fn draw(&self, units: Units, line: impl FnMut(Vec2, Vec2, Mark)) {
        self.world.draw(&mut Lines(units, line));
    }
}
