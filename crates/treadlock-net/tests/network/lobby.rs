//! Joining, and being refused.

use std::time::Duration;

use treadlock_net::packet::{Body, Packet};
use treadlock_net::{CodeError, Guest, Host, JoinCode, JoinError, Name, Netcode, Role};
use treadlock_sim::{Setup, stage};

use crate::party::{FRAME, Party, State, code, setup};
use crate::wire::{CALM, STORM, Weather, Wire, address};

fn lobby(players: u8, weather: Weather) -> Party {
    Party::host(
        setup(players),
        players.into(),
        Netcode::Rollback,
        Wire::new(weather, 1),
    )
}

fn refusal_within(party: &mut Party, guest: usize, seconds: u32) -> &JoinError {
    party.run_until(seconds, |party| party.peers[guest].refusal().is_some());
    party.peers[guest].refusal().unwrap()
}

fn members(party: &Party, peer: usize) -> Vec<String> {
    let roster = match &party.peers[peer].state {
        State::Hosting(host) => Some(host.roster()),
        State::Joining(guest) => guest.roster(),
        _ => None,
    };
    roster
        .iter()
        .flat_map(|roster| &roster.members)
        .map(ToString::to_string)
        .collect()
}

#[test]
fn everybody_sees_who_has_joined_and_who_has_gone() {
    let mut party = lobby(4, STORM);
    let player = party.join(Role::Player);
    party.run_until(3, |party| members(party, player).len() == 2);
    let spectator = party.join(Role::Spectator);
    let all = [
        "player 1 (host)",
        "player 2 (guest 1)",
        "spectator (guest 2)",
    ];
    party.run_until(3, |party| (0..3).all(|peer| members(party, peer) == all));
    party.kill(player);
    party.run_until(7, |party| members(party, spectator) == [all[0], all[2]]);
    let next = party.join(Role::Player);
    party.run_until(3, |party| {
        members(party, next).contains(&"player 2 (guest 3)".to_owned())
    });
}

#[test]
fn the_whole_campaign_reaches_a_guest_though_half_the_packets_are_lost() {
    let stages = [stage::campaign(), stage::arenas()].concat();
    let setup = Setup {
        players: 2,
        seed: u64::MAX,
        ..Setup::new(stages)
    };
    let wire = Wire::new(Weather { loss: 0.5, ..STORM }, 2);
    let mut party = Party::host(setup.clone(), 2, Netcode::Lockstep, wire);
    let guest = party.join(Role::Player);
    party.play_to(1, &[guest]);
    let session = party.peers[guest].session();
    assert_eq!(
        (session.game().setup(), session.roster().netcode),
        (&setup, Netcode::Lockstep)
    );
}

#[test]
fn joining_takes_two_round_trips_however_seldom_the_peers_run() {
    for pause in [FRAME, Duration::from_secs(60)] {
        let wire = Wire::new(CALM, 1);
        let name = Name::default;
        let mut guest = Guest::new(wire.plug(1), code(), name(), address(0), Role::Player);
        let mut host =
            Host::new(wire.plug(0), code(), name(), setup(2), 2, Netcode::Rollback).unwrap();
        // The host is slow to start, so several knocks wait for it.
        for _ in 0..10 {
            guest.poll(pause).unwrap();
        }
        for _ in 0..2 {
            wire.pass(FRAME);
            host.poll(pause);
            wire.pass(FRAME);
            guest.poll(pause).unwrap();
        }
        assert_eq!(guest.me().unwrap().seat, Some(1));
        assert_eq!(guest.setup(), Some(&setup(2)));
    }
}

#[test]
fn a_wrong_code_gets_no_answer_at_all() {
    let mut party = lobby(2, CALM);
    party.wire.air().filter = Box::new(|datagram| {
        assert_ne!(datagram.from, 0, "the host answered");
        true
    });
    let guest = party.join_with(Role::Player, "OTHER".parse().unwrap());
    assert_eq!(
        *refusal_within(&mut party, guest, 6),
        JoinError::NoAnswer(address(0))
    );
}

#[test]
fn a_full_match_says_so_before_and_after_it_starts() {
    let mut party = Party::gather(setup(2), Netcode::Rollback, STORM, 3);
    for may_start in [false, true] {
        party.may_start = may_start;
        let guest = party.join(Role::Player);
        assert_eq!(*refusal_within(&mut party, guest, 2), JoinError::Full);
    }
    party.wire.air().weather = CALM;
    let ninth = (0..9).map(|_| party.join(Role::Spectator)).max().unwrap();
    assert_eq!(
        *refusal_within(&mut party, ninth, 2),
        JoinError::FullOfSpectators
    );
}

#[test]
fn a_host_of_another_version_is_named() {
    let mut party = lobby(2, STORM);
    party.wire.air().filter = Box::new(|datagram| {
        let mut packet = Packet::open(&datagram.bytes, &code()).unwrap();
        if let Body::Greeting(version) = &mut packet.body {
            version.release = "9.9\x1b".into();
        }
        datagram.bytes = packet.seal(&code());
        true
    });
    let guest = party.join(Role::Player);
    let message = refusal_within(&mut party, guest, 2).to_string();
    assert!(
        message.contains("different version: it has 9.9\\u{1b}"),
        "{message}"
    );
    assert_eq!(members(&party, 0).len(), 1);
}

#[test]
fn guests_learn_when_the_host_closes_the_lobby_or_vanishes() {
    for (closes, error) in [(true, JoinError::Closed), (false, JoinError::Lost)] {
        let mut party = lobby(3, CALM);
        let guest = party.join(Role::Player);
        party.run_until(1, |party| members(party, guest).len() == 2);
        match std::mem::replace(&mut party.peers[0].state, State::Killed) {
            State::Hosting(host) if closes => host.close(),
            _ => {}
        }
        assert_eq!(*refusal_within(&mut party, guest, 6), error);
    }
}

#[test]
fn a_code_may_be_typed_in_either_case_with_or_without_its_dashes() {
    let mut party = lobby(2, CALM);
    let guest = party.join_with(Role::Player, " test code\r\n".parse().unwrap());
    party.play_to(1, &[guest]);
    assert_eq!(" - ".parse::<JoinCode>().err(), Some(CodeError::Empty));
    assert_ne!(
        JoinCode::random().to_string(),
        JoinCode::random().to_string()
    );
}
