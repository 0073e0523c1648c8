//! Replays: raw bytes, and well-framed files with odd rules and inputs. One that loads must play.
#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use treadlock_sim::replay::{Recorder, Replay};
use treadlock_sim::{Setup, stage};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const HEADER_BYTES: usize = 10;
const MOST_TICKS: u32 = 400;

/// Frames a chunk as the format says, so that the fuzzer gets past its checks.
fn append(file: &mut Vec<u8>, kind: u8, payload: &[u8]) {
    let head = [&[kind][..], &(payload.len() as u32).to_le_bytes()].concat();
    for part in [&head, payload] {
        let check = xxh3_64_with_seed(part, file.len() as u64) as u32;
        file.extend(part.iter().chain(&check.to_le_bytes()));
    }
}

fn framed(choices: &mut Unstructured) -> Result<Vec<u8>> {
    let setup = Setup {
        players: choices.int_in_range(1..=4)?,
        ..Setup::new(stage::campaign()[..1].to_vec())
    };
    let mut file = Recorder::new(&setup).bytes()[..HEADER_BYTES].to_vec();
    let mut json = serde_json::to_value(&setup).expect("a setup is plain data");
    json["rules"]["mode"] = (*choices.choose(&["coop", "versus"])?).into();
    json["rules"]["steering"] = (*choices.choose(&["classic", "free"])?).into();
    edits::edit_json(&mut json, choices)?;
    append(
        &mut file,
        b'S',
        &miniz_oxide::deflate::compress_to_vec_zlib(json.to_string().as_bytes(), 1),
    );
    while !choices.is_empty() {
        let run = 1 + usize::from(setup.players) * treadlock_sim::Input::BYTES;
        let payload = choices.bytes(run.min(choices.len()))?;
        if payload.len() == run {
            append(&mut file, b'T', &[&[0; 8], payload].concat());
        }
    }
    Ok(file)
}

fn play(file: &[u8]) {
    if let Ok(replay) = Replay::from_bytes(file) {
        let mut game = replay.start().clone();
        while game.ticks() < MOST_TICKS && replay.advance(&mut game) {}
        game.checksum();
    }
}

libfuzzer_sys::fuzz_target!(
    init: {
        let plain = framed(&mut Unstructured::new(&[])).expect("no choices are needed");
        assert!(Replay::from_bytes(&plain).is_ok(), "this target's framing is out of date");
    },
    |bytes: &[u8]| {
        play(bytes);
        if let Ok(file) = framed(&mut Unstructured::new(bytes)) {
            play(&file);
        }
    }
);
