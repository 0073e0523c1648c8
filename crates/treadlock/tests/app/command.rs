//! The command line of `treadlock` and `treadlock play`.

use std::process::Command;

use crate::rig::new_home;

/// Runs with no display, and gives the exit status and standard error.
fn complaint(arguments: &[&str]) -> (Option<i32>, String) {
    let home = new_home();
    let output = Command::new(env!("CARGO_BIN_EXE_treadlock"))
        .args(arguments)
        .current_dir(home.path())
        .env_clear()
        .env("TREADLOCK_HOME", home.path())
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_one_line_points_to_sim() {
    for arguments in [&[][..], &["play"], &["lab"]] {
        let (status, message) = complaint(arguments);
        assert_eq!((status, message.lines().count()), (Some(2), 1), "{message}");
        assert!(
            message.contains("no display") && message.contains("treadlock sim"),
            "{message}"
        );
    }
}

#[test]
fn bad_arguments_name_their_cause() {
    for (arguments, cause) in [
        ("play 0", "there is no stage 0"),
        ("play 999", "there is no stage 999"),
        ("play missing.stage", "missing.stage"),
        ("play --players 5", "1..=4"),
        ("play --mode versus --players 1", "at least 2"),
        ("play --mode race", "coop, versus"),
        ("play --bots 2", "--players 2"),
        ("sim --ticks 1 --zoom 3", "--png"),
    ] {
        let (status, message) = complaint(&Vec::from_iter(arguments.split(' ')));
        assert!(
            status == Some(2) && message.contains(cause),
            "{arguments}: {message}"
        );
    }
}

#[test]
fn a_file_name_cannot_drive_the_terminal() {
    let (_, message) = complaint(&["play", "\u{1b}[2J.stage"]);
    assert!(
        message.contains("[2J.stage") && !message.contains('\u{1b}'),
        "{message:?}"
    );
}

#[test]
fn a_recording_never_replaces_the_stage_that_it_plays() {
    let home = new_home();
    let stage = home.path().join("mine.stage");
    std::fs::write(&stage, treadlock_sim::stage::campaign()[0].to_string()).unwrap();
    let stage = stage.to_str().unwrap();
    let (status, message) = complaint(&["play", stage, "--record", stage]);
    assert!(
        status == Some(2) && message.contains("write over the stage"),
        "{message}"
    );
}
