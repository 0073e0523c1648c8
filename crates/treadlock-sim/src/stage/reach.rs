//! Who can get at whom, given time to shoot all the brick away.

use super::{Grid, Marker, Piece, Problem, Spot, Stage};

const DIRECTIONS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// Warns of a base that is in no danger, and of spawns whose tanks cannot join the fight.
pub(super) fn check(stage: &Stage, warnings: &mut Vec<Problem>) {
    let enemy_ground = Area::driven_from(stage, stage.enemies());
    let enemy_fire = enemy_ground.with_lines_of_fire(stage.grid());
    let player_fire = Area::driven_from(stage, &stage.players()).with_lines_of_fire(stage.grid());
    if let Some(base) = stage.base()
        && !enemy_fire.touches(base)
    {
        warnings.push(Problem::BaseUnreachable(base));
    }
    let exposed = |spot: Spot, fire: &Area| {
        fire.contains(spot) || Area::driven_from(stage, &[spot]).meets(fire)
    };
    for (index, &spot) in stage.enemies().iter().enumerate() {
        if !exposed(spot, &player_fire) {
            warnings.push(Problem::Sealed(Marker::Enemy(index), spot));
        }
    }
    // Where the two sides are wholly apart, the enemies' warnings have said so.
    if enemy_ground.meets(&player_fire) {
        for (seat, spot) in stage.players().into_iter().enumerate() {
            if !exposed(spot, &enemy_fire) {
                warnings.push(Problem::Sealed(Marker::Player(seat), spot));
            }
        }
    }
}

/// A set of spots on one map.
#[derive(Clone)]
struct Area {
    cols: u32,
    members: Vec<bool>,
}

impl Area {
    fn driven_from(stage: &Stage, starts: &[Spot]) -> Self {
        let grid = stage.grid();
        let mut area = Self {
            cols: grid.cols(),
            members: vec![false; (grid.cols() * grid.rows()) as usize],
        };
        let mut open = starts.to_vec();
        while let Some(spot) = open.pop() {
            if area.contains(spot)
                || grid.under(spot).any(Piece::is_barrier)
                || stage.base().is_some_and(|base| base.overlaps(spot))
            {
                continue;
            }
            area.insert(spot);
            open.extend(DIRECTIONS.iter().filter_map(|&by| step(grid, spot, by)));
        }
        area
    }

    /// Adds every spot whose middle a shell from this area can reach. A shell flies along the
    /// seam between two cells, so steel on either side stops it.
    fn with_lines_of_fire(&self, grid: &Grid) -> Self {
        let mut fire = self.clone();
        for start in self.spots() {
            for by in DIRECTIONS {
                let mut spot = start;
                while let Some(next) = step(grid, spot, by)
                    && !self.contains(next)
                    && !grid.under(next).any(|piece| piece == Piece::Steel)
                {
                    fire.insert(next);
                    spot = next;
                }
            }
        }
        fire
    }

    /// A shell on a neighbouring lane still clips a target.
    fn touches(&self, target: Spot) -> bool {
        self.spots().any(|spot| spot.overlaps(target))
    }

    fn meets(&self, other: &Self) -> bool {
        self.members.iter().zip(&other.members).any(|(a, b)| a & b)
    }

    fn spots(&self) -> impl Iterator<Item = Spot> {
        let members = (0..).zip(&self.members).filter(|&(_, &member)| member);
        members.map(|(index, _)| Spot::new(index % self.cols, index / self.cols))
    }

    fn contains(&self, spot: Spot) -> bool {
        self.members[(spot.row * self.cols + spot.col) as usize]
    }

    fn insert(&mut self, spot: Spot) {
        self.members[(spot.row * self.cols + spot.col) as usize] = true;
    }
}

fn step(grid: &Grid, from: Spot, (right, down): (i32, i32)) -> Option<Spot> {
    let col = from.col.checked_add_signed(right)?;
    let row = from.row.checked_add_signed(down)?;
    Some(Spot::new(col, row)).filter(|&spot| grid.holds(spot))
}
