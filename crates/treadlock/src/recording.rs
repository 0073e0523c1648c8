//! A match being recorded, and the files that grow with it.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use treadlock_sim::replay::Recorder;
use treadlock_sim::{Game, Input, Setup};

/// Files are appended to as the match goes, so a crash leaves a replay that plays up to it.
pub struct Recording {
    recorder: Recorder,
    copies: Vec<Destination>,
    failure: Option<anyhow::Error>,
}

struct Destination {
    path: PathBuf,
    /// Opened when there are ticks to write, so that a match never begun replaces no replay.
    file: Option<File>,
    written: usize,
}

impl Recording {
    /// Fails if `record`, which the user named, cannot be written. Trouble with `keep_as_last`
    /// does not stop a match, and is told by [`Recording::finish`].
    pub fn start(
        setup: &Setup,
        record: Option<&Path>,
        keep_as_last: Option<PathBuf>,
    ) -> anyhow::Result<Self> {
        let recorder = Recorder::new(setup);
        let copy = |path| Destination {
            path,
            file: None,
            written: 0,
        };
        let mut named = record.map(Path::to_owned).map(copy);
        if let Some(named) = &mut named {
            named.catch_up(recorder.bytes())?;
        }
        let last = keep_as_last.map(|path| Destination {
            written: recorder.bytes().len(),
            ..copy(path)
        });
        Ok(Self {
            copies: named.into_iter().chain(last).collect(),
            recorder,
            failure: None,
        })
    }

    /// Adds a tick, given the game as it is after it.
    pub fn record(&mut self, inputs: &[Input; 4], game: &Game) {
        self.record_with_checksum(inputs, game.checksum());
    }

    pub fn record_with_checksum(&mut self, inputs: &[Input; 4], checksum: u64) {
        self.recorder.record_with_checksum(inputs, checksum);
        self.write();
    }

    /// Ends the replay, and tells once of any file that could not be written.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.recorder.finish();
        self.write();
        self.failure.take().map_or(Ok(()), Err)
    }

    pub fn bytes(&self) -> &[u8] {
        self.recorder.bytes()
    }

    fn write(&mut self) {
        self.copies.retain_mut(|copy| {
            let failure = copy.catch_up(self.recorder.bytes()).err();
            failure
                .map(|error| self.failure.get_or_insert(error))
                .is_none()
        });
    }
}

impl Destination {
    fn catch_up(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let unwritten = &bytes[std::mem::replace(&mut self.written, bytes.len())..];
        let written = match &mut self.file {
            _ if unwritten.is_empty() => Ok(()),
            Some(file) => file.write_all(unwritten),
            None => create(&self.path, bytes).map(|file| self.file = Some(file)),
        };
        written.with_context(|| format!("cannot write the replay {}", self.path.display()))
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn create(path: &Path, bytes: &[u8]) -> io::Result<File> {
    crate::files::replace(path, bytes)
}

#[cfg(target_arch = "wasm32")]
fn create(_: &Path, _: &[u8]) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}
