//! Ordinary choices that could make flush2d many times slower. Each shares its rounds with the case
//! that it is judged against.

use std::hint::black_box;

use fastrand::Rng;
use flush2d::{
    Angle, Body, BodyId, Buffer, Filter, Group, Layers, Material, Motion, Rect, Response, Shape,
    Side, Step, World, outline,
};

use crate::contestants::{Contestant, Name, Ours};
use crate::field::{BODY, Field, PIXEL, Pair, SHELL, SPEED, TILE};
use crate::heap::bytes_held;
use crate::race::{Bench, Heat};
use crate::timing::time;

/// Well outside every map.
const FAR: i32 = -(1 << 24);

/// Changes the crowd's world in a way that leaves its moves as they were.
type Addition = fn(&mut World);

/// The cells are the map's corner, which no body can reach.
const ADDITIONS: [(&str, Addition); 6] = [
    ("crowd-in-sensor", |world| {
        world
            .spawn(Body::new(world.terrain().bounds()).sensor())
            .unwrap();
    }),
    ("crowd-one-way-cell", |world| {
        world
            .set_cell((0, 0), Material::SOLID.with_one_way(Side::NegY))
            .unwrap();
    }),
    ("crowd-shaped-cell", |world| {
        let ramp = Shape::polygon([[0, TILE], [TILE, 0], [TILE, TILE]]).unwrap();
        world
            .set_cell((0, 0), Material::SOLID.with_shape(ramp))
            .unwrap();
    }),
    ("crowd-shaped-body", |world| {
        let ball =
            Body::new(Rect::new(FAR, FAR, BODY, BODY)).with_shape(Shape::rounded(BODY as u32 / 2));
        world.spawn(ball).unwrap();
    }),
    ("crowd-many-sizes", |world| {
        add_distant(world, |place| [1 << (place % 17); 2])
    }),
    ("crowd-many-oblongs", |world| {
        add_distant(world, |place| [1 << (place % 17), 1 << (place % 16)])
    }),
];

fn add_distant(world: &mut World, size: fn(i32) -> Pair) {
    for place in 0..100 {
        let [w, h] = size(place);
        world
            .spawn(Rect::new(FAR + (place << 17), FAR, w, h))
            .unwrap();
    }
}

/// Times `tick`, which moves `n` bodies and is given its number.
fn ticks<T: FnMut(usize) + 'static>(
    workload: &'static str,
    n: usize,
    per_round: usize,
    set_up: impl Fn() -> T + 'static,
) -> Heat<'static> {
    Heat::new(workload, n, &[], move |_| {
        let mut tick = set_up();
        move |_| time(n * per_round, || (0..per_round).for_each(&mut tick))
    })
}

fn run_step(
    world: &mut World,
    step: &mut Step,
    intents: impl Iterator<Item = (BodyId, impl Into<Motion>)>,
) {
    step.clear();
    intents.for_each(|(id, motion)| step.add(id, motion));
    world.step(step).unwrap();
    black_box(
        step.reports()
            .map(|report| report.hits().len())
            .sum::<usize>(),
    );
}

/// `n` shells in a square of 64 px that go to and fro, and far away a solid body and a shell that meets only them.
fn cloud(workload: &'static str, n: usize, kind: fn(Body) -> Body, in_step: bool) -> Heat<'static> {
    ticks(workload, n, 40_000 / n, move || {
        let (mut world, mut rng) = (World::new(), Rng::with_seed(9));
        world.spawn(Rect::new(FAR, FAR, BODY, BODY)).unwrap();
        let foe = Filter::new().layer(Layers(2)).mask(Layers::DEFAULT);
        world
            .spawn(Body::new(Rect::new(-FAR, FAR, SHELL, SHELL)).with_filter(foe))
            .unwrap();
        let spawn = |_| {
            let at = [0; 2].map(|_| rng.i32(0..64 * PIXEL));
            let id = world.spawn(kind(Body::new(Rect::new(0, 0, SHELL, SHELL).at(at))));
            (id.unwrap(), [0; 2].map(|_| rng.i32(-SPEED..=SPEED)))
        };
        let shells: Vec<(BodyId, Pair)> = (0..n).map(spawn).collect();
        let (mut step, mut buffer) = (Step::new(), Buffer::new());
        move |tick| {
            let sign = [1, 1, -1, -1][tick % 4];
            let intents = shells.iter().map(|&(id, by)| (id, by.map(|by| by * sign)));
            if in_step {
                run_step(&mut world, &mut step, intents);
            } else {
                intents.for_each(|(id, by)| {
                    _ = black_box(world.move_by(id, by, &mut buffer).unwrap().hits())
                });
            }
        }
    })
}

/// `n` pushable boxes in a line from the origin, `pitch` apart.
fn line(world: &mut World, n: usize, pitch: Pair) -> Vec<BodyId> {
    let spawn = |place| {
        let rect = Rect::new(pitch[0] * place, pitch[1] * place, BODY, BODY);
        world
            .spawn(Body::new(rect).pushable_by(Layers::ALL))
            .unwrap()
    };
    (0..n as i32).map(spawn).collect()
}

/// A stack on a floor, each body pressing down.
fn stack(n: usize) -> Heat<'static> {
    ticks("stack-push", n, 1000 / n, move || {
        let (mut world, mut step) = (World::new(), Step::new());
        world.spawn(Rect::new(0, BODY, BODY, BODY)).unwrap();
        let ids = line(&mut world, n, [0, -BODY]);
        let fall = Motion::by((0, SPEED)).push(u32::MAX);
        move |_| run_step(&mut world, &mut step, ids.iter().map(|&id| (id, fall)))
    })
}

