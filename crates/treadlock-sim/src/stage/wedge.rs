//! Concave corners: where a tank driving diagonally is stopped on both axes at once.

/// An open cell with walls on two sides that meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wedge {
    /// The open cell's column.
    pub col: u32,
    /// The open cell's row.
    pub row: u32,
    /// The diagonal that leads into the corner: -1 or 1 on each axis.
    pub toward: (i32, i32),
}

/// Every concave corner of a grid that a tank `tank_side` cells wide can drive into, in reading
/// order. The border counts as a wall, and `solid` is asked only about cells of the grid.
///
/// A cell at a dead end appears once for each of its corners.
pub fn wedge_corners(
    cols: u32,
    rows: u32,
    tank_side: u32,
    solid: impl Fn(u32, u32) -> bool,
) -> Vec<Wedge> {
    let open = |col: u32, row: u32, right: i32, down: i32| {
        let (col, row) = (
            col.wrapping_add_signed(right),
            row.wrapping_add_signed(down),
        );
        col < cols && row < rows && !solid(col, row)
    };
    let mut wedges = Vec::new();
    for row in 0..rows {
        for col in (0..cols).filter(|&col| !solid(col, row)) {
            for (x, y) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                let span = || 0..tank_side as i32;
                if !open(col, row, x, 0)
                    && !open(col, row, 0, y)
                    && span().all(|i| span().all(|j| open(col, row, -x * i, -y * j)))
                {
                    let toward = (x, y);
                    wedges.push(Wedge { col, row, toward });
                }
            }
        }
    }
    wedges
}
