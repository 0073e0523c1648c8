//! One level's layers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::definitions::{Definitions, tag};
use crate::error::{Quoted, Result};
use crate::layer::Chunk;
use crate::outline::{Outline, Pixels};
use crate::read::element::Element;
use crate::read::{Reading, cell_count};
use crate::tile::{Palette, Stamp};
use crate::{Format, Layer, LayerKind, Map, Object, Properties, Shape};

pub fn read(reading: &mut Reading, level: &Element, definitions: &Definitions) -> Result<Map> {
    level.required("layerInstances")?;
    for instance in level.list("layerInstances")? {
        let instance = instance?;
        let layer = layer(reading, &instance, definitions)?;
        reading.push(layer, instance.spot())?;
    }
    let first = |kind| reading.layers.iter().find(|layer| layer.kind == kind);
    let grid = first(LayerKind::Values)
        .or(first(LayerKind::Tiles))
        .or(reading.layers.first());
    let (cell_size, extent) = match grid {
        Some(layer) => (layer.cell_size, layer.extent),
        None => (reading.cell_size([16.0; 2], level.spot())?, [1; 2]),
    };
    // LDtk lists the top layer first.
    reading.layers.reverse();
    let mut map = reading.finish(Format::Ldtk, level.spot(), cell_size, extent);
    map.properties = fields(level)?;
    Ok(map)
}

fn layer(reading: &mut Reading, instance: &Element, definitions: &Definitions) -> Result<Layer> {
    let spot = instance.spot();
    let kind = match instance.word("__type").as_str() {
        "intgrid" => LayerKind::Values,
        "entities" => LayerKind::Objects,
        "tiles" | "autolayer" => LayerKind::Tiles,
        other => return Err(spot.malformed(format!("unknown type of layer {}", Quoted(other)))),
    };
    let grid = instance.required("__gridSize")?.number()?;
    let own_offset = instance.pair(["pxOffsetX", "pxOffsetY"], [0.0; 2])?;
    let offset = instance.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], own_offset)?;
    let mut layer = Layer::new(
        kind,
        &instance.text("__identifier"),
        reading.cell_size([grid; 2], spot)?,
    );
    layer.origin = reading.point(offset, spot)?;
    layer.extent = [
        instance.required("__cWid")?.whole()?,
        instance.required("__cHei")?.whole()?,
    ];
    cell_count(layer.extent, spot)?;

    let defined = |palettes: &BTreeMap<i64, Arc<Palette>>, key| -> Result<Arc<Palette>> {
        let palette = instance.whole(key)?.and_then(|uid| palettes.get(&uid));
        Ok(palette.cloned().unwrap_or_default())
    };
    match kind {
        LayerKind::Values => {
            layer.palette = defined(&definitions.values, "layerDefUid")?;
            let stamps = values(instance, reading.reserve_cells(layer.extent, spot)?)?;
            let cols = layer.extent[0] as usize;
            layer.chunks.extend((!stamps.is_empty()).then_some(Chunk {
                col: 0,
                row: 0,
                cols,
                stamps,
            }));
        }
        LayerKind::Tiles => {
            layer.palette = defined(&definitions.tilesets, "__tilesetDefUid")?;
            for tile in instance
                .list("gridTiles")?
                .chain(instance.list("autoLayerTiles")?)
            {
                layer.chunks.push(placed_tile(&tile?, grid)?);
            }
        }
        LayerKind::Objects => {
            for (id, element) in (1..).zip(instance.list("entityInstances")?) {
                layer
                    .objects
                    .push(entity(reading, &element?, id, offset, definitions)?);
            }
        }
    }
    Ok(layer)
}

fn values(instance: &Element, count: usize) -> Result<Vec<Stamp>> {
    if instance.has("intGridCsv") || !instance.has("intGrid") {
        return instance
            .required("intGridCsv")?
            .cells(count, Stamp::nonzero);
    }
    // Before LDtk 0.8, only the cells in use were listed, with values that count from zero.
    let mut stamps = vec![Stamp::EMPTY; count];
    for cell in instance.list("intGrid")? {
        let cell = cell?;
        let value: u16 = cell.required("v")?.whole()?;
        let slot = stamps.get_mut(cell.required("coordId")?.whole::<usize>()?);
        *slot.ok_or_else(|| cell.spot().malformed("this cell is outside its layer"))? =
            Stamp(u32::from(value) + 1);
    }
    Ok(stamps)
}

fn point(element: &Element, key: &str) -> Result<Option<Pixels>> {
    match &element.values(key)?[..] {
        [] => Ok(None),
        [x, y] => Ok(Some([x.number()?, y.number()?])),
        _ => Err(element.required(key)?.spot.malformed("expected [x, y]")),
    }
}

fn position(element: &Element) -> Result<Pixels> {
    point(element, "px")?.ok_or_else(|| element.spot().malformed("`px` is missing"))
}

/// Each tile is a chunk of its own, since tiles stack, and rules can put them outside the level.
fn placed_tile(tile: &Element, grid: f64) -> Result<Chunk> {
    let [col, row] = position(tile)?.map(|pixels| (pixels / grid).round() as i32);
    // Before `t` was added, the id ended `d`.
    let id = tile
        .value("t")
        .or(tile.values("d")?.pop())
        .map(|id| id.whole::<u32>());
    let flips: u32 = tile.whole("f")?.unwrap_or(0);
    let stamp = Stamp(id.transpose()?.unwrap_or(0) & Stamp::MAX_ID | (flips & 3).reverse_bits());
    Ok(Chunk {
        col,
        row,
        cols: 1,
        stamps: vec![stamp],
    })
}

fn entity(
    reading: &mut Reading,
    entity: &Element,
    id: u32,
    offset: Pixels,
    definitions: &Definitions,
) -> Result<Object> {
    reading.reserve_object(entity.spot())?;
    let defined = entity
        .whole("defUid")?
        .and_then(|uid| definitions.entity_sizes.get(&uid));
    let size = entity.pair(["width", "height"], defined.copied().unwrap_or_default())?;
    let (at, pivot) = (
        position(entity)?,
        point(entity, "__pivot")?.unwrap_or_default(),
    );
    let corner = [0, 1].map(|axis| offset[axis] + at[axis] - pivot[axis] * size[axis]);
    let shape = if size == [0.0; 2] {
        Shape::Point
    } else {
        Shape::Rectangle
    };
    let name: Arc<str> = entity.text("__identifier").into();
    Ok(Object {
        id,
        class: Arc::clone(&name),
        name,
        shape,
        rect: reading.rect(Outline::sized(shape, size).shifted(corner), entity.spot())?,
        properties: fields(entity)?,
        sprite: None,
    })
}

fn fields(owner: &Element) -> Result<Properties> {
    let mut pairs: Vec<_> = owner
        .values("__tags")?
        .into_iter()
        .map(|name| tag(name.text))
        .collect();
    for field in owner.list("fieldInstances")? {
        let field = field?;
        if let Some(value) = field.value("__value") {
            pairs.push((
                field.text("__identifier").into_owned(),
                value.text.into_owned(),
            ));
        }
    }
    Ok(Properties::new(pairs))
}
