//! Tank stages drawn in Tiled.

use std::path::Path;

use treadlock_sim::stage::Draft;

pub(super) fn read(path: &Path, _bytes: &[u8]) -> anyhow::Result<(Draft, Vec<String>)> {
    anyhow::bail!("{}: Tiled stages cannot be read yet", super::shown(path))
}
