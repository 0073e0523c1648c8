//! Everything that the window can show.

#[cfg(not(target_arch = "wasm32"))]
pub mod editor;
pub mod lab;
#[cfg(not(target_arch = "wasm32"))]
pub mod network;
pub mod viewer;
