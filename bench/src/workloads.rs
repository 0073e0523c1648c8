//! The workloads that every contestant runs.

use std::hint::black_box;

use flush2d::{Filter, Rect, World};

use crate::checker;
use crate::contestants::{Contestant, Name, OneByOne, Ours};
use crate::field::{Field, PIXEL, Pair, SHELL, Shot, TILE};
use crate::timing::{Figure, median, medians, time};

const SHOT_LENGTH: i32 = 64 * PIXEL;

/// One workload in a race. A round of it does `count` things.
struct Heat<'a> {
    workload: &'static str,
    n: usize,
    field: &'a Field,
    count: usize,
}

pub struct Bench {
    pub quick: bool,
    pub figures: Vec<Figure>,
}

impl Bench {
    pub fn note(
        &mut self,
        workload: &'static str,
        n: usize,
        contestant: Name,
        unit: &'static str,
        value: f64,
    ) {
        self.figures.push(Figure {
            workload,
            n,
            contestant,
            unit,
            value,
        });
    }

    pub fn rounds(&self) -> u32 {
        if self.quick { 7 } else { 15 }
    }

    /// Times `play` for every heat and contestant, all taking turns within each round.
    fn race<T>(
        &mut self,
        heats: &[Heat],
        input: impl Fn(&Field, u32) -> T,
        play: impl Fn(&mut dyn Contestant, &T),
    ) {
        // Rapier is slow, so it goes last and the others run close together. A million bodies would
        // take it minutes.
        let mut entries: Vec<_> = [Name::Ours, Name::HandRolled, Name::Rapier]
            .into_iter()
            .flat_map(|name| heats.iter().map(move |heat| (name, heat)))
            .filter(|(name, heat)| *name != Name::Rapier || heat.n < 1_000_000)
            .map(|(name, heat)| (name, heat, name.enter(heat.field)))
            .collect();
        let times = medians(entries.len(), self.rounds(), |entry, round| {
            let (_, heat, contestant) = &mut entries[entry];
            let input = input(heat.field, round);
            time(heat.count, || play(&mut **contestant, &input))
        });
        for ((name, heat, _), ns) in entries.iter().zip(times) {
            self.note(heat.workload, heat.n, *name, "ns", ns);
        }
    }

    /// A round is two whole headings, or as much of them as is affordable.
    fn ticks_per_round(&self, movers: usize) -> u32 {
        (64_000 / movers as u32).max(if self.quick || movers > 100_000 { 2 } else { 4 })
    }

