//! A test for each rule. They sit inside the crate so that they can lay out a scene.

mod bots;
mod driving;
mod enemies;
mod items;
mod matches;
mod rig;
mod shells;
mod snapshots;
mod spawning;
mod turret;
