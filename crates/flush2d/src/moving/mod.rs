//! How a move is worked out, from the geometry of a sweep up to a whole tick.

mod assist;
mod batch;
mod cast;
mod chain;
mod clamp;
mod convex_cast;
mod events;
mod flight;
mod glide;
mod haul;
mod motion;
mod mover;
mod nearby;
mod nudge;
mod report;
mod sandbox;
mod slot_set;
mod space;
mod step;
mod sweep;
mod volley;
mod walk;

pub(crate) use cast::Shot;
pub use convex_cast::ConvexHit;
pub use events::{Event, EventKind};
pub(crate) use haul::Yard;
pub use motion::{Motion, Path, Response};
pub(crate) use mover::Mover;
pub(crate) use report::Outcome;
pub use report::{Blocker, Buffer, Cast, Hit, Report, Status};
pub(crate) use space::Space;
pub use step::Step;
pub(crate) use sweep::{Moment, Sweep};
pub(crate) use volley::Volley;
