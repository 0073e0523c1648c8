//! The promises of slides and bounces on slanted and round faces, as in a top-down game.

use fastrand::Rng;
use flush2d::{Angle, Body, Layers, Motion, Path, Point, Rect, Response, Shape, Vector, World};

use crate::hills::{placed, scenery, walkers};
use crate::oracle::{Claims, Oracle, Order, Thing};
use crate::scenery::seeds;

/// A long wall through the origin along `along`, in several pieces, with its back toward `along` turned
/// a quarter positively.
fn add_wall(world: &mut World, along: Vector, pieces: std::ops::Range<i32>) {
    let back = Vector::new(-along.y, along.x);
    for piece in pieces {
        let [from, to] = [piece, piece + 1].map(|n| Point::ZERO + along * n);
        world
            .spawn(scenery([from, to, to + back, from + back]))
            .unwrap();
    }
}

fn floats(vector: Vector) -> [f64; 2] {
    [vector.x, vector.y].map(f64::from)
}

#[test]
fn a_slide_travels_the_projection_and_a_bounce_the_reflection() {
    let mut tested = 0;
    // In these, the nearest unit to a grazing bounce's reflection lies inside the wall.
    for seed in seeds(3000).chain([30969, 75825, 341_460, 634_205]) {
        let mut rng = Rng::with_seed(seed);
        let width = [6, 20, 3072][rng.usize(..3)];
        let along = Angle::from_turn(rng.i32(0..360), 360).vector(rng.i32(2 * width..4 * width));
        let mut world = World::new();
        add_wall(&mut world, along, -30..30);
        let back = Vector::new(-along.y, along.x);
        let id = world
            .spawn(placed(
                walkers(width)[seed as usize % 3],
                Point::ZERO - back * 2,
            ))
            .unwrap();
        let from = world
            .go(id, Motion::by(back * 3).response(Response::Stop))
            .unwrap()
            .at;
        let by = Angle::from_turn(rng.i32(0..3600), 3600)
            .vector(rng.i32(1..20 * width) / [1, 30][rng.usize(..2)]);
        let ([x, y], [tx, ty]) = (floats(by), floats(along));
        let part = (x * tx + y * ty) / (tx * tx + ty * ty);
        let is_into = f64::from(back.x) * x + f64::from(back.y) * y > 0.0;
        let (projection, reflection) = (
            [part * tx, part * ty],
            [2.0 * part * tx - x, 2.0 * part * ty - y],
        );
        for (response, expected, error) in [
            (Response::Slide, projection, 3.0),
            (Response::Bounce, reflection, 4.0),
        ] {
            let moved = floats(
                world
                    .clone()
                    .go(id, Motion::by(by).response(response))
                    .unwrap()
                    .at
                    - from,
            );
            let (expected, error) = if is_into {
                (expected, error)
            } else {
                ([x, y], 0.0)
            };
            assert!(
                (moved[0] - expected[0]).hypot(moved[1] - expected[1]) <= error,
                "seed {seed}: {response:?} {moved:?} {expected:?}"
            );
        }
        tested += u32::from(is_into);
    }
    assert!(tested > 1000);
}