    /// The fields have about as many movers each, and share their rounds so that they can be compared.
    pub fn moves(&mut self, fields: &[(&'static str, &Field)]) {
        let ticks = self.ticks_per_round(fields[0].1.movers);
        let heats: Vec<Heat> = fields
            .iter()
            .map(|&(workload, field)| Heat {
                workload,
                n: field.movers,
                field,
                count: ticks as usize * field.movers,
            })
            .collect();
        let play = |contestant: &mut dyn Contestant, ticks: &Vec<Vec<Pair>>| {
            ticks
                .iter()
                .for_each(|moves| _ = black_box(contestant.tick(moves)))
        };
        self.race(
            &heats,
            |field, round| round_of_moves(field, round, ticks),
            play,
        );
    }

    pub fn moves_one_by_one(&mut self, field: &Field) {
        let (ticks, mut ours) = (self.ticks_per_round(field.movers), OneByOne::new(field));
        let times = medians(1, self.rounds(), |_, round| {
            let input = round_of_moves(field, round, ticks);
            time(ticks as usize * field.movers, || {
                input
                    .iter()
                    .for_each(|moves| _ = black_box(ours.tick(moves)))
            })
        });
        self.note("crowd-move-by", field.movers, Name::Ours, "ns", times[0]);
    }

    pub fn shells(&mut self, field: &Field) {
        let (ticks, count) = (self.ticks_per_round(field.movers), field.movers / 4);
        let input = |field: &Field, round| {
            (0..ticks)
                .flat_map(|tick| field.shots(round * ticks + tick, count, SHOT_LENGTH))
                .collect()
        };
        self.race(
            &[Heat {
                workload: "shells",
                n: field.movers,
                field,
                count: ticks as usize * count,
            }],
            input,
            shoot,
        );

        let ours = Ours::new(field);
        let times = medians(1, self.rounds(), |_, round| {
            let shots: Vec<Shot> = input(field, round);
            time(shots.len(), || {
                shots.iter().for_each(|shot| {
                    _ = black_box(ours.world.cast(Ours::shell(shot), shot.by, Filter::new()))
                })
            })
        });
        self.note("shells-cast", field.movers, Name::Ours, "ns", times[0]);
    }

    /// One cast from corner to corner of an empty grid with a solid border, and one along that border.
    pub fn long(&mut self, side: usize) {
        let (field, length) = (&Field::tiled(side, 0), side as i32 * TILE);
        for (workload, by) in [
            ("long", [length, length - 9 * TILE]),
            ("long-wall", [length, TILE / 2]),
        ] {
            let shot = Shot {
                from: [TILE + SHELL; 2],
                by,
            };
            self.race(
                &[Heat {
                    workload,
                    n: side,
                    field,
                    count: 20,
                }],
                |_, _| vec![shot; 20],
                shoot,
            );
        }
    }

    pub fn longest(&mut self) {
        let (mut world, mut buffer) = (World::new(), flush2d::Buffer::new());
        let id = world.spawn(Rect::new(0, 0, SHELL, SHELL)).unwrap();
        let ns = median(self.rounds(), 1000, || {
            (0..1000).for_each(|_| {
                _ = black_box(world.check(id, black_box((i32::MAX, i32::MAX / 3)), &mut buffer))
            });
        });
        self.note("long-empty", 1, Name::Ours, "ns", ns);
    }

    pub fn snapshot(&mut self, field: &Field) {
        self.race(
            &[Heat {
                workload: "rollback",
                n: field.movers,
                field,
                count: 100,
            }],
            |_, _| (),
            |contestant, ()| (0..100).for_each(|_| contestant.save()),
        );
    }

    /// Per tick: 20 tanks slide, and 60 shells fly 4 px.
    pub fn skirmish(&mut self) {
        const TICKS: u32 = 256;
        let field = Field::skirmish();
        let tick = |tick| (field.moves(tick), field.shots(tick, 60, 4 * PIXEL));
        let input = |round| {
            (round * TICKS..(round + 1) * TICKS)
                .map(tick)
                .collect::<Vec<_>>()
        };
        self.race(
            &[Heat {
                workload: "skirmish",
                n: 80,
                field: &field,
                count: TICKS as usize,
            }],
            |_, round| input(round),
            |contestant, ticks| {
                for (moves, shots) in ticks {
                    black_box(contestant.tick(moves));
                    shoot(contestant, shots);
                }
            },
        );

        let mut ours = Ours::new(&field);
        let before = ours.world.pair_tests();
        for (moves, shots) in input(0) {
            ours.tick(&moves);
            shots.iter().for_each(|shot| {
                _ = ours.world.cast(
                    Rect::new(0, 0, 2 * SHELL, 2 * SHELL).at(shot.from),
                    shot.by,
                    Filter::new(),
                )
            });
        }
        self.note(
            "skirmish",
            80,
            Name::Ours,
            "pair_tests",
            f64::from(ours.world.pair_tests() - before) / f64::from(TICKS),
        );
    }

    pub fn faults(&mut self, workload: &'static str, field: &Field, shots_per_tick: usize) {
        let ticks = if self.quick { 32 } else { 600 };
        for name in Name::ALL {
            let faults = checker::faults(name, field, ticks, |tick| {
                field.shots(tick, shots_per_tick, SHOT_LENGTH)
            });
            self.note(
                workload,
                field.movers,
                name,
                "overlaps",
                faults.overlaps as f64,
            );
            self.note(workload, field.movers, name, "gap_px", faults.gap);
            if faults.due_hits > 0 {
                self.note(
                    workload,
                    field.movers,
                    name,
                    "missed_percent",
                    100.0 * faults.missed_hits as f64 / faults.due_hits as f64,
                );
            }
        }
    }
}

fn round_of_moves(field: &Field, round: u32, ticks: u32) -> Vec<Vec<Pair>> {
    (round * ticks..(round + 1) * ticks)
        .map(|tick| field.moves(tick))
        .collect()
}

#[expect(clippy::ptr_arg, reason = "`race` hands over its input as it was made")]
fn shoot(contestant: &mut dyn Contestant, shots: &Vec<Shot>) {
    let mut hits = [false; 256];
    shots
        .chunks(hits.len())
        .for_each(|shots| contestant.shoot(shots, black_box(&mut hits)));
}
