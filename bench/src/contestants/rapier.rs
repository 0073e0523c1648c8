//! Rapier's character controller in its fastest correct set-up.
//!
//! One cuboid a tile, a tile to a metre, an offset of 0.01 m, slopes, autostep and snapping off,
//! colliders with no rigid bodies, and a private BVH that is updated after each move. The usual
//! `step()` pattern is slower and lets bodies overlap.

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rapier2d::parry::query::{DefaultQueryDispatcher, ShapeCastOptions};
use rapier2d::prelude::*;

use super::Contestant;
use crate::field::{Block, Field, PIXEL, Pair, SHELL, Shot, TILE};

/// Updates only ever grow the tree's boxes, so it is tightened this often. In the crowd, every
/// tick is about as quick; every 16, every 64, never, and padded boxes are slower.
const TICKS_PER_REFIT: u32 = 4;

pub struct Rapier {
    colliders: ColliderSet,
    no_bodies: RigidBodySet,
    bvh: Bvh,
    workspace: BvhWorkspace,
    handles: Vec<ColliderHandle>,
    controller: KinematicCharacterController,
    ticks: u32,
}

fn metres(units: Pair) -> Vector {
    Vector::new(units[0] as f32, units[1] as f32) / TILE as f32
}

fn collider(block: &Block) -> Collider {
    let half = metres(block.size) / 2.0;
    ColliderBuilder::cuboid(half.x, half.y)
        .translation(metres(block.at) + half)
        .build()
}

impl Rapier {
    pub fn new(field: &Field) -> Self {
        let mut colliders = ColliderSet::new();
        let handles = field
            .bodies
            .iter()
            .map(|body| colliders.insert(collider(body)))
            .collect();
        for tile in field.solid_tiles() {
            colliders.insert(collider(&Block {
                at: tile.map(|line| line * TILE),
                size: [TILE; 2],
            }));
        }
        let leaves: Vec<Aabb> = colliders
            .iter()
            .map(|(_, collider)| collider.compute_aabb())
            .collect();
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.01),
            autostep: None,
            snap_to_ground: None,
            max_slope_climb_angle: 4.0,
            min_slope_slide_angle: -4.0,
            ..Default::default()
        };
        let bvh = Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves);
        Self {
            colliders,
            no_bodies: RigidBodySet::new(),
            bvh,
            workspace: BvhWorkspace::default(),
            handles,
            controller,
            ticks: 0,
        }
    }

    fn queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.bvh,
            bodies: &self.no_bodies,
            colliders: &self.colliders,
            filter,
        }
    }
}

impl Contestant for Rapier {
    fn tick(&mut self, moves: &[Pair]) -> usize {
        let mut hits = 0;
        for (&handle, &by) in self.handles.iter().zip(moves) {
            let queries = self.queries(QueryFilter::new().exclude_collider(handle));
            let body = &self.colliders[handle];
            let moved = self.controller.move_shape(
                1.0 / 60.0,
                &queries,
                body.shape(),
                body.position(),
                metres(by),
                |_| hits += 1,
            );
            let body = &mut self.colliders[handle];
            body.set_translation(body.translation() + moved.translation);
            self.bvh
                .insert(body.compute_aabb(), handle.into_raw_parts().0);
        }
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_PER_REFIT) {
            self.bvh.refit(&mut self.workspace);
            self.bvh.optimize_incremental(&mut self.workspace);
        }
        hits
    }

    fn shoot(&mut self, shots: &[Shot], hit: &mut [bool]) {
        let shell = Cuboid::new(metres([SHELL; 2]) / 2.0);
        let queries = self.queries(QueryFilter::new());
        for (shot, hit) in shots.iter().zip(hit) {
            let from = Pose::from_translation(metres(shot.from) + shell.half_extents);
            let cast = queries.cast_shape(
                &from,
                metres(shot.by),
                &shell,
                ShapeCastOptions::with_max_time_of_impact(1.0),
            );
            *hit = std::hint::black_box(cast).is_some();
        }
    }

    fn save(&mut self) {
        std::hint::black_box((self.colliders.clone(), self.bvh.clone()));
    }

    fn position(&self, body: usize) -> [f64; 2] {
        let collider = &self.colliders[self.handles[body]];
        let (center, half) = (
            collider.translation(),
            collider.shape().compute_local_aabb().half_extents(),
        );
        [0, 1]
            .map(|axis| (f64::from(center[axis]) - f64::from(half[axis])) * f64::from(TILE / PIXEL))
    }
}
