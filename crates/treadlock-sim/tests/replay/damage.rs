use serde_json::{Value, json};
use treadlock_sim::replay::{MAX_BYTES, MAX_TICKS, Recorder, Replay, ReplayError};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{record, setup};

fn refusal(bytes: &[u8]) -> ReplayError {
    Replay::from_bytes(bytes)
        .err()
        .expect("the replay was accepted")
}

/// A replay built from the documented layout alone.
fn assemble(setup_json: &[u8], chunks: &[(u8, &[u8])]) -> Vec<u8> {
    let mut file = b"\x89TLR\r\n\x1a\n\x01\x00".to_vec();
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(setup_json, 1);
    for (kind, payload) in [(b'S', &packed[..])].iter().chain(chunks) {
        let head = [&[*kind][..], &(payload.len() as u32).to_le_bytes()].concat();
        for part in [&head[..], payload] {
            let check = xxh3_64_with_seed(part, file.len() as u64) as u32;
            file.extend(part.iter().chain(&check.to_le_bytes()));
        }
    }
    file
}

fn setup_json(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut value = serde_json::to_value(setup()).unwrap();
    change(&mut value);
    value.to_string().into_bytes()
}

#[test]
fn a_replay_cut_at_any_byte_plays_up_to_the_cut() {
    let (bytes, checksums) = record(&setup(), 95);
    let setup_ends = Recorder::new(&setup()).bytes().len();
    let mut lengths = Vec::new();
    for cut in 1..bytes.len() {
        if cut < setup_ends {
            assert_eq!(refusal(&bytes[..cut]), ReplayError::NoSetup);
            continue;
        }
        let replay = Replay::from_bytes(&bytes[..cut]).unwrap();
        assert!(replay.is_cut_short());
        if lengths.last() != Some(&replay.ticks()) {
            lengths.push(replay.ticks());
            assert_eq!(
                replay.verify().unwrap().checksum(),
                checksums[replay.ticks() as usize]
            );
        }
    }
    assert_eq!(lengths, [0, 30, 60, 90, 95]);
}

#[test]
fn a_change_to_any_byte_is_refused_and_never_taken_for_a_cut() {
    let (bytes, _) = record(&setup(), 95);
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1 << (at % 8);
        match refusal(&changed) {
            ReplayError::Damaged { offset, .. } => assert!(offset <= at),
            error => assert!(at < 10, "byte {at}: {error}"),
        }
    }
}

#[test]
fn a_lost_or_repeated_chunk_and_data_after_the_end_are_refused() {
    let mut recorder = Recorder::new(&setup());
    let [a, b, c] = [(); 3].map(|()| {
        (0..30).for_each(|_| recorder.record_with_checksum(&Default::default(), 0));
        recorder.bytes().len()
    });
    recorder.finish();
    let bytes = recorder.bytes();
    for parts in [
        [&bytes[..a], &bytes[b..]],
        [&bytes[..c], &bytes[b..]],
        [bytes, b"\n"],
    ] {
        let error = refusal(&parts.concat());
        assert!(matches!(error, ReplayError::Damaged { offset, .. } if offset == parts[0].len()));
    }
}

#[test]
fn each_kind_of_wrong_file_is_named() {
    let (bytes, _) = record(&setup(), 1);
    assert_eq!(refusal(b""), ReplayError::NotAReplay);
    assert_eq!(refusal(b"version 1\n"), ReplayError::NotAReplay);
    assert_eq!(
        refusal(&[&bytes[..4], &bytes[5..]].concat()),
        ReplayError::CopiedAsText
    );
    assert_eq!(
        refusal(&[&bytes[..8], &[2], &bytes[9..]].concat()),
        ReplayError::Newer(2)
    );
    assert_eq!(
        refusal(&[bytes, vec![0; MAX_BYTES]].concat()),
        ReplayError::TooLarge
    );
}

#[test]
fn a_setup_that_is_newer_absurd_or_huge_is_refused_with_the_cause() {
    let newer = |value: &mut Value| {
        value["rules"]["revision"] = json!(99);
        value["rules"]["lasers"] = json!(true);
    };
    for (json, cause) in [
        (setup_json(newer), "revision 99"),
        (
            setup_json(|value| value["rules"]["lasers"] = json!(true)),
            "lasers",
        ),
        (
            setup_json(|value| value["players"] = json!(9)),
            "1 to 4 players",
        ),
        (vec![b' '; (32 << 20) + 1], "over 32 MiB"),
    ] {
        let message = refusal(&assemble(&json, &[])).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn chunks_with_good_checks_and_bad_contents_are_refused() {
    let json = setup_json(|_| {});
    let with_ticks = |runs: &[u8]| assemble(&json, &[(b'T', &[&[0; 8], runs].concat())]);
    assert_eq!(
        Replay::from_bytes(&with_ticks(&[5, 1, 1, 0, 0, 0, 0]))
            .unwrap()
            .ticks(),
        5
    );
    for runs in [&[][..], &[5, 0, 0, 0], &[0; 7], &[5, 9, 0, 0, 0, 0, 0]] {
        assert!(
            matches!(refusal(&with_ticks(runs)), ReplayError::Damaged { .. }),
            "{runs:?}"
        );
    }
    assert!(matches!(
        refusal(&assemble(&json, &[(b'X', &[])])),
        ReplayError::Damaged { .. }
    ));
    let endless = [255, 0, 0, 0, 0, 0, 0].repeat(MAX_TICKS as usize / 255 + 1);
    assert_eq!(refusal(&with_ticks(&endless)), ReplayError::TooLong);
}

#[test]
fn nothing_past_the_longest_replay_is_read() {
    let mut runs = [255, 0, 0, 0, 0, 0, 0].repeat(MAX_TICKS as usize / 255 + 1);
    runs.extend([0xff; 7]);
    let payload = [&[0; 8], &runs[..]].concat();
    let file = assemble(&setup_json(|_| {}), &[(b'T', &payload)]);
    assert_eq!(refusal(&file), ReplayError::TooLong);
}
