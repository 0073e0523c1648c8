//! Bad input is a typed error that changes nothing.

use flush2d::{
    Blocker, Body, Buffer, Cell, Error, Filter, LIMIT, Layers, Material, Motion, Rect, Response,
    Side, Step, Terrain, World,
};

const RECT: Rect = Rect::new(0, 0, 4, 4);

#[test]
fn a_stale_handle_stays_stale_when_its_slot_is_reused() {
    let (mut world, mut buffer, mut step) = (World::new(), Buffer::new(), Step::new());
    let stale = world.spawn(RECT).unwrap();
    world.remove(stale).unwrap();
    world.spawn(RECT).unwrap();
    step.add(stale, (1, 0));
    for (mut world, case) in [(world, "reused"), (World::new(), "another world")] {
        let outcomes = [
            world.rect(stale).map(drop),
            world.body(stale).map(drop),
            world.remove(stale).map(drop),
            world.place(stale, RECT),
            world.set_filter(stale, Filter::new()),
            world.set_pushers(stale, Layers::ALL),
            world.set_tag(stale, 1),
            world.move_by(stale, (1, 0), &mut buffer).map(drop),
            world.check(stale, (1, 0), &mut buffer).map(drop),
            world.step(&mut step),
            world.touching(stale, Side::PosY, &mut Vec::new()),
            world.is_touching(stale, Side::PosY).map(drop),
        ];
        assert_eq!(outcomes, [Err(Error::StaleBody(stale)); 12], "{case}");
    }
}

#[test]
fn empty_and_out_of_range_boxes_are_refused() {
    let mut world = World::new();
    let id = world.spawn(RECT).unwrap();
    let before = world.checksum();
    for (rect, error) in [
        ([9, 9, 0, 4], Error::EmptyBox),
        ([9, 9, 4, i32::MIN], Error::EmptyBox),
        ([LIMIT - 3, 9, 4, 4], Error::OutOfRange),
        ([9, -LIMIT - 1, 4, 4], Error::OutOfRange),
        ([i32::MAX; 4], Error::OutOfRange),
        ([i32::MIN, i32::MIN, i32::MAX, i32::MAX], Error::OutOfRange),
    ] {
        let rect = Rect::from(rect);
        let outcomes = [
            world.spawn(rect).map(drop),
            world.spawn(Body::new(rect).sensor()).map(drop),
            world.place(id, rect),
            world.cast(rect, (1, 1), Filter::new()).map(drop),
            world.blocker_in(rect, Filter::new()).map(drop),
        ];
        assert_eq!(outcomes, [Err(error); 5], "{rect:?}");
    }
    assert_eq!(
        world.query_point((LIMIT, 0), Layers::ALL, &mut Vec::new()),
        Err(Error::OutOfRange)
    );
    assert_eq!(world.checksum(), before);
}

#[test]
fn a_body_and_a_query_may_span_the_whole_range() {
    let (mut world, mut found, mut buffer) = (World::new(), Vec::new(), Buffer::new());
    let id = world
        .spawn(Rect::new(-LIMIT, -LIMIT, 2 * LIMIT, 2 * LIMIT))
        .unwrap();
    for by in [(i32::MIN, i32::MAX), (2 * LIMIT, -2 * LIMIT), (1, 1)] {
        for motion in [
            Motion::by(by),
            Motion::by(by).carry(Side::NegY).assist(u32::MAX),
        ] {
            assert_eq!(
                world.move_by(id, motion, &mut buffer).unwrap().at(),
                (-LIMIT, -LIMIT).into()
            );
        }
    }
    world
        .query_rect(
            Rect::new(-LIMIT - 9, -LIMIT - 9, i32::MAX, i32::MAX),
            Layers::ALL,
            &mut found,
        )
        .unwrap();
    assert_eq!(found, [Blocker::Body(id)]);
}

#[test]
fn a_step_with_one_bad_intent_moves_nothing() {
    let (mut world, mut step) = (World::new(), Step::new());
    let [a, b] = [0, 50].map(|x| world.spawn(RECT.at((x, 0))).unwrap());
    let bounce = Motion::by((1, 0)).response(Response::Bounce);
    for (id, motion, error) in [
        (a, Motion::by((1, 0)), Error::DuplicateIntent(a)),
        (b, bounce.push(1), Error::BounceWithPush),
        (b, bounce.carry(Side::NegY), Error::BounceWithPush),
    ] {
        step.clear();
        step.add(a, (1, 0));
        step.add_with_priority(id, motion, 1);
        assert_eq!(world.step(&mut step), Err(error));
        assert_eq!((world.rect(a), step.reports().len()), (Ok(RECT), 0));
    }
}

#[test]
fn bad_terrain_is_refused() {
    let error = |terrain: Result<Terrain, Error>| terrain.map(drop).unwrap_err();
    assert_eq!(error(Terrain::new(2, 2, (0, 1))), Error::EmptyBox);
    assert_eq!(
        error(Terrain::new(u32::MAX, u32::MAX, (1, 1))),
        Error::TooManyCells
    );
    assert_eq!(error(Terrain::new(3, 1, (i32::MAX, 1))), Error::OutOfRange);
    assert_eq!(
        error(
            Terrain::new(2, 2, (8, 8))
                .unwrap()
                .with_origin((LIMIT - 15, 0))
        ),
        Error::OutOfRange
    );
    assert_eq!(
        error(Terrain::from_rows(&["..", "..", "."], (1, 1), |_| {
            Material::EMPTY
        })),
        Error::RaggedRow(2)
    );
    assert_eq!(
        World::new().set_cell((0, 0), Material::SOLID),
        Err(Error::NoSuchCell(Cell::new(0, 0)))
    );
}

#[test]
fn the_limit_on_materials_counts_only_those_in_use() {
    let mut terrain = Terrain::new(256, 1, (1, 1)).unwrap();
    let tagged = |tag| Material::SOLID.with_tag(tag);
    (0..255).for_each(|col| terrain.set((col, 0), tagged(col)).unwrap());
    assert_eq!(
        terrain.set((255, 0), tagged(255)),
        Err(Error::TooManyMaterials)
    );
    (1000..2000).for_each(|tag| terrain.set((7, 0), tagged(tag)).unwrap());
    assert_eq!(
        [6, 7, 255].map(|col| terrain.get((col, 0)).unwrap()),
        [tagged(6), tagged(1999), Material::EMPTY]
    );
}
