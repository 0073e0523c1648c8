//! Getting a map's bytes, and the choices that apply while reading them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flush2d::Vector;

use crate::{Error, ErrorKind, Map, limits, read};

/// Reads maps. The format is told from the content, and images are never opened.
///
/// ```
/// # use flush2d_maps::Loader;
/// let no_other_files = |_: &_| Err(std::io::ErrorKind::NotFound.into());
/// let map = Loader::new().grid_cell((8, 8)).read("room", b"###\n#.#\n", no_other_files)?;
/// assert_eq!(map.layers()[0].tiles().count(), 5);
/// # Ok::<(), flush2d_maps::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Loader {
    pub(crate) units_per_pixel: u32,
    pub(crate) grid_cell: Vector,
    pub(crate) level: Option<String>,
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl Loader {
    /// One unit to the pixel, the first level, and cells of 16 pixels for text grids.
    pub fn new() -> Self {
        Self {
            units_per_pixel: 1,
            grid_cell: Vector::new(16, 16),
            level: None,
        }
    }

    /// How many of the game's units make one of the map's pixels. Edges that fall between units
    /// go to the nearest.
    #[must_use]
    pub fn units_per_pixel(mut self, units: u32) -> Self {
        self.units_per_pixel = units;
        self
    }

    /// The size of a cell in pixels, for text grids and CSV, which do not give one.
    #[must_use]
    pub fn grid_cell(mut self, pixels: impl Into<Vector>) -> Self {
        self.grid_cell = pixels.into();
        self
    }

    /// Which level of an LDtk project to read: its name, `World/Level`, or its IID.
    #[must_use]
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.level = Some(name.into());
        self
    }

    /// Reads a map from disk, with the tilesets, templates and level files that it names.
    ///
    /// A map may name any path. To confine maps that you do not trust, use [`Self::read`].
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Map, Error> {
        let path = path.as_ref();
        let bytes = read_file(path).map_err(|error| Error::new(kind_of(&error), path, error))?;
        self.read(path, &bytes, read_from_disk)
    }

    /// Reads a map from memory. `name` appears in errors, and external files are relative to it.
    ///
    /// `external` supplies each of those files, once. It gets the folder of the file that asks
    /// joined to the path as written, which may hold `..` or be absolute.
    pub fn read(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
        mut external: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Map, Error> {
        read::map(self, name.as_ref(), bytes, &mut external)
    }
}

/// How [`Loader::open`] fetches external files, for use with [`Loader::read`]: only ordinary
/// files, since a pipe could keep it waiting for ever, and only within the size limit.
pub fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata()?.is_file() {
        true => read_file(path),
        false => Err(io::Error::other("not an ordinary file")),
    }
}

pub(crate) fn kind_of(error: &io::Error) -> ErrorKind {
    match error.kind() {
        io::ErrorKind::FileTooLarge => ErrorKind::TooLarge,
        _ => ErrorKind::Io,
    }
}

pub(crate) fn too_many_bytes() -> io::Error {
    let mebibytes = limits::FILE_BYTES >> 20;
    let cause =
        format!("too large: the limit is {mebibytes} MiB for a map with its external files");
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let limit = limits::FILE_BYTES as u64;
    if file.metadata()?.len() > limit {
        return Err(too_many_bytes());
    }
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
