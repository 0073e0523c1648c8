//! The rules of Treadlock. Internal to the game.

pub mod lab;
pub mod replay;
pub mod stage;
