//! Long chains, rings and far distances. Cost is judged by counting pair tests, never by time.

use flush2d::{
    Blocker, Body, BodyId, Buffer, Cell, Filter, LIMIT, Layers, Material, Motion, Rect, Side,
    Status, Step, Terrain, Vector, World,
};

const CHAIN: i32 = 100_000;

/// Pushable boxes 4 wide, `pitch` apart from the origin on.
fn row(world: &mut World, pitch: Vector) -> Vec<BodyId> {
    let body =
        |place| Body::new(Rect::new(0, 0, 4, 4).shifted(pitch * place)).pushable_by(Layers::ALL);
    (0..CHAIN)
        .map(|place| world.spawn(body(place)).unwrap())
        .collect()
}

fn pair_tests(world: &mut World, work: impl FnOnce(&mut World)) -> u32 {
    let before = world.pair_tests();
    work(world);
    world.pair_tests().wrapping_sub(before)
}

#[test]
fn a_pile_that_ignores_itself_is_not_searched_for_the_sake_of_one_that_meets_it() {
    let piled = Filter::new().mask(!Layers::DEFAULT);
    let foe = Filter::new().layer(Layers(2)).mask(Layers::DEFAULT);
    for foes_place in [0, 500] {
        let (mut world, mut step) = (World::new(), Step::new());
        for place in 0..1000 {
            if place == foes_place {
                world
                    .spawn(Body::new(Rect::new(12, 0, 4, 4)).with_filter(foe))
                    .unwrap();
            }
            let id = world.spawn(Body::new(Rect::new(place % 8, 0, 4, 4)).with_filter(piled));
            step.add(id.unwrap(), (3, 0));
        }
        let tests = pair_tests(&mut world, |world| world.step(&mut step).unwrap());
        assert!(
            step.reports()
                .all(|report| report.at().x == report.target().x.min(8))
        );
        assert!(tests < 5000, "{tests}");
    }
}

#[test]
fn a_long_cast_that_a_near_wall_stops_reads_few_of_the_bodies_behind_it() {
    let terrain = Terrain::from_rows(&["....#"], (4, 4), |c| Material::solid_if(c == '#'));
    let mut world = World::with_terrain(terrain.unwrap());
    for place in 6..1000 {
        world.spawn(Rect::new(4 * place, 0, 4, 4)).unwrap();
    }
    let tests = pair_tests(&mut world, |world| {
        let cast = world.cast(Rect::new(0, 0, 4, 4), (4000, 0), Filter::new());
        assert_eq!(cast.unwrap().at.x, 12);
    });
    assert!(tests < 10, "{tests}");
}

#[test]
fn a_long_chain_is_pushed_far_at_a_cost_per_link() {
    for pitch in [4, 5] {
        let (mut world, mut buffer) = (World::new(), Buffer::new());
        let ids = row(&mut world, Vector::new(pitch, 0));
        let tests = pair_tests(&mut world, |world| {
            let report = world
                .move_by(
                    ids[0],
                    Motion::by((i32::MAX, 0)).push(u32::MAX),
                    &mut buffer,
                )
                .unwrap();
            assert_eq!(
                (report.at().x, report.pushed(), report.pinned()),
                (LIMIT - 4 * CHAIN, &ids[1..], &ids[ids.len() - 1..])
            );
        });
        assert!(tests < 40 * CHAIN as u32, "{tests}");
    }
}

#[test]
fn a_tall_stack_rides_its_carrier() {
    let mut world = World::new();
    let ids = row(&mut world, Vector::new(0, -4));
    let mut buffer = Buffer::new();
    assert_eq!(
        world
            .move_by(ids[0], Motion::by((7, 9)).carry(Side::NegY), &mut buffer)
            .unwrap()
            .carried(),
        &ids[1..]
    );
    assert_eq!(
        world.rect(ids[ids.len() - 1]),
        Ok(Rect::new(7, 13 - 4 * CHAIN, 4, 4))
    );
}

#[test]
fn checking_a_haul_reads_only_bodies_near_those_that_it_moves() {
    let (mut world, mut buffer) = (World::new(), Buffer::new());
    let ids = row(&mut world, Vector::new(5, 0));
    // Each unit of a push takes up the slack before one more box.
    for steps in [2, 30, 3000] {
        let push = Motion::by((steps, 0)).push(u32::MAX);
        let tests = pair_tests(&mut world, |world| {
            let report = world.check(ids[0], push, &mut buffer).unwrap();
            assert_eq!(report.pushed(), &ids[1..steps as usize]);
        });
        assert!(tests < 40 * steps as u32, "{steps}: {tests}");
    }
}

