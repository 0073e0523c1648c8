//! Bodies, and the events of sensors.

use super::contacts::SensorEvent;
use super::geometry::{Angle, PlacedShape, Rect, Shape, Side};
use super::state::World;
use crate::error::Result;
use crate::scalars::{BodyId, Enum, Flag, Layers, List, MaybeBodyId, meant};

/// Two bodies are solid to each other when each one's mask meets the other's layer, and they share
/// no group. A cell is solid to a body whose mask meets its layers.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Filter {
    /// The layers that it is on, a bit for each. The default is 1.
    pub layer: Layers,
    /// The layers that it meets. The default is 0xFFFFFFFF.
    pub mask: Layers,
    /// Bodies that share a group other than 0 ignore each other. The default is 0.
    pub group: u32,
    /// Shows that the struct began as its `_DEFAULT`, so that a zero in it is meant. The default is 1.
    pub from_default: u32,
}

impl Filter {
    pub(crate) fn get(self) -> Result<flush2d::Filter> {
        let layers = |bits, name| meant(bits, self.from_default, name).map(flush2d::Layers);
        Ok(flush2d::Filter::new()
            .layer(layers(self.layer, "a filter's `layer`")?)
            .mask(layers(self.mask, "a filter's `mask`")?)
            .group(flush2d::Group(self.group)))
    }
}

/// All about a body but its box. The default is a solid box that nothing can push.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BodyOptions {
    /// A number of the game's own, such as an entity.
    pub tag: u64,
    /// Makes it a sensor that follows this body, and is removed with it.
    pub parent: MaybeBodyId,
    /// What is solid to it.
    pub filter: Filter,
    /// Movers on any of these layers may push and carry it.
    pub pushers: Layers,
    /// The only side through which it meets other bodies, if it is one-way.
    pub one_way: Enum<Side>,
    /// Makes it solid to nothing. Its overlaps are events.
    pub sensor: Flag,
    /// Makes it a sensor that also has events with others of this kind, and with sensor cells.
    pub senses_sensors: Flag,
    /// Makes it scenery, which never moves, and may overlap cells and other scenery.
    pub fixed: Flag,
    /// The part of its box that counts.
    pub shape: Shape,
}

impl BodyOptions {
    fn apply(&self, body: flush2d::Body) -> Result<flush2d::Body> {
        use flush2d::Body;
        let body = body
            .with_tag(self.tag)
            .with_filter(self.filter.get()?)
            .pushable_by(flush2d::Layers(self.pushers))
            .with_shape(self.shape.get()?);
        let body = self
            .one_way
            .get()?
            .if_any()
            .into_iter()
            .fold(body, Body::with_one_way);
        let body = self
            .parent
            .if_any()?
            .into_iter()
            .fold(body, Body::attached_to);
        let body = if self.fixed.get() { body.fixed() } else { body };
        let body = if self.sensor.get() {
            body.sensor()
        } else {
            body
        };
        Ok(if self.senses_sensors.get() {
            body.sensing_sensors()
        } else {
            body
        })
    }
}

fn new_body(rect: &Rect, options: Option<&BodyOptions>) -> Result<flush2d::Body> {
    let plain = flush2d::Body::new(rect.get());
    options.map_or(Ok(plain), |options| options.apply(plain))
}

impl World {
    /// Adds a body. It can be blocked, by something solid to it.
    pub fn spawn(&mut self, rect: &Rect, options: Option<&BodyOptions>) -> Result<BodyId> {
        Ok(self.inner.spawn(new_body(rect, options)?)?.into())
    }

    /// Removes a body, and the sensors attached to it.
    pub fn remove(&mut self, body: BodyId) -> Result {
        self.inner.remove(body.get()?)?;
        Ok(())
    }

    /// Whether a handle names a body that is in this world.
    pub fn contains(&self, body: BodyId) -> Result<bool> {
        Ok(body.get().is_ok_and(|id| self.inner.rect(id).is_ok()))
    }

    /// What errors and `diff` call a body, such as `body 1`.
    pub fn name_of(&self, body: BodyId) -> Result<String> {
        Ok(body.get()?.to_string())
    }

