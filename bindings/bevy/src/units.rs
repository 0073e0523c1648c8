//! Between flush2d's coordinates and Bevy's.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use flush2d::{Error, Point, Rect, Scale, Side, Vector};

/// The side that is up on the screen.
pub const UP: Side = Side::NegY;
/// The side that is down on the screen.
pub const DOWN: Side = Side::PosY;

/// Converts between Bevy's floats, where y grows upward, and the level's whole units, where y grows
/// downward as it does in maps and rows of text.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Units {
    per_pixel: u32,
}

impl Units {
    pub(crate) fn new(units_per_pixel: u32) -> Self {
        Self {
            per_pixel: units_per_pixel,
        }
    }

    fn scale(self) -> Scale {
        Scale::new(self.per_pixel)
    }

    /// A displacement or a velocity in units. A NaN is [`Error::OutOfRange`].
    pub fn vector(self, pixels: Vec2) -> Result<Vector, Error> {
        self.scale().vector([pixels.x, -pixels.y])
    }

    /// The box of a sprite with this centre and size. It fails as [`vector`](Self::vector) does.
    pub fn rect(self, center: Vec2, size: Vec2) -> Result<Rect, Error> {
        self.scale().rect([
            center.x - size.x / 2.0,
            -center.y - size.y / 2.0,
            size.x,
            size.y,
        ])
    }

    /// A box of a size in units, which rounding must not change.
    pub(crate) fn rect_of_size(self, center: Vec2, size: Vector) -> Result<Rect, Error> {
        let corner = self.rect(center, self.scale().to_pixels(size).into())?;
        Ok(Rect::new(corner.x, corner.y, size.x, size.y))
    }

    /// A map loader at this scale.
    #[cfg(feature = "maps")]
    pub fn loader(self) -> flush2d_maps::Loader {
        flush2d_maps::Loader::new().units_per_pixel(self.per_pixel)
    }

    /// A point of the level, as a translation.
    pub fn translation(self, point: Point) -> Vec2 {
        let [x, y] = self.scale().to_pixels(point);
        Vec2::new(x, -y)
    }

    /// The centre of a box, as a translation.
    pub fn center(self, rect: Rect) -> Vec2 {
        self.translation(rect.min())
            .midpoint(self.translation(rect.max()))
    }
}