#[test]
fn a_long_convoy_keeps_its_spacing() {
    let (mut world, mut step) = (World::new(), Step::new());
    step.set_follow(true);
    row(&mut world, Vector::new(4, 0))
        .into_iter()
        .for_each(|id| step.add(id, (3, 0)));
    world.step(&mut step).unwrap();
    assert_eq!(
        step.reports()
            .filter(|report| report.status() == Status::Free)
            .count(),
        CHAIN as usize
    );
}

#[test]
fn a_wide_body_follows_a_long_row_at_a_cost_per_member() {
    let (mut world, mut step) = (World::new(), Step::new());
    step.set_follow(true);
    step.add(world.spawn(Rect::new(0, -4, 5 * CHAIN, 4)).unwrap(), (0, 3));
    row(&mut world, Vector::new(5, 0))
        .into_iter()
        .for_each(|id| step.add(id, (0, 3)));
    let tests = pair_tests(&mut world, |world| world.step(&mut step).unwrap());
    assert!(step.reports().all(|report| report.status() == Status::Free));
    assert!(tests < 30 * CHAIN as u32, "{tests}");
}

#[test]
fn a_resting_stack_pushes_without_limit_at_a_cost_per_body_from_either_end() {
    for (pitch, floor) in [(-4, 4), (4, 4 * CHAIN)] {
        let (mut world, mut step) = (World::new(), Step::new());
        let ids = row(&mut world, Vector::new(0, pitch));
        world.spawn(Rect::new(0, floor, 4, 4)).unwrap();
        ids.iter()
            .for_each(|&id| step.add(id, Motion::by((0, 3)).push(u32::MAX)));
        let tests = pair_tests(&mut world, |world| world.step(&mut step).unwrap());
        let lowest = if pitch < 0 {
            ids[0]
        } else {
            ids[ids.len() - 1]
        };
        assert!(
            step.reports()
                .all(|report| report.body() == lowest || report.pinned() == [lowest])
        );
        assert!(tests < 60 * CHAIN as u32, "{tests}");
    }
}

#[test]
fn a_stack_falls_once_the_cell_that_held_it_is_gone() {
    let terrain = Terrain::from_rows(&[".", ".", ".", "#"], (4, 4), |c| {
        Material::solid_if(c == '#')
    });
    let held = World::with_terrain(terrain.unwrap());
    let changes: [fn(&mut World); 2] = [
        |world| world.set_cell((0, 3), Material::EMPTY).unwrap(),
        |world| world.set_terrain(Terrain::default()).unwrap(),
    ];
    for change in changes {
        let mut world = held.clone();
        let [top, ..] = [0, 4, 8].map(|y| {
            world
                .spawn(Body::new(Rect::new(0, y, 4, 4)).pushable_by(Layers::ALL))
                .unwrap()
        });
        let fall = Motion::by((0, 3)).push(u32::MAX);
        assert_eq!(world.go(top, fall).unwrap().status, Status::Blocked);
        change(&mut world);
        assert_eq!(world.go(top, fall).unwrap().status, Status::Free);
    }
}

#[test]
fn a_ring_of_followers_ends_with_or_without_pushing() {
    for depth in [0, 9] {
        let (mut world, mut step) = (World::new(), Step::new());
        step.set_follow(true);
        for (corner, by) in [
            ((0, 0), (1, 0)),
            ((4, 0), (0, 1)),
            ((4, 4), (-1, 0)),
            ((0, 4), (0, -1)),
        ] {
            let id = world
                .spawn(Body::new(Rect::new(0, 0, 4, 4).at(corner)).pushable_by(Layers::ALL))
                .unwrap();
            step.add(id, Motion::by(by).push(depth));
        }
        world.step(&mut step).unwrap();
        let expected = if depth == 0 {
            Status::Blocked
        } else {
            Status::Free
        };
        assert_eq!(
            step.reports()
                .map(|report| report.status())
                .collect::<Vec<_>>(),
            [expected; 4]
        );
    }
}

