//! The quick ways for many bodies, many casts and far distances, against the plain ones.

use fastrand::Rng;
use flush2d::{
    Body, BodyId, Buffer, Error, Filter, Layers, Material, Motion, Point, Probe, Rect, Response,
    Shape, ShortCut, Side, Step, Terrain, Vector, World,
};

use crate::hills::{Cut, Hills, placed, walkers};
use crate::oracle::{Moved, Order, Slopes};
use crate::scenery::{Scenery, seeds};

const SHORT_CUTS: [ShortCut; 11] = [
    ShortCut::ShortMove,
    ShortCut::SlideOnCells,
    ShortCut::SlideOnBodies,
    ShortCut::Legs,
    ShortCut::ShapeMove,
    ShortCut::ShortClimb,
    ShortCut::LoneCarrier,
    ShortCut::MoveBatch,
    ShortCut::Wedge,
    ShortCut::ShortCast,
    ShortCut::CastBatch,
];

/// Adds rows of like boxes, flush with each other, and has them press on toward one corner.
fn jam(scenery: &mut Scenery, world: &mut World) -> Vec<Option<Moved>> {
    let (corner, mut step) = (scenery.rect().min(), Step::new());
    for place in 0..64 {
        let at = corner + Vector::new(place % 8 * 3 + place / 8 % 2, place / 8 * 3);
        let body = Body::new(Rect::new(at.x, at.y, 3, 3));
        let unusual = [
            body.with_filter(scenery.filter()),
            body.with_one_way(scenery.side()),
        ];
        let body = if scenery.one_in(8) {
            scenery.pick(&unusual)
        } else {
            body
        };
        if let Ok(id) = world.spawn(body) {
            step.add(id, (scenery.rng.i32(-2..2), scenery.rng.i32(-2..2)));
        }
    }
    world.step(&mut step).unwrap();
    Vec::from_iter(step.reports().map(|report| Some(Moved::from(report))))
}

/// Makes single moves, a step and casts. Returns their results, and each short cut's count of them.
fn play_with(seed: u64, is_on: bool) -> (String, [u32; 11]) {
    let mut scenery = if seed.is_multiple_of(3) {
        Scenery::varied(seed)
    } else {
        Scenery::new(seed)
    };
    let mut world = scenery.peopled_world(40);
    SHORT_CUTS
        .iter()
        .for_each(|&short_cut| world.switch_short_cut(short_cut, is_on));
    let ids: Vec<BodyId> = world.bodies().map(|(id, _)| id).collect();
    let (mut step, mut buffer, mut moves, mut casts) =
        (Step::new(), Buffer::new(), Vec::new(), Vec::new());
    for &id in &ids {
        moves.push(
            world
                .move_by(id, scenery.order(), &mut buffer)
                .ok()
                .map(Moved::from),
        );
        let by = (scenery.rng.i32(-2..3), scenery.rng.i32(-2..3));
        if let Ok(report) = world.check(id, by, &mut buffer) {
            moves.push(Some(Moved::from(report)));
            step.add(id, by);
            for motion in [
                Motion::by(by).climb(Side::NegY),
                Motion::by(by).carry(scenery.side()),
            ] {
                moves.push(world.check(id, motion, &mut buffer).ok().map(Moved::from));
            }
        }
    }
    world.step(&mut step).unwrap();
    moves.extend(step.reports().map(|report| Some(Moved::from(report))));
    if seed.is_multiple_of(8) {
        moves.extend(jam(&mut scenery, &mut world));
    }
    let shots = (0..70).map(|_| (scenery.rect(), scenery.displacement(), scenery.filter()));
    world.cast_many(shots, &mut casts).unwrap();
    let results = format!("{moves:?} {casts:?} {}", world.checksum());
    (
        results,
        SHORT_CUTS.map(|short_cut| world.short_cut_results(short_cut)),
    )
}

#[test]
fn each_short_cut_runs_and_gives_the_results_of_the_general_path() {
    let mut totals = [0; 11];
    for seed in seeds(1200) {
        let [(quick, counts), (general, none)] = [true, false].map(|is_on| play_with(seed, is_on));
        assert_eq!((quick, none), (general, [0; 11]), "seed {seed}");
        totals
            .iter_mut()
            .zip(counts)
            .for_each(|(total, count)| *total += count);
    }
    assert!(totals.iter().all(|&total| total >= 100), "{totals:?}");
}

