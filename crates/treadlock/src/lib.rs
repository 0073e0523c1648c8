//! Treadlock's window, drawing, sound, input and editor. Internal: use the command, not this library.

pub mod app;
#[cfg(not(target_arch = "wasm32"))]
pub mod commands;
pub mod draw;
#[cfg(not(target_arch = "wasm32"))]
pub mod files;
pub mod input;
pub mod menu;
#[cfg(not(target_arch = "wasm32"))]
mod network;
mod recording;
pub mod screens;
pub mod sound;
pub mod stage_file;
pub mod storage;
mod tally;
#[cfg(not(target_arch = "wasm32"))]
pub mod window;