#[test]
fn no_layout_makes_a_move_test_many_pairs() {
    type Layout = fn(i32, i32) -> Rect;
    let layouts: [(&str, Layout); 5] = [
        ("far apart on a power of two", |col, row| {
            Rect::new(col << 22, row << 22, 12, 12)
        }),
        ("one column", |col, row| {
            Rect::new(0, (col * 100 + row) * 16, 12, 12)
        }),
        ("long thin shelves", |col, row| {
            Rect::new(col * 4100, row * 3, 4096, 1)
        }),
        ("tiny beside huge", |col, row| {
            Rect::new(col * 2, row * 2, 1, 1).shifted((-300, -300))
        }),
        ("packed", |col, row| Rect::new(col * 9, row * 9, 9, 9)),
    ];
    for (name, layout) in layouts {
        let (mut world, mut step) = (World::new(), Step::new());
        world
            .spawn(Rect::new(-LIMIT, -LIMIT, LIMIT - 400, 2 * LIMIT))
            .unwrap();
        (0..10_000).for_each(|place| {
            step.add(
                world.spawn(layout(place / 100, place % 100)).unwrap(),
                (1, 1),
            )
        });
        let tests = pair_tests(&mut world, |world| world.step(&mut step).unwrap());
        assert!(tests < 10_000 * 60, "{name}: {tests}");
    }
}

#[test]
fn a_cast_crosses_a_huge_grid_and_reads_only_bodies_near_its_line() {
    let mut terrain = Terrain::new(4096, 4096, (16, 16)).unwrap();
    terrain.set((4095, 4095), Material::SOLID).unwrap();
    let mut world = World::with_terrain(terrain);
    (0..40_000).for_each(|place| {
        _ = world
            .spawn(Rect::new(
                place / 200 * 320 + 160,
                place % 200 * 320,
                12,
                12,
            ))
            .unwrap()
    });
    let tests = pair_tests(&mut world, |world| {
        let cast = world
            .cast(Rect::new(0, 0, 2, 2), (70_000, 70_000), Filter::new())
            .unwrap();
        assert_eq!(
            cast.hit.unwrap().blocker,
            Blocker::Cell(Cell::new(4095, 4095))
        );
    });
    assert!(tests < 4096, "{tests}");
}

/// The pair tests of one tick in which every body moves, in a step and then one at a time.
fn tests_a_move(
    bodies: impl IntoIterator<Item = Body>,
    others: impl IntoIterator<Item = Body>,
) -> [u32; 2] {
    let (mut world, mut step) = (World::new(), Step::new());
    let ids: Vec<BodyId> = bodies
        .into_iter()
        .map(|body| world.spawn(body).unwrap())
        .collect();
    others
        .into_iter()
        .for_each(|body| _ = world.spawn(body).unwrap());
    ids.iter().for_each(|&id| step.add(id, (1, 1)));
    let together = pair_tests(&mut world, |world| world.step(&mut step).unwrap());
    let alone = pair_tests(&mut world, |world| {
        ids.iter().for_each(|&id| _ = world.go(id, (1, 1)).unwrap())
    });
    [together, alone].map(|tests| tests / ids.len() as u32)
}

#[test]
fn bodies_that_ignore_each_other_are_not_tested_against_each_other() {
    let pile = || (0..2000).map(|place| Body::new(Rect::new(place % 10, place / 10 % 10, 4, 4)));
    let far = [Body::new(Rect::new(9999, 0, 4, 4))];
    for filter in [
        Filter::new().group(flush2d::Group(1)),
        Filter::new().layer(Layers(2)).mask(Layers(1)),
    ] {
        assert_eq!(
            tests_a_move(pile().map(|body| body.with_filter(filter)), far),
            [0, 0]
        );
    }
    assert_eq!(tests_a_move(pile().map(Body::sensor), far), [0, 0]);
}

#[test]
fn a_check_of_a_long_push_reads_no_more_than_the_push_does() {
    let mut world = World::new();
    let hero = world.spawn(Rect::new(0, 0, 4, 4)).unwrap();
    world
        .spawn(Body::new(Rect::new(4, 0, 4, 4)).pushable_by(Layers::ALL))
        .unwrap();
    (0..10_000).for_each(|place| {
        _ = world
            .spawn(Rect::new(place % 100 * 9, 9 + place / 100 * 9, 4, 4))
            .unwrap()
    });
    let (push, mut buffer) = (Motion::by((2000, 2000)).push(1), Buffer::new());
    let checked = pair_tests(&mut world, |world| {
        _ = world.check(hero, push, &mut buffer).unwrap()
    });
    let made = pair_tests(&mut world, |world| {
        _ = world.move_by(hero, push, &mut buffer).unwrap()
    });
    assert!(checked <= 2 * made + 10, "{checked} {made}");
}