/// Hills cut in any way, with things half buried in them. With `flip` at -1 they are upside down.
fn littered_hills(scenery: &mut Scenery, flip: i32) -> (Hills, World) {
    let mut cell = scenery.pick(&[16, 16, 48, 4096]);
    let mut hills = Hills::random(&mut scenery.rng, cell, 8, &[0, 0, 1, 2, 4, 4, 8]);
    let cut = scenery.pick(&[Cut::Runs, Cut::Slivers, Cut::Cells]);
    if flip == 1 && scenery.one_in(2) {
        return (hills.clone(), hills.world(cut));
    }
    if scenery.one_in(4) {
        let scale = (1 << 22) / cell;
        hills.heights.iter_mut().for_each(|height| *height *= scale);
        (hills.cell, cell) = (cell * scale, cell * scale);
    }
    let (mut world, mut bodies) = (World::new(), hills.bodies(Cut::Runs));
    for _ in 0..scenery.pick(&[0, 3, 10]) {
        let (col, unit) = (scenery.rng.usize(..8), cell / 16);
        let mut any = |range| scenery.rng.i32(range) * unit;
        let rect = Rect::new(
            col as i32 * cell + any(-8..8),
            hills.heights[col] + any(-3..4),
            any(1..24),
            any(1..12),
        );
        let body = Body::new(rect)
            .with_shape(scenery.shape(rect.size()))
            .fixed();
        bodies.push(scenery.pick(&[
            body,
            body,
            body,
            body,
            body.sensor(),
            body.with_one_way(Side::NegY),
        ]));
    }
    for body in bodies {
        let (rect, corners) = (body.rect(), body.shape().corners().to_vec());
        let flipped = corners.iter().map(|corner| (corner.x, rect.h - corner.y));
        let id = world.spawn(body).unwrap();
        if flip < 0 {
            let shape = Shape::polygon(flipped).unwrap_or(body.shape());
            world
                .set_shape(id, rect.at((rect.x, -rect.max().y)), shape)
                .unwrap();
        }
    }
    (hills, world)
}

#[test]
fn short_climbs_over_gentle_ground_end_as_the_general_path_does() {
    let (mut buffer, mut quick, mut slanted) = (Buffer::new(), 0, 0);
    for seed in seeds(1500) {
        let mut scenery = Scenery::varied(seed);
        let flip = scenery.pick(&[1, 1, -1]);
        let (hills, mut world) = littered_hills(&mut scenery, flip);
        let width = scenery.rng.i32(2..hills.cell * 3 / 2);
        let mut walker = walkers(width)[seed as usize % 3];
        if scenery.one_in(5) {
            walker = walker.with_shape(Shape::rounded(scenery.rng.u32(..=width as u32 / 2)));
        }
        let x = scenery.rng.i32(hills.cell..6 * hills.cell);
        let id = world
            .spawn(placed(walker, Point::new(x, -flip * 30 * hills.cell)).pushable_by(Layers::ALL))
            .unwrap();
        world
            .go(
                id,
                Motion::by((0, flip * 60 * hills.cell)).response(Response::Stop),
            )
            .unwrap();
        let up = if flip > 0 { Side::NegY } else { Side::PosY };
        let mut general = world.clone();
        world.switch_short_cut(ShortCut::ShortClimb, true);
        general.switch_short_cut(ShortCut::ShortClimb, false);
        let climb = Slopes {
            up,
            ..scenery.slopes()
        };
        for _ in 0..40 {
            let (x, y) = (scenery.rng.i32(-width..=width), scenery.rng.i32(0..=width));
            let order = Order {
                by: (
                    x / scenery.pick(&[1, 4, 30]),
                    flip * scenery.pick(&[0, 1, y, y, y / 4, -1, -y / 2]),
                )
                    .into(),
                climb: Some(climb),
                carry: [None; 2],
                response: scenery.pick(&[
                    Response::Slide,
                    Response::Slide,
                    Response::Slide,
                    Response::AllOrNothing,
                ]),
                ..scenery.order()
            };
            let before = world.short_cut_results(ShortCut::ShortClimb);
            let [ours, theirs] = [&mut world, &mut general]
                .map(|world| Moved::from(world.move_by(id, order, &mut buffer).unwrap()));
            assert_eq!(ours, theirs, "seed {seed}: {order:?}");
            let has_run = world.short_cut_results(ShortCut::ShortClimb) - before;
            quick += has_run;
            slanted += has_run * u32::from(ours.ground.is_some_and(|(_, normal)| normal.x != 0));
        }
    }
    assert!(quick > 15_000 && slanted > 3000, "{quick} {slanted}");
}

