use flush2d::Side;

use super::rig::*;
use crate::stage::{EnemyKind::*, Piece};
use crate::units::PIXEL;
use crate::*;

const EVERYWHERE: [i32; 4] = [0, 0, 208, 208];

fn with_stars(stars: u32) -> Rig {
    let mut rig = Rig::new();
    rig.put_player(P1, 96, 96, UP);
    rig.battle().players[0].stars = stars;
    rig
}

#[test]
fn a_shell_is_4_px_square_and_flies_2_px_a_tick_or_4_with_a_star() {
    for (stars, speed) in [(0, 2), (1, 4)] {
        let mut rig = with_stars(stars);
        rig.run(5, FIRE);
        assert_eq!(rig.game.shells()[0].rect, rect([102, 96 - 5 * speed, 4, 4]));
    }
}

#[test]
fn a_player_has_one_shell_in_flight_or_two_with_two_stars() {
    for (stars, shells) in [(0, 1), (1, 1), (2, 2), (3, 2)] {
        let mut rig = with_stars(stars);
        rig.run(23, FIRE);
        assert_eq!(rig.game.shells().len(), shells);
    }
}

#[test]
fn a_point_blank_shot_hits_the_wall_that_touches_the_barrel() {
    for side in Side::ALL {
        let mut rig = Rig::new();
        rig.put_player(P1, 96, 96, side);
        rig.fill(turned([96, 92, 16, 4], side), Piece::Brick);
        rig.run(1, FIRE);
        let [(at, Impact::Brick)] = rig.bursts()[..] else {
            panic!("{:?}", rig.bursts());
        };
        let off = at - point(104, 104);
        assert_eq!(off[side.axis()], side.sign() * 8 * PIXEL);
        assert!(off[side.axis().other()].abs() < 2 * PIXEL);
        assert_eq!(rig.count(EVERYWHERE, Piece::Brick), 0);
    }
}

#[test]
fn a_point_blank_shot_hits_the_tank_that_touches_the_barrel_and_not_the_one_behind() {
    let mut rig = with_stars(1);
    let ahead = rig.add_enemy(Basic, 96, 80, UP);
    let behind = rig.add_enemy(Basic, 96, 112, UP);
    rig.run(1, FIRE);
    assert!(rig.tank(ahead).is_none() && rig.tank(behind).is_some());
    assert_eq!(rig.bursts(), [(point(104, 96), Impact::Tank)]);
}

#[test]
fn a_hit_on_brick_removes_a_strip_16_wide_and_4_deep_or_8_with_three_stars() {
    for side in Side::ALL {
        for (stars, depth) in [(0, 4), (2, 4), (3, 8)] {
            let mut rig = with_stars(stars);
            rig.put_player(P1, 96, 96, side);
            rig.fill(turned([80, 48, 48, 16], side), Piece::Brick);
            rig.shoot();
            assert_eq!(
                rig.count(turned([96, 64 - depth, 16, depth], side), Piece::Brick),
                0
            );
            assert_eq!(rig.count(EVERYWHERE, Piece::Brick), 48 - depth as usize);
        }
    }
}

#[test]
fn the_strip_is_centred_on_the_nearest_piece_boundary() {
    for (x, left) in [(97, 96), (98, 96), (99, 100)] {
        let mut rig = Rig::new();
        rig.put_player(P1, x, 96, UP);
        rig.fill([80, 60, 48, 4], Piece::Brick);
        rig.shoot();
        assert_eq!(rig.count([left, 60, 16, 4], Piece::Empty), 4);
        assert_eq!(rig.count(EVERYWHERE, Piece::Brick), 8);
    }
}

#[test]
fn a_shell_flies_past_a_leftover_piece_at_the_side_of_its_lane() {
    let mut rig = with_stars(0);
    rig.fill([96, 60, 4, 4], Piece::Brick);
    rig.shoot();
    assert_eq!(rig.bursts(), [(point(104, 0), Impact::Border)]);
    assert_eq!(rig.count(EVERYWHERE, Piece::Brick), 1);
}

#[test]
fn a_shell_on_the_seam_of_steel_and_brick_takes_the_brick() {
    for (steel, brick) in [(96, 104), (104, 96)] {
        let mut rig = with_stars(0);
        rig.fill([steel, 56, 8, 8], Piece::Steel);
        rig.fill([brick, 56, 8, 8], Piece::Brick);
        rig.shoot();
        assert_eq!(
            (
                rig.count(EVERYWHERE, Piece::Steel),
                rig.count(EVERYWHERE, Piece::Brick)
            ),
            (4, 2)
        );
    }
}

#[test]
fn steel_holds_below_three_stars_and_then_every_touched_plate_goes_whole() {
    for (stars, x, plates_lost) in [(2, 96, 0), (3, 96, 2), (3, 100, 3)] {
        let mut rig = with_stars(stars);
        rig.put_player(P1, x, 96, UP);
        rig.fill([80, 48, 48, 16], Piece::Steel);
        rig.shoot();
        assert_eq!(rig.count([96, 56, 24, 8], Piece::Empty), 4 * plates_lost);
        assert_eq!(rig.count(EVERYWHERE, Piece::Steel), 48 - 4 * plates_lost);
    }
}

