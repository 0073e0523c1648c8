//! Convex casts against a model that uses no separating axes: the motion is a ray, clipped in
//! rational arithmetic against the convex hull of the Minkowski difference.

use flush2d::{
    Angle, Blocker, Body, Convex, Error, Filter, LIMIT, Layers, Outside, Point, Rect, Side, Vector,
    World,
};
use num_rational::Ratio;

use crate::scenery::{Scenery, seeds};

type Exact = Ratio<i128>;
type Corner = (i128, i128);

fn cross(a: Corner, b: Corner) -> i128 {
    a.0 * b.1 - a.1 * b.0
}

fn minus(a: Corner, b: Corner) -> Corner {
    (a.0 - b.0, a.1 - b.1)
}

/// Gift wrapping, with the inside on the positive side of each edge.
fn hull(points: &[Corner]) -> Vec<Corner> {
    let length = |a: Corner| a.0 * a.0 + a.1 * a.1;
    let mut hull = vec![*points.iter().min().unwrap()];
    loop {
        let from = hull[hull.len() - 1];
        let further_out = |&best: &Corner, &point: &Corner| {
            let (best, point) = (minus(best, from), minus(point, from));
            cross(best, point) < 0 || (cross(best, point) == 0 && length(point) > length(best))
        };
        let next = points.iter().copied().fold(from, |best, point| {
            if further_out(&best, &point) {
                point
            } else {
                best
            }
        });
        if next == hull[0] {
            return hull;
        }
        hull.push(next);
    }
}

fn wide(point: Point) -> Corner {
    (point.x.into(), point.y.into())
}

fn corners(rect: Rect) -> [Point; 4] {
    [
        rect.min(),
        Point::new(rect.max().x, rect.y),
        rect.max(),
        Point::new(rect.x, rect.max().y),
    ]
}

/// When the interiors begin to overlap, and the normals that are right: none if they start inside.
fn model(shape: &[Point], by: Vector, obstacle: &[Point]) -> Option<(Exact, Vec<Corner>)> {
    let differences: Vec<Corner> = obstacle
        .iter()
        .flat_map(|&theirs| {
            shape
                .iter()
                .map(move |&ours| minus(wide(theirs), wide(ours)))
        })
        .collect();
    let outline = hull(&differences);
    let (mut entries, mut exit) = (Vec::new(), Exact::from(1));
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        // The displacement `t * by` is inside this edge where `depth + t * rate > 0`.
        let edge = minus(to, from);
        let (depth, rate) = (
            cross(edge, minus((0, 0), from)),
            cross(edge, (by.x.into(), by.y.into())),
        );
        match (depth > 0, rate.signum()) {
            (false, 1) => entries.push((Exact::new(-depth, rate), (edge.1, -edge.0))),
            (false, _) => return None,
            (true, -1) => exit = exit.min(Exact::new(depth, -rate)),
            (true, _) => {}
        }
    }
    let entry = entries
        .iter()
        .map(|entry| entry.0)
        .max()
        .unwrap_or_default();
    let lowest = |(x, y): Corner| {
        let slope = if y == 0 {
            Exact::from(1)
        } else {
            Exact::new(x, y)
        };
        (slope.numer().abs() * x.signum(), slope.denom() * y.signum())
    };
    (entry < exit).then(|| {
        (
            entry,
            entries
                .iter()
                .filter(|other| other.0 == entry)
                .map(|other| lowest(other.1))
                .collect(),
        )
    })
}

/// Four slabs around the space that is open.
fn edge_slabs(world: &World) -> [[Point; 4]; 4] {
    let solid = world.terrain().outside() == Outside::Solid;
    let open = if solid {
        world.terrain().bounds()
    } else {
        Rect::new(-LIMIT, -LIMIT, 2 * LIMIT, 2 * LIMIT)
    };
    let (far, min, max) = (LIMIT + 9, open.min(), open.max());
    let slab = |left: i32, top: i32, right: i32, bottom: i32| {
        corners(Rect::new(left, top, right - left, bottom - top))
    };
    [
        slab(-far, -far, min.x, far),
        slab(max.x, -far, far, far),
        slab(-far, -far, far, min.y),
        slab(-far, max.y, far, far),
    ]
}