/// Enough bodies of one size that the index is read ahead, and a few larger ones.
fn large_world(rng: &mut Rng) -> (World, Vec<BodyId>) {
    let mut terrain = Terrain::new_at((-6000, -6000), 400, 400, (15, 17)).unwrap();
    for _ in 0..16_000 {
        terrain
            .set((rng.u32(..400), rng.u32(..400)), Material::SOLID)
            .unwrap();
    }
    let mut world = World::with_terrain(terrain);
    let spawn = |place| {
        let side = if place % 50 == 0 { 40 } else { 12 };
        world
            .spawn(Rect::new(
                rng.i32(-6100..100),
                rng.i32(-6100..900),
                side,
                side,
            ))
            .ok()
    };
    let ids: Vec<BodyId> = (0..32_000).filter_map(spawn).collect();
    assert!(ids.len() > 18_000, "{}", ids.len());
    (world, ids)
}

/// Returns the number of hits.
fn assert_casts_agree(world: &World, shots: &[(Rect, Vector, Probe)], seed: u64) -> usize {
    let mut casts = Vec::new();
    world.cast_many(shots.iter().copied(), &mut casts).unwrap();
    assert_eq!(casts.len(), shots.len());
    for (&(rect, by, probe), &cast) in shots.iter().zip(&casts) {
        assert_eq!(
            Ok(cast),
            world.cast(rect, by, probe),
            "seed {seed}: {rect:?} by {by:?}"
        );
    }
    casts.iter().filter(|cast| cast.hit.is_some()).count()
}

#[test]
fn many_casts_report_what_each_reports_alone() {
    let mut hits = 0;
    for seed in seeds(600) {
        let mut scenery = Scenery::new(seed);
        let world = scenery.peopled_world(25);
        let count = scenery.pick(&[0, 7, 8, 64, 65, 150]);
        let shot = |_| {
            let (by, filter) = (scenery.displacement(), scenery.filter());
            let by = if scenery.one_in(20) {
                by * (1 << 26)
            } else {
                by
            };
            (
                scenery.rect(),
                by,
                scenery.pick(&[filter.into(), filter.with_sensors()]),
            )
        };
        hits += assert_casts_agree(&world, &(0..count).map(shot).collect::<Vec<_>>(), seed);
    }
    assert!(hits > 10_000, "{hits}");
}

#[test]
fn the_longest_short_casts_among_vast_things_give_the_results_of_the_general_path() {
    const LONGEST: i32 = (1 << 26) - 1;
    let mut short = 0;
    for seed in seeds(300) {
        let mut rng = Rng::with_seed(seed);
        let cell = 1 << rng.u32(24..29);
        let mut terrain =
            flush2d::Terrain::new_at((-2 * cell, -2 * cell), 4, 4, (cell, cell)).unwrap();
        for _ in 0..3 {
            terrain
                .set((rng.u32(..4), rng.u32(..4)), flush2d::Material::SOLID)
                .unwrap();
        }
        let rect = |rng: &mut Rng| {
            let [x, y] = [0; 2].map(|_| rng.i32(-2 * cell..cell));
            let [w, h] = [0; 2].map(|_| (rng.i32(1..cell) >> rng.u32(..20)).max(1));
            Rect::new(x, y, w, h)
        };
        let mut world = World::with_terrain(terrain);
        (0..4).for_each(|_| _ = world.spawn(rect(&mut rng)));
        let mut general = world.clone();
        world.switch_short_cut(ShortCut::ShortCast, true);
        general.switch_short_cut(ShortCut::ShortCast, false);
        for _ in 0..20 {
            let by = [0; 2]
                .map(|_| [0, 1, -LONGEST, LONGEST, rng.i32(-LONGEST..LONGEST)][rng.usize(..5)]);
            let from = rect(&mut rng);
            let [quick, slow] =
                [&world, &general].map(|world| world.cast(from, by, flush2d::Filter::new()));
            assert_eq!(quick, slow, "seed {seed}");
        }
        short += world.short_cut_results(ShortCut::ShortCast);
    }
    assert!(short > 3000, "{short}");
}

#[test]
fn many_casts_in_a_large_world_report_what_each_reports_alone() {
    let mut rng = Rng::with_seed(3);
    let (world, _) = large_world(&mut rng);
    let shot = |_| {
        let rect = Rect::new(rng.i32(-6100..100), rng.i32(-6100..900), 2, 2);
        (
            rect,
            Vector::new(rng.i32(-90..90), rng.i32(-90..90)),
            Probe::default(),
        )
    };
    let shots: Vec<_> = (0..20_000).map(shot).collect();
    assert!(assert_casts_agree(&world, &shots, 3) > 10_000);
}

#[test]
fn many_casts_stop_at_a_bad_box_and_keep_the_results_before_it() {
    let mut casts = Vec::new();
    let shots = (0..100).map(|place| (Rect::new(0, 0, 70 - place, 1), (1, 0), Filter::new()));
    assert_eq!(
        World::new().cast_many(shots, &mut casts),
        Err(Error::EmptyBox)
    );
    assert_eq!(casts.len(), 70);
}

