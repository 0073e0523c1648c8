//! Keeping out from in front of guns that are too near to dodge.

use flush2d::{Rect, Side};

use super::{Action, Scene};
use crate::field::{grown, layers};
use crate::game::Tank;
use crate::navigation::look;
use crate::units::{BLOCK, PIECE, PIXEL};

/// A shell from further away leaves time to move.
const DANGER_RANGE: i32 = 4 * BLOCK;
/// How far aside a bot will go for cover.
const SIDESTEP: i32 = BLOCK;
/// With more shield or frozen time left than this, it needs none.
const SAFE_TICKS: u32 = 30;

/// `wanted`, unless that leaves the tank before a foe's gun with its own gun empty.
pub fn keep(scene: &Scene, wanted: Action) -> Action {
    let (battle, rules, tank) = (scene.battle, scene.rules, scene.tank);
    let is_safe = tank.shield > SAFE_TICKS || battle.freeze > SAFE_TICKS;
    if is_safe || scene.is_loaded {
        return wanted;
    }
    let after = |side: Side, by: i32| {
        let start = tank.turned(side, rules);
        start.shifted(
            side.vector() * look(&battle.field, start, side.vector() * by, tank.filter()).0,
        )
    };
    let is_exposed = |rect| scene.foes().any(|foe| covers(scene, foe, rect));
    if !is_exposed(wanted.steer.map_or(tank.rect, |side| after(side, PIXEL))) {
        return wanted;
    }
    if !is_exposed(tank.rect) {
        return Action::default();
    }
    let mut steps =
        (1..=SIDESTEP / PIECE).flat_map(|pieces| Side::ALL.map(|side| (side, pieces * PIECE)));
    match steps.find(|&(side, by)| !is_exposed(after(side, by))) {
        Some((side, _)) => Action {
            steer: Some(side),
            shoot: None,
        },
        None => Action::default(),
    }
}

/// Whether `foe` would hit a tank at `rect` if it fired now.
fn covers(scene: &Scene, foe: &Tank, rect: Rect) -> bool {
    let (side, from) = (foe.facing, foe.muzzle(foe.facing, scene.rules));
    let offset = rect.center() - foe.rect.center();
    let gap = offset[side.axis()] * side.sign() - BLOCK;
    let lined_up = from.shifted(side.vector() * (gap + PIECE));
    let cover = || {
        look(
            &scene.battle.field,
            from,
            side.vector() * gap,
            layers::SHELL_COVER,
        )
        .1
    };
    (0..DANGER_RANGE).contains(&gap) && grown(lined_up, PIXEL).overlaps(rect) && cover().is_none()
}