#[test]
fn shells_pass_water_trees_and_ice_and_leave_them() {
    for piece in [Piece::Water, Piece::Trees, Piece::Ice] {
        let mut rig = with_stars(3);
        rig.fill([96, 48, 16, 16], piece);
        rig.shoot();
        assert_eq!(
            (rig.impacts(), rig.count(EVERYWHERE, piece)),
            (vec![Impact::Border], 16)
        );
    }
}

#[test]
fn one_shell_from_anyone_destroys_the_base_and_its_wreck_still_stops_tanks() {
    for by_enemy in [false, true] {
        let mut rig = Rig::new();
        let shooter = match by_enemy {
            true => rig.add_enemy(Basic, 88, 128, DOWN),
            false => rig.put_player(P1, 88, 128, DOWN),
        };
        rig.fire(shooter);
        rig.settle();
        assert!(rig.game.base().unwrap().destroyed);
        assert_eq!(rig.game.stage_outcome(), Some(Outcome::BaseLost));
        let wreck = rig.game.base().unwrap().rect;
        assert!(
            rig.game
                .world()
                .blocker_in(wreck, rig.player(P1).filter())
                .unwrap()
                .is_some()
        );
    }
}

#[test]
fn the_last_brick_before_the_base_takes_even_a_heavy_shell() {
    let mut rig = with_stars(3);
    rig.put_player(P1, 96, 128, DOWN);
    rig.fill([96, 188, 16, 4], Piece::Brick);
    rig.shoot();
    assert!(!rig.game.base().unwrap().destroyed);
}

#[test]
fn head_on_shells_cancel_at_any_gap_and_speed() {
    for gap in 0..24 {
        for (stars, kind) in [(0, Basic), (1, Basic), (0, Power), (1, Power)] {
            let mut rig = with_stars(stars);
            let enemy = rig.add_enemy(kind, 96, 80 - gap, DOWN);
            rig.fire(enemy);
            rig.run(1, FIRE);
            rig.settle();
            assert_eq!(rig.impacts(), [Impact::Shell; 2], "{gap} px apart");
            assert_eq!(rig.game.tanks().len(), 2);
        }
    }
}

#[test]
fn enemy_shells_pass_through_enemies_and_each_other() {
    let mut rig = Rig::new();
    let pair = [
        rig.add_enemy(Basic, 32, 32, DOWN),
        rig.add_enemy(Basic, 32, 128, UP),
    ];
    pair.into_iter().for_each(|enemy| rig.fire(enemy));
    rig.settle();
    assert_eq!(rig.impacts(), [Impact::Border; 2]);
}

#[test]
fn team_mates_shells_pass_each_other_and_stun_for_267_ticks() {
    let mut rig = Rig::with(|setup| setup.players = 2);
    rig.put_player(P1, 32, 128, UP);
    rig.put_player(P2, 32, 32, DOWN);
    rig.tick([FIRE; 4]);
    rig.settle();
    assert_eq!(rig.impacts(), [Impact::Tank; 2]);
    let still = rig.run_until(300, steer(UP), |game| {
        game.tank_of(P1).unwrap().rect.y < 128 * PIXEL
    }) - 1;
    assert_eq!(still, 267);
    assert_eq!(rig.game.players()[0].lives, 3);
}

#[test]
fn a_tank_that_drives_into_a_shell_is_not_blocked_but_hit() {
    let mut rig = Rig::new();
    let enemy = rig.add_enemy(Basic, 96, 32, DOWN);
    rig.put_player(P1, 106, 96, LEFT);
    rig.fire(enemy);
    rig.run_until(99, IDLE, |game| game.shells()[0].rect.y == 102 * PIXEL);
    let tank = rig.player(P1).id;
    rig.run(1, steer(LEFT));
    assert!(rig.game.obstacles_of(tank).is_empty());
    assert!(rig.tank(tank).is_none());
}

#[test]
fn a_shell_flies_on_after_its_tank_is_destroyed() {
    let mut rig = with_stars(1);
    let enemy = rig.add_enemy(Basic, 96, 80, LEFT);
    rig.fire(enemy);
    rig.run(5, IDLE);
    rig.run(1, FIRE);
    assert!(rig.tank(enemy).is_none());
    rig.settle();
    assert_eq!(rig.bursts()[1], (point(0, 88), Impact::Border));
}

#[test]
fn a_players_death_costs_a_life_and_the_stars() {
    let mut rig = with_stars(3);
    let enemy = rig.add_enemy(Basic, 96, 32, DOWN);
    rig.fire(enemy);
    rig.settle();
    let player = rig.game.players()[0];
    assert_eq!((player.lives, player.stars), (2, 0));
}
