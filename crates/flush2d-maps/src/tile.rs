//! Tiles: what kinds there are, and one placed in a layer.

use std::collections::BTreeMap;
use std::sync::Arc;

use flush2d::Rect;

use crate::error::Place;
use crate::outline::{Outline, Pixels};
use crate::{Layer, Properties};

/// A cell as Tiled stores it: an id below four bits of flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(pub u32);

impl Stamp {
    /// Not zero, which is a tile's id in LDtk and in some CSV files.
    pub const EMPTY: Self = Self(u32::MAX);
    pub const MAX_ID: u32 = (1 << 28) - 1;

    /// For the formats in which zero is no tile.
    pub fn nonzero(bits: u32) -> Self {
        match bits & Self::MAX_ID {
            0 => Self::EMPTY,
            _ => Self(bits),
        }
    }

    pub fn id(self) -> u32 {
        self.0 & Self::MAX_ID
    }

    pub fn flips(self) -> Flips {
        let bit = |index: u32| self.0 >> index & 1 == 1;
        Flips {
            x: bit(31),
            y: bit(30),
            diagonal: bit(29),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flips {
    pub x: bool,
    pub y: bool,
    pub diagonal: bool,
}

impl Flips {
    pub fn swapped(self, [x, y]: Pixels) -> Pixels {
        if self.diagonal { [y, x] } else { [x, y] }
    }
}

/// What a map says of one id.
#[derive(Debug, Default)]
pub(crate) struct TileKind {
    pub class: Arc<str>,
    pub properties: Properties,
    /// Collision shapes, from the image's top left.
    pub shapes: Vec<Outline>,
    pub image: TileImage,
    /// A text grid's `.` or `0`: no tile, unless a selection names it.
    pub blank: bool,
    /// Where a text grid first uses it.
    pub first_use: Option<Place>,
}

pub(crate) type Palette = BTreeMap<u32, Arc<TileKind>>;

/// How a tile's image lies in its cell, which decides where its shapes are.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TileImage {
    pub size: Pixels,
    pub offset: Pixels,
    pub fits_cell: bool,
    pub keeps_aspect: bool,
}

impl TileImage {
    /// Where `shape` is when the image is drawn flipped at `size`, from that box's top left.
    pub fn drawn(&self, shape: Outline, flips: Flips, size: Pixels) -> Outline {
        let natural = flips.swapped(self.size);
        let mut stretch = [0, 1].map(|axis| size[axis] / natural[axis]);
        if self.keeps_aspect {
            stretch = [stretch[0].min(stretch[1]); 2];
        }
        let shift = [0, 1].map(|axis| {
            (size[axis] - natural[axis] * stretch[axis]) / 2.0 + self.offset[axis] * stretch[axis]
        });
        shape
            .flipped(flips, self.size)
            .scaled(stretch)
            .shifted(shift)
    }
}

/// One cell of a [`Layer`] that holds something.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub(crate) layer: &'a Layer,
    pub(crate) col: i32,
    pub(crate) row: i32,
    pub(crate) stamp: Stamp,
}

impl<'a> Tile<'a> {
    /// The column. In an infinite map it may be negative.
    pub fn col(&self) -> i32 {
        self.col
    }

    /// The row. In an infinite map it may be negative.
    pub fn row(&self) -> i32 {
        self.row
    }

    /// The cell, in units, with the layer's offset.
    pub fn rect(&self) -> Rect {
        let (origin, size) = (self.layer.origin, self.layer.cell_size);
        let (x, y) = (origin.x + self.col * size.x, origin.y + self.row * size.y);
        Rect::new(x, y, size.x, size.y)
    }

    /// The number in the layer's data: Tiled's global id without its flip bits, LDtk's value or
    /// tile id, or a grid's number. A grid's other symbols get arbitrary ids; see [`Self::class`].
    pub fn id(&self) -> u32 {
        self.stamp.id()
    }

    /// Whether it is mirrored left to right.
    pub fn flipped_x(&self) -> bool {
        self.stamp.flips().x
    }

    /// Whether it is mirrored top to bottom.
    pub fn flipped_y(&self) -> bool {
        self.stamp.flips().y
    }

    /// Whether its axes are swapped, which comes before the mirrors.
    pub fn flipped_diagonally(&self) -> bool {
        self.stamp.flips().diagonal
    }

    /// Tiled's class or type, the name of an LDtk value, or a grid's symbol. It may be empty.
    pub fn class(&self) -> &'a str {
        self.kind().map_or("", |kind| &kind.class)
    }

    /// The properties that its tileset gives it.
    pub fn properties(&self) -> &'a Properties {
        self.kind()
            .map_or(Properties::NONE, |kind| &kind.properties)
    }

    /// Whether its tileset gives it collision shapes.
    pub fn has_shapes(&self) -> bool {
        self.kind().is_some_and(|kind| !kind.shapes.is_empty())
    }

    pub(crate) fn kind(&self) -> Option<&'a TileKind> {
        self.layer.palette.get(&self.id()).map(Arc::as_ref)
    }

    /// Its collision shapes in pixels, from the cell's top left. An image that is not the size of
    /// the cell stands on the cell's bottom left corner.
    pub(crate) fn outlines(&self, cell: Pixels) -> impl Iterator<Item = Outline> + 'a {
        let flips = self.stamp.flips();
        self.kind().into_iter().flat_map(move |kind| {
            let image = kind.image;
            let size = if image.fits_cell {
                cell
            } else {
                flips.swapped(image.size)
            };
            let place = move |&shape| {
                image
                    .drawn(shape, flips, size)
                    .shifted([0.0, cell[1] - size[1]])
            };
            kind.shapes.iter().map(place)
        })
    }
}

impl std::fmt::Debug for Tile<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            out,
            "tile {} at column {}, row {}",
            self.id(),
            self.col,
            self.row
        )
    }
}
