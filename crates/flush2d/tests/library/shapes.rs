//! Shapes as values, and at the limits of the coordinate range.

use flush2d::{
    Angle, Blocker, Body, Error, Filter, LIMIT, Material, Motion, Point, Rect, Response, Shape,
    Side, Terrain, Vector, World,
};

use crate::oracle::solid::Solid;
use crate::scenery::{Scenery, seeds};

fn scaled(rect: Rect, shape: Shape, times: i32) -> (Rect, Shape) {
    let corners = shape
        .corners()
        .iter()
        .map(|corner| (corner.x * times, corner.y * times));
    (
        <[i32; 4]>::from(rect).map(|part| part * times).into(),
        Shape::polygon(corners).unwrap_or(Shape::rounded(shape.radius() * times as u32)),
    )
}

/// Boxes within 16 units of the origin, and shapes in them.
fn small_figure(scenery: &mut Scenery) -> (Rect, Shape) {
    let [x, y] = [0; 2].map(|_| scenery.rng.i32(-16..15));
    let rect = Rect::new(
        x,
        y,
        scenery.rng.i32(1..=16 - x),
        scenery.rng.i32(1..=16 - y),
    );
    (rect, scenery.shape(rect.size()))
}

#[test]
fn overlap_is_exact_over_the_whole_coordinate_range() {
    let mut overlaps = 0;
    for seed in seeds(20_000) {
        let mut scenery = Scenery::varied(seed);
        let [a, b] = [0; 2].map(|_| small_figure(&mut scenery));
        let expected = Solid::new(a.0, a.1).overlaps(&Solid::new(b.0, b.1));
        let times = scenery.pick(&[1, 33_554_431, LIMIT / 16]);
        let [a, b] = [a, b].map(|(rect, shape)| scaled(rect, shape, times));
        let mut world = World::new();
        world.spawn(Body::new(a.0).with_shape(a.1)).unwrap();
        assert_eq!(
            world
                .blocker_in(b.0, Filter::new().with_shape(b.1))
                .unwrap()
                .is_some(),
            expected,
            "seed {seed}"
        );
        overlaps += u32::from(expected);
    }
    assert!(overlaps > 2000, "{overlaps}");
}

#[test]
fn huge_shapes_making_huge_moves_never_overlap_and_stop_flush() {
    let mut hits = 0;
    for seed in seeds(1500) {
        let (mut scenery, mut world) = (Scenery::varied(seed), World::new());
        let spawn = |_| {
            let (rect, shape) = small_figure(&mut scenery);
            let (rect, shape) = scaled(rect, shape, LIMIT / 16 - scenery.rng.i32(0..999));
            world.spawn(Body::new(rect).with_shape(shape)).ok()
        };
        for id in Vec::from_iter((0..6).filter_map(spawn)) {
            let mut order = scenery.order();
            order.by = Vector::new(scenery.rng.i32(..), scenery.rng.i32(..));
            let (moved, body) = (world.go(id, order).unwrap(), world.body(id).unwrap());
            let probe = Filter::new().except(id).with_shape(body.shape());
            assert_eq!(
                world.blocker_in(body.rect(), probe),
                Ok(None),
                "seed {seed}: {order:?} {moved:?} {:?}",
                Vec::from_iter(world.bodies().map(|(_, body)| (body.rect(), body.shape())))
            );
            for hit in moved.hits.iter().filter(|hit| hit.blocker != Blocker::Edge) {
                let is_blocked = |side: Side| {
                    world.blocker_in(body.rect().at(hit.at + side.vector()), probe) != Ok(None)
                };
                assert!(Side::ALL.into_iter().any(is_blocked), "seed {seed}");
                hits += 1;
            }
            world.ray(body.rect().min(), order.by, probe).unwrap();
        }
    }
    assert!(hits > 500, "{hits}");
}

#[test]
fn equal_outlines_are_equal_shapes() {
    let ramp = Shape::polygon([(0, 8), (8, 0), (8, 8)]).unwrap();
    assert_eq!(
        Shape::polygon([(8, 8), (8, 4), (8, 0), (8, 0), (4, 4), (0, 8), (8, 8)]),
        Ok(ramp)
    );
    assert_eq!(
        Shape::enclose([(-5, 9), (3, 1), (3, 9)]),
        Ok((Rect::new(-5, 1, 8, 8), ramp))
    );
    assert_eq!(
        Shape::enclose([(1, 1), (1, 3), (5, 3), (5, 1)]),
        Ok((Rect::new(1, 1, 4, 2), Shape::BOX))
    );
}

#[test]
fn bad_shapes_are_refused() {
    let nonagon = (0..9).map(|n| Point::new(99, 99) + Angle::from_turn(n, 9).vector(90));
    assert_eq!(Shape::polygon(nonagon), Err(Error::TooManyCorners));
    assert_eq!(
        Shape::polygon([(0, 0), (4, 4), (8, 8)]),
        Err(Error::NotConvex)
    );
    assert_eq!(
        Shape::polygon([(0, 0), (8, 0), (4, 1), (4, 8)]),
        Err(Error::NotConvex)
    );
    assert_eq!(
        Shape::polygon([(0, i32::MIN), (8, 0), (4, 8)]),
        Err(Error::ShapeOutsideBox)
    );
    let rect = Rect::new(0, 0, 9, 20);
    for shape in [
        Shape::rounded(5),
        Shape::rounded(u32::MAX),
        Shape::polygon([(0, 0), (10, 0), (0, 9)]).unwrap(),
    ] {
        assert_eq!(
            World::new().spawn(Body::new(rect).with_shape(shape)),
            Err(Error::ShapeOutsideBox)
        );
        assert_eq!(
            World::new().cast(rect, (1, 0), Filter::new().with_shape(shape)),
            Err(Error::ShapeOutsideBox)
        );
        assert_eq!(
            Terrain::new(1, 1, (9, 20))
                .unwrap()
                .set((0, 0), Material::SOLID.with_shape(shape)),
            Err(Error::ShapeOutsideBox)
        );
    }
    let mut world = World::new();
    let id = world.spawn(rect).unwrap();
    let climb = Motion::by((1, 0)).climb(flush2d::Climb::new(Side::NegY).slope(1, 0));
    assert_eq!(world.go(id, climb), Err(Error::VerticalSlope));
    assert_eq!(
        world.go(id, climb.response(Response::Bounce)),
        Err(Error::BounceWithClimb)
    );
}