/// Returns whether the cast hit.
fn check_cast(world: &World, shape: &Convex<Vec<Point>>, by: Vector, seed: u64) -> bool {
    let terrain = world.terrain();
    let bodies = world.bodies().filter(|(_, body)| {
        !body.is_sensor()
            && body.filter().mask.meets(Layers::DEFAULT)
            && body.filter().layer != Layers::NONE
    });
    let cells = terrain
        .cells_in(terrain.bounds())
        .filter(|(_, material)| material.layers() != Layers::NONE);
    let obstacles = bodies
        .map(|(id, body)| (Blocker::Body(id), corners(body.rect()), body.one_way()))
        .chain(cells.map(|(cell, material)| {
            (
                Blocker::Cell(cell),
                corners(terrain.cell_rect(cell).unwrap()),
                material.one_way(),
            )
        }))
        .chain(edge_slabs(world).map(|slab| (Blocker::Edge, slab, None)));

    let unit = |side: Side| (side.vector().x.into(), side.vector().y.into());
    // Where normals tie the box's own win, and of those the one on the second axis.
    let preferred = |normals: &[Corner]| {
        let sides = Side::ALL
            .into_iter()
            .filter(|&side| normals.contains(&unit(side)));
        sides.min_by_key(|side| side.axis() == world.first_axis())
    };
    let mut impacts: Vec<(Exact, bool, Blocker, Vec<Corner>)> = Vec::new();
    for (blocker, outline, one_way) in obstacles {
        let impact = model(shape.corners(), by, &outline)
            .filter(|impact| one_way.is_none() || preferred(&impact.1) == one_way);
        impacts.extend(impact.map(|(when, normals)| (when, !normals.is_empty(), blocker, normals)));
    }
    impacts.sort();

    let hit = world.convex_cast(shape, by, Filter::new());
    let found = hit.map(|hit| {
        (
            hit.fraction.numerator().into(),
            hit.fraction.denominator().into(),
            hit.normal != Vector::ZERO,
            hit.blocker,
        )
    });
    assert_eq!(
        found,
        impacts
            .first()
            .map(|first| (*first.0.numer(), *first.0.denom(), first.1, first.2)),
        "seed {seed}: {shape:?} by {by:?}"
    );
    if let Some(hit) = hit.filter(|hit| hit.normal != Vector::ZERO) {
        let mut firsts = impacts
            .iter()
            .filter(|impact| (impact.0, impact.2) == (impacts[0].0, hit.blocker));
        assert!(
            firsts.any(|impact| impact
                .3
                .contains(&(hit.normal.x.into(), hit.normal.y.into()))),
            "seed {seed}: {hit:?}"
        );
        let reached = shape.bounds().shifted(hit.fraction.of(by));
        assert!(
            Rect::new(reached.x - 1, reached.y - 1, reached.w + 3, reached.h + 3)
                .contains(hit.point),
            "seed {seed}: {hit:?}"
        );
    }
    hit.is_some()
}

fn polygon(scenery: &mut Scenery, within: Rect) -> Option<Convex<Vec<Point>>> {
    let rng = &mut scenery.rng;
    let points: Vec<Corner> = (0..rng.u32(3..8))
        .map(|_| wide(within.min() + Vector::new(rng.i32(0..=within.w), rng.i32(0..=within.h))))
        .collect();
    let mut outline: Vec<Point> = hull(&points)
        .into_iter()
        .map(|(x, y)| Point::new(x as i32, y as i32))
        .collect();
    if rng.bool() {
        outline.reverse();
    }
    (outline.len() > 2).then(|| Convex::new(outline).unwrap())
}

