//! Carries out a scene's operations on a world.

use std::collections::BTreeMap;

use flush2d::{Blocker, Body, BodyId, Buffer, Convex, Error, Filter, Layers, Point, Step, World};
use serde_json::{Value, json};

use super::ground::{Legend, NotInLegend};
use super::ops::{Move, Op, SlotName, filter, probe};
use super::results::{Names, pair};
use super::sketch::Sketch;

/// Each slot holds a whole world, so a short scene could otherwise fill the memory.
const MOST_SLOTS: usize = 1024;

/// Bad input that shows only when the scene runs.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("no body is named {0:?}")]
    UnknownName(String),
    #[error("a body is already named {0:?}")]
    DuplicateName(String),
    #[error("{0:?} moves twice in one step")]
    MovesTwice(String),
    #[error("nothing was saved in slot {0}")]
    UnknownSlot(SlotName),
    #[error("a scene may save to at most {MOST_SLOTS} slots")]
    TooManySlots,
    #[error(transparent)]
    Legend(#[from] NotInLegend),
    #[error(transparent)]
    World(#[from] Error),
}

/// What a `save` keeps.
#[derive(Clone, Default)]
struct State {
    world: World,
    ids: BTreeMap<String, BodyId>,
    names: Names,
}

pub struct Runner {
    state: State,
    slots: BTreeMap<SlotName, State>,
    legend: Legend,
    buffer: Buffer,
    step: Step,
    sketch: Option<Sketch>,
}

impl State {
    fn id(&self, name: &str) -> Result<BodyId, Fault> {
        self.ids
            .get(name)
            .copied()
            .ok_or_else(|| Fault::UnknownName(name.to_owned()))
    }

    /// A refusal is a result. Any other error is bad input.
    fn verdict(&mut self, outcome: Result<(), Error>) -> Result<Value, Fault> {
        let mut result = match outcome {
            Ok(()) => json!({ "ok": true }),
            Err(Error::Blocked(blocker)) => {
                json!({ "ok": false, "blocker": self.names.blocker(blocker) })
            }
            Err(Error::OutOfRange) => {
                json!({ "ok": false, "blocker": self.names.blocker(Blocker::Edge) })
            }
            Err(error) => return Err(error.into()),
        };
        result["events"] = self.names.events(self.world.drain_events());
        Ok(result)
    }

    fn spawn(&mut self, name: String, body: Body) -> Result<Value, Fault> {
        if self.ids.contains_key(&name) {
            return Err(Fault::DuplicateName(name));
        }
        let outcome = self.world.spawn(body).map(|id| {
            self.names.insert(id, name.clone());
            self.ids.insert(name, id);
        });
        self.verdict(outcome)
    }
}

impl Runner {
    pub fn new(world: World, legend: Legend, draw: bool) -> Self {
        Self {
            state: State {
                world,
                ..State::default()
            },
            slots: BTreeMap::new(),
            legend,
            buffer: Buffer::new(),
            step: Step::new(),
            sketch: draw.then(Sketch::default),
        }
    }

    pub fn into_svg(self) -> Option<String> {
        self.sketch
            .map(|sketch| sketch.finish(&self.state.world, &self.state.names))
    }

    pub fn perform(&mut self, op: Op) -> Result<Value, Fault> {
        let state = &mut self.state;
        let mut found = Vec::new();
        match op {
            Op::Spawn {
                name,
                rect,
                layer,
                mask,
                group,
                pushable,
                sensor,
                one_way,
            } => {
                let body = Body::new(rect.into())
                    .with_filter(filter(Filter::new(), layer, mask, group))
                    .pushable_by(pushable.map_or(Layers::NONE, Layers::from));
                let body = one_way.map_or(body, |side| body.with_one_way(side));
                state.spawn(name, if sensor { body.sensor() } else { body })
            }
            Op::Place { name, rect } => {
                let outcome = state.world.place(state.id(&name)?, rect.into());
                state.verdict(outcome)
            }
            Op::SetFilter {
                name,
                layer,
                mask,
                group,
            } => {
                let id = state.id(&name)?;
                let outcome = state.world.set_filter(
                    id,
                    filter(state.world.body(id)?.filter(), layer, mask, group),
                );
                state.verdict(outcome)
            }
            Op::SetCell { cell, to } => {
                let outcome = state.world.set_cell(cell, self.legend.material(to)?);
                state.verdict(outcome)
            }
            Op::Remove { name } => {
                state.world.remove(state.id(&name)?)?;
                state.ids.remove(&name);
                state.verdict(Ok(()))
            }
            Op::Move(wanted) => self.walk(&wanted, true),
            Op::Check(wanted) => self.walk(&wanted, false),
            Op::Step { moves, follow } => self.step(&moves, follow),
            Op::Cast {
                rect,
                by,
                layer,
                mask,
                group,
                sensors,
            } => {
                let probe = probe(layer, mask, group, sensors);
                let cast = state.world.cast(rect.into(), by, probe)?;
                if let Some(sketch) = &mut self.sketch {
                    sketch.cast(rect.into(), by.into(), cast);
                }
                Ok(state.names.cast(cast))
            }
            Op::ConvexCast {
                points,
                by,
                layer,
                mask,
                group,
                sensors,
            } => {
                let shape = Convex::new(points.into_iter().map(Point::from).collect::<Vec<_>>())?;
                let probe = probe(layer, mask, group, sensors);
                let hit = state.world.convex_cast(&shape, by, probe);
                if let Some(sketch) = &mut self.sketch {
                    sketch.convex_cast(&shape, by.into(), hit);
                }
                Ok(json!({ "hit": hit.map(|hit| state.names.convex_hit(hit)) }))
            }
            Op::Touching { name, side } => {
                state.world.touching(state.id(&name)?, side, &mut found)?;
                let blockers = found.into_iter().map(|found| state.names.blocker(found));
                Ok(json!({ "blockers": Value::from_iter(blockers) }))
            }
            Op::Query { rect, mask } => {
                state
                    .world
                    .query_rect(rect.into(), mask.unwrap_or(Layers::ALL), &mut found)?;
                Ok(state.names.found(&found))
            }
            Op::Where { name } => {
                Ok(json!({ "at": pair(state.world.rect(state.id(&name)?)?.min()) }))
            }
            Op::Save { slot }
                if self.slots.len() == MOST_SLOTS && !self.slots.contains_key(&slot) =>
            {
                Err(Fault::TooManySlots)
            }
            Op::Save { slot } => {
                self.slots.insert(slot, state.clone());
                Ok(json!({ "ok": true }))
            }
            Op::Restore { slot } => {
                *state = self
                    .slots
                    .get(&slot)
                    .ok_or(Fault::UnknownSlot(slot))?
                    .clone();
                Ok(json!({ "ok": true }))
            }
            Op::Checksum {} => {
                Ok(json!({ "checksum": format!("{:016x}", state.world.checksum()) }))
            }
        }
    }

    fn walk(&mut self, wanted: &Move, commit: bool) -> Result<Value, Fault> {
        let id = self.state.id(&wanted.name)?;
        let State { world, names, .. } = &mut self.state;
        let report = if commit {
            world.move_by(id, wanted.motion(), &mut self.buffer)?
        } else {
            world.check(id, wanted.motion(), &mut self.buffer)?
        };
        // The report has the same events.
        drop(world.drain_events());
        if let Some(sketch) = &mut self.sketch {
            sketch.report(world, report);
        }
        Ok(names.report(report))
    }

    fn step(&mut self, moves: &[Move], follow: bool) -> Result<Value, Fault> {
        self.step.clear();
        self.step.set_follow(follow);
        for wanted in moves {
            self.step.add_with_priority(
                self.state.id(&wanted.name)?,
                wanted.motion(),
                wanted.priority.unwrap_or(0),
            );
        }
        let State { world, names, .. } = &mut self.state;
        world.step(&mut self.step).map_err(|error| match error {
            Error::DuplicateIntent(id) => Fault::MovesTwice(names.of(id).to_owned()),
            error => error.into(),
        })?;
        drop(world.drain_events());
        if let Some(sketch) = &mut self.sketch {
            self.step
                .reports()
                .for_each(|report| sketch.report(world, report));
        }
        let moves = self.step.reports().map(|report| names.report(report));
        Ok(json!({ "moves": Value::from_iter(moves) }))
    }
}
