use flush2d::{Cell, Side, Status, Vector};

use super::rig::*;
use crate::stage::{Draft, EnemyKind, Grid, Piece};
use crate::units::{BLOCK, PIXEL};
use crate::*;

/// Drives from (96, 96) toward `side` among `walls`, and returns the pixels covered.
fn distance_driven(side: Side, walls: &[([i32; 4], Piece)]) -> i32 {
    let mut rig = Rig::new();
    rig.put_player(P1, 96, 96, side);
    for &(area, piece) in walls {
        rig.fill(turned(area, side), piece);
    }
    rig.run(80, steer(side));
    let moved = rig.at() - point(96, 96);
    assert_eq!(moved[side.axis().other()], 0);
    assert_eq!(moved[side.axis()] % PIXEL, 0);
    moved[side.axis()] * side.sign() / PIXEL
}

fn assert_drives(pixels: i32, walls: &[([i32; 4], Piece)]) {
    for side in Side::ALL {
        assert_eq!(distance_driven(side, walls), pixels, "toward {side:?}");
    }
}

#[test]
fn a_player_covers_three_quarters_of_a_pixel_a_tick() {
    assert_drives(60, &[]);
}

#[test]
fn brick_steel_and_water_stop_a_tank_flush_and_trees_and_ice_do_not() {
    for piece in [Piece::Brick, Piece::Steel, Piece::Water] {
        assert_drives(16, &[([96, 64, 16, 16], piece)]);
    }
    for piece in [Piece::Trees, Piece::Ice] {
        assert_drives(60, &[([96, 64, 16, 16], piece)]);
    }
}

#[test]
fn one_leftover_piece_at_the_side_of_a_lane_is_a_roadblock() {
    assert_drives(20, &[([96, 72, 4, 4], Piece::Brick)]);
    assert_drives(20, &[([108, 72, 4, 4], Piece::Brick)]);
}

#[test]
fn pieces_just_outside_a_tanks_width_do_not_stop_it() {
    assert_drives(
        60,
        &[
            ([92, 40, 4, 56], Piece::Brick),
            ([112, 40, 4, 56], Piece::Brick),
        ],
    );
}

#[test]
fn a_tank_astride_two_blocks_meets_only_the_facing_halves_and_the_nearer_wins() {
    let outer_halves = [
        ([88, 72, 8, 16], Piece::Steel),
        ([112, 72, 8, 16], Piece::Steel),
    ];
    assert_drives(60, &outer_halves);
    assert_drives(
        16,
        &[
            ([88, 64, 16, 16], Piece::Brick),
            ([104, 64, 16, 8], Piece::Brick),
        ],
    );
    assert_drives(
        16,
        &[
            ([88, 64, 16, 8], Piece::Brick),
            ([104, 64, 16, 16], Piece::Steel),
        ],
    );
}

#[test]
fn a_tank_drives_on_to_the_next_row_when_one_is_shot_away() {
    for side in Side::ALL {
        let mut rig = Rig::new();
        rig.put_player(P1, 96, 96, side);
        rig.fill(turned([96, 80, 16, 16], side), Piece::Brick);
        rig.shoot();
        rig.run(20, steer(side));
        assert_eq!(rig.at(), point(96, 96) + side.vector() * (4 * PIXEL));
    }
}

#[test]
fn the_base_and_the_border_stop_a_tank() {
    let mut rig = Rig::new();
    let tank = rig.put_player(P1, 96, 160, DOWN);
    rig.run(60, steer(DOWN));
    assert_eq!(rig.at(), point(96, 176));
    rig.run(200, steer(LEFT));
    assert_eq!(rig.at(), point(0, 176));
    assert_eq!(rig.game.obstacles_of(tank), [Obstacle::Border]);
}

/// Turns upward from x = `from`, and returns the x that the tank ends on.
fn lane_taken(from: i32, arrange: impl FnOnce(&mut Rig)) -> i32 {
    let mut rig = Rig::new();
    rig.put_player(P1, from, 96, RIGHT);
    arrange(&mut rig);
    rig.run(1, steer(UP));
    assert_eq!(rig.player(P1).facing, UP);
    assert_eq!(
        rig.at().y,
        96 * PIXEL - 192,
        "it shifts and steps in one tick"
    );
    rig.at().x / PIXEL
}

#[test]
fn a_quarter_turn_takes_the_nearest_lane_and_the_lower_on_a_tie() {
    assert_eq!(
        [99, 100, 101].map(|from| lane_taken(from, |_| {})),
        [96, 96, 104]
    );
}

#[test]
fn a_turn_beside_another_tank_takes_the_other_lane() {
    let lane = lane_taken(98, |rig| {
        rig.add_enemy(EnemyKind::Basic, 81, 96, UP);
    });
    assert_eq!(lane, 104);
}

#[test]
fn with_both_lanes_blocked_a_tank_turns_where_it_stands() {
    let lane = lane_taken(98, |rig| {
        rig.add_enemy(EnemyKind::Basic, 81, 96, UP);
        rig.add_enemy(EnemyKind::Basic, 117, 96, UP);
    });
    assert_eq!(lane, 98);
}

#[test]
fn turning_round_keeps_the_tank_off_the_lane() {
    let mut rig = Rig::new();
    rig.put_player(P1, 99, 96, RIGHT);
    rig.run(4, steer(LEFT));
    assert_eq!(rig.at(), point(96, 96));
}

#[test]
fn classic_steering_takes_one_half_of_a_diagonal() {
    let mut rig = Rig::new();
    rig.put_player(P1, 96, 96, UP);
    rig.run(4, steer(Direction::UpLeft));
    assert_eq!(rig.at(), point(96, 93));
}

