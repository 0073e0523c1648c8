//! The movement rules, written literally: unit steps, and every pair tested.

mod walk;

use flush2d::{
    Axis, Blocker, Body, BodyId, Cell, EventKind, Filter, Group, LIMIT, Layers, Material, Outside,
    Rect, Side, World,
};

pub use walk::{Moved, Order};

/// Kind, sensor and body.
pub type Sensed = (EventKind, BodyId, BodyId);

const WORLD: Rect = Rect::new(-LIMIT, -LIMIT, 2 * LIMIT, 2 * LIMIT);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    pub id: Option<BodyId>,
    pub rect: Rect,
    pub filter: Filter,
    pub pushers: Layers,
    pub one_way: Option<Side>,
    pub sensor: bool,
    /// For a cast that sensors stop.
    pub sees_sensors: bool,
}

impl Thing {
    pub fn of(id: Option<BodyId>, body: Body) -> Self {
        Self {
            id,
            rect: body.rect(),
            filter: body.filter(),
            pushers: body.pushers(),
            one_way: body.one_way(),
            sensor: body.is_sensor(),
            sees_sensors: false,
        }
    }

    fn passes_filter(&self, other: &Self) -> bool {
        let (a, b) = (self.filter, other.filter);
        a.mask.0 & b.layer.0 != 0
            && b.mask.0 & a.layer.0 != 0
            && (a.group == Group::NONE || a.group != b.group)
    }

    fn may_meet(&self, other: &Self) -> bool {
        self.id != other.id
            && !self.sensor
            && (!other.sensor || self.sees_sensors)
            && self.passes_filter(other)
    }
}

#[derive(Clone, Debug)]
pub struct Oracle {
    pub first_axis: Axis,
    /// In spawn order.
    pub things: Vec<Thing>,
    /// By row and then column.
    pub cells: Vec<(Cell, Rect, Material)>,
    walls: Rect,
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.x <= inner.x
        && outer.y <= inner.y
        && inner.max().x <= outer.max().x
        && inner.max().y <= outer.max().y
}

impl Oracle {
    /// Copies a world that has no bodies yet.
    pub fn of(world: &World) -> Self {
        let terrain = world.terrain();
        let (origin, size) = (terrain.origin(), terrain.cell_size());
        let cell = |col: u32, row: u32| {
            let rect = Rect::new(
                origin.x + col as i32 * size.x,
                origin.y + row as i32 * size.y,
                size.x,
                size.y,
            );
            (Cell::new(col, row), rect, terrain.get((col, row)).unwrap())
        };
        Self {
            first_axis: world.first_axis(),
            things: Vec::new(),
            cells: (0..terrain.rows())
                .flat_map(|row| (0..terrain.cols()).map(move |col| cell(col, row)))
                .collect(),
            walls: if terrain.outside() == Outside::Solid {
                terrain.bounds()
            } else {
                WORLD
            },
        }
    }

    pub fn thing(&self, id: BodyId) -> Thing {
        *self
            .things
            .iter()
            .find(|thing| thing.id == Some(id))
            .unwrap()
    }

    pub fn thing_mut(&mut self, id: BodyId) -> &mut Thing {
        self.things
            .iter_mut()
            .find(|thing| thing.id == Some(id))
            .unwrap()
    }

    /// Everything that `thing` overlaps but may not, in the order of hits.
    pub fn overlaps(&self, thing: &Thing) -> Vec<Blocker> {
        self.meetings(thing, thing.rect, |ours, theirs, _| {
            ours.is_none() && theirs.is_none()
        })
    }

    /// Everything that blocks one step, in the order of hits.
    pub fn blockers(&self, thing: &Thing, step: Side, drop_through: bool) -> Vec<Blocker> {
        self.meetings(
            thing,
            thing.rect.shifted(step.vector()),
            |ours, theirs, rect| {
                let through = ours == Some(step) || theirs == Some(step.opposite());
                (ours.is_none() && theirs.is_none())
                    || (through && !drop_through && !thing.rect.overlaps(rect))
            },
        )
    }

    fn meetings(
        &self,
        thing: &Thing,
        at: Rect,
        is_solid: impl Fn(Option<Side>, Option<Side>, Rect) -> bool,
    ) -> Vec<Blocker> {
        let mut found = Vec::new();
        for other in &self.things {
            if other.rect.overlaps(at)
                && thing.may_meet(other)
                && is_solid(thing.one_way, other.one_way, other.rect)
            {
                found.push(Blocker::Body(other.id.unwrap()));
            }
        }
        for &(cell, rect, material) in &self.cells {
            let masked = thing.filter.mask.0 & material.layers().0 != 0;
            if masked
                && !thing.sensor
                && rect.overlaps(at)
                && is_solid(None, material.one_way(), rect)
            {
                found.push(Blocker::Cell(cell));
            }
        }
        if !holds(if thing.sensor { WORLD } else { self.walls }, at) {
            found.push(Blocker::Edge);
        }
        found
    }

    pub fn rect_of(&self, blocker: Blocker) -> Option<Rect> {
        match blocker {
            Blocker::Body(id) => Some(self.thing(id).rect),
            Blocker::Cell(wanted) => self
                .cells
                .iter()
                .find(|cell| cell.0 == wanted)
                .map(|cell| cell.1),
            _ => None,
        }
    }

    /// The bodies and cells on `mask` that overlap a box.
    pub fn query(&self, rect: Rect, mask: Layers) -> Vec<Blocker> {
        let things = self
            .things
            .iter()
            .filter(|thing| thing.rect.overlaps(rect) && thing.filter.layer.0 & mask.0 != 0);
        let cells = self
            .cells
            .iter()
            .filter(|cell| cell.1.overlaps(rect) && cell.2.layers().0 & mask.0 != 0);
        things
            .map(|thing| Blocker::Body(thing.id.unwrap()))
            .chain(cells.map(|cell| Blocker::Cell(cell.0)))
            .collect()
    }

    /// Makes a change, and returns the overlaps that it ended and began.
    pub fn sensing(&mut self, change: impl FnOnce(&mut Self)) -> Vec<Sensed> {
        let before = self.sensed();
        change(self);
        let after = self.sensed();
        let exits = before
            .iter()
            .filter(|pair| !after.contains(pair))
            .map(|&(sensor, body)| (EventKind::Exit, sensor, body));
        let enters = after
            .iter()
            .filter(|pair| !before.contains(pair))
            .map(|&(sensor, body)| (EventKind::Enter, sensor, body));
        exits.chain(enters).collect()
    }

    fn sensed(&self) -> Vec<(BodyId, BodyId)> {
        let mut pairs = Vec::new();
        for sensor in self.things.iter().filter(|thing| thing.sensor) {
            for body in self.things.iter().filter(|thing| !thing.sensor) {
                if sensor.rect.overlaps(body.rect) && sensor.passes_filter(body) {
                    pairs.push((sensor.id.unwrap(), body.id.unwrap()));
                }
            }
        }
        pairs
    }
}
