//! LDtk projects and level files. Only the fields that shape a level are looked at, so files from
//! older and newer editors load alike.

use std::collections::BTreeMap;
use std::sync::Arc;

use flush2d::Vector;

use super::element::Element;
use super::{Reading, cell_count};
use crate::error::{Quoted, Result, listed};
use crate::layer::Chunk;
use crate::outline::{Outline, Pixels};
use crate::properties::folded;
use crate::tile::{Palette, Stamp, TileKind};
use crate::{ErrorKind, Format, Layer, LayerKind, Map, Object, Properties, Shape, limits};

struct Level<'a> {
    /// With its world's name in front, if there are several worlds.
    name: String,
    /// Linear layouts store -1 for a level's position.
    has_position: bool,
    element: Element<'a>,
}

/// What a project defines, by uid.
#[derive(Default)]
struct Definitions {
    values: BTreeMap<i64, Arc<Palette>>,
    tilesets: BTreeMap<i64, Arc<Palette>>,
    entity_sizes: BTreeMap<i64, Pixels>,
}

pub(super) fn read(reading: &mut Reading, root: &Element) -> Result<Map> {
    let levels = levels(root)?;
    if levels.is_empty() && root.has("layerInstances") {
        let name = root.text("identifier").into_owned();
        choose(reading, root, &[(&name, root)])?;
        let mut map = level(reading, root, &Definitions::default())?;
        map.levels = vec![name];
        return Ok(map);
    }
    let named: Vec<_> = levels
        .iter()
        .map(|level| (level.name.as_str(), &level.element))
        .collect();
    let index = choose(reading, root, &named)?;
    let chosen = &levels[index].element;
    let definitions = root
        .child("defs")?
        .as_ref()
        .map(definitions)
        .transpose()?
        .unwrap_or_default();

    let mut map = match chosen.value("externalRelPath") {
        Some(written) if !chosen.has("layerInstances") => {
            let path = written.spot.resolve(&written.text);
            let source = reading.fetch("level file", &path, written.spot)?;
            source.parse(|external| level(reading, external, &definitions))?
        }
        _ => level(reading, chosen, &definitions)?,
    };
    if levels[index].has_position {
        let at = reading.point(chosen.pair(["worldX", "worldY"], [0.0; 2])?, chosen.spot())?;
        map.world_offset = Vector::new(at.x, at.y);
    }
    map.file = root.spot().file().to_owned();
    map.level = index;
    map.levels = levels.into_iter().map(|level| level.name).collect();
    Ok(map)
}

fn levels<'a>(root: &Element<'a>) -> Result<Vec<Level<'a>>> {
    let worlds: Vec<_> = root.list("worlds")?.collect::<Result<_>>()?;
    let mut levels = Vec::new();
    for world in [root].into_iter().chain(&worlds) {
        let prefix = match world.text("identifier") {
            name if worlds.len() > 1 && !name.is_empty() => format!("{name:.256}/"),
            _ => String::new(),
        };
        let has_position = !world.word("worldLayout").starts_with("linear");
        for element in world.list("levels")? {
            let element = element?;
            element
                .spot()
                .within(levels.len() + 1, limits::LEVELS, "levels")?;
            let name = format!("{prefix}{}", element.text("identifier"));
            levels.push(Level {
                name,
                has_position,
                element,
            });
        }
    }
    Ok(levels)
}

fn choose(reading: &Reading, root: &Element, levels: &[(&str, &Element)]) -> Result<usize> {
    if levels.is_empty() {
        return Err(root.spot().malformed("the project has no levels"));
    }
    let Some(wanted) = &reading.loader.level else {
        return Ok(0);
    };
    if let Some(exact) = levels.iter().position(|(name, _)| name == wanted) {
        return Ok(exact);
    }
    let key = folded(wanted);
    let answers = |&index: &usize| {
        let (name, element) = levels[index];
        [name, &element.text("identifier"), &element.text("iid")]
            .iter()
            .any(|name| folded(name) == key)
    };
    let (kind, problem) = match (0..levels.len()).filter(answers).collect::<Vec<_>>()[..] {
        [only] => return Ok(only),
        [] => (ErrorKind::NotFound, "no level is"),
        _ => (ErrorKind::Undecided, "several levels are"),
    };
    let names = listed(levels.iter().map(|(name, _)| name));
    let cause = format!(
        "{problem} called {}; the levels are {names}",
        Quoted(wanted)
    );
    Err(crate::Error::new(kind, root.spot().file(), cause))
}

fn definitions(defs: &Element) -> Result<Definitions> {
    let uid = |element: &Element| element.whole("uid").map(Option::unwrap_or_default);
    let mut definitions = Definitions::default();
    for layer in defs.list("layers")? {
        let layer = layer?;
        definitions
            .values
            .insert(uid(&layer)?, Arc::new(named_values(&layer)?));
    }
    for tileset in defs.list("tilesets")? {
        let tileset = tileset?;
        definitions
            .tilesets
            .insert(uid(&tileset)?, Arc::new(tagged_tiles(&tileset)?));
    }
    for entity in defs.list("entities")? {
        let entity = entity?;
        definitions
            .entity_sizes
            .insert(uid(&entity)?, entity.pair(["width", "height"], [0.0; 2])?);
    }
    Ok(definitions)
}

fn tag(name: impl Into<String>) -> (String, String) {
    (name.into(), "true".to_owned())
}

/// An IntGrid value's name is its class, and its group is a tag.
fn named_values(layer: &Element) -> Result<Palette> {
    let mut groups = BTreeMap::new();
    for group in layer.list("intGridValuesGroups")? {
        let group = group?;
        if let Some(name) = group.value("identifier") {
            groups.insert(
                group.whole::<i64>("uid")?,
                Properties::new(vec![tag(name.text)]),
            );
        }
    }
    let mut palette = Palette::new();
    for (position, value) in (1..).zip(layer.list("intGridValues")?) {
        let value = value?;
        let kind = TileKind {
            class: value.text("identifier").into(),
            properties: groups
                .get(&value.whole("groupUid")?)
                .cloned()
                .unwrap_or_default(),
            ..TileKind::default()
        };
        palette.insert(value.whole("value")?.unwrap_or(position), Arc::new(kind));
    }
    Ok(palette)
}

fn tagged_tiles(tileset: &Element) -> Result<Palette> {
    let mut tags = BTreeMap::<u32, Properties>::new();
    for entry in tileset.list("enumTags")? {
        let entry = entry?;
        let shared = Properties::new(vec![tag(entry.text("enumValueId"))]);
        for id in entry.values("tileIds")? {
            let properties = tags.entry(id.whole()?).or_default();
            *properties = std::mem::take(properties).inheriting(&shared);
        }
    }
    let kind = |properties| {
        Arc::new(TileKind {
            properties,
            ..TileKind::default()
        })
    };
    Ok(tags
        .into_iter()
        .map(|(id, properties)| (id, kind(properties)))
        .collect())
}

fn level(reading: &mut Reading, level: &Element, definitions: &Definitions) -> Result<Map> {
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