#[test]
fn a_player_gets_a_contested_gap_before_an_enemy_that_appeared_earlier() {
    let mut rig = Rig::new();
    let enemy = rig.add_enemy(EnemyKind::Fast, 96, 79, DOWN);
    let old = rig.put_player(P1, 96, 120, UP);
    rig.fire(enemy);
    rig.run_until(200, IDLE, |game| {
        game.tank_of(P1).is_some_and(|tank| tank.id != old)
    });
    rig.put_player(P1, 96, 96, UP);
    rig.battle().freeze = 0;
    rig.run(1, steer(UP));
    assert_eq!(rig.at().y, 96 * PIXEL - 192);
    assert_eq!(rig.tank(enemy).unwrap().rect.y, 79 * PIXEL + 64);
}

#[test]
fn a_move_tells_its_intent_target_result_and_every_obstacle() {
    let mut rig = Rig::new();
    let tank = rig.put_player(P1, 96, 96, UP);
    rig.fill([96, 92, 8, 4], Piece::Brick);
    let enemy = rig.add_enemy(EnemyKind::Basic, 104, 80, UP);
    rig.run(1, steer(UP));
    let made = rig.game.move_of(tank).unwrap();
    assert_eq!(
        (made.intent, made.by),
        (Some(Direction::Up), Vector::new(0, -192))
    );
    assert_eq!((made.target.y, made.at), (96 * PIXEL - 192, point(96, 96)));
    assert_eq!(
        (made.status, made.blocked),
        (Status::Blocked, [false, true])
    );
    let pieces = [24, 25].map(|col| Obstacle::Piece(Cell::new(col, 23)));
    assert_eq!(
        rig.game.obstacles_of(tank),
        [Obstacle::Tank(enemy), pieces[0], pieces[1]]
    );
    assert_eq!(rig.game.reports().count(), 2);
}

fn free() -> Rig {
    Rig::with(|setup| setup.rules.steering = Steering::Free)
}

#[test]
fn free_steering_is_as_fast_on_a_diagonal_and_keeps_to_no_lane() {
    let mut rig = free();
    rig.put_player(P1, 99, 96, RIGHT);
    rig.run(1, steer(Direction::UpLeft));
    let moved = rig.at() - point(99, 96);
    assert_eq!(moved.x, moved.y);
    assert_eq!((moved.x * moved.x + moved.y * moved.y).isqrt(), 192);
    assert_eq!(rig.player(P1).facing, UP);
}

#[test]
fn free_steering_slides_along_a_wall() {
    let mut rig = free();
    let tank = rig.put_player(P1, 96, 96, UP);
    rig.fill([0, 88, 208, 8], Piece::Steel);
    rig.run(10, steer(Direction::UpRight));
    assert_eq!(rig.at(), point(96, 96) + Vector::new(1360, 0));
    assert_eq!(rig.game.move_of(tank).unwrap().status, Status::Slid);
}

#[test]
fn free_steering_is_helped_round_a_near_corner_but_not_a_far_one() {
    for (from, to) in [(93, point(96, 66)), (88, point(88, 96))] {
        let mut rig = free();
        rig.put_player(P1, from, 96, UP);
        rig.fill([64, 80, 32, 16], Piece::Steel);
        rig.run(40, steer(UP));
        assert_eq!(rig.at(), to);
    }
}

/// Drives into a row of tanks for 20 ticks, and returns the pixels gained.
fn shove(push: bool, tanks: i32, wall: bool) -> i32 {
    let mut rig = Rig::with(|setup| setup.rules.push = push);
    rig.put_player(P1, 16, 96, RIGHT);
    for place in 1..=tanks {
        rig.add_enemy(EnemyKind::Basic, 16 + 16 * place, 96, UP);
    }
    if wall {
        rig.fill([40 + 16 * tanks, 96, 8, 8], Piece::Steel);
    }
    rig.run(20, steer(RIGHT));
    let last = rig.game.tanks().last().unwrap();
    assert_eq!(last.rect.x, rig.at().x + tanks * BLOCK);
    rig.at().x / PIXEL - 16
}

#[test]
fn with_push_a_tank_shoves_three_others_but_not_four_and_none_into_a_wall() {
    assert_eq!(shove(false, 1, false), 0);
    assert_eq!(shove(true, 3, false), 15);
    assert_eq!(shove(true, 4, false), 0);
    assert_eq!(shove(true, 2, true), 8);
}

/// Drives 3 px to the right over `ice`, lets go, and returns how far the tank slides.
fn slide(ice: [i32; 4], wall: Option<[i32; 4]>) -> i32 {
    let mut rig = Rig::new();
    rig.put_player(P1, 32, 96, RIGHT);
    rig.fill(ice, Piece::Ice);
    wall.into_iter()
        .for_each(|wall| rig.fill(wall, Piece::Steel));
    rig.run(4, steer(RIGHT));
    rig.run(100, IDLE);
    rig.at().x / PIXEL - 35
}

#[test]
fn on_ice_a_player_slides_28_px_unless_the_ice_ends_or_a_wall_comes_first() {
    assert_eq!(slide([0, 96, 208, 16], None), 28);
    assert_eq!(slide([0, 96, 56, 16], None), 13);
    assert_eq!(slide([0, 96, 208, 16], Some([64, 96, 8, 8])), 13);
    assert_eq!(slide([0, 0, 8, 8], None), 0);
}

#[test]
fn the_largest_field_can_be_played_to_its_far_corner() {
    let largest = Draft::new(Grid::new(256, 256).unwrap()).build().unwrap();
    let mut rig = Rig::with(|setup| setup.stages = vec![largest]);
    rig.put_player(P1, 2024, 2024, RIGHT);
    rig.run(20, steer(RIGHT));
    rig.run(20, steer(DOWN));
    assert_eq!(rig.player(P1).rect.max(), point(2048, 2048));
}
