//! What only flush2d is measured on: rollback, memory, and the places where a cliff could hide.

use std::alloc::System;
use std::hint::black_box;

use flush2d::{
    Body, BodyId, Buffer, Layers, Material, Motion, Outside, Path, Rect, Step, Terrain, World,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::contestants::{Contestant, Name, Ours};
use crate::field::{Field, PIXEL};
use crate::timing::median;
use crate::workloads::Bench;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

impl Bench {
    pub fn time_solo(
        &mut self,
        workload: &'static str,
        n: usize,
        count: usize,
        work: impl FnMut(),
    ) {
        let ns = median(self.rounds(), count, work);
        self.note(workload, n, Name::Ours, "ns", ns);
    }

    pub fn restore_and_checksum(&mut self, field: &Field) {
        let mut ours = Ours::new(field);
        ours.save();
        let Ours {
            world, snapshot, ..
        } = &mut ours;
        self.time_solo("rollback-restore", field.movers, 100, || {
            (0..100).for_each(|_| black_box(&mut *world).restore(snapshot))
        });
        self.time_solo("rollback-checksum", field.movers, 100, || {
            (0..100).for_each(|_| _ = black_box(black_box(&*world).checksum()))
        });
    }

    /// The world's heap for each body, apart from the terrain.
    pub fn memory(&mut self, field: &Field) {
        let mut world = World::with_terrain(Ours::terrain(field));
        let region = Region::new(HEAP);
        field
            .bodies
            .iter()
            .for_each(|body| _ = world.spawn(Ours::rect(body)).unwrap());
        let bytes = region.change().bytes_allocated - region.change().bytes_deallocated;
        self.note(
            "crowd",
            field.movers,
            Name::Ours,
            "bytes_per_body",
            bytes as f64 / field.movers as f64,
        );
    }

    pub fn allocations(&mut self, field: &Field) {
        let mut ours = Ours::new(field);
        let ticks: Vec<_> = (0..320).map(|tick| field.moves(tick)).collect();
        ticks[..256].iter().for_each(|moves| _ = ours.tick(moves));
        let region = Region::new(HEAP);
        ticks[256..].iter().for_each(|moves| _ = ours.tick(moves));
        self.note(
            "crowd",
            field.movers,
            Name::Ours,
            "allocations",
            (region.change().allocations + region.change().reallocations) as f64,
        );
    }

    /// Removes and spawns again every body, in a shuffled order.
    pub fn churn(&mut self, field: &Field) {
        let Ours {
            mut world, mut ids, ..
        } = Ours::new(field);
        fastrand::Rng::with_seed(5).shuffle(&mut ids);
        self.time_solo("churn", field.movers, field.movers, || {
            ids.iter().for_each(|&id| _ = world.remove(id).unwrap());
            ids.iter_mut()
                .zip(&field.bodies)
                .for_each(|(id, body)| *id = world.spawn(Ours::rect(body)).unwrap());
        });
    }

    /// Bodies `side` cells wide on a grid of one-pixel cells, each sliding to and fro on a floor.
    pub fn fine_grid(&mut self, side: i32) {
        let mut terrain = Terrain::new(4096, 4096, (PIXEL, PIXEL))
            .unwrap()
            .with_outside(Outside::Solid);
        for (col, place) in (0..4096).flat_map(|col| (0..10).map(move |place| (col, place))) {
            terrain
                .set((col, place * 400 + 50 + side as u32), Material::SOLID)
                .unwrap();
        }
        let mut world = World::with_terrain(terrain);
        let body = |place| {
            Rect::from([place * 400 + 50, place * 400 + 50, side, side].map(|cells| cells * PIXEL))
        };
        let ids: Vec<BodyId> = (0..10)
            .map(|place| world.spawn(body(place)).unwrap())
            .collect();
        let mut buffer = Buffer::new();
        self.time_solo("fine-grid", side as usize, 10 * 40, || {
            for tick in 0..40 {
                let by = if tick < 20 { 435 } else { -435 };
                ids.iter()
                    .for_each(|&id| _ = black_box(world.move_by(id, (by, 435), &mut buffer)));
            }
        });
    }

    /// What a push would do, asked of each of the crowd's first bodies about a crate that it touches.
    pub fn check_push(&mut self, field: &Field) {
        let Ours { mut world, ids, .. } = Ours::new(field);
        let mut pushers = Vec::new();
        for &id in &ids[..1000] {
            let rect = world.rect(id).unwrap();
            let beside = Rect::new(rect.max().x, rect.y, 2 * PIXEL, rect.h);
            if world
                .spawn(Body::new(beside).pushable_by(Layers::ALL))
                .is_ok()
            {
                pushers.push(id);
            }
        }
        let (push, mut buffer) = (Motion::by((PIXEL, 0)).push(2), Buffer::new());
        self.time_solo("check-push", field.movers, pushers.len(), || {
            pushers
                .iter()
                .for_each(|&id| _ = black_box(world.check(id, push, &mut buffer)));
        });
    }

    /// The crowd with a platformer's options, which take the general walk.
    pub fn options(&mut self, field: &Field) {
        let mut world = World::with_terrain(Ours::terrain(field));
        let spawn = |body| {
            world
                .spawn(Body::new(Ours::rect(body)).pushable_by(Layers::ALL))
                .unwrap()
        };
        let ids: Vec<BodyId> = field.bodies.iter().map(spawn).collect();
        let (mut step, mut heading) = (Step::new(), 0);
        self.time_solo("crowd-axes-push", field.movers, 32 * field.movers, || {
            let moves = field.moves(heading * 32);
            heading += 1;
            for _ in 0..32 {
                step.clear();
                ids.iter()
                    .zip(&moves)
                    .for_each(|(&id, &by)| step.add(id, Motion::by(by).path(Path::Axes).push(2)));
                world.step(&mut step).unwrap();
            }
        });
    }
}
