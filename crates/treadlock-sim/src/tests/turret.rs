use flush2d::Side;

use super::rig::*;
use crate::stage::{EnemyKind::*, Piece};
use crate::units::PIXEL;
use crate::*;

fn rig() -> Rig {
    let mut rig = Rig::with(|setup| setup.rules.turret = true);
    rig.put_player(P1, 96, 96, UP);
    rig
}

fn fire_at(aim: u8) -> Input {
    Input {
        aim: Some(aim),
        ..FIRE
    }
}

#[test]
fn the_turret_fires_a_thin_box_at_256_angles_and_one_speed() {
    let mut velocities = Vec::new();
    for aim in 0..=255 {
        let mut rig = rig();
        rig.run(1, fire_at(aim));
        let shell = rig.game.shells()[0];
        let length = |way: flush2d::Vector| (way.x * way.x + way.y * way.y).isqrt();
        assert!((length(shell.velocity) - 2 * PIXEL).abs() <= 1);
        let [a, b, c, _] = shell.corners().unwrap();
        let mut sides = [length(b - a), length(c - b)].map(|side| (side + PIXEL / 2) / PIXEL);
        sides.sort_unstable();
        assert_eq!(sides, [2, 6]);
        assert!(!velocities.contains(&shell.velocity));
        velocities.push(shell.velocity);
        assert_eq!(rig.player(P1).facing, UP);
    }
}

#[test]
fn without_an_aim_the_turret_follows_the_hull_and_without_a_turret_aim_is_ignored() {
    let mut rig = rig();
    rig.run(1, steer(LEFT));
    assert_eq!(rig.player(P1).aim, 128);
    let mut rig = Rig::new();
    rig.put_player(P1, 96, 96, UP);
    rig.run(1, fire_at(10));
    assert_eq!(rig.game.shells()[0].velocity, UP.vector() * (2 * PIXEL));
}

#[test]
fn a_tank_walled_in_flush_hits_its_wall_at_every_angle() {
    for aim in 0..=255 {
        let mut rig = rig();
        for side in Side::ALL {
            rig.fill(turned([92, 92, 24, 4], side), Piece::Brick);
        }
        rig.shoot_with(fire_at(aim));
        let [(at, Impact::Brick)] = rig.bursts()[..] else {
            panic!("at {aim}: {:?}", rig.bursts());
        };
        let off = at - point(104, 104);
        assert!(
            (off.x.abs().max(off.y.abs()) - 8 * PIXEL).abs() <= 1,
            "at {aim}: {off:?}"
        );
        assert!(rig.count([92, 92, 24, 24], Piece::Brick) < 20);
    }
}

#[test]
fn a_slanted_shell_cannot_slip_between_diagonal_blocks() {
    let mut rig = rig();
    rig.fill([128, 120, 8, 8], Piece::Steel);
    rig.fill([120, 128, 8, 8], Piece::Steel);
    rig.shoot_with(fire_at(32));
    assert_eq!(rig.impacts(), [Impact::Steel]);
}

#[test]
fn a_slanted_shell_passes_a_gap_that_its_upright_bounds_would_not() {
    let mut rig = rig();
    rig.fill([132, 124, 4, 4], Piece::Brick);
    rig.fill([124, 132, 4, 4], Piece::Brick);
    let enemy = rig.add_enemy(Basic, 152, 152, UP);
    rig.shoot_with(fire_at(32));
    assert!(rig.tank(enemy).is_none());
}

#[test]
fn a_slanted_shell_bites_a_strip_out_of_the_face_that_it_hits() {
    let mut rig = rig();
    rig.fill([112, 64, 96, 16], Piece::Brick);
    rig.shoot_with(fire_at(240));
    assert_eq!(rig.count([112, 76, 96, 4], Piece::Empty), 4);
    assert_eq!(rig.count([112, 64, 96, 12], Piece::Empty), 0);
}

#[test]
fn a_turret_shell_cancels_an_enemys() {
    let mut rig = rig();
    let enemy = rig.add_enemy(Power, 160, 96, LEFT);
    rig.fire(enemy);
    rig.run(1, fire_at(0));
    rig.settle();
    assert_eq!(rig.impacts(), [Impact::Shell; 2]);
}
