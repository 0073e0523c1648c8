//! Everything Treadlock shows, drawn in software: the canvas, the art, and the view of a battle.

mod area;
mod canvas;
pub mod color;
mod sheet;
mod sprite;
mod text;

pub use area::Area;
pub use canvas::{Canvas, DevicePoint};
pub use color::Color;
pub use sprite::Sprite;
pub use text::{Font, Text};
