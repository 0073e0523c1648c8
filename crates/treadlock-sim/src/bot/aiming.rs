//! Finding a shot that will hit.

use flush2d::{Angle, Blocker, Point, Rect, Side, Vector};

use super::{Action, Scene, caution};
use crate::field::{lanes::distance, layers};
use crate::game::Tank;
use crate::input::Direction;
use crate::navigation::{look, side_of};
use crate::units::{BLOCK, PIXEL};

/// A miss from further away leaves the gun empty for too long.
const RANGE: i32 = 11 * BLOCK;

/// The shot at the nearest foe that can be hit now. `steer` is where the tank was going.
pub fn best_shot(scene: &Scene, steer: Option<Side>) -> Option<Action> {
    if !scene.is_loaded {
        return None;
    }
    let shots = scene.foes().filter_map(|foe| {
        let range = distance(foe.rect.min(), scene.tank.rect.min());
        let flight = (range - BLOCK).max(0) / scene.shell_speed;
        if range > RANGE || foe.shield > flight.unsigned_abs() {
            return None;
        }
        let target = position_after(scene, foe, flight);
        let shot = match scene.rules.turret {
            true => turret_shot(scene, target, steer),
            false => straight_shot(scene, target),
        };
        let shot = shot.filter(|shot| {
            shot.shoot
                .is_some_and(|aim| caution::spares_base(scene, shot.steer, aim))
        });
        Some((range, shot?))
    });
    shots.min_by_key(|&(range, _)| range).map(|(_, shot)| shot)
}

/// Where the turret points between shots: at the nearest foe.
pub fn watch(scene: &Scene) -> Option<u8> {
    let from = scene.tank.rect.center();
    let foe = scene
        .foes()
        .min_by_key(|foe| distance(foe.rect.center(), from))?;
    Some(aim_along(foe.rect.center() - from))
}

pub fn aim_along(way: Vector) -> u8 {
    Angle::of(way).to_turn(256) as u8
}

/// The middle of a foe that keeps going for `ticks`, or until a wall stops it.
fn position_after(scene: &Scene, foe: &Tank, ticks: i32) -> Point {
    let velocity = scene
        .game
        .move_of(foe.id)
        .map_or(Vector::ZERO, |last| last.by);
    let cast = scene
        .battle
        .field
        .world
        .cast(foe.rect, velocity * ticks, foe.filter());
    cast.map_or(foe.rect, |cast| foe.rect.at(cast.at)).center()
}

fn straight_shot(scene: &Scene, target: Point) -> Option<Action> {
    let Scene { tank, rules, .. } = scene;
    let side = side_of(target - tank.rect.center());
    let from = tank.muzzle(side, rules);
    let offset = target - from.center();
    let can_turn = scene.can_drive() || side == tank.facing;
    let is_lined_up = offset[side.axis().other()].abs() <= BLOCK / 2 + PIXEL;
    let reach = (offset[side.axis()].abs() - BLOCK / 2).max(0);
    (can_turn && is_lined_up && is_clear(scene, from, side.vector() * reach)).then_some(Action {
        steer: Some(side),
        shoot: Some(Direction::from(side).aim()),
    })
}

fn turret_shot(scene: &Scene, target: Point, steer: Option<Side>) -> Option<Action> {
    let Scene { tank, rules, .. } = scene;
    let from = tank.turned(steer.unwrap_or(tank.facing), rules).center();
    let shell = Rect::from_center(from, Vector::new(2 * PIXEL, 2 * PIXEL));
    is_clear(scene, shell, target - from).then(|| Action {
        steer,
        shoot: Some(aim_along(target - from)),
    })
}

/// Whether a shell gets that far, or hits a foe on the way, rather than a wall or a team-mate.
fn is_clear(scene: &Scene, from: Rect, by: Vector) -> bool {
    let (battle, rules, tank) = (scene.battle, scene.rules, scene.tank);
    let filter = layers::shell(tank.crew, tank.id, rules.mode);
    let (_, blocker) = look(&battle.field, from, by, filter);
    match blocker {
        None => true,
        Some(Blocker::Body(body)) => scene.foes().any(|foe| foe.body == body),
        Some(_) => false,
    }
}
