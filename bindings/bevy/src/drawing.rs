//! `Transform`s that move smoothly at any frame rate, and outlines for debugging.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use flush2d::{DebugDraw, Mark, Point, Rect};

use crate::hierarchy::parent_frame;
use crate::level::Level;
use crate::units::Units;

/// Keeps an entity's translation at its body's centre: exactly during the fixed ticks, and part of the way
/// through the latest step for drawing. Its z, rotation and scale are left alone.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct Smoothing {
    /// The body's box before and after the latest step.
    step: [Option<Rect>; 2],
    /// The translation that the plugin last wrote. Any other is the game's.
    written: Option<Vec2>,
}

impl Smoothing {
    pub(crate) fn has_written(&self, transform: &Transform) -> bool {
        self.written == Some(transform.translation.truncate())
    }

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
    transforms: Query<'w, 's, &'static mut Transform, Allow<Disabled>>,
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    /// Each entity, and how many ancestors it has.
    order: Local<'s, Vec<(usize, Entity)>>,
}

impl Writer<'_, '_> {
    fn write(&mut self, fraction: Option<f32>) -> Result {
        let depth = |(entity, _)| (self.parents.iter_ancestors(entity).count(), entity);
        self.order.clear();
        self.order.extend(self.smoothings.iter().map(depth));
        self.order.sort_unstable_by_key(|&(depth, _)| depth);
        for &(depth, entity) in &*self.order {
            let (Some(rect), true) = (self.level.rect(entity), self.transforms.contains(entity))
            else {
                continue;
            };
            let (_, mut smoothing) = self.smoothings.get_mut(entity)?;
            let own = self.transforms.get(entity)?.translation;
            let mut center = smoothing.center(rect, *self.units, fraction);
            if depth > 0 {
                let get = |entity| {
                    Some((
                        self.transforms.get(entity).ok()?,
                        self.parents.get(entity).ok(),
                    ))
                };
                let frame = parent_frame(entity, get);
                let global = center.extend(frame.transform_point3(own).z);
                center = frame.inverse().transform_point3(global).truncate();
            }
            // Under a parent that is scaled to nothing, no translation will do.
            if center.is_finite() && center != own.truncate() {
                self.transforms.get_mut(entity)?.translation = center.extend(own.z);
            }
            smoothing.written = Some(self.transforms.get(entity)?.translation.truncate());
        }
        Ok(())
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
