//! A world as a whole: snapshots, saved worlds and checksums.

use super::contacts::SensorEvent;
use super::reports::Reports;
use super::same_variants;
use crate::error::{Code, Result};
use crate::scalars::{Enum, Lines, Queue};

/// One of the two coordinate axes.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Axis {
    /// Horizontal.
    X = 0,
    /// Vertical.
    Y = 1,
}
same_variants!(Axis => flush2d::Axis: X Y);

/// The two halves of 64 bits, each signed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Halves {
    /// The low 32 bits.
    pub low: i32,
    /// The high 32 bits.
    pub high: i32,
}

/// Terrain and bodies. No body ever overlaps anything solid to it: a call that would break that fails
/// as blocked, and changes nothing. Use a world from one thread at a time.
#[derive(Default)]
pub struct World {
    pub(super) inner: flush2d::World,
    pub(super) reports: Reports,
    /// flush2d gives up its events all at once, and a caller may have room for fewer.
    pub(super) drained: Queue<SensorEvent>,
    // Kept so that a warm query allocates nothing.
    pub(super) found: Vec<flush2d::Blocker>,
    pub(super) hits: Vec<flush2d::Hit>,
    pub(super) casts: Vec<flush2d::Cast>,
    pub(super) ray_hits: Vec<flush2d::ConvexHit>,
}

impl From<flush2d::World> for World {
    fn from(inner: flush2d::World) -> Self {
        Self {
            inner,
            ..Self::default()
        }
    }
}

impl World {
    /// A world with no terrain and no bodies.
    pub fn new() -> Result<World> {
        Ok(Self::default())
    }

    /// Loads a saved world, from any language, and checks it as spawning would. Bodies keep their handles.
    pub fn from_json(json: &str) -> Result<World> {
        let world = serde_json::from_str::<flush2d::World>(json.trim_start_matches('\u{feff}'));
        Ok(world
            .map_err(|cause| {
                Code::BadFile.because(format_args!("cannot read the saved world: {cause}"))
            })?
            .into())
    }

    /// The whole state as versioned JSON, which later releases will also read.
    pub fn to_json(&self) -> Result<String> {
        serde_json::to_string(self.whole()?).map_err(|cause| Code::BadFile.because(cause))
    }

    /// Copies this world into another, reusing its memory. Queued events are copied too.
    pub fn save(&self, snapshot: &mut World) -> Result {
        snapshot.restore(self)
    }

    /// Becomes a copy of a snapshot. A handle from a spawn that this undoes will name the next body
    /// spawned, so keep handles in the state that you roll back.
    pub fn restore(&mut self, snapshot: &World) -> Result {
        self.inner.restore(&snapshot.inner);
        self.drained.clone_from(&snapshot.drained);
        self.reports.latest = None;
        Ok(())
    }

    /// A hash of everything that can affect a result, the same on every machine and in every language.
    pub fn checksum(&self) -> Result<u64> {
        Ok(self.whole()?.checksum())
    }

    /// The checksum as two numbers, for where one of 64 bits would be garbage or would not fit.
    pub fn checksum_halves(&self) -> Result<Halves> {
        let checksum = self.whole()?.checksum();
        Ok(Halves {
            low: checksum as i32,
            high: (checksum >> 32) as i32,
        })
    }

    /// Names each thing that differs, for hunting a desync.
    pub fn diff(&self, other: &World) -> Result<Lines> {
        Ok(self.whole()?.diff(other.whole()?).iter().collect())
    }

    /// The axis that wins ties, and that leads on the axes path.
    pub fn get_first_axis(&self) -> Result<Enum<Axis>> {
        Ok(match self.inner.first_axis() {
            flush2d::Axis::X => Axis::X.into(),
            flush2d::Axis::Y => Axis::Y.into(),
        })
    }

    /// Sets the axis that wins ties, and that leads on the axes path. It starts as x.
    pub fn set_first_axis(&mut self, axis: Enum<Axis>) -> Result {
        self.inner.set_first_axis(axis.get()?.into());
        Ok(())
    }

    /// The state, unless part of it is still on its way to the caller.
    fn whole(&self) -> Result<&flush2d::World> {
        let left = || Code::BadArgument.because("the last drain left events: drain the rest first");
        self.drained
            .is_empty()
            .then_some(&self.inner)
            .ok_or_else(left)
    }
}