#[test]
fn a_far_move_meets_scattered_cells_as_it_meets_bodies_in_their_places() {
    let (mut buffer, mut hits) = (Buffer::new(), 0);
    for seed in seeds(60) {
        let mut rng = Rng::with_seed(seed);
        let [cols, rows] = [0; 2].map(|_| [9, 64, 65, 700][rng.usize(..4)]);
        let size = Vector::new(rng.i32(1..4), rng.i32(1..4));
        let mut gridded = World::with_terrain(Terrain::new(cols, rows, size).unwrap());
        // Half are emptied again, so the coarse maps must forget as well as learn.
        let cells: Vec<_> = (0..40)
            .map(|_| (rng.u32(..cols), rng.u32(..rows)))
            .collect();
        cells
            .iter()
            .for_each(|&cell| gridded.set_cell(cell, Material::SOLID).unwrap());
        cells[..20]
            .iter()
            .for_each(|&cell| gridded.set_cell(cell, Material::EMPTY).unwrap());
        let (terrain, mut plain) = (gridded.terrain().clone(), World::new());
        let solid = cells
            .iter()
            .filter(|&&cell| terrain.get(cell) == Some(Material::SOLID));
        solid.for_each(|&cell| _ = plain.spawn(terrain.cell_rect(cell).unwrap()));
        for _ in 0..60 {
            let rect = Rect::new(
                rng.i32(-50..2200),
                rng.i32(-50..2200),
                rng.i32(1..20),
                rng.i32(1..20),
            );
            let aim = terrain.cell_rect(cells[rng.usize(..40)]).unwrap().min();
            let by = (aim - rect.min()) * 2;
            let [on_grid, among_bodies] = [&mut gridded, &mut plain].map(|world| {
                let id = world.spawn(rect).ok()?;
                let report = world.check(id, by, &mut buffer).unwrap();
                let places: Vec<_> = report
                    .hits()
                    .iter()
                    .map(|hit| (hit.at, hit.normal))
                    .collect();
                let end = report.at();
                world.remove(id).unwrap();
                Some((end, places))
            });
            assert_eq!(on_grid, among_bodies, "seed {seed}: {rect:?} by {by:?}");
            hits += on_grid.map_or(0, |(_, places)| places.len());
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_large_step_reports_what_the_same_moves_report_one_by_one() {
    let mut rng = Rng::with_seed(1);
    let (mut stepped, ids) = large_world(&mut rng);
    let (mut single, mut step, mut buffer) = (stepped.clone(), Step::new(), Buffer::new());
    for _ in 0..8 {
        step.clear();
        ids.iter()
            .for_each(|&id| step.add(id, (rng.i32(-4..5), rng.i32(-4..5))));
        stepped.step(&mut step).unwrap();
        for report in step.reports() {
            let alone = single
                .move_by(report.body(), report.by(), &mut buffer)
                .unwrap();
            assert_eq!(
                (report.start(), report.at(), report.status(), report.hits()),
                (alone.start(), alone.at(), alone.status(), alone.hits())
            );
        }
    }
    assert_eq!(stepped.diff(&single), []);
}

#[test]
fn a_cast_stops_where_a_body_would_at_every_scale() {
    let (mut rng, mut buffer, mut hits) = (Rng::with_seed(2), Buffer::new(), 0);
    for _ in 0..400 {
        let largest = 16 << rng.u32(..23);
        let cell = [0; 2].map(|_| rng.i32(2..largest));
        let mut terrain = Terrain::new_at(cell.map(|size| -6 * size), 12, 12, cell).unwrap();
        (0..14).for_each(|_| {
            terrain
                .set((rng.u32(..12), rng.u32(..12)), Material::SOLID)
                .unwrap()
        });
        let mut world = World::with_terrain(terrain);
        for _ in 0..20 {
            let [[x, y], by] = [0; 2].map(|_| cell.map(|size| rng.i32(-3 * size..3 * size)));
            let rect = Rect::new(x, y, rng.i32(1..cell[0]), rng.i32(1..cell[1]));
            let cast = world.cast(rect, by, Filter::new()).unwrap();
            let Ok(id) = world.spawn(rect) else { continue };
            let report = world
                .check(id, Motion::by(by).response(Response::Stop), &mut buffer)
                .unwrap();
            assert_eq!((cast.at, cast.hit.as_slice()), (report.at(), report.hits()));
            hits += report.hits().len();
        }
    }
    assert!(hits > 1000, "{hits}");
}
