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
