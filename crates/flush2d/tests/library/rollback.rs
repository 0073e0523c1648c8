//! Snapshots, checksums and diffs.

use std::collections::BTreeSet;

use flush2d::{
    Axis, Body, BodyId, Buffer, Cell, Difference, Filter, Group, Layers, Material, Outside, Rect,
    Side, Terrain, World,
};

use crate::oracle::Moved;
use crate::scenery::{Scenery, seeds};

/// Plays at random, and writes down everything that a game could observe.
pub fn play(world: &mut World, scenery: &mut Scenery) -> Vec<String> {
    let (mut buffer, mut found, mut log) = (Buffer::new(), Vec::new(), Vec::new());
    for _ in 0..40 {
        let ids: Vec<BodyId> = world.bodies().map(|(id, _)| id).collect();
        let result = match (scenery.rng.u32(..5), scenery.rng.choice(ids)) {
            (0, Some(id)) => format!("{:?}", world.remove(id)),
            (1, _) => format!(
                "{:?}",
                world.set_cell(
                    (scenery.rng.u32(..4), scenery.rng.u32(..4)),
                    scenery.material()
                )
            ),
            (2 | 3, Some(id)) => format!(
                "{:?}",
                world
                    .move_by(id, scenery.order(), &mut buffer)
                    .map(Moved::from)
            ),
            _ => format!("{:?}", world.spawn(scenery.body())),
        };
        world
            .query_rect(scenery.region, Layers::ALL, &mut found)
            .unwrap();
        let events: Vec<_> = world.drain_events().collect();
        log.push(format!(
            "{result} {events:?} {found:?} {}",
            world.checksum()
        ));
    }
    log
}

#[test]
fn a_restored_world_goes_on_like_one_that_never_rolled_back() {
    // It is reused, so it holds another world's memory each time.
    let mut snapshot = World::new();
    for seed in seeds(150) {
        let [mut steady, mut rolled] = [0; 2].map(|_| Scenery::new(seed).peopled_world(20));
        rolled.save(&mut snapshot);
        play(&mut rolled, &mut Scenery::new(seed + 1));
        rolled.restore(&snapshot);
        assert_eq!(rolled.diff(&steady), []);
        assert_eq!(
            play(&mut rolled, &mut Scenery::new(seed)),
            play(&mut steady, &mut Scenery::new(seed)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_restore_leaves_no_events() {
    let (mut world, mut snapshot) = (World::new(), World::new());
    world
        .spawn(Body::new(Rect::new(0, 0, 9, 9)).sensor())
        .unwrap();
    world.spawn(Rect::new(0, 0, 2, 2)).unwrap();
    world.save(&mut snapshot);
    assert_eq!(world.clone().drain_events().len(), 1);
    world.restore(&snapshot);
    assert_eq!(world.drain_events().len(), 0);
}

const RECT: Rect = Rect::new(0, 0, 4, 4);

fn grid() -> Terrain {
    Terrain::new(3, 2, (8, 8)).unwrap()
}

fn world_of(terrain: Terrain, body: Body) -> World {
    let mut world = World::with_terrain(terrain);
    world.spawn(body).unwrap();
    world
}

fn changed(change: impl FnOnce(&mut World)) -> World {
    let mut world = world_of(grid(), RECT.into());
    change(&mut world);
    world
}

#[test]
fn changing_any_one_thing_changes_the_checksum_and_shows_in_the_diff() {
    let (body, filter) = (Body::new(RECT), Filter::new());
    let rects =
        [[1, 0, 4, 4], [0, 1, 4, 4], [0, 0, 5, 4], [0, 0, 4, 5]].map(|rect| Body::new(rect.into()));
    let filters = [
        filter.layer(Layers(2)),
        filter.mask(Layers(2)),
        filter.group(Group(2)),
    ]
    .map(|filter| body.with_filter(filter));
    let traits = [
        body,
        body.sensor(),
        body.pushable_by(Layers(1)),
        body.with_tag(1),
        body.with_tag(1 << 32),
    ];
    let bodies = rects
        .into_iter()
        .chain(filters)
        .chain(traits)
        .chain(Side::ALL.map(|side| body.with_one_way(side)));

    let sizes = [
        (4, 2, (8, 8)),
        (3, 3, (8, 8)),
        (3, 2, (9, 8)),
        (3, 2, (8, 9)),
    ]
    .map(|(cols, rows, size)| Terrain::new(cols, rows, size).unwrap());
    let origins = [(1, 0), (0, 1)].map(|origin| grid().with_origin(origin).unwrap());
    let terrains = sizes
        .into_iter()
        .chain(origins)
        .chain([grid().with_outside(Outside::Solid)]);

    let solid = Material::SOLID;
    let materials = [
        solid,
        Material::new(Layers(2)),
        solid.with_tag(1),
        solid.with_one_way(Side::NegX),
        Material::EMPTY.with_tag(1),
    ];
    let cells = materials
        .map(|material| ((1, 0), material))
        .into_iter()
        .chain([((2, 0), solid), ((1, 1), solid)]);

    let churn = |removals: &'static [usize]| {
        changed(|world| {
            let ids: Vec<BodyId> = (1..=removals.len() as i32)
                .map(|n| world.spawn(RECT.shifted((4 * n, 0))).unwrap())
                .collect();
            removals
                .iter()
                .for_each(|&place| _ = world.remove(ids[place]).unwrap());
        })
    };
    let worlds: Vec<World> = bodies
        .map(|body| world_of(grid(), body))
        .chain(terrains.map(|terrain| world_of(terrain, body)))
        .chain(
            cells.map(|(cell, material)| changed(|world| world.set_cell(cell, material).unwrap())),
        )
        .chain([
            changed(|world| world.set_first_axis(Axis::Y)),
            churn(&[0]),
            churn(&[0, 1]),
            churn(&[1, 0]),
        ])
        .collect();

    assert_eq!(
        worlds
            .iter()
            .map(World::checksum)
            .collect::<BTreeSet<_>>()
            .len(),
        worlds.len()
    );
    for (place, ours) in worlds.iter().enumerate() {
        assert!(
            worlds[..place]
                .iter()
                .all(|theirs| !ours.diff(theirs).is_empty()),
            "world {place}"
        );
    }
}

#[test]
fn the_checksum_ignores_how_a_state_was_reached() {
    let roundabout = changed(|world| {
        let (id, _) = world.bodies().next().unwrap();
        world.set_cell((2, 1), Material::SOLID.with_tag(9)).unwrap();
        world.set_cell((2, 1), Material::EMPTY).unwrap();
        world.place(id, Rect::new(-900, 7, 500, 1)).unwrap();
        world.place(id, RECT).unwrap();
        world.spawn(RECT).unwrap_err();
    });
    assert_eq!(roundabout.checksum(), changed(|_| {}).checksum());
}

#[test]
fn a_diff_names_the_cell_and_the_body() {
    let theirs = changed(|world| {
        let (id, _) = world.bodies().next().unwrap();
        world.place(id, RECT.shifted((1, 0))).unwrap();
        world.set_cell((2, 1), Material::SOLID).unwrap();
    });
    let differences = changed(|_| {}).diff(&theirs);
    assert!(matches!(
        differences[..],
        [
            Difference::Cell {
                cell: Cell { col: 2, row: 1 },
                ..
            },
            Difference::Body { .. }
        ]
    ));
    assert_eq!(
        differences[1].to_string(),
        "body 1 is at [0, 0, 4, 4] here and [1, 0, 4, 4] there"
    );
}