    /// The number of bodies, sensors included.
    pub fn count_bodies(&self) -> Result<u32> {
        Ok(self.inner.body_count() as u32)
    }

    /// Every body, in an order that is the same on every machine.
    pub fn get_bodies(&self, out: impl List<BodyId>) -> Result {
        out.fill(self.inner.bodies().map(|(id, _)| id))
    }

    /// A body's box.
    pub fn get_rect(&self, body: BodyId) -> Result<Rect> {
        Ok(self.inner.rect(body.get()?)?.into())
    }

    /// All else about a body.
    pub fn get_options(&self, body: BodyId) -> Result<BodyOptions> {
        let body = self.inner.body(body.get()?)?;
        let filter = body.filter();
        Ok(BodyOptions {
            tag: body.tag(),
            parent: body.parent().map(Into::into).unwrap_or_default(),
            filter: Filter {
                layer: filter.layer.0,
                mask: filter.mask.0,
                group: filter.group.0,
                from_default: 1,
            },
            pushers: body.pushers().0,
            one_way: Side::of(body.one_way()).into(),
            sensor: body.is_sensor().into(),
            senses_sensors: body.senses_sensors().into(),
            fixed: body.is_fixed().into(),
            shape: body.shape().into(),
        })
    }

    /// Teleports or resizes a body, which keeps its shape. It can be blocked only where it ends.
    pub fn place(&mut self, body: BodyId, rect: &Rect) -> Result {
        Ok(self.inner.place(body.get()?, rect.get())?)
    }

    /// Gives a body another box and shape at once: to crouch, say. It can be blocked.
    pub fn set_shape(&mut self, body: BodyId, rect: &Rect, shape: &Shape) -> Result {
        Ok(self
            .inner
            .set_shape(body.get()?, rect.get(), shape.get()?)?)
    }

    /// Replaces a body's box and all its options, so any that is left out goes back to its default. It keeps its
    /// handle, and its attached sensors follow its centre. It can be blocked.
    pub fn set_body(&mut self, body: BodyId, rect: &Rect, options: Option<&BodyOptions>) -> Result {
        Ok(self.inner.set_body(body.get()?, new_body(rect, options)?)?)
    }

    /// Turns a body on the spot, from the angle `start` that it has now. `upright` is the body at no angle, of
    /// which only the size and shape matter. The pivot is the middle of that box. It can be blocked.
    pub fn turn(
        &mut self,
        body: BodyId,
        upright: &PlacedShape,
        start: &Angle,
        finish: &Angle,
    ) -> Result {
        let upright = flush2d::Body::new(upright.rect.get()).with_shape(upright.shape.get()?);
        Ok(self
            .inner
            .turn(body.get()?, upright, start.get()?, finish.get()?)?)
    }

    /// Changes what is solid to a body. It can be blocked, by an overlap that would become solid.
    pub fn set_filter(&mut self, body: BodyId, filter: &Filter) -> Result {
        Ok(self.inner.set_filter(body.get()?, filter.get()?)?)
    }

    /// Changes the side through which a body meets others. With none, that is every side. It can be blocked.
    pub fn set_one_way(&mut self, body: BodyId, side: Enum<Side>) -> Result {
        Ok(self.inner.set_one_way(body.get()?, side.get()?.if_any())?)
    }

    /// Changes which movers may push a body.
    pub fn set_pushers(&mut self, body: BodyId, pushers: Layers) -> Result {
        Ok(self
            .inner
            .set_pushers(body.get()?, flush2d::Layers(pushers))?)
    }

    /// Changes a body's tag.
    pub fn set_tag(&mut self, body: BodyId, tag: u64) -> Result {
        Ok(self.inner.set_tag(body.get()?, tag)?)
    }

    /// Takes the sensor events since the last call, oldest first. Until then they are part of the state.
    /// None is lost: any that the caller does not get come first in the next call.
    pub fn drain_events(&mut self, out: impl List<SensorEvent>) -> Result {
        let events = self.inner.drain_events().map(SensorEvent::from);
        self.drained.waiting().extend(events);
        out.take_from(&mut self.drained)
    }
}
