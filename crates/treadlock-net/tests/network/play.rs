//! Matches in which everybody stays.

use treadlock_net::{Ending, Netcode, Role};
use treadlock_sim::{Event, Mode, Setup, stage};

use crate::party::{NETCODES, Party, setup};
use crate::wire::{CALM, STORM, Weather, Wire};

#[test]
fn two_to_four_players_agree_and_keep_pace_on_a_bad_network() {
    for netcode in NETCODES {
        for players in 2..=4 {
            let everyone: Vec<usize> = (0..players.into()).collect();
            let mut party = Party::gather(setup(players), netcode, STORM, 1);
            party.play_to(200, &everyone);
            let frames = party.play_to(800, &everyone);
            party.assert_agree(800, &everyone);
            assert!(
                frames < 630,
                "{netcode:?}, {players} players: 600 ticks took {frames} frames"
            );
            let rolled_back = party.peers.iter().any(|peer| peer.deepest_rollback > 0);
            assert_eq!(rolled_back, netcode == Netcode::Rollback);
        }
    }
}

#[test]
fn the_input_delay_follows_the_round_trip() {
    let mut party = Party::gather(setup(2), Netcode::Lockstep, CALM, 1);
    let mut stats_after = |tick, trip_ms| {
        party.wire.air().weather = Weather {
            least_ms: trip_ms,
            most_ms: trip_ms,
            ..CALM
        };
        party.play_to(tick, &[0, 1]);
        party.peers[1].session().stats()
    };
    let (near, far, near_again) = (
        stats_after(120, 1),
        stats_after(400, 100),
        stats_after(1200, 1),
    );
    assert!(near.ping < 40 && near.input_delay <= 4, "{near:?}");
    assert!(
        (200..240).contains(&far.ping) && (8..=10).contains(&far.input_delay),
        "{far:?}"
    );
    assert!(near_again.input_delay <= 4, "{near_again:?}");
}

#[test]
fn a_shot_is_heard_once_however_often_its_tick_is_run() {
    let mut party = Party::gather(setup(2), Netcode::Rollback, STORM, 2);
    // Both fire without a break, so each shot is truly fired, and swerve so that guesses are wrong.
    for peer in &mut party.peers {
        peer.hand = |game, input| {
            input.fire = true;
            input.aim = Some(game.ticks() as u8);
            input.steer = None;
        };
    }
    party.play_to(900, &[0, 1]);
    let peer = &mut party.peers[1];
    assert!(peer.deepest_rollback >= 3);
    let mut game = treadlock_sim::Game::new(party.setup.clone()).unwrap();
    let truth: Vec<Event> = peer
        .settled
        .iter()
        .flat_map(|s| game.tick(&s.inputs).to_vec())
        .collect();
    assert!(
        truth
            .iter()
            .filter(|e| matches!(e, Event::ShellFired { .. }))
            .count()
            > 10
    );
    assert_eq!(peer.events[..truth.len()], truth);
}

#[test]
fn wrong_guesses_add_few_sounds_to_a_real_match() {
    let mut party = Party::gather(setup(4), Netcode::Rollback, STORM, 3);
    party.play_to(1200, &[0, 1, 2, 3]);
    let shots = |events: &[Event]| {
        events
            .iter()
            .filter(|e| matches!(e, Event::ShellFired { .. }))
            .count()
    };
    let (fired, heard) = (
        shots(&party.assert_agree(1200, &[0, 3])),
        shots(&party.peers[3].events),
    );
    assert!(
        fired > 20 && (fired..fired * 5 / 4).contains(&heard),
        "{heard} heard of {fired}"
    );
}

#[test]
fn a_pause_begins_and_ends_on_the_same_tick_for_everybody() {
    for netcode in NETCODES {
        let mut party = Party::gather(setup(3), netcode, STORM, 4);
        party.peers[1].hand = |game, input| input.pause = (100..104).contains(&game.ticks());
        party.peers[2].hand = |game, input| input.pause = (200..204).contains(&game.ticks());
        party.play_to(300, &[0, 1, 2]);
        let pauses = |events: &[Event]| -> Vec<Event> {
            let is_pause = |e: &&Event| matches!(e, Event::Paused(_) | Event::Resumed(_));
            events.iter().filter(is_pause).copied().collect()
        };
        let truth = pauses(&party.assert_agree(300, &[0, 1, 2]));
        assert_eq!(truth.len(), 2);
        assert!(party.peers.iter().all(|peer| pauses(&peer.events) == truth));
    }
}

#[test]
fn stage_changes_and_the_end_of_the_match_stay_in_step() {
    for netcode in NETCODES {
        let mut setup = Setup {
            players: 2,
            ..Setup::new(vec![stage::arenas()[0].clone(); 2])
        };
        setup.rules.mode = Mode::Versus;
        setup.rules.kills_to_win = 1;
        let mut party = Party::gather(setup, netcode, STORM, 5);
        party.join(Role::Spectator);
        party.run_until(600, |party| {
            party.peers.iter().all(|peer| peer.ending().is_some())
        });
        let last = party.peers[0].settled.len();
        for peer in &party.peers {
            assert_eq!(
                (peer.ending(), peer.settled.len()),
                (Some(Ending::Finished), last)
            );
        }
        assert!(
            party
                .assert_agree(last, &[0, 1, 2])
                .contains(&Event::StageStarted { index: 1 })
        );
    }
}

#[test]
fn a_spectator_who_comes_late_catches_up() {
    let mut party = Party::gather(setup(2), Netcode::Rollback, STORM, 6);
    party.play_to(1200, &[0, 1]);
    let spectator = party.join(Role::Spectator);
    party.run_until(8, |party| {
        party.peers[spectator].settled.len() + 40 > party.peers[0].settled.len()
    });
    party.assert_agree(1200, &[0, 1, spectator]);
}

#[test]
fn bots_on_the_host_play_the_seats_that_are_not_for_people() {
    let mut party = Party::host(setup(4), 2, Netcode::Rollback, Wire::new(STORM, 7));
    party.join(Role::Player);
    party.play_to(300, &[0, 1]);
    party.assert_agree(300, &[0, 1]);
    assert_eq!(party.peers[0].session().own_seats(), [0, 2, 3]);
    assert!(
        party.peers[1]
            .settled
            .iter()
            .any(|tick| tick.inputs[3].steer.is_some())
    );
}
