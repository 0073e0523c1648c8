//! Moves boxes through a tile world.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;

mod bodies;
mod draw;
mod error;
mod filter;
mod geometry;
mod moving;
mod terrain;
mod time;
mod world;

pub use bodies::{Body, BodyId};
pub use draw::{DebugDraw, Mark};
pub use error::Error;
pub use filter::{Filter, Group, Layers, Probe};
pub use geometry::{Angle, Axis, Convex, Fraction, LIMIT, Point, Rect, Scale, Side, Vector};
pub use moving::{
    Blocker, Buffer, Cast, ConvexHit, Event, EventKind, Hit, Motion, Path, Report, Response,
    Status, Step,
};
pub use terrain::{Cell, Material, Outside, Terrain};
pub use time::{Clock, Elapsed, Travel};
pub use world::{Difference, World};

/// Implements `Clone` field by field. The derived `clone_from` would allocate on every snapshot.
macro_rules! clone_in_place {
    ($name:ident { $($field:ident),+ }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}
use clone_in_place;
