//! Moves boxes through a tile world.
