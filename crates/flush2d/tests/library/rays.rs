//! Rays, and convex casts at shapes.

use flush2d::{
    Blocker, Body, Cell, Convex, Filter, Material, Point, Rect, Shape, Terrain, Vector, World,
};
use num_rational::Ratio;

use crate::oracle::solid::{Solid, pair};
use crate::scenery::{Scenery, seeds};

fn world_of(rows: &[&str]) -> World {
    World::with_terrain(
        Terrain::from_rows(rows, (16, 16), |c| Material::solid_if(c == '#')).unwrap(),
    )
}

#[test]
fn a_ray_passes_along_no_seam_and_between_no_diagonal_neighbours() {
    for (rows, from, to) in [
        ([".#", "#."], (8, 8), (24, 24)),
        (["#.", "#."], (-9, 16), (30, 16)),
        (["##", ".."], (16, 30), (16, -30)),
        ([".#", ".."], (8, 8), (24, 24)),
    ] {
        for (from, to) in
            [(from, to), (to, from)].map(|(from, to)| (Point::from(from), Point::from(to)))
        {
            assert!(
                world_of(&rows)
                    .ray(from, to - from, Filter::new())
                    .unwrap()
                    .is_some(),
                "{rows:?} {from:?}"
            );
        }
    }
    let hit = world_of(&["#", "#"])
        .ray((-8, 16), (24, 0), Filter::new())
        .unwrap()
        .unwrap();
    assert_eq!(
        (hit.blocker, hit.normal, hit.point),
        (
            Blocker::Cell(Cell::new(0, 0)),
            Vector::new(-1, 0),
            Point::new(0, 16)
        )
    );
    assert_eq!(
        (hit.fraction.numerator(), hit.fraction.denominator()),
        (1, 3)
    );
}

#[test]
fn a_ray_meets_a_circle_at_the_true_point_with_the_true_normal() {
    let mut world = World::new();
    world
        .spawn(Body::new(Rect::new(-500, -500, 1000, 1000)).with_shape(Shape::rounded(500)))
        .unwrap();
    let hit = world
        .ray((-1000, 300), (1000, 0), Filter::new())
        .unwrap()
        .unwrap();
    assert_eq!(
        (
            hit.point,
            hit.normal,
            hit.fraction.numerator(),
            hit.fraction.denominator()
        ),
        (Point::new(-400, 300), Vector::new(-4, 3), 3, 5)
    );
    assert_eq!(world.ray((-1000, 300), (600, 0), Filter::new()), Ok(None));
    assert_eq!(world.ray((-400, 300), (-600, 0), Filter::new()), Ok(None));
}

#[test]
fn sight_is_the_same_both_ways_and_lists_what_the_line_touches() {
    let (mut hits, mut blocked, mut clear) = (Vec::new(), 0, 0);
    for seed in seeds(1500) {
        let mut scenery = Scenery::varied(seed);
        let world = scenery.peopled_world(8);
        for _ in 0..20 {
            let (from, to) = (scenery.point(), scenery.point());
            let [there, back] = [(from, to), (to, from)]
                .map(|(from, to)| world.ray(from, to - from, Filter::new()).unwrap());
            assert_eq!(
                there.is_some(),
                back.is_some(),
                "seed {seed}: {from:?} {to:?}"
            );
            *if there.is_some() {
                &mut blocked
            } else {
                &mut clear
            } += 1;
            world
                .ray_all(from, to - from, Filter::new(), &mut hits)
                .unwrap();
            assert_eq!(
                hits.first().map(|hit| hit.fraction),
                there.map(|hit| hit.fraction),
                "seed {seed}"
            );
            let is_cut_short = hits.iter().any(|hit| hit.blocker == Blocker::Edge);
            for (id, body) in world.bodies().filter(|(_, body)| {
                !body.is_sensor() && body.filter() == Filter::new() && !is_cut_short
            }) {
                let solid = Solid::new(body.rect(), body.shape());
                let hit = hits.iter().find(|hit| hit.blocker == Blocker::Body(id));
                assert!(
                    hit.is_none_or(|hit| solid.is_within(&Solid::point(pair(hit.point)), 2)),
                    "seed {seed}"
                );
                // Touching only at an end is no hit, so those cases are left out.
                if ![from, to]
                    .iter()
                    .any(|&end| solid.is_within(&Solid::point(pair(end)), 0))
                {
                    assert_eq!(
                        hit.is_some(),
                        solid.is_within(&Solid::hull(&[from, to]), 0),
                        "seed {seed}"
                    );
                }
            }
        }
    }
    assert!(blocked > 3000 && clear > 3000, "{blocked} {clear}");
}

#[test]
fn a_convex_cast_meets_a_circle_that_the_end_of_a_face_only_grazes() {
    let mut world = World::new();
    world
        .spawn(Body::new(Rect::new(5, 13, 2, 2)).with_shape(Shape::rounded(1)))
        .unwrap();
    let corners = [(5, 6), (5, 7), (4, 12), (2, 14), (2, 13)].map(Point::from);
    let hit = world.convex_cast(&Convex::new(&corners).unwrap(), (1, 2), Filter::new());
    assert_eq!(hit.map(|hit| hit.normal), Some(Vector::new(-5, -1)));
}

#[test]
fn a_convex_cast_meets_the_shapes_that_its_swept_hull_overlaps() {
    let mut hits = 0;
    for seed in seeds(20_000) {
        let (mut scenery, mut world) = (Scenery::varied(seed), World::new());
        let [ours, theirs] = [0; 2].map(|_| {
            Rect::new(
                scenery.rng.i32(0..14),
                scenery.rng.i32(0..14),
                scenery.rng.i32(2..12),
                scenery.rng.i32(2..12),
            )
        });
        let corners: Vec<Point> = scenery
            .shape(ours.size())
            .corners()
            .iter()
            .map(|&corner| ours.min() + (corner - Point::ZERO))
            .collect();
        let Ok(polygon) = Convex::new(&corners) else {
            continue;
        };
        let shape = scenery.shape(theirs.size());
        world.spawn(Body::new(theirs).with_shape(shape)).unwrap();
        let by = Vector::new(scenery.rng.i32(-20..20), scenery.rng.i32(-20..20));
        let meets = |by: Vector| {
            Solid::hull(&Vec::from_iter(
                corners.iter().flat_map(|&corner| [corner, corner + by]),
            ))
            .overlaps(&Solid::new(theirs, shape))
        };
        let hit = world.convex_cast(&polygon, by, Filter::new());
        assert_eq!(hit.is_some(), meets(by), "seed {seed}");
        if let Some(hit) = hit {
            assert_eq!(
                hit.normal == Vector::ZERO,
                meets(Vector::ZERO),
                "seed {seed}"
            );
            assert!(Ratio::new(hit.fraction.numerator(), hit.fraction.denominator()) < 1.into());
            let stopped: Vec<Point> = corners
                .iter()
                .map(|&corner| corner + hit.fraction.of(by))
                .collect();
            assert!(
                Solid::hull(&stopped).is_within(&Solid::new(theirs, shape), 3),
                "seed {seed}"
            );
            hits += 1;
        }
    }
    assert!(hits > 1000, "{hits}");
}
