use crate::handles::{Blocker, BodyId, Cell};

/// Why an operation was refused. A refused operation changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A body would overlap something solid to it.
    #[error("blocked by {0}")]
    Blocked(Blocker),
    /// The handle's body has been removed.
    #[error("{0} does not exist")]
    StaleBody(BodyId),
    /// A box or a cell has a width or height below 1.
    #[error("a width or height is below 1")]
    EmptyBox,
    /// A position is past [`LIMIT`](crate::LIMIT).
    #[error("a position is outside -2^29..2^29")]
    OutOfRange,
    /// The cell is outside the grid.
    #[error("{0} is outside the grid")]
    NoSuchCell(Cell),
    /// This row, counted from 0, is not as long as the first.
    #[error("row {0} is not as long as the first row")]
    RaggedRow(usize),
    /// A bouncing move can neither push nor carry.
    #[error("a bounce cannot push or carry")]
    BounceWithPush,
    /// A step has two intents for this body.
    #[error("{0} has two intents in one step")]
    DuplicateIntent(BodyId),
    /// The corners do not outline a convex polygon with some area.
    #[error("the corners do not outline a convex polygon")]
    NotConvex,
    /// An outline to split has more than 1,024 points, or crosses itself more often than that.
    #[error("an outline has at most 1,024 points, and as many crossings")]
    OutlineTooLong,
    /// A shape's polygon has more than [`Shape::MOST_CORNERS`](crate::Shape::MOST_CORNERS) corners.
    #[error("a shape has at most 8 corners")]
    TooManyCorners,
    /// A shape's corner lies outside its box or cell, or its radius is over half the shorter side.
    #[error(
        "the shape does not fit its box: a corner is outside it, or the radius is over half a side"
    )]
    ShapeOutsideBox,
    /// A rounded box that is no circle can turn only by quarter turns.
    #[error("a capsule or a rounded box can turn only by quarter turns")]
    TiltedRoundShape,
    /// A fixed body is never moved.
    #[error("{0} is fixed, and cannot move")]
    FixedBody(BodyId),
    /// A bouncing move cannot climb.
    #[error("a bounce cannot climb")]
    BounceWithClimb,
    /// A slope's run is 0.
    #[error("a slope's run must be at least 1")]
    VerticalSlope,
    /// Only a sensor that is not fixed can be attached, and only to a body that is not attached itself.
    #[error(
        "only a sensor that is not fixed and has no sensors can be attached, and only to another body that is not attached"
    )]
    BadAttachment,
    /// [`World::nearest_free`](crate::World::nearest_free) has tried too many places along slanted or round edges.
    #[error("no free place among the nearest 2^20 along slanted or round edges; search less far")]
    SearchTooLong,
    /// A terrain holds at most 2^28 cells.
    #[error("a terrain holds at most 2^28 cells")]
    TooManyCells,
    /// A terrain holds at most 255 materials at once, besides the empty one.
    #[error("a terrain holds at most 255 materials at once")]
    TooManyMaterials,
    /// A world holds fewer than 2^24 bodies at once, and spawns fewer than 2^39 in its life.
    #[error("the world has run out of handles")]
    TooManyBodies,
    /// A clock needs at least one tick a second.
    #[error("a clock needs at least one tick a second")]
    ZeroRate,
}
