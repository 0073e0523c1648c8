//! The small value types.

use std::time::Duration;

use flush2d::{
    Angle, Buffer, Clock, Elapsed, Error, Moved, Point, Rect, Scale, Travel, Vector, World,
};

use crate::scenery::seeds;

#[test]
fn every_frame_rate_covers_the_same_distance() {
    for speed in [1, -1, 11_520, -99_991] {
        for hz in 1..=360 {
            let mut travel = Travel::default();
            assert_eq!(
                (0..3 * hz)
                    .map(|_| travel.advance(speed, Elapsed::frame(hz)))
                    .sum::<i32>(),
                3 * speed,
                "{hz} Hz"
            );
        }
    }
}

#[test]
fn uneven_frames_lose_no_distance_and_no_ticks() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut travel, mut clock) = (Travel::default(), Clock::new(60, 9).unwrap());
    let frames: Vec<Duration> = (0..5000)
        .map(|_| Duration::from_nanos(rng.u64(..40_000_000)))
        .collect();
    let per_total = |rate: u128| frames.iter().sum::<Duration>().as_nanos() * rate / 1_000_000_000;
    assert_eq!(
        frames
            .iter()
            .map(|&frame| travel.advance(777, frame) as u128)
            .sum::<u128>(),
        per_total(777)
    );
    assert_eq!(
        frames
            .iter()
            .map(|&frame| u128::from(clock.advance(frame)))
            .sum::<u128>(),
        per_total(60)
    );
}

#[test]
fn extreme_times_saturate() {
    assert_eq!(Travel::default().advance(i32::MIN, Duration::MAX), i32::MIN);
    assert_eq!(Clock::new(u32::MAX, 3).unwrap().advance(Duration::MAX), 3);
    assert_eq!(Clock::new(0, 3), Err(Error::ZeroRate));
}

#[test]
fn angles_agree_with_floating_point_to_the_nearest_unit() {
    for seed in seeds(5000) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (turn, length) = (
            rng.i32(-5000..5000),
            rng.i32(-(1 << 30)..1 << 30) >> rng.u32(..30),
        );
        let angle = Angle::from_turn(turn, 4096);
        let (sin, cos) = (f64::from(turn) / 4096.0 * std::f64::consts::TAU).sin_cos();
        let vector = angle.vector(length);
        for (found, ratio) in [(vector.x, cos), (vector.y, sin)] {
            assert!(
                (f64::from(found) - ratio * f64::from(length)).abs() < 0.501,
                "seed {seed}"
            );
        }
        assert_eq!((-angle).vector(length), Vector::new(vector.x, -vector.y));
        assert_eq!(
            (angle + Angle::from_turn(1, 4)).vector(length),
            Vector::new(-vector.y, vector.x)
        );
        assert_eq!(
            Angle::of(angle.vector(1 << 30)).to_turn(1 << 24),
            turn.rem_euclid(4096) as u32 * 4096,
            "seed {seed}"
        );
    }
    assert_eq!(Angle::of((i32::MIN, i32::MIN)), Angle::from_turn(5, 8));
    assert_eq!(Angle::of((-3, 0)), Angle::from_turn(1, 2));
}

#[test]
fn boxes_are_half_open() {
    let rect = Rect::from_center((0, 0), (2, 3));
    assert_eq!(rect, Rect::new(-2, -3, 4, 6));
    assert_eq!(
        [(-2, -3), (1, 2), (2, 0), (0, 3)].map(|point| rect.contains(point)),
        [true, true, false, false]
    );
    assert_eq!(
        [3, 4].map(|x| rect.overlaps(rect.shifted((x, 0)))),
        [true, false]
    );
}

#[test]
fn pixels_round_to_the_nearest_unit_and_never_clamp() {
    let scale = Scale::new(2);
    assert_eq!(
        [0.24, 0.25, -0.25].map(|pixels| scale.units(pixels)),
        [Ok(0), Ok(1), Ok(-1)]
    );
    assert_eq!(
        [1e9, f32::NEG_INFINITY, f32::NAN].map(|pixels| scale.units(pixels)),
        [Err(Error::OutOfRange); 3]
    );
    assert_eq!(
        scale.to_pixels(scale.rect([1.5, -2.0, 3.0, 4.5]).unwrap()),
        [1.5, -2.0, 3.0, 4.5]
    );
}

#[test]
fn mint_values_convert_both_ways() {
    let theirs = mint::Vector2 { x: 3, y: -4 };
    assert_eq!(flush2d::Motion::from(theirs), flush2d::Motion::by((3, -4)));
    assert_eq!(
        mint::Point2::from(flush2d::Point::new(3, -4)),
        mint::Point2 { x: 3, y: -4 }
    );
}

#[test]
fn a_buffer_keeps_the_report_of_its_latest_move_that_did_not_fail() {
    let (mut world, mut buffer) = (World::new(), Buffer::new());
    let [hero, wall] = [0, 20].map(|x| world.spawn(Rect::new(x, 0, 8, 8)).unwrap());
    assert!(buffer.report().is_none());
    let moved = Moved::from(world.move_by(hero, (50, 3), &mut buffer).unwrap());
    world.remove(wall).unwrap();
    assert!(world.move_by(wall, (1, 0), &mut buffer).is_err());
    assert_eq!(buffer.report().map(Into::into), Some(moved));
    world.check(hero, (0, 5), &mut buffer).unwrap();
    assert_eq!(buffer.report().unwrap().at(), Point::new(12, 8));
}
