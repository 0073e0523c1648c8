//! Tiled's objects and their templates.

use std::sync::Arc;

use super::tileset::{self, Tilesets};
use super::{Reader, properties};
use crate::error::{Quoted, Result};
use crate::object::Sprite;
use crate::outline::{Outline, Pixels};
use crate::read::element::{Element, Value};
use crate::tile::{Stamp, TileKind};
use crate::{Object, Properties, Shape};

/// An object without its position. A template is one, and an object overrides parts of it.
#[derive(Clone, Default)]
pub struct Draft {
    name: Arc<str>,
    class: Option<Arc<str>>,
    size: Pixels,
    degrees: f64,
    figure: Figure,
    properties: Properties,
}

#[derive(Clone, Default)]
enum Figure {
    #[default]
    Rectangle,
    /// A shape that fills the object's size.
    Sized(Shape),
    /// A shape with points of its own.
    Drawn(Outline),
    Tile {
        stamp: Stamp,
        kind: Arc<TileKind>,
        anchor: Pixels,
    },
}

impl Draft {
    pub fn overridden(mut self, element: &Element) -> Result<Self> {
        let properties = properties::read(element)?;
        if let Some(name) = element.value("name").filter(|name| !name.text.is_empty()) {
            self.name = name.text.into();
        }
        self.class = properties::class(element, &properties).or(self.class);
        self.size = element.pair(["width", "height"], self.size)?;
        self.degrees = element.number("rotation")?.unwrap_or(self.degrees);
        self.figure = figure(element)?.unwrap_or(self.figure);
        self.properties = properties.inheriting(&self.properties);
        Ok(self)
    }

    /// Its outline, from its position.
    pub fn outline(&self) -> Outline {
        let outline = match self.figure {
            Figure::Drawn(outline) => outline,
            Figure::Sized(shape) => Outline::sized(shape, self.size),
            // Before Tiled had points, people placed rectangles of no size.
            _ if self.size == [0.0; 2] => Outline::sized(Shape::Point, self.size),
            _ => Outline::sized(Shape::Rectangle, self.size),
        };
        outline.turned(self.degrees)
    }
}

impl Reader<'_, '_> {
    pub(super) fn object(
        &mut self,
        element: &Element,
        offset: Pixels,
        tilesets: &Tilesets,
    ) -> Result<Object> {
        self.reading.reserve_object(element.spot())?;
        let template = element.value("template").map(|path| self.template(&path));
        let draft = self.draft(template.transpose()?.unwrap_or_default(), element, tilesets)?;
        let position = element.pair(["x", "y"], [0.0; 2])?;
        let position = [0, 1].map(|axis| position[axis] + offset[axis]);

        let sprite = match &draft.figure {
            Figure::Tile {
                stamp,
                kind,
                anchor,
            } => {
                let size = if draft.size == [0.0; 2] {
                    kind.image.size
                } else {
                    draft.size
                };
                Some(Sprite {
                    stamp: *stamp,
                    kind: Arc::clone(kind),
                    size,
                    corner: [0, 1].map(|axis| -anchor[axis] * size[axis]),
                    degrees: draft.degrees,
                    position,
                })
            }
            _ => None,
        };
        let outline = match &sprite {
            Some(sprite) => {
                let image = sprite.kind.image;
                let whole = Outline::sized(Shape::Rectangle, image.size);
                sprite.placed(image.drawn(whole, sprite.stamp.flips(), sprite.size))
            }
            None => draft.outline().shifted(position),
        };
        let kind = sprite.as_ref().map(|sprite| &sprite.kind);
        Ok(Object {
            id: element.whole("id")?.unwrap_or(0),
            name: draft.name,
            class: draft
                .class
                .or(kind.map(|kind| Arc::clone(&kind.class)))
                .unwrap_or_default(),
            shape: outline.shape,
            rect: self.reading.rect(outline, element.spot())?,
            properties: draft
                .properties
                .inheriting(kind.map_or(Properties::NONE, |kind| &kind.properties)),
            sprite,
        })
    }

    fn draft(&self, base: Draft, element: &Element, tilesets: &Tilesets) -> Result<Draft> {
        let mut draft = base.overridden(element)?;
        let Some(gid) = element.value("gid") else {
            return Ok(draft);
        };
        if let [stamp] = gid.cells(1, Stamp::nonzero)?[..]
            && stamp != Stamp::EMPTY
        {
            let known = tilesets.anchored(stamp.id())?;
            let (kind, anchor) = known.unwrap_or_else(|| tileset::unknown(self.cell));
            draft.figure = Figure::Tile {
                stamp,
                kind,
                anchor,
            };
        }
        Ok(draft)
    }

    fn template(&mut self, written: &Value) -> Result<Draft> {
        let path = written.spot.resolve(&written.text);
        if let Some(draft) = self.templates.get(&path) {
            return Ok(draft.clone());
        }
        let draft = self
            .reading
            .fetch("template", &path, written.spot)?
            .parse(|root| {
                let tilesets =
                    self.tilesets(Box::new(root.child("tileset")?.map(Ok).into_iter()))?;
                match root.child("object")? {
                    Some(object) => self.draft(Draft::default(), &object, &tilesets),
                    None => Err(root
                        .spot()
                        .malformed("expected a Tiled template with an object")),
                }
            })?;
        self.templates.insert(path, draft.clone());
        Ok(draft)
    }
}

fn figure(object: &Element) -> Result<Option<Figure>> {
    for (name, shape) in [("polygon", Shape::Polygon), ("polyline", Shape::Polyline)] {
        if let Some(points) = points(object, name)? {
            let shape = if shape == Shape::Polygon && is_rectangle(&points) {
                Shape::Rectangle
            } else {
                shape
            };
            return Ok(Some(Figure::Drawn(Outline::around(shape, &points))));
        }
    }
    let sized = [
        ("point", Shape::Point),
        ("ellipse", Shape::Ellipse),
        ("capsule", Shape::Capsule),
        ("text", Shape::Text),
    ];
    for (name, shape) in sized {
        let marked = match object.is_xml() {
            true => object.child(name)?.is_some(),
            false => object.is_on(name) || object.has_object(name),
        };
        if marked {
            return Ok(Some(Figure::Sized(shape)));
        }
    }
    Ok(None)
}

fn points(object: &Element, name: &'static str) -> Result<Option<Vec<Pixels>>> {
    if !object.is_xml() {
        let points = object
            .list(name)?
            .map(|point| point?.pair(["x", "y"], [0.0; 2]));
        return object.has(name).then(|| points.collect()).transpose();
    }
    let Some(element) = object.child(name)? else {
        return Ok(None);
    };
    let Value { text, spot } = element.required("points")?;
    let number = |text: &str| {
        Value {
            text: text.into(),
            spot: spot.narrowed(text),
        }
        .number()
    };
    let point = |pair: &str| match pair.split_once(',') {
        Some((x, y)) => Ok([number(x)?, number(y)?]),
        None => Err(spot
            .narrowed(pair)
            .malformed(format!("expected x,y, found {}", Quoted(pair)))),
    };
    text.split_whitespace()
        .map(point)
        .collect::<Result<_>>()
        .map(Some)
}

fn is_rectangle(points: &[Pixels]) -> bool {
    let &[a, b, c, d] = points else {
        return false;
    };
    let corners = [[a[0], c[1]], [c[0], a[1]]];
    [b, d] == corners || [d, b] == corners
}
