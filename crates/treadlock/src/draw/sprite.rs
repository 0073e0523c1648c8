//! Small pictures with transparent parts.

use super::Color;

/// A picture in logical pixels, each of which is a colour or clear.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    width: i32,
    height: i32,
    pixels: Vec<u32>,
}

/// No `Color` has its top byte set.
pub(super) const CLEAR: u32 = u32::MAX;

impl Sprite {
    /// Asks `pixel` for each `(x, y)`; `None` is clear.
    pub fn from_fn(
        width: i32,
        height: i32,
        mut pixel: impl FnMut(i32, i32) -> Option<Color>,
    ) -> Self {
        let pixels = (0..height)
            .flat_map(|y| (0..width).map(move |x| (x, y)))
            .map(|(x, y)| pixel(x, y).map_or(CLEAR, |color| color.0))
            .collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// `None` where the sprite is clear, and outside it.
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        let pixel = if inside {
            self.row(y)[x as usize]
        } else {
            CLEAR
        };
        (pixel != CLEAR).then_some(Color(pixel))
    }

    pub(super) fn row(&self, y: i32) -> &[u32] {
        &self.pixels[(y * self.width) as usize..][..self.width as usize]
    }
}
