//! Everything that the window can show.

pub mod battle;
pub mod dropped;
#[cfg(not(target_arch = "wasm32"))]
pub mod editor;
pub mod lab;
pub mod menus;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod network;
pub mod viewer;
