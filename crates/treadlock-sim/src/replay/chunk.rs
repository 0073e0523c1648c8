//! The framing of a replay: `kind, length, check, payload, check`.
//!
//! The length has a check of its own, or damage to it would pass for a cut. Checks are seeded
//! with their offset, so a chunk that was moved, lost or repeated is noticed.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::ReplayError;

pub(super) const SETUP: u8 = b'S';
pub(super) const TICKS: u8 = b'T';
pub(super) const END: u8 = b'E';

const HEAD_BYTES: usize = 5;
const CHECK_BYTES: usize = 4;

fn check(bytes: &[u8], offset: usize) -> [u8; CHECK_BYTES] {
    (xxh3_64_with_seed(bytes, offset as u64) as u32).to_le_bytes()
}

pub(super) fn append(file: &mut Vec<u8>, kind: u8, payload: &[u8]) {
    let [a, b, c, d] = (payload.len() as u32).to_le_bytes();
    for part in [&[kind, a, b, c, d], payload] {
        let check = check(part, file.len());
        file.extend_from_slice(part);
        file.extend_from_slice(&check);
    }
}

pub(super) struct Chunks<'a> {
    pub file: &'a [u8],
    pub offset: usize,
}

impl<'a> Chunks<'a> {
    /// The next chunk's kind and payload, or `None` where the file stops.
    pub fn read(&mut self) -> Result<Option<(u8, &'a [u8])>, ReplayError> {
        let Some(&[kind, a, b, c, d]) = self.checked(HEAD_BYTES)? else {
            return Ok(None);
        };
        let payload = self.checked(u32::from_le_bytes([a, b, c, d]) as usize)?;
        Ok(payload.map(|payload| (kind, payload)))
    }

    fn checked(&mut self, length: usize) -> Result<Option<&'a [u8]>, ReplayError> {
        let offset = self.offset;
        let parts = self.file[offset..].split_at_checked(length);
        let Some((bytes, Some(stored))) = parts.map(|(bytes, rest)| (bytes, rest.first_chunk()))
        else {
            return Ok(None);
        };
        if *stored != check(bytes, offset) {
            let cause = "the data there does not match its check";
            return Err(ReplayError::Damaged { offset, cause });
        }
        self.offset += length + CHECK_BYTES;
        Ok(Some(bytes))
    }
}