#[test]
fn a_body_that_presses_into_a_wedge_comes_to_rest() {
    // In these, rounding alone would lead round a loop of 3, 2, 10, 28 and 20 moves.
    const LOOPS: [u64; 5] = [5069, 6788, 22303, 32086, 61671];
    for seed in seeds(3000).chain(LOOPS) {
        let mut rng = Rng::with_seed(seed);
        let (width, heading) = ([6, 20, 300][rng.usize(..3)], rng.i32(0..360));
        let direction =
            |degrees: i32, length| Angle::from_turn(heading + degrees, 360).vector(length);
        let mut world = World::new();
        if seed % 4 == 0 {
            let radius = rng.i32(3 * width..30 * width);
            for degrees in [-90, 90] {
                let rect = Rect::from_center(
                    Point::ZERO + direction(degrees, radius * rng.i32(30..100) / 100),
                    (radius, radius),
                );
                world
                    .spawn(
                        Body::new(rect)
                            .with_shape(Shape::rounded(radius as u32))
                            .fixed(),
                    )
                    .unwrap();
            }
        } else {
            add_wall(&mut world, -direction(rng.i32(91..170), 40 * width), -3..0);
            add_wall(&mut world, direction(-rng.i32(91..170), 40 * width), 0..3);
        }
        let body = walkers(width)[seed as usize % 3];
        let start =
            Point::ZERO - direction(0, 32 * width) - Vector::new(width / 2, body.rect().h / 2);
        let Ok(id) = world.spawn(placed(body, start)) else {
            panic!("seed {seed}")
        };
        world
            .go(
                id,
                Motion::by(direction(0, 99 * width)).response(Response::Stop),
            )
            .unwrap();
        let press = Order {
            by: direction(0, rng.i32(2..4 * width)),
            path: [Path::Line, Path::Axes][rng.usize(..2)],
            ..Order::default()
        };
        let mut oracle = LOOPS.contains(&seed).then(|| {
            let mut oracle = Oracle::of(&world);
            let things = world.bodies().map(|(id, body)| Thing::of(Some(id), body));
            oracle.things.extend(things);
            oracle
        });
        let mut places = vec![world.rect(id).unwrap().min()];
        while places.len() < 2 || places[places.len() - 1] != places[places.len() - 2] {
            let at = world.go(id, press).unwrap().at;
            if let Some(oracle) = &mut oracle {
                let expected = oracle.walk(oracle.thing(id), press, &mut Claims::new());
                assert_eq!(at, expected.at, "seed {seed}");
            }
            assert!(!places[..places.len() - 1].contains(&at), "seed {seed}");
            places.push(at);
            if (at - start).length() > 200 * width as u32 {
                // Rounding has turned the heading out of a shallow wedge.
                break;
            }
        }
    }
}

#[test]
fn a_body_that_would_push_comes_to_rest_in_a_wedge_with_a_crate() {
    let ball = |center: Point, radius: i32| {
        Body::new(Rect::from_center(center, (radius, radius)))
            .with_shape(Shape::rounded(radius as u32))
    };
    for seed in seeds(3000) {
        let mut rng = Rng::with_seed(seed);
        let heading = rng.i32(0..360);
        let toward = |degrees, length| Angle::from_turn(heading + degrees, 360).vector(length);
        let mut world = World::new();
        for degrees in [-90, 90] {
            let radius = rng.i32(14..40);
            let pillar = ball(Point::ZERO + toward(degrees, radius + 1), radius);
            world.spawn(pillar.fixed()).unwrap();
        }
        let place = |back| Point::ZERO - toward(0, back);
        let load = Body::new(Rect::from_center(place(50), (5, 5))).pushable_by(Layers::ALL);
        let load = world.spawn(load).unwrap();
        let hero = world
            .spawn(ball(place(70) + toward(90, rng.i32(-9..10)), 6))
            .unwrap();
        let press = Motion::by(toward(0, rng.i32(2..7))).push(2);
        let mut places = Vec::new();
        for _ in 0..80 {
            let now = [
                world.go(hero, press).unwrap().at,
                world.rect(load).unwrap().min(),
            ];
            if places.last() == Some(&now) {
                break;
            }
            assert!(!places.contains(&now), "seed {seed}");
            places.push(now);
        }
    }
}

#[test]
fn a_body_that_presses_against_a_round_thing_off_its_centre_passes_round() {
    for seed in seeds(1500) {
        let mut rng = Rng::with_seed(seed);
        let width = [8, 20, 3072][rng.usize(..3)];
        let (radius, heading) = (
            rng.i32(width..6 * width),
            Angle::from_turn(rng.i32(0..360), 360),
        );
        let mut world = World::new();
        world
            .spawn(
                Body::new(Rect::from_center((0, 0), (radius, radius)))
                    .with_shape(Shape::rounded(radius as u32)),
            )
            .unwrap();
        let body = walkers(width)[seed as usize % 3];
        let aside = (heading + Angle::from_turn(1, 4))
            .vector((width + radius / 2) * [-1, 1][rng.usize(..2)]);
        let center = Point::ZERO - heading.vector(radius + 2 * width) + aside;
        let id = world
            .spawn(placed(
                body,
                center - Vector::new(width / 2, body.rect().h / 2),
            ))
            .unwrap();
        let speed = rng.i32(width / 8 + 4..width);
        (0..6 * (radius + 2 * width) / speed)
            .for_each(|_| _ = world.go(id, heading.vector(speed)).unwrap());
        let ([x, y], [dx, dy]) = (
            floats(world.rect(id).unwrap().center() - Point::ZERO),
            floats(heading.vector(1000)),
        );
        assert!(
            (x * dx + y * dy) / 1000.0 > f64::from(radius),
            "seed {seed}"
        );
    }
}