#[test]
fn a_snapshot_shares_the_terrain_until_either_changes_it() {
    let mut world = World::with_terrain(Terrain::new(64, 64, (8, 8)).unwrap());
    let mut ring = [World::new(), World::new(), World::new()];
    for tick in 0..9 {
        world.save(&mut ring[tick % 3]);
        assert!(std::ptr::eq(world.terrain(), ring[tick % 3].terrain()));
        world.set_cell((tick as u32, 0), Material::SOLID).unwrap();
    }
    for (snapshot, cells) in ring.iter().zip([6, 7, 8]) {
        assert_eq!(
            (0..64)
                .filter(|&col| snapshot.terrain().get((col, 0)) == Some(Material::SOLID))
                .count(),
            cells
        );
    }
}

#[test]
fn a_snapshot_of_a_few_bodies_left_from_many_is_whole() {
    let mut world = World::new();
    let ids = row(&mut world, Vector::new(5, 0));
    let mut snapshot = world.clone();
    for kept in [1000, 7000, 49_000] {
        ids.iter()
            .enumerate()
            .filter(|(place, _)| place % kept != 0)
            .for_each(|(_, &id)| _ = world.remove(id));
        world.go(ids[0], (0, 9)).unwrap();
        world.save(&mut snapshot);
        assert_eq!(
            (snapshot.diff(&world), snapshot.checksum()),
            (vec![], world.checksum())
        );
    }
    let rect = Rect::new(0, -99, 4, 4);
    assert_eq!(snapshot.spawn(rect), world.spawn(rect));
    assert_eq!(snapshot.diff(&world), []);
}

#[test]
fn a_long_cast_beside_walls_meets_what_a_body_in_each_cell_would_stop() {
    let mut hits = 0;
    for seed in crate::scenery::seeds(40) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut terrain = Terrain::new(300, 300, (4, 3)).unwrap();
        let mut cells: Vec<(u32, u32)> = (0..300)
            .flat_map(|n| [(n, 60), (n, 64), (127, n), (130, n)])
            .collect();
        cells.retain(|&(col, row)| !(61..64).contains(&row) && !(128..130).contains(&col));
        cells.extend((0..4).flat_map(|_| {
            [
                (rng.u32(..300), rng.u32(61..64)),
                (rng.u32(128..130), rng.u32(..300)),
            ]
        }));
        let emptied = [(rng.u32(..300), 62), (128, rng.u32(..300))];
        cells
            .iter()
            .chain(&emptied)
            .for_each(|&cell| terrain.set(cell, Material::SOLID).unwrap());
        emptied.iter().for_each(|&cell| {
            terrain
                .set(cell, Material::solid_if(cells.contains(&cell)))
                .unwrap()
        });
        let mut bodies = World::new();
        cells
            .iter()
            .for_each(|&cell| _ = bodies.spawn(terrain.cell_rect(cell).unwrap()));
        let gridded = World::with_terrain(terrain);
        for _ in 0..100 {
            let (along, far, drift) = (rng.i32(-50..1300), rng.i32(-1500..1500), rng.i32(-2..3));
            let (at, by) = if rng.bool() {
                ((along, rng.i32(183..191)), (far, drift))
            } else {
                ((rng.i32(512..519), along), (drift, far))
            };
            let [a, b] = [&gridded, &bodies].map(|world| {
                world
                    .cast(Rect::new(0, 0, 2, 2).at(at), by, Filter::new())
                    .unwrap()
            });
            assert_eq!(
                (a.at, a.hit.map(|hit| hit.normal)),
                (b.at, b.hit.map(|hit| hit.normal)),
                "seed {seed}"
            );
            hits += u32::from(a.hit.is_some());
        }
    }
    assert!(
        (25..98).contains(&(hits / crate::scenery::seeds(40).end as u32)),
        "{hits}"
    );
}
