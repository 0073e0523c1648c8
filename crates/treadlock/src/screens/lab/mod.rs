//! The movement test grounds.

mod dial;
mod ground;
mod pacing;
mod swarm;

pub use ground::LabScreen;
pub use swarm::SwarmScreen;
