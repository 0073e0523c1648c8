//! Treadlock's window, drawing, sound, input and editor. Internal: use the command, not this library.

#[cfg(not(target_arch = "wasm32"))]
pub mod commands;
pub mod draw;
pub mod screens;
pub mod sound;
pub mod stage_file;
