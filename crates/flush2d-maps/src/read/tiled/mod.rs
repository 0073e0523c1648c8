//! Tiled maps, as XML or JSON: the header and the tree of layers.

mod data;
mod object;
mod properties;
mod tileset;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use flush2d::Vector;

use self::object::Draft;
use self::tileset::{Tileset, Tilesets};
use super::element::Element;
use super::{Reading, cell_count};
use crate::error::{Quoted, Result};
use crate::outline::Pixels;
use crate::tile::{Palette, Stamp};
use crate::{ErrorKind, Format, Layer, LayerKind, Map, Properties, limits};

struct Reader<'a, 'b> {
    reading: &'a mut Reading<'b>,
    cell: Pixels,
    cell_size: Vector,
    /// Zero for an infinite map.
    extent: [u32; 2],
    /// External files, so that each is read once.
    tileset_files: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Draft>,
}

/// What groups hand down to the layers in them.
#[derive(Default)]
struct Group {
    names: Vec<Arc<str>>,
    offset: Pixels,
    properties: Properties,
}

pub(super) fn read(reading: &mut Reading, root: &Element) -> Result<Map> {
    check_orientation(root)?;
    let spot = root.spot();
    let cell = [
        root.required("tilewidth")?.number()?,
        root.required("tileheight")?.number()?,
    ];
    let extent = match root.is_on("infinite") {
        true => [0; 2],
        false => [
            root.required("width")?.whole()?,
            root.required("height")?.whole()?,
        ],
    };
    cell_count(extent, spot)?;
    let cell_size = reading.cell_size(cell, spot)?;
    let mut reader = Reader {
        reading,
        cell,
        cell_size,
        extent,
        tileset_files: BTreeMap::new(),
        templates: BTreeMap::new(),
    };
    let tilesets = reader.tilesets(root.children("tileset", "tilesets")?)?;
    reader.layers(root, &Group::default(), &tilesets)?;

    let palette = Arc::new(palette(&reading.layers, &tilesets)?);
    for layer in &mut reading.layers {
        layer.palette = Arc::clone(&palette);
    }
    let mut map = reading.finish(Format::Tiled, spot, cell_size, extent);
    map.properties = properties::read(root)?;
    Ok(map)
}

fn check_orientation(root: &Element) -> Result<()> {
    let name = match root.word("orientation").as_str() {
        "" | "orthogonal" => return Ok(()),
        "staggered" => "staggered isometric".to_owned(),
        known @ ("isometric" | "hexagonal" | "oblique") => known.to_owned(),
        other => Quoted(other).to_string(),
    };
    let cause = format!("{name} maps are not supported: flush2d needs an orthogonal grid");
    Err(root
        .required("orientation")?
        .spot
        .error(ErrorKind::Unsupported, cause))
}

/// What the tilesets say of the tiles that are used.
fn palette(layers: &[Layer], tilesets: &Tilesets) -> Result<Palette> {
    let mut palette = Palette::new();
    let mut last = Stamp::EMPTY;
    let stamps = layers
        .iter()
        .flat_map(|layer| &layer.chunks)
        .flat_map(|chunk| &chunk.stamps);
    for &stamp in stamps {
        if stamp != Stamp::EMPTY
            && std::mem::replace(&mut last, stamp) != stamp
            && let Some(kind) = tilesets.described(stamp.id())?
        {
            palette
                .entry(stamp.id())
                .or_insert_with(|| Arc::clone(kind));
        }
    }
    Ok(palette)
}

impl Reader<'_, '_> {
    fn layers(&mut self, parent: &Element, group: &Group, tilesets: &Tilesets) -> Result<()> {
        parent
            .spot()
            .within(group.names.len(), limits::DEPTH, "groups within groups")?;
        for element in parent.children("*", "layers")? {
            let element = element?;
            let kind = match element.kind().to_ascii_lowercase().as_str() {
                "layer" | "tilelayer" => Some(LayerKind::Tiles),
                "objectgroup" => Some(LayerKind::Objects),
                "group" => None,
                "imagelayer" => continue,
                _ if element.is_xml() => continue,
                "" if element.has("data") => Some(LayerKind::Tiles),
                other => {
                    let cause = format!("unknown type of layer {}", Quoted(other));
                    return Err(element.spot().malformed(cause));
                }
            };
            let offset = element.pair(["offsetx", "offsety"], [0.0; 2])?;
            let inner = Group {
                names: [&group.names[..], &[element.text("name").into()]].concat(),
                offset: [0, 1].map(|axis| group.offset[axis] + offset[axis]),
                properties: properties::read(&element)?.inheriting(&group.properties),
            };
            match kind {
                Some(kind) => self.layer(&element, kind, inner, tilesets)?,
                None => self.layers(&element, &inner, tilesets)?,
            }
        }
        Ok(())
    }

    fn layer(
        &mut self,
        element: &Element,
        kind: LayerKind,
        own: Group,
        tilesets: &Tilesets,
    ) -> Result<()> {
        let mut layer = Layer::new(kind, "", self.cell_size);
        layer.origin = self.reading.point(own.offset, element.spot())?;
        layer.extent = self.extent;
        layer.class = element.text("class").into();
        if kind == LayerKind::Tiles {
            layer.chunks = data::chunks(self.reading, element, self.extent)?;
        } else {
            for object in element.children("object", "objects")? {
                layer
                    .objects
                    .push(self.object(&object?, own.offset, tilesets)?);
            }
        }
        layer.names = own.names;
        layer.properties = own.properties;
        self.reading.push(layer, element.spot())
    }
}
