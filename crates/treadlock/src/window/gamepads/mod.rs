//! Watches for gamepads on threads that sleep until one is touched or plugged in.
//!
//! `watch(send)` reports through `send` until that returns false.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod others;

#[cfg(target_os = "linux")]
pub use linux::watch;
#[cfg(not(target_os = "linux"))]
pub use others::watch;
