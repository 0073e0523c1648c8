//! The readers, and what they share: external files, limits and range checks.

mod element;
mod grid;
mod ldtk;
mod source;
mod tiled;

use std::io;
use std::path::Path;

use flush2d::{Point, Rect, Vector};

use self::element::Element;
use self::source::{Source, Spot};
use crate::error::Result;
use crate::loader::{kind_of, too_many_bytes};
use crate::outline::{Outline, Pixels, Scale, Shape};
use crate::{Error, ErrorKind, Format, Layer, Loader, Map, Properties, limits};

pub(crate) use grid::FIRST_SYMBOL_ID;

type External<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

pub(crate) fn map(loader: &Loader, name: &Path, bytes: &[u8], external: External) -> Result<Map> {
    let fail = |kind, cause: &dyn std::fmt::Display| Err(Error::new(kind, name, cause));
    if loader.units_per_pixel == 0 {
        return fail(ErrorKind::Unsupported, &"a pixel must be at least one unit");
    }
    if bytes.len() > limits::FILE_BYTES {
        return fail(ErrorKind::TooLarge, &too_many_bytes());
    }
    let source = Source::new(name, bytes);
    let mut reading = Reading {
        loader,
        external,
        scale: Scale(loader.units_per_pixel.into()),
        bytes: bytes.len(),
        cells: 0,
        objects: 0,
        layers: Vec::new(),
    };
    let map = match source.is_structured() {
        true => source.parse(|root| structured(&mut reading, root))?,
        false => grid::read(&mut reading, &source)?,
    };
    if loader.level.is_some() && map.format != Format::Ldtk {
        return fail(
            ErrorKind::NotFound,
            &"only LDtk projects have levels to choose from",
        );
    }
    Ok(map)
}

fn structured(reading: &mut Reading, root: &Element) -> Result<Map> {
    let other = |what| {
        let cause = format!("this is {what}, not a Tiled map or an LDtk project");
        Err(root.spot().error(ErrorKind::Unsupported, cause))
    };
    match root.kind().to_ascii_lowercase().as_str() {
        "map" => tiled::read(reading, root),
        "tileset" => other("a tileset"),
        "template" => other("an object template"),
        "world" => other("a world that lists other maps"),
        _ if root.is_xml() => other("some other XML"),
        _ if ["jsonVersion", "layerInstances", "defs"]
            .iter()
            .any(|key| root.has(key)) =>
        {
            ldtk::read(reading, root)
        }
        _ if root.has("layers") => tiled::read(reading, root),
        _ if root.has("levels") => ldtk::read(reading, root),
        _ => other("some other JSON"),
    }
}

/// One map being read, and how much of each limit it has used.
struct Reading<'a> {
    loader: &'a Loader,
    external: External<'a>,
    scale: Scale,
    bytes: usize,
    cells: usize,
    objects: usize,
    layers: Vec<Layer>,
}

impl Reading<'_> {
    /// Fetches a file that the text at `spot` names.
    fn fetch(&mut self, what: &str, path: &Path, spot: Spot) -> Result<Source> {
        let fetched = (self.external)(path).and_then(|bytes| {
            self.bytes = self.bytes.saturating_add(bytes.len());
            (self.bytes <= limits::FILE_BYTES)
                .then_some(bytes)
                .ok_or_else(too_many_bytes)
        });
        fetched
            .map(|bytes| Source::new(path, &bytes))
            .map_err(|error| {
                let cause = format!("cannot read the {what} {}: {error}", path.display());
                spot.error(kind_of(&error), cause)
            })
    }

    /// Counts a block of cells against the limits, before it is decoded.
    fn reserve_cells(&mut self, size: [u32; 2], spot: Spot) -> Result<usize> {
        let count = cell_count(size, spot)?;
        self.cells += count;
        spot.within(
            self.cells,
            limits::MAP_CELLS,
            "cells in all layers together",
        )?;
        Ok(count)
    }

    fn reserve_object(&mut self, spot: Spot) -> Result<()> {
        self.objects += 1;
        spot.within(self.objects, limits::SHAPES, "objects")
    }

    fn rect(&self, outline: Outline, spot: Spot) -> Result<Rect> {
        self.scale.rect(outline).ok_or_else(|| out_of_range(spot))
    }

    fn point(&self, pixels: Pixels, spot: Spot) -> Result<Point> {
        Ok(self
            .rect(Outline::around(Shape::Point, &[pixels]), spot)?
            .min())
    }

    fn cell_size(&self, pixels: Pixels, spot: Spot) -> Result<Vector> {
        match self.scale.vector(pixels) {
            Some(size) if size.x > 0 && size.y > 0 => Ok(size),
            Some(_) => Err(spot.malformed("a cell's width and height must be above zero")),
            None => Err(out_of_range(spot)),
        }
    }

    /// Adds a layer once every cell of it is known to be in range.
    fn push(&mut self, layer: Layer, spot: Spot) -> Result<()> {
        spot.within(self.layers.len() + 1, limits::LAYERS, "layers")?;
        let corners = layer
            .chunks
            .iter()
            .flat_map(|chunk| [[chunk.col, chunk.row].map(i64::from), chunk.end()]);
        for [col, row] in corners.chain([layer.extent.map(i64::from)]) {
            let x = i64::from(layer.origin.x) + col * i64::from(layer.cell_size.x);
            let y = i64::from(layer.origin.y) + row * i64::from(layer.cell_size.y);
            Scale(1.0)
                .vector([x as f64, y as f64])
                .ok_or_else(|| out_of_range(spot))?;
        }
        self.layers.push(layer);
        Ok(())
    }

    fn finish(&mut self, format: Format, spot: Spot, cell_size: Vector, extent: [u32; 2]) -> Map {
        Map {
            file: spot.file().to_owned(),
            format,
            scale: self.scale,
            cell_size,
            extent,
            layers: std::mem::take(&mut self.layers),
            properties: Properties::default(),
            levels: Vec::new(),
            level: 0,
            world_offset: Vector::ZERO,
        }
    }
}

fn cell_count([cols, rows]: [u32; 2], spot: Spot) -> Result<usize> {
    let count = usize::try_from(u64::from(cols) * u64::from(rows)).unwrap_or(usize::MAX);
    spot.within(
        count,
        limits::LAYER_CELLS,
        &format!("cells ({cols} by {rows})"),
    )?;
    Ok(count)
}

fn out_of_range(spot: Spot) -> Error {
    let cause = "this lies outside the coordinate range, which is 2^29 units each way";
    spot.error(ErrorKind::TooLarge, cause)
}
