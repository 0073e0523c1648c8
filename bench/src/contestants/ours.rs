//! flush2d, through its public API and with no tuning.

use flush2d::{BodyId, Buffer, Cast, Filter, Material, Rect, Step, Terrain, World};

use super::Contestant;
use crate::field::{Block, Field, PIXEL, Pair, SHELL, Shot, TILE};

pub struct Ours {
    pub world: World,
    pub snapshot: World,
    pub ids: Vec<BodyId>,
    step: Step,
    casts: Vec<Cast>,
}

impl Ours {
    pub fn new(field: &Field) -> Self {
        let mut world = World::with_terrain(Self::terrain(field));
        let ids = field
            .bodies
            .iter()
            .map(|body| world.spawn(Self::rect(body)).unwrap())
            .collect();
        Self {
            world,
            snapshot: World::new(),
            ids,
            step: Step::new(),
            casts: Vec::new(),
        }
    }

    pub fn rect(body: &Block) -> Rect {
        Rect::new(body.at[0], body.at[1], body.size[0], body.size[1])
    }

    pub fn shell(shot: &Shot) -> Rect {
        Rect::new(0, 0, SHELL, SHELL).at(shot.from)
    }

    pub fn terrain(field: &Field) -> Terrain {
        let mut terrain = Terrain::new(field.side as u32, field.side as u32, (TILE, TILE)).unwrap();
        field.solid_tiles().for_each(|tile| {
            terrain
                .set(tile.map(i32::cast_unsigned), Material::SOLID)
                .unwrap()
        });
        terrain
    }
}

impl Contestant for Ours {
    fn tick(&mut self, moves: &[Pair]) -> usize {
        self.step.clear();
        self.ids
            .iter()
            .zip(moves)
            .for_each(|(&id, &by)| self.step.add(id, by));
        self.world.step(&mut self.step).unwrap();
        self.step.reports().map(|report| report.hits().len()).sum()
    }

    fn shoot(&mut self, shots: &[Shot], hit: &mut [bool]) {
        let shots = shots
            .iter()
            .map(|shot| (Self::shell(shot), shot.by, Filter::new()));
        self.world.cast_many(shots, &mut self.casts).unwrap();
        for (cast, hit) in std::hint::black_box(&self.casts).iter().zip(hit) {
            *hit = cast.hit.is_some();
        }
    }

    fn save(&mut self) {
        self.world.save(&mut self.snapshot);
    }

    fn position(&self, body: usize) -> [f64; 2] {
        <[i32; 2]>::from(self.world.rect(self.ids[body]).unwrap().min())
            .map(|at| f64::from(at) / f64::from(PIXEL))
    }
}

/// The same world, moved with one `move_by` a body.
pub struct OneByOne(Ours, Buffer);

impl OneByOne {
    pub fn new(field: &Field) -> Self {
        Self(Ours::new(field), Buffer::new())
    }

    pub fn tick(&mut self, moves: &[Pair]) -> usize {
        let Self(Ours { world, ids, .. }, buffer) = self;
        ids.iter()
            .zip(moves)
            .map(|(&id, &by)| {
                std::hint::black_box(world.move_by(id, by, buffer).unwrap().hits()).len()
            })
            .sum()
    }
}
