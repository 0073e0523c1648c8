//! The components that give an entity a body.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use flush2d::{Body, Error, Rect, Shape, Vector};

use crate::drawing::Smoothing;
use crate::units::Units;

/// Gives an entity a body before the next step or frame, and removes the body with it. If the body cannot be
/// spawned, there is a [`SpawnRefused`](crate::SpawnRefused) message instead.
///
/// A second one changes the body, which keeps its handle and its attached sensors. If it does not fit, there
/// is a [`MoveRefused`](crate::MoveRefused) message, and the body stays as it was, though the entity
/// keeps the new component.
///
/// A `Transform`'s scale and rotation do not affect the body, and a disabled entity keeps it.
#[derive(Component, Clone, Copy, Debug)]
#[component(immutable)]
#[require(Smoothing)]
pub struct Collider {
    body: Body,
    placement: Placement,
}

/// Sizes are in Bevy's units, around the entity's translation.
#[derive(Clone, Copy, Debug)]
enum Placement {
    Exact,
    Rectangle(Vec2),
    Round(Vec2),
}

impl Collider {
    /// A box of this size in Bevy's units, centred on the entity's `Transform`.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self::placed(Placement::Rectangle(Vec2::new(width, height)))
    }

    /// The same, with round ends.
    pub fn capsule(width: f32, height: f32) -> Self {
        Self::placed(Placement::Round(Vec2::new(width, height)))
    }

    /// A circle in Bevy's units, centred on the entity's `Transform`.
    pub fn circle(radius: f32) -> Self {
        Self::capsule(2.0 * radius, 2.0 * radius)
    }

    /// Changes the body, as in `.with(Body::sensor)` or `.with(|body| body.with_one_way(UP))`.
    #[must_use]
    pub fn with(self, change: impl FnOnce(Body) -> Body) -> Self {
        Self {
            body: change(self.body),
            ..self
        }
    }

    fn placed(placement: Placement) -> Self {
        let body = Body::new(Rect::new(0, 0, 1, 1));
        Self { body, placement }
    }

    /// Whether it names its own place.
    pub(crate) fn is_exact(self) -> bool {
        matches!(self.placement, Placement::Exact)
    }

    pub(crate) fn can_attach(self) -> bool {
        self.body.is_sensor() && !self.body.is_fixed()
    }

    /// Unless it is exact, the body is at the origin.
    pub(crate) fn body(self, units: Units) -> Result<Body, Error> {
        let (Placement::Rectangle(size) | Placement::Round(size)) = self.placement else {
            return Ok(self.body);
        };
        let Vector { x: w, y: h } = units.vector(size * Vec2::new(1.0, -1.0))?;
        let body = self.body.with_rect(Rect::new(0, 0, w, h));
        let round = Shape::rounded(w.min(h).unsigned_abs() / 2);
        Ok(match self.placement {
            Placement::Round(_) => body.with_shape(round),
            _ => body,
        })
    }
}

impl From<Body> for Collider {
    /// Exactly this body, in the level's units. The entity's `Transform` does not matter.
    fn from(body: Body) -> Self {
        let placement = Placement::Exact;
        Self { body, placement }
    }
}

impl From<Rect> for Collider {
    /// Exactly this box, in the level's units. The entity's `Transform` does not matter.
    fn from(rect: Rect) -> Self {
        Body::new(rect).into()
    }
}

/// Makes a [`Collider`] a sensor that follows another entity's body and goes with it. A sensor that is that
/// entity's child is attached without it.
#[derive(Component, Clone, Copy, Debug)]
#[component(immutable)]
pub struct AttachedTo(pub Entity);