#[test]
fn casts_match_the_rational_model() {
    let mut outcomes = [0; 2];
    for seed in seeds(1200) {
        let mut scenery = Scenery::new(seed);
        let world = scenery.peopled_world(6);
        for _ in 0..6 {
            let (within, by) = (
                scenery.rect(),
                scenery.displacement() * scenery.pick(&[1, 1, 1, 9, 13_000_000]),
            );
            if let Some(shape) = polygon(&mut scenery, within) {
                outcomes[usize::from(check_cast(&world, &shape, by, seed))] += 1;
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}

#[test]
fn shapes_and_moves_as_large_as_the_world_do_not_overflow() {
    for seed in seeds(1500) {
        let mut scenery = Scenery::new(seed);
        let mut vast = || {
            let mut range = || {
                let mut ends = [0; 2].map(|_| {
                    scenery
                        .rng
                        .i32(-LIMIT - LIMIT / 4..LIMIT + LIMIT / 4)
                        .clamp(-LIMIT, LIMIT)
                });
                ends.sort();
                (ends[0].min(LIMIT - 1), (ends[1] - ends[0]).max(1))
            };
            let ((x, w), (y, h)) = (range(), range());
            Rect::new(x, y, w, h)
        };
        let (mut world, within) = (World::new(), vast());
        (0..2).for_each(|_| _ = world.spawn(vast()));
        let by = [0; 2].map(|_| scenery.rng.i32(..).saturating_mul(2) >> scenery.pick(&[0, 0, 4]));
        if let Some(shape) = polygon(&mut scenery, within) {
            check_cast(&world, &shape, by.into(), seed);
        }
    }
}

#[test]
fn overlap_tests_and_queries_match_the_model() {
    let mut found = Vec::new();
    for seed in seeds(3000) {
        let mut scenery = Scenery::new(seed);
        let (within, rect) = (
            Rect::new(0, 0, 9, 9),
            Rect::new(scenery.rng.i32(0..9), scenery.rng.i32(0..9), 2, 3),
        );
        let (Some(a), Some(b)) = (
            polygon(&mut scenery, within),
            polygon(&mut scenery, within.shifted((3, 0))),
        ) else {
            continue;
        };
        assert_eq!(
            a.overlaps(&b),
            model(a.corners(), Vector::ZERO, b.corners()).is_some(),
            "seed {seed}"
        );
        let expected = model(a.corners(), Vector::ZERO, &corners(rect)).is_some();
        assert_eq!(a.overlaps_rect(rect), expected, "seed {seed}");
        let mut world = World::new();
        world.spawn(Body::new(rect).sensor()).unwrap();
        world.query_convex(&a, Layers::ALL, &mut found);
        assert_eq!(found.len(), usize::from(expected), "seed {seed}");
    }
}

#[test]
fn only_convex_outlines_with_area_are_accepted() {
    let outline = |corners: &[(i32, i32)]| {
        Convex::new(corners.iter().copied().map(Point::from).collect::<Vec<_>>()).map(drop)
    };
    assert_eq!(
        outline(&[(0, 0), (2, 0), (4, 0), (4, 0), (4, 4), (0, 0)]),
        Ok(())
    );
    assert_eq!(
        outline(&[(0, 0), (LIMIT + 1, 0), (0, 4)]),
        Err(Error::OutOfRange)
    );
    let (flat, dented, bow_tie) = (
        [(0, 0), (1, 1), (2, 2)],
        [(0, 0), (4, 0), (1, 1), (0, 4)],
        [(0, 0), (4, 4), (4, 0), (0, 4)],
    );
    let star = [(0, -10), (6, 8), (-10, -3), (10, -3), (-6, 8)];
    for corners in [&[][..], &[(1, 1)], &flat, &dented, &bow_tie, &star] {
        assert_eq!(outline(corners), Err(Error::NotConvex), "{corners:?}");
    }
}

#[test]
fn a_rotated_box_is_convex_at_every_angle() {
    for turn in 0..256 {
        let shell = Convex::rotated_box((0, 0), (3, 1), Angle::from_turn(turn, 256)).unwrap();
        assert!(shell.overlaps_rect(Rect::new(0, 0, 1, 1)));
    }
    let upright = Convex::rotated_box((10, 10), (4, 1), Angle::from_turn(1, 4)).unwrap();
    assert_eq!(upright.bounds(), Rect::new(9, 6, 2, 8));
}
