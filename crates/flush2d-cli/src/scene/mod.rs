//! Scene files: a test, a bug report and a picture at once. No file is touched here.

mod expect;
mod ground;
mod ops;
mod results;
mod runner;
mod sketch;

use flush2d::{Axis, World};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use ground::Legend;
use ops::Entry;
use runner::Runner;

pub const MOST_BYTES: usize = 64 << 20;
const VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum SceneError {
    #[error("a scene may be at most {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    /// The message has its own line and column.
    #[error("{}", printable(&.0.to_string()))]
    Json(serde_json::Error),
    #[error("line {line}: {}", printable(cause))]
    At { line: usize, cause: String },
}

/// Keys and names from the file reach the terminal as text.
fn printable(message: &str) -> String {
    let shown = |c: char| {
        if c.is_control() {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    message.chars().take(400).map(shown).collect()
}

#[derive(Deserialize)]
#[serde(expecting = "a scene: an object with `version` and `ops`")]
struct Versioned<'a> {
    #[serde(borrow)]
    version: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(rename = "about")]
    _about: Option<IgnoredAny>,
    #[serde(default)]
    first_axis: Axis,
    #[serde(borrow)]
    terrain: Option<&'a RawValue>,
    #[serde(borrow)]
    ops: Vec<&'a RawValue>,
}

/// Finds the lines of parts of a text, quickly when asked in order.
struct Lines<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl Lines<'_> {
    fn of(&mut self, part: &RawValue) -> usize {
        let offset = part.get().as_ptr().addr() - self.text.as_ptr().addr();
        if offset < self.offset {
            (self.offset, self.line) = (0, 1);
        }
        self.line += self.text[self.offset..offset].matches('\n').count();
        self.offset = offset;
        self.line
    }

    fn error(&mut self, part: &RawValue, cause: impl ToString) -> SceneError {
        SceneError::At {
            line: self.of(part),
            cause: cause.to_string(),
        }
    }
}

pub struct Scene {
    world: World,
    legend: Legend,
    entries: Vec<(usize, Entry)>,
}

impl Scene {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SceneError> {
        if bytes.len() > MOST_BYTES {
            return Err(SceneError::TooLarge);
        }
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
        let mut lines = Lines {
            text: &text,
            offset: 0,
            line: 1,
        };
        let Versioned { version } = serde_json::from_str(&text).map_err(SceneError::Json)?;
        match value_of(version).ok().and_then(|version| version.as_u64()) {
            Some(VERSION) => {}
            Some(newer @ 2..) => {
                let cause = format!(
                    "scene version {newer} is newer than this flush2d, which reads version {VERSION}"
                );
                return Err(lines.error(version, cause));
            }
            _ => {
                return Err(lines.error(version, format!("`version` must be the number {VERSION}")));
            }
        }

        let file: File = serde_json::from_str(&text).map_err(SceneError::Json)?;
        let (terrain, legend) = file
            .terrain
            .map(|raw| ground::read(raw, &mut lines))
            .transpose()?
            .unwrap_or_default();
        let mut world = World::with_terrain(terrain);
        world.set_first_axis(file.first_axis);
        let read = |raw| {
            Entry::read(raw)
                .map(|entry| (lines.of(raw), entry))
                .map_err(|cause| lines.error(raw, cause))
        };
        Ok(Self {
            world,
            legend,
            entries: file.ops.into_iter().map(read).collect::<Result<_, _>>()?,
        })
    }

    pub fn play(self, draw: bool) -> Playback {
        Playback {
            runner: Runner::new(self.world, self.legend, draw),
            entries: self.entries.into_iter(),
        }
    }
}

/// One operation's outcome.
pub struct Played {
    pub line: usize,
    pub result: Value,
    /// Why its `expect` does not hold.
    pub mismatch: Option<String>,
}

/// Runs a scene's operations, one to an item.
pub struct Playback {
    runner: Runner,
    entries: std::vec::IntoIter<(usize, Entry)>,
}

impl Playback {
    /// The picture, if one was asked for.
    pub fn into_svg(self) -> Option<String> {
        self.runner.into_svg()
    }
}

impl Iterator for Playback {
    type Item = Result<Played, SceneError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (line, Entry { name, op, expect }) = self.entries.next()?;
        Some(match self.runner.perform(op) {
            Ok(mut result) => {
                result["op"] = name.into();
                let mismatch = expect.and_then(|expect| expect::mismatch(&expect, &result, ""));
                Ok(Played {
                    line,
                    result,
                    mismatch: mismatch.as_deref().map(printable),
                })
            }
            Err(fault) => Err(SceneError::At {
                line,
                cause: format!("{name}: {fault}"),
            }),
        })
    }
}

/// Parses part of the file. Scripts often write 16 as `16.0`, so that is read as a whole number.
fn value_of(raw: &RawValue) -> serde_json::Result<Value> {
    fn make_whole(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(make_whole),
            Value::Object(entries) => entries.values_mut().for_each(make_whole),
            Value::Number(number) if number.is_f64() => {
                if let Some(float) = number.as_f64()
                    && float.fract() == 0.0
                    && float.abs() < 1e15
                {
                    *number = (float as i64).into();
                }
            }
            _ => {}
        }
    }
    let mut value = serde_json::from_str(raw.get())?;
    make_whole(&mut value);
    Ok(value)
}

/// Deserialises a value, naming the key at which it is wrong.
fn typed<T: serde::de::DeserializeOwned>(value: Value) -> Result<T, String> {
    serde_path_to_error::deserialize(value).map_err(|error| error.to_string())
}
