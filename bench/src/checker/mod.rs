//! Counts every contestant's faults in the same way: in `f64` pixels, testing all pairs.

mod side_view;
mod solid;

use crate::contestants::Name;
use crate::field::{Field, SHELL, Shot};
use crate::race::Bench;
use crate::workloads::SHOT_LENGTH;
use solid::{Area, SLACK, Solid, pixels};

#[derive(Default)]
pub struct Faults {
    /// Body-ticks spent inside a wall or another body.
    pub overlaps: usize,
    /// The widest space, in pixels, left before whatever stopped a box's straight move.
    pub gap: f64,
    /// Shots that should have hit, and those of them that did not.
    pub due_hits: usize,
    pub missed_hits: usize,
}

/// Plays `ticks` ticks, with `shots` on each.
fn faults(name: Name, field: &Field, ticks: u32, shots: impl Fn(u32) -> Vec<Shot>) -> Faults {
    let mut contestant = name.enter(field);
    let bodies =
        (0..field.bodies.len()).map(|body| Solid::body(field, body, contestant.position(body)));
    let mut solids: Vec<Solid> = bodies.chain(Solid::scenery(field)).collect();
    let mut faults = Faults::default();
    for tick in 0..ticks {
        let moves = field.moves(tick);
        contestant.tick(&moves);
        // Taken in the order of moving, each body is judged among the others as it met them.
        for (index, by) in moves.into_iter().map(pixels).enumerate() {
            let after = Solid::body(field, index, contestant.position(index));
            let before = std::mem::replace(&mut solids[index], after).area;
            let others = || solids[..index].iter().chain(&solids[index + 1..]);
            faults.overlaps += usize::from(others().any(|other| solids[index].overlaps(other)));
            let after = solids[index].area;
            let axis = usize::from(by[0] == 0.0);
            let shortfall = by[axis].abs() - (after.min[axis] - before.min[axis]).abs();
            if by[1 - axis] == 0.0 && shortfall > SLACK {
                let gap = |other: &Area| {
                    if by[axis] > 0.0 {
                        other.min[axis] - after.max[axis]
                    } else {
                        after.min[axis] - other.max[axis]
                    }
                };
                let ahead = others()
                    .map(|other| &other.area)
                    .filter(|other| after.depth(other, 1 - axis) > 0.0)
                    .map(gap)
                    .filter(|&gap| gap > -1.0 && gap < shortfall);
                faults.gap = faults.gap.max(ahead.reduce(f64::min).unwrap_or(0.0));
            }
        }
        let shots = shots(tick);
        let mut hits = vec![false; shots.len()];
        contestant.shoot(&shots, &mut hits);
        for (shot, hit) in shots.iter().zip(hits) {
            let shell = Area::new(pixels(shot.from), [SHELL; 2]);
            let is_due = solids
                .iter()
                .any(|other| shell.meets_on_the_way(pixels(shot.by), &other.area));
            faults.due_hits += usize::from(is_due);
            faults.missed_hits += usize::from(is_due && !hit);
        }
    }
    faults
}

impl Bench {
    pub fn faults(
        &mut self,
        workload: &'static str,
        field: &Field,
        peers: &[Name],
        shots_per_tick: usize,
    ) {
        if !self.wants_counts(workload) {
            return;
        }
        let ticks = if self.quick { 16 } else { 600 };
        for (name, set_up) in self.set_ups(workload, field.movers, peers) {
            let faults = faults(set_up, field, ticks, |tick| {
                field.shots(tick, shots_per_tick, SHOT_LENGTH)
            });
            let mut note = |unit, value| self.note(workload, field.movers, name, unit, value);
            note("overlaps", faults.overlaps as f64);
            if field.radius == 0 {
                note("gap_px", faults.gap);
            }
            if faults.due_hits > 0 {
                note(
                    "missed_percent",
                    100.0 * faults.missed_hits as f64 / faults.due_hits as f64,
                );
            }
        }
    }
}
