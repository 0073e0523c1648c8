//! Keeps a bot's shells off its own base.

use flush2d::{Point, Side, Vector};

use super::Scene;
use crate::field::grown;
use crate::game::angle;
use crate::game::phases::fortress;
use crate::input::Direction;
use crate::stage::Piece;
use crate::units::{BLOCK, LANE, PIECE, PIXEL};

/// Half a shell, and what a push or a corner can move the tank before the gun fires.
const MARGIN: i32 = 7 * PIXEL;
/// So many rows of wall cannot all be shot away while one shell is in flight.
const THICK_COVER: u32 = 8;

/// Whether a shot is harmless even if its target dodges and the walls behind it crumble.
pub fn spares_base(scene: &Scene, steer: Option<Side>, aim: u8) -> bool {
    let Scene { tank, rules, .. } = scene;
    let side = steer.filter(|_| tank.stun == 0).unwrap_or(tank.facing);
    let aim = if rules.turret {
        aim
    } else {
        Direction::from(side).aim()
    };
    let way = angle(aim).vector(PIECE);
    // The nearest lane may be blocked, leaving the tank where it is or in the other lane.
    let shift = tank.lane_shift(side, rules);
    let other = shift - Vector::new(shift.x.signum(), shift.y.signum()) * LANE;
    let is_crowded = scene
        .battle
        .player_tanks()
        .any(|other| other.id != tank.id && grown(tank.rect, BLOCK).overlaps(other.rect));
    let in_the_way = scene
        .battle
        .field
        .world
        .blocker_in(tank.rect.shifted(shift), tank.filter());
    let shifts = [shift, other, Vector::new(0, 0)];
    let possible = if is_crowded || in_the_way != Ok(None) {
        3
    } else {
        1
    };
    shifts[..possible]
        .iter()
        .all(|&shift| is_harmless(scene, tank.rect.center() + shift, way))
}

/// Whether a shell flying from `from`, `way` at a time, stays clear of the base.
pub fn is_harmless(scene: &Scene, from: Point, way: Vector) -> bool {
    let Some(base) = scene.battle.base else {
        return true;
    };
    let (field, bounds) = (&scene.battle.field, scene.game.bounds());
    let danger = grown(base.rect, MARGIN);
    let (mut at, mut cover) = (from + way * (BLOCK / 2 / PIECE), 0);
    while bounds.contains(at) && cover < THICK_COVER {
        if danger.contains(at) {
            return false;
        }
        let wall = field
            .world
            .terrain()
            .cell_at(at)
            .filter(|&cell| !fortress::includes(scene.battle, cell));
        cover += match wall.map(|cell| field.piece(cell)) {
            Some(Piece::Brick) => 1,
            Some(Piece::Steel) => 2,
            _ => 0,
        };
        at = at + way;
    }
    true
}
