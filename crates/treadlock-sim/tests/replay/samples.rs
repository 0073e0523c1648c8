//! The committed replays, which stand for every replay that players have kept.

use std::fs;
use std::path::Path;

use treadlock_sim::replay::Replay;

#[test]
fn every_sample_still_plays_to_its_pinned_checksum() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let pins = fs::read_to_string(folder.join("pinned.txt")).unwrap();
    for (name, pinned) in pins.lines().map(|line| line.split_once(' ').unwrap()) {
        let replay = Replay::from_bytes(&fs::read(folder.join(name)).unwrap()).unwrap();
        let game = replay
            .verify()
            .unwrap_or_else(|mismatch| panic!("{name}: {mismatch}"));
        assert_eq!(format!("{:016x}", game.checksum()), pinned, "{name}");
    }
    let samples = fs::read_dir(folder).unwrap().count() - 1;
    assert_eq!(pins.lines().count(), samples, "a sample has no pin");
}
