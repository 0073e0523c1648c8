//! Replays: raw bytes, and well-framed files with odd rules and inputs. One that loads must play.
#![no_main]

#[path = "../skirmish.rs"]
mod skirmish;

use std::sync::LazyLock;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use serde_json::Value;
use treadlock_sim::replay::Replay;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const HEADER: &[u8] = b"\x89TLR\r\n\x1a\n\x01\x00";
const MOST_TICKS: u32 = 48;

static SETUP: LazyLock<Value> =
    LazyLock::new(|| serde_json::to_value(skirmish::setup(1)).expect("a setup is plain data"));

/// Frames a chunk as the format says, so that the fuzzer gets past its checks.
fn append(file: &mut Vec<u8>, kind: u8, payload: &[u8]) {
    let head = [&[kind][..], &(payload.len() as u32).to_le_bytes()].concat();
    for part in [&head, payload] {
        let check = xxh3_64_with_seed(part, file.len() as u64) as u32;
        file.extend(part.iter().chain(&check.to_le_bytes()));
    }
}

fn setup_chunk(players: u8, choices: &mut Unstructured) -> Result<Vec<u8>> {
    let mut json = SETUP.clone();
    json["players"] = players.into();
    let rules = &mut json["rules"];
    rules["mode"] = (*choices.choose(&["coop", "versus"])?).into();
    rules["steering"] = (*choices.choose(&["classic", "free"])?).into();
    rules["turret"] = choices.arbitrary::<bool>()?.into();
    rules["push"] = choices.arbitrary::<bool>()?.into();
    if choices.arbitrary()? {
        edits::edit_json(&mut json, choices)?;
    }
    let text = json.to_string();
    Ok(miniz_oxide::deflate::compress_to_vec_zlib(
        text.as_bytes(),
        0,
    ))
}

fn ticks_chunk(players: u8, choices: &mut Unstructured) -> Result<Vec<u8>> {
    // Nothing here compares the checksum.
    let mut payload = vec![0; 8];
    for _ in 0..4 {
        payload.push(choices.int_in_range(1..=8)?);
        for _ in 0..players {
            payload.extend(skirmish::input(choices)?.to_bytes());
        }
    }
    if choices.arbitrary::<u8>()? >= 240 {
        edits::edit_bytes(&mut payload, choices)?;
    }
    Ok(payload)
}

fn framed(choices: &mut Unstructured) -> Result<Vec<u8>> {
    let players = choices.int_in_range(1..=4)?;
    let mut file = HEADER.to_vec();
    append(&mut file, b'S', &setup_chunk(players, choices)?);
    for _ in 0..choices.int_in_range(1..=3)? {
        append(&mut file, b'T', &ticks_chunk(players, choices)?);
    }
    if choices.arbitrary()? {
        append(&mut file, b'E', &[]);
    }
    if choices.arbitrary::<u8>()? >= 240 {
        edits::edit_bytes(&mut file, choices)?;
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
