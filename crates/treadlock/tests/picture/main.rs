//! How Treadlock looks and sounds, and what `treadlock sim` writes.

mod battle;
mod canvas;
mod lab;
mod matches;
mod sim;
mod sound;