/// One body whose turn comes first, and which has to let a whole row go before it.
fn follower(n: usize) -> Heat<'static> {
    ticks("wide-follower", n, 10_000 / n, move || {
        let (mut world, mut step) = (World::new(), Step::new());
        let mut ids = vec![
            world
                .spawn(Rect::new(0, -BODY, n as i32 * TILE, BODY))
                .unwrap(),
        ];
        ids.extend(line(&mut world, n, [TILE, 0]));
        step.set_follow(true);
        move |_| {
            run_step(
                &mut world,
                &mut step,
                ids.iter().map(|&id| (id, (0, SPEED))),
            )
        }
    })
}

/// A push of 64 px on a row of 1,000 crates: checked, or made and undone with a snapshot.
fn chain_push(workload: &'static str, is_made: bool) -> Heat<'static> {
    Heat::new(workload, 1000, &[], move |_| {
        let (mut world, mut buffer) = (World::new(), Buffer::new());
        let pusher = line(&mut world, 1001, [BODY, 0])[0];
        let (push, start) = (Motion::by((64 * PIXEL, 0)).push(u32::MAX), world.clone());
        move |_| {
            time(4, || {
                for _ in 0..4 {
                    if is_made {
                        black_box(world.move_by(pusher, push, &mut buffer).unwrap());
                        world.restore(&start);
                    } else {
                        black_box(world.check(pusher, push, &mut buffer).unwrap());
                    }
                }
            })
        }
    })
}

/// One crate, pushed by the size of the map in a crowd of 10,000 until walls stop it: checked, or made
/// and undone with `place`.
fn long_push(workload: &'static str, is_made: bool) -> Heat<'static> {
    Heat::new(workload, 10_000, &[], move |_| {
        let Ours { mut world, ids, .. } = Ours::new(&Field::crowd(10_000));
        let (map, mut buffer) = (world.terrain().bounds(), Buffer::new());
        let from_origin = |&id: &BodyId| world.rect(id).map(|rect| rect.x + rect.y).unwrap();
        let pusher = ids.into_iter().min_by_key(from_origin).unwrap();
        let start = world.rect(pusher).unwrap();
        let beside = Rect::new(start.max().x, start.y, PIXEL, start.h);
        let pushed = world
            .spawn(Body::new(beside).pushable_by(Layers::ALL))
            .unwrap();
        let push = Motion::by(map.size()).push(1);
        assert_eq!(
            world.check(pusher, push, &mut buffer).unwrap().pushed(),
            [pushed]
        );
        move |_| {
            time(50, || {
                for _ in 0..50 {
                    if is_made {
                        black_box(world.move_by(pusher, push, &mut buffer).unwrap());
                        world.place(pusher, start).unwrap();
                        world.place(pushed, beside).unwrap();
                    } else {
                        black_box(world.check(pusher, push, &mut buffer).unwrap());
                    }
                }
            })
        }
    })
}

fn snapshots<'a>(workload: &'static str, n: usize, world: &'a World, count: usize) -> Heat<'a> {
    Heat::new(workload, n, &[], move |_| {
        let mut snapshot = World::new();
        world.save(&mut snapshot);
        move |_| {
            time(count, || {
                (0..count).for_each(|_| black_box(world).save(black_box(&mut snapshot)))
            })
        }
    })
}

/// A cell changes and a snapshot is taken on every tick, and every fourth tick goes back by three.
fn breaking(side: usize) -> Heat<'static> {
    Heat::new("snapshot-breaking", side, &[], move |_| {
        let mut world = World::with_terrain(Ours::terrain(&Field::tiled(side, 15)));
        let (mut ring, mut rng) = (vec![world.clone(); 8], Rng::with_seed(9));
        let mut tick = move |tick: usize| {
            if tick % 4 == 3 {
                world.restore(&ring[(tick - 3) % 8]);
            }
            let cell = [0; 2].map(|_| rng.u32(..side as u32));
            let is_empty = world.terrain().get(cell) == Some(Material::EMPTY);
            world.set_cell(cell, Material::solid_if(is_empty)).unwrap();
            world.save(&mut ring[tick % 8]);
        };
        (0..64).for_each(&mut tick);
        move |_| time(256, || (0..256).for_each(&mut tick))
    })
}

/// 200 boxes that walk on land of `n` edges: cut by `outline::split` into long pieces whose boxes
/// overlap, or into a strip under each edge.
fn land(workload: &'static str, n: usize, is_split: bool) -> Heat<'static> {
    const WIDTH: i32 = 4096 * PIXEL;
    const FLOOR: i32 = 400 * PIXEL;
    Heat::new(workload, n, &[], move |_| {
        let height = |place| Angle::from_turn(4 * place, n as u32).vector(100 * PIXEL).y;
        let top =
            Vec::from_iter((0..=n as i32).map(|place| [place * (WIDTH / n as i32), height(place)]));
        let closed = |top: &[Pair]| {
            let ends = [top[top.len() - 1], top[0]].map(|[x, _]| [x, FLOOR]);
            outline::split(&Vec::from_iter(
                top.iter().chain(&ends).map(|&corner| corner.into()),
            ))
            .unwrap()
        };
        let pieces = match is_split {
            true => closed(&top),
            false => top.windows(2).flat_map(closed).collect(),
        };
        let (mut world, mut buffer) = (World::new(), Buffer::new());
        for (rect, shape) in pieces.into_iter().flat_map(Shape::enclose) {
            world
                .spawn(Body::new(rect).with_shape(shape).fixed())
                .unwrap();
        }
        let walkers = Vec::from_iter((1..=200).map(|place| {
            let body = Body::new(Rect::new(place * (WIDTH / 202), -FLOOR, BODY, BODY));
            let id = world
                .spawn(body.with_filter(Filter::new().group(Group(1))))
                .unwrap();
            world
                .go(id, Motion::by((0, 2 * FLOOR)).response(Response::Stop))
                .unwrap();
            id
        }));
        move |_| {
            time(16 * walkers.len(), || {
                for run in [[SPEED; 8], [-SPEED; 8]].concat() {
                    let motion = Motion::by((run, PIXEL)).climb(Side::NegY);
                    for &id in &walkers {
                        black_box(world.move_by(id, motion, &mut buffer).unwrap());
                    }
                }
            })
        }
    })
}

/// Shells among 20 thin walls that slant across 2,048 px, each cut into so many pieces.
fn diagonals(workload: &'static str, pieces: i32) -> Heat<'static> {
    const SIDE: i32 = 2048 * PIXEL;
    ticks(workload, 1000, 2, move || {
        let (mut world, mut rng, run) = (World::new(), Rng::with_seed(9), SIDE / pieces);
        for (wall, y) in
            (-10..10).flat_map(|wall| (0..pieces).map(move |piece| (wall, piece * run)))
        {
            let x = wall * SIDE / 10 + y;
            let corners = [
                [x, y],
                [x + TILE, y],
                [x + TILE + run, y + run],
                [x + run, y + run],
            ];
            let (rect, shape) = Shape::enclose(corners).unwrap();
            world
                .spawn(Body::new(rect).with_shape(shape).fixed())
                .unwrap();
        }
        move |_| {
            for _ in 0..1000 {
                let shell = Rect::new(rng.i32(0..SIDE), rng.i32(0..SIDE), SHELL, SHELL);
                let by = [0; 2].map(|_| rng.i32(-64 * PIXEL..=64 * PIXEL));
                black_box(world.cast(shell, by, Filter::new()).unwrap());
            }
        }
    })
}

/// Balls that meet nothing, inside one large sensor or not.
fn balls(workload: &'static str, has_sensor: bool) -> Heat<'static> {
    ticks(workload, 1000, 8, move || {
        let (mut world, mut step) = (World::new(), Step::new());
        let ball = |place: i32| {
            let rect = Rect::new(place % 32 * 2 * TILE, place / 32 * 2 * TILE, BODY, BODY);
            let body = Body::new(rect).with_shape(Shape::rounded(BODY as u32 / 2));
            world.spawn(body).unwrap()
        };
        let ids: Vec<BodyId> = (0..1000).map(ball).collect();
        if has_sensor {
            let around = Rect::from_center((0, 0), [80 * TILE; 2]);
            world.spawn(Body::new(around).sensor()).unwrap();
        }
        move |tick| {
            let by = [[SPEED; 2], [-SPEED; 2]][tick / 4];
            run_step(&mut world, &mut step, ids.iter().map(|&id| (id, by)))
        }
    })
}

/// Searches for room from anywhere in the crowd.
fn room(workload: &'static str, shape: Shape) -> Heat<'static> {
    Heat::new(workload, 1000, &[], move |_| {
        let world = Ours::new(&Field::crowd(1000)).world;
        let (side, probe) = (world.terrain().bounds().w, Filter::new().with_shape(shape));
        move |round| {
            let mut rng = Rng::with_seed(round.into());
            time(500, || {
                for _ in 0..500 {
                    let rect = Rect::new(rng.i32(0..side), rng.i32(0..side), BODY, BODY);
                    black_box(world.nearest_free(rect, 4 * TILE as u32, probe).unwrap());
                }
            })
        }
    })
}

impl Bench {
    /// These belong in the crowd's own race.
    pub fn crowd_cliffs<'a>(&self, crowd: &'a Field) -> [Heat<'a>; 6] {
        ADDITIONS.map(|(workload, add)| {
            self.moves(
                workload,
                crowd,
                &[],
                move |name, field| -> Box<dyn Contestant> {
                    let mut ours = Ours::named(name, field);
                    add(&mut ours.world);
                    ours.world.drain_events().for_each(drop);
                    Box::new(ours)
                },
            )
        })
    }

    pub fn cliffs(&mut self) {
        let sizes = [1000, 10_000];
        self.race(sizes.into_iter().flat_map(|n| {
            [
                cloud("dense-sensors", n, Body::sensor, true),
                cloud("dense-sensors-move-by", n, Body::sensor, false),
            ]
        }));
        let bullet = |body: Body| body.with_filter(Filter::new().group(Group(1)));
        self.race(sizes.map(|n| cloud("dense-bullets", n, bullet, true)));
        let masked = |body: Body| body.with_filter(Filter::new().mask(!Layers::DEFAULT));
        self.race(sizes.map(|n| cloud("dense-masked", n, masked, true)));
        self.race([
            room("nearest-free-ball", Shape::rounded(BODY as u32 / 2)),
            room("nearest-free-box", Shape::BOX),
        ]);
        self.race([
            diagonals("diagonals-whole", 1),
            diagonals("diagonals-cut", 32),
        ]);
        self.race([balls("balls-in-sensor", true), balls("balls-free", false)]);
        self.race([100, 1000].map(stack));
        self.race(sizes.map(follower));
        self.race([
            chain_push("chain-push-check", false),
            chain_push("chain-push-undo", true),
        ]);
        self.race([
            long_push("long-push-check", false),
            long_push("long-push-undo", true),
        ]);
        self.race([
            land("land-split", 256, true),
            land("land-strips", 256, false),
        ]);
        self.race([breaking(26), breaking(2048)]);
        if self.wants("snapshot-terrain") {
            self.snapshot_terrain();
        }
        if self.wants("snapshot-vacant") || self.wants("vacant-list") {
            self.snapshot_vacant();
        }
    }

    fn snapshot_bytes(&mut self, workload: &'static str, n: usize, world: &World) {
        let mut snapshot = World::new();
        self.note(
            workload,
            n,
            Name::Ours,
            "bytes",
            bytes_held(|| world.save(&mut snapshot)),
        );
    }

    /// The skirmish's 20 bodies beside a small map, and beside a large one.
    fn snapshot_terrain(&mut self) {
        let worlds = [26, 2048].map(|side| {
            let mut world = World::with_terrain(Ours::terrain(&Field::tiled(side, 15)));
            for body in &Field::skirmish().bodies {
                world.spawn(Ours::rect(body).shifted((FAR, FAR))).unwrap();
            }
            self.snapshot_bytes("snapshot-terrain", side, &world);
            (side, world)
        });
        self.race(
            worlds
                .iter()
                .map(|(side, world)| snapshots("snapshot-terrain", *side, world, 200)),
        );
    }

    /// 100 bodies left from a million, against copying a number for each vacant slot.
    fn snapshot_vacant(&mut self) {
        const SLOTS: usize = 1_000_000;
        let mut world = World::new();
        let spawn = |place| {
            world
                .spawn(Rect::new(
                    place % 1000 * TILE,
                    place / 1000 * TILE,
                    BODY,
                    BODY,
                ))
                .unwrap()
        };
        let ids: Vec<BodyId> = (0..SLOTS as i32).map(spawn).collect();
        for ids in ids.chunks(SLOTS / 100) {
            ids[1..]
                .iter()
                .for_each(|&id| _ = world.remove(id).unwrap());
        }
        self.snapshot_bytes("snapshot-vacant", 100, &world);
        let list = Heat::new("vacant-list", 100, &[], |_| {
            let list: Vec<u32> = (100..SLOTS as u32).collect();
            let mut copy = list.clone();
            move |_| {
                time(4, || {
                    (0..4).for_each(|_| black_box(&mut copy).clone_from(&list))
                })
            }
        });
        self.race([snapshots("snapshot-vacant", 100, &world, 4), list]);
    }
}
