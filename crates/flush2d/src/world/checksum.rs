//! The checksum. Its fields and their order are a stored format: docs/movement.md lists them.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::World;
use crate::bodies::Record;
use crate::{Cell, Material, Side};

/// Hashes words, each little-endian, with the hash so far as the seed.
#[inline]
fn chain<const N: usize>(seed: u64, words: [u32; N]) -> u64 {
    xxh3_64_with_seed(words.map(u32::to_le_bytes).as_flattened(), seed)
}

fn side_word(side: Option<Side>) -> u32 {
    side.map_or(0, |side| side as u32 + 1)
}

fn halves(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

/// Zero for an empty cell, so that a new grid needs no hashing.
pub(crate) fn cell_digest(cell: Cell, material: Material) -> u64 {
    if material == Material::EMPTY {
        return 0;
    }
    let words = [
        cell.col,
        cell.row,
        material.layers().0,
        side_word(material.one_way()),
        material.tag(),
    ];
    xxh3_64(words.map(u32::to_le_bytes).as_flattened())
}

#[inline]
fn body_digest(record: &Record) -> u64 {
    let ([id_low, id_high], [tag_low, tag_high]) =
        (halves(record.id.to_bits()), halves(record.tag));
    let [x, y, w, h] = <[i32; 4]>::from(record.bounds().rect()).map(i32::cast_unsigned);
    let (filter, one_way) = (record.filter, side_word(record.one_way));
    let words = [
        id_low,
        id_high,
        x,
        y,
        w,
        h,
        filter.layer.0,
        filter.mask.0,
        filter.group.0,
        record.pushers.0,
        one_way,
        record.sensor.into(),
        tag_low,
        tag_high,
    ];
    xxh3_64(words.map(u32::to_le_bytes).as_flattened())
}

/// # Comparing
impl World {
    /// A hash of everything that can affect a result, the same on every machine.
    ///
    /// It covers the first axis, the terrain, every body and the handles still to be given out.
    /// Its cost depends on the number of bodies, not of cells.
    pub fn checksum(&self) -> u64 {
        let terrain = &self.terrain;
        let [x, y] = <[i32; 2]>::from(terrain.origin()).map(i32::cast_unsigned);
        let [w, h] = <[i32; 2]>::from(terrain.cell_size()).map(i32::cast_unsigned);
        let shape = [
            self.first_axis as u32,
            terrain.outside() as u32,
            x,
            y,
            w,
            h,
            terrain.cols(),
            terrain.rows(),
        ];
        let bodies = self
            .bodies
            .iter()
            .map(body_digest)
            .fold(0, u64::wrapping_add);
        let sums = [terrain.digest(), bodies, self.bodies.spawned()].map(halves);
        let hash = sums.into_iter().fold(chain(0, shape), chain);
        self.bodies
            .vacancies()
            .fold(hash, |hash, slot| chain(hash, [slot.0]))
    }
}