#[test]
fn a_turn_is_about_the_middle_and_is_refused_if_it_would_overlap() {
    let (mut world, upright) = (World::new(), Rect::new(0, 0, 400, 100));
    let turned = |shape: Shape, degrees| shape.turned(upright, Angle::from_turn(degrees, 360));
    assert_eq!(
        turned(Shape::BOX, 90),
        Ok((Rect::new(150, -150, 100, 400), Shape::BOX))
    );
    assert_eq!(
        turned(Shape::rounded(50), 270),
        Ok((Rect::new(150, -150, 100, 400), Shape::rounded(50)))
    );
    assert_eq!(turned(Shape::rounded(50), 45), Err(Error::TiltedRoundShape));
    let arrow = Shape::polygon([(0, 0), (400, 50), (0, 100)]).unwrap();
    assert_eq!(
        turned(arrow, 90),
        Shape::enclose([(250, -150), (200, 250), (150, -150)])
    );

    let plank = world.spawn(upright).unwrap();
    let post = world.spawn(Rect::new(300, 180, 10, 10)).unwrap();
    let mut turn = |degrees| {
        turned(Shape::BOX, degrees).and_then(|(rect, shape)| world.set_shape(plank, rect, shape))
    };
    assert_eq!(
        [turn(-45), turn(45)],
        [Ok(()), Err(Error::Blocked(Blocker::Body(post)))]
    );
    assert_eq!(
        world.body(plank).map(|body| (body.rect(), body.shape())),
        turned(Shape::BOX, -45)
    );
}

#[test]
fn a_length_is_the_nearest_whole_number() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let [x, y, length] = [0; 3].map(|_| rng.i32(..) >> rng.u32(8..32));
        let (vector, exact) = (Vector::new(x, y), f64::from(x).hypot(y.into()));
        assert_eq!(f64::from(vector.length()), exact.round());
        let part =
            |part: i32| (f64::from(part) * f64::from(length) / exact.max(1.0)).round() as i32;
        assert_eq!(vector.with_length(length), Vector::new(part(x), part(y)));
    }
    assert_eq!(Vector::new(i32::MIN, i32::MIN).length(), 3_037_000_500);
    assert_eq!(
        Vector::new(i32::MIN, 0).with_length(i32::MIN),
        Vector::new(i32::MAX, 0)
    );
}

#[test]
fn a_body_that_drives_and_turns_keeps_its_pivot_and_its_sensors() {
    let wedge = Shape::polygon([(0, 0), (21, 5), (0, 10)]).unwrap();
    for shape in [Shape::BOX, wedge] {
        let (mut world, rect) = (World::new(), Rect::new(3, 4, 21, 10));
        let upright = Body::new(rect).with_shape(shape);
        let tank = world.spawn(upright).unwrap();
        let blade = Rect::new(24, 7, 8, 4);
        let sensor = world.spawn(Body::new(blade).attached_to(tank)).unwrap();
        for degrees in 1..=360 {
            let [from, to] = [degrees - 1, degrees].map(|count| Angle::from_turn(count, 360));
            world.turn(tank, upright, from, to).unwrap();
            world.go(tank, (2, -1)).unwrap();
            let driven = Vector::new(2 * degrees, -degrees);
            let (turned, _) = shape.turned(rect.shifted(driven), to).unwrap();
            assert_eq!(world.rect(tank), Ok(turned));
            assert_eq!(world.rect(sensor), Ok(blade.shifted(driven)));
        }
        assert_eq!(world.rect(tank), Ok(rect.shifted((720, -360))));
    }
}

#[test]
fn a_vast_ball_finds_room_above_a_seam() {
    const CELL: i32 = 1 << 26;
    let floor = Terrain::from_rows(&["...", "###", "###"], (CELL, CELL), |c| {
        Material::solid_if(c == '#')
    });
    let world = World::with_terrain(floor.unwrap());
    let probe = Filter::new().with_shape(Shape::rounded(CELL as u32 / 4));
    for x in [CELL - CELL / 8, CELL - CELL / 3] {
        let ball = Rect::new(x, CELL - CELL / 4, CELL / 2, CELL / 2);
        assert_eq!(
            world.nearest_free(ball, u32::MAX, probe),
            Ok(Some(Point::new(x, CELL / 2)))
        );
    }
}

#[test]
fn a_search_for_room_from_the_middle_of_a_vast_circle_ends() {
    let search = |radius: i32| {
        let mut world = World::new();
        let pillar = Body::new(Rect::new(-radius, -radius, 2 * radius, 2 * radius));
        world
            .spawn(pillar.with_shape(Shape::rounded(radius as u32)))
            .unwrap();
        world.nearest_free(Rect::new(-1, -1, 2, 2), u32::MAX, Filter::new())
    };
    assert!(matches!(search(25_600), Ok(Some(_))));
    assert_eq!(search(1 << 28), Err(Error::SearchTooLong));
}
