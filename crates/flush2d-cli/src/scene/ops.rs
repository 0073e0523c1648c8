//! A scene's operations, as they are written.

use flush2d::{Filter, Group, Layers, Motion, Path, Probe, Response, Side};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{typed, value_of};

pub struct Entry {
    pub name: String,
    pub op: Op,
    pub expect: Option<Value>,
}

impl Entry {
    pub fn read(raw: &RawValue) -> Result<Self, String> {
        let Value::Object(mut keys) = value_of(raw).map_err(|cause| cause.to_string())? else {
            return Err(
                r#"an operation must be an object like {"op": "where", "name": "a"}"#.into(),
            );
        };
        let Some(Value::String(name)) = keys.remove("op") else {
            return Err("an operation needs an `op`, such as \"spawn\" or \"move\"".into());
        };
        keys.remove("about");
        let expect = keys.remove("expect");
        if expect.as_ref().is_some_and(|expect| !expect.is_object()) {
            return Err("`expect` must be an object".into());
        }
        let op = typed(json!({ &name: keys }))?;
        if matches!(&op, Op::Move(alone) | Op::Check(alone) if alone.priority.is_some()) {
            return Err("`priority` belongs only to the moves of a `step`".into());
        }
        Ok(Self { name, op, expect })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Op {
    Spawn {
        name: String,
        rect: [i32; 4],
        layer: Option<Layers>,
        mask: Option<Layers>,
        group: Option<Group>,
        pushable: Option<Pushable>,
        #[serde(default)]
        sensor: bool,
        one_way: Option<Side>,
    },
    Place {
        name: String,
        rect: [i32; 4],
    },
    SetFilter {
        name: String,
        layer: Option<Layers>,
        mask: Option<Layers>,
        group: Option<Group>,
    },
    SetCell {
        cell: [u32; 2],
        to: char,
    },
    Remove {
        name: String,
    },
    Move(Move),
    Check(Move),
    Step {
        moves: Vec<Move>,
        #[serde(default)]
        follow: bool,
    },
    Cast {
        rect: [i32; 4],
        by: [i32; 2],
        layer: Option<Layers>,
        mask: Option<Layers>,
        group: Option<Group>,
        #[serde(default)]
        sensors: bool,
    },
    ConvexCast {
        points: Vec<[i32; 2]>,
        by: [i32; 2],
        layer: Option<Layers>,
        mask: Option<Layers>,
        group: Option<Group>,
        #[serde(default)]
        sensors: bool,
    },
    Touching {
        name: String,
        side: Side,
    },
    Query {
        rect: [i32; 4],
        mask: Option<Layers>,
    },
    Where {
        name: String,
    },
    Save {
        slot: SlotName,
    },
    Restore {
        slot: SlotName,
    },
    Checksum {},
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected true, false or layer bits")]
pub enum Pushable {
    ByAll(bool),
    By(Layers),
}

impl From<Pushable> for Layers {
    fn from(pushable: Pushable) -> Self {
        match pushable {
            Pushable::ByAll(true) => Self::ALL,
            Pushable::ByAll(false) => Self::NONE,
            Pushable::By(layers) => layers,
        }
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(untagged, expecting = "expected a name or a whole number")]
pub enum SlotName {
    Text(String),
    Number(i64),
}

impl std::fmt::Display for SlotName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Number(number) => number.fmt(f),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `name` and `by`")]
pub struct Move {
    pub name: String,
    by: [i32; 2],
    #[serde(default)]
    response: Response,
    #[serde(default)]
    path: Path,
    bounces: Option<u16>,
    #[serde(default)]
    push: u32,
    carry: Option<Side>,
    #[serde(default)]
    assist: u32,
    #[serde(default)]
    drop_through: bool,
    pub priority: Option<i32>,
}

impl Move {
    pub fn motion(&self) -> Motion {
        let motion = Motion::by(self.by)
            .response(self.response)
            .path(self.path)
            .push(self.push)
            .assist(self.assist);
        let motion = self
            .bounces
            .map_or(motion, |bounces| motion.bounces(bounces));
        let motion = self.carry.map_or(motion, |side| motion.carry(side));
        if self.drop_through {
            motion.drop_through()
        } else {
            motion
        }
    }
}

/// `base` with the keys that an operation gives.
pub fn filter(
    base: Filter,
    layer: Option<Layers>,
    mask: Option<Layers>,
    group: Option<Group>,
) -> Filter {
    base.layer(layer.unwrap_or(base.layer))
        .mask(mask.unwrap_or(base.mask))
        .group(group.unwrap_or(base.group))
}

pub fn probe(
    layer: Option<Layers>,
    mask: Option<Layers>,
    group: Option<Group>,
    sensors: bool,
) -> Probe {
    let filter = filter(Filter::new(), layer, mask, group);
    if sensors {
        filter.with_sensors()
    } else {
        filter.into()
    }
}
