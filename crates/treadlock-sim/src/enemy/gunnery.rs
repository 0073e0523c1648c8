//! What an enemy sees down its barrel.

use flush2d::{Blocker, Side};

use super::{Mind, Scene, Task};
use crate::game::Bump;
use crate::game::phases::firing::Gun;
use crate::game::phases::fortress;
use crate::navigation::{self, Guidance, side_of};
use crate::random::Random;
use crate::stage::Piece;
use crate::units::BLOCK;

/// The side to turn to for a clear shot at a player. Only a loaded gun is worth turning for.
pub fn player_in_line(scene: &Scene) -> Option<Side> {
    let (battle, rules, tank) = (scene.battle, scene.rules, scene.tank);
    if !Gun::of(battle, rules, tank).is_ready(battle, tank) {
        return None;
    }
    battle.player_tanks().find_map(|player| {
        let offset = player.rect.min() - tank.rect.min();
        let side = side_of(offset);
        let is_lined_up = offset[side.axis().other()].abs() < BLOCK;
        let first_hit = || down_the_barrel(scene, side, rules.skill().sight).1;
        (is_lined_up && matches!(first_hit(), Some(Blocker::Body(_)))).then_some(side)
    })
}

pub fn wants_to_fire(scene: &Scene, mind: &mut Mind, random: &mut Random) -> bool {
    let (battle, rules, tank) = (scene.battle, scene.rules, scene.tank);
    let (range, blocker) = down_the_barrel(scene, mind.heading, rules.skill().sight);
    let (sees_target, sees_brick) = match blocker {
        Some(Blocker::Body(_)) => (true, false),
        Some(Blocker::Cell(cell)) => (
            battle.field.is_base(cell) && matches!(mind.task, Task::Siege(_)),
            battle.field.piece(cell) == Piece::Brick,
        ),
        _ => (false, false),
    };
    mind.sighted = if sees_target { mind.sighted + 1 } else { 0 };
    if sees_target {
        return mind.sighted > rules.skill().reaction;
    }
    let is_leaning = tank.bump == Some(Bump::Terrain) && tank.facing == mind.heading;
    match mind.task {
        Task::Hunt(mut route) | Task::Siege(mut route) => {
            let covers_target = route.follow(tank, rules) == Guidance::Arrived(mind.heading);
            is_leaning && range == 0
                || sees_brick && (covers_target || route.runs_into(tank, mind.heading, range))
        }
        _ => {
            let is_tempted =
                is_leaning && sees_brick || random.one_in(rules.skill().stray_shot_odds);
            is_tempted && !would_hit_fortress(scene, mind.heading)
        }
    }
}

/// Stray shots spare the base and its ring, so players can see every attack on it coming.
fn would_hit_fortress(scene: &Scene, side: Side) -> bool {
    let field = scene.battle.field.world.terrain().bounds();
    let blocker = down_the_barrel(scene, side, field.w.max(field.h)).1;
    matches!(blocker, Some(Blocker::Cell(cell)) if fortress::includes(scene.battle, cell))
}

fn down_the_barrel(scene: &Scene, side: Side, range: i32) -> (i32, Option<Blocker>) {
    navigation::down_the_barrel(&scene.battle.field, scene.rules, scene.tank, side, range)
}
