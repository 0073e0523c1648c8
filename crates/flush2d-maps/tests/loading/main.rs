//! Maps in, solids out, through the public API.

mod bad_input;
mod conventions;
mod grids;
mod ldtk;
mod shapes;
mod tiled;

use std::io;
use std::path::{Path, PathBuf};

use flush2d::{Layers, Rect};
use flush2d_maps::{Error, Loader, Map, Selection, Solids};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/maps")
        .join(name)
}

fn read(text: impl AsRef<[u8]>) -> Result<Map, Error> {
    Loader::new().read(
        "map",
        text.as_ref(),
        |_| Err(io::ErrorKind::NotFound.into()),
    )
}

/// The message without the file and the place.
fn cause(error: &Error) -> String {
    error.to_string().split_once(": ").unwrap().1.to_owned()
}

fn open(name: &str) -> Map {
    Loader::new().open(fixture(name)).unwrap()
}

fn solids(text: &str, selection: Selection) -> Solids {
    read(text).unwrap().solids(&selection).unwrap()
}

/// A map of 3 by 2 cells of 16 pixels.
fn tmx(inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">{inside}</map>"#
    )
}

fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{csv}</data></layer>"#)
}

/// The terrain's rows, between slashes: `#` solid, `^` one-way, `.` open.
fn drawn(solids: &Solids) -> String {
    let terrain = solids.terrain();
    let cell = |col, row| match terrain.get((col, row)).unwrap() {
        material if material.layers() == Layers::NONE => '.',
        material if material.one_way().is_some() => '^',
        _ => '#',
    };
    let row = |row| {
        (0..terrain.cols())
            .map(|col| cell(col, row))
            .collect::<String>()
    };
    let text = (0..terrain.rows()).map(row).collect::<Vec<_>>().join("/");
    assert_eq!(text.matches(['#', '^']).count(), solids.solid_cells());
    text
}

fn bodies(solids: &Solids) -> Vec<Rect> {
    solids.bodies().iter().map(|body| body.rect()).collect()
}
