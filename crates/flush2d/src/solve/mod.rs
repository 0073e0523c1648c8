//! The rule of docs/movement.md, for every move. Nothing here knows of the short cuts.
//!
//! Read `walk` first. It takes a move's unit steps in the order that a `Sweep` gives, asks `stop` for the
//! first blocked one, and jumps there. `deflect` goes on from a slanted face, `rest` stills a slide in a
//! wedge, and `climb` has a platformer's legs. `push_and_carry` adds the moves that move other bodies, and
//! `cast` and `convex_cast` the sweeps of things that are no bodies.

mod assist;
mod attached;
mod bisect;
mod carry;
mod cast;
mod chain;
mod climb;
mod contact;
mod convex_cast;
mod deflect;
mod edit;
mod events;
mod follow;
mod leg;
mod mover;
mod nearest_free;
mod obstacle;
mod progress;
mod push;
mod push_and_carry;
mod rest;
mod space;
mod stop;
mod walk;

pub(crate) use cast::CastRequest;
pub(crate) use edit::{SpaceMut, Target};
pub(crate) use mover::Mover;
pub(crate) use obstacle::{Obstacle, Stop};
pub(crate) use progress::Surroundings;
pub(crate) use push_and_carry::PushScratch;
pub(crate) use space::Space;
