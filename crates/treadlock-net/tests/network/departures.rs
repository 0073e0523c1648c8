//! Peers that quit, vanish or are cut off.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use treadlock_net::{Ending, Netcode, Notice, Role};

use crate::party::{NETCODES, Party, setup};
use crate::wire::{CALM, STORM, Wire};

#[derive(Clone, Copy, Debug)]
enum Exit {
    Quit,
    Vanish,
}

impl Party {
    fn depart(&mut self, peer: usize, exit: Exit) {
        match exit {
            Exit::Quit => self.peers[peer].session().leave(),
            Exit::Vanish => self.kill(peer),
        }
    }
}

/// Returns the frames that the others then took for 150 ticks.
fn others_play_on(netcode: Netcode, players: u8, exits: &[(usize, Exit)], seed: u64) -> u32 {
    println!("{netcode:?}, {players} players, {exits:?}, seed {seed}");
    let mut party = Party::gather(setup(players), netcode, STORM, seed);
    let mut stayers: Vec<usize> = (0..players.into()).collect();
    party.play_to(100, &stayers);
    for &(peer, exit) in exits {
        stayers.retain(|&stayer| stayer != peer);
        party.depart(peer, exit);
    }
    let frames = party.play_to(250, &stayers);
    party.assert_agree(250, &stayers);
    let departures = |peer: usize| -> Vec<Notice> {
        let notices = party.peers[peer].notices.iter().copied();
        notices
            .filter(|notice| matches!(notice, Notice::Left { .. }))
            .collect()
    };
    assert_eq!(departures(stayers[0]).len(), exits.len());
    assert!(
        stayers
            .iter()
            .all(|&peer| departures(peer) == departures(stayers[0]))
    );
    frames
}

#[test]
fn a_guest_who_quits_holds_nobody_up() {
    for netcode in NETCODES {
        for players in [2, 4] {
            assert!(others_play_on(netcode, players, &[(1, Exit::Quit)], 1) < 180);
        }
    }
}

#[test]
fn any_one_peer_may_quit_or_vanish() {
    for netcode in NETCODES {
        for (players, peer) in [(2, 0), (2, 1), (3, 0), (4, 0), (4, 2)] {
            for exit in [Exit::Quit, Exit::Vanish] {
                others_play_on(netcode, players, &[(peer, exit)], 2);
            }
        }
    }
}

#[test]
fn any_two_of_four_may_go_at_once() {
    let exits = [Exit::Quit, Exit::Vanish];
    let mut seeds = 0..;
    for netcode in NETCODES {
        for (one, other) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            for (a, b) in exits.into_iter().flat_map(|a| exits.map(|b| (a, b))) {
                others_play_on(netcode, 4, &[(one, a), (other, b)], seeds.next().unwrap());
            }
        }
    }
}

#[test]
fn a_new_host_takes_over_inputs_that_only_another_guest_received() {
    let mut party = Party::gather(setup(3), Netcode::Rollback, CALM, 1);
    party.play_to(100, &[0, 1, 2]);
    party.wire.air().filter = Box::new(|datagram| (datagram.from, datagram.to) != (0, 1));
    for _ in 0..15 {
        party.frame();
    }
    party.kill(0);
    assert!(party.peers[2].settled.len() > party.peers[1].settled.len() + 10);
    party.play_to(250, &[1, 2]);
    party.assert_agree(250, &[1, 2]);
    assert!(
        party.peers[2]
            .notices
            .contains(&Notice::NewHost { seat: 1 })
    );
}

#[test]
fn one_host_after_another_may_vanish() {
    let mut party = Party::gather(setup(4), Netcode::Rollback, STORM, 3);
    for host in 0..3 {
        let stayers: Vec<usize> = (host..4).collect();
        party.play_to(150 * (host + 1), &stayers);
        party.assert_agree(150 * (host + 1), &stayers);
        party.kill(host);
    }
    party.play_to(600, &[3]);
}

#[test]
fn a_guest_who_is_cut_off_stops_while_the_others_play_on() {
    for cut_off in [1, 2] {
        let mut party = Party::gather(setup(3), Netcode::Rollback, STORM, 4);
        party.play_to(100, &[0, 1, 2]);
        party.wire.air().filter = Box::new(move |d| d.from != cut_off && d.to != cut_off);
        party.run_until(20, |party| party.peers[cut_off].ending().is_some());
        assert_eq!(party.peers[cut_off].ending(), Some(Ending::Stranded));
        party.assert_agree(400, &[0, 3 - cut_off]);
    }
}

#[test]
fn a_guest_whom_the_host_cannot_hear_is_told_that_it_was_dropped() {
    let mut party = Party::gather(setup(2), Netcode::Rollback, CALM, 5);
    party.play_to(100, &[0, 1]);
    party.wire.air().filter = Box::new(|datagram| datagram.from == 0);
    party.run_until(7, |party| party.peers[1].ending().is_some());
    assert_eq!(party.peers[1].ending(), Some(Ending::Dropped));
}

#[test]
fn an_outage_shorter_than_the_timeout_drops_nobody() {
    for netcode in NETCODES {
        let mut party = Party::gather(setup(3), netcode, STORM, 6);
        party.play_to(100, &[0, 1, 2]);
        party.wire.air().filter = Box::new(|_| false);
        for _ in 0..4 * 60 {
            party.frame();
        }
        party.wire.air().filter = Box::new(|_| true);
        party.play_to(250, &[0, 1, 2]);
        party.assert_agree(250, &[0, 1, 2]);
        assert!(party.peers.iter().all(|peer| peer.notices.is_empty()));
    }
}

#[test]
fn a_spectator_comes_and_goes_without_holding_the_players_up() {
    let mut party = Party::gather(setup(2), Netcode::Lockstep, STORM, 7);
    let [vanishes, stays] = [(); 2].map(|()| party.join(Role::Spectator));
    party.play_to(100, &[0, 1, vanishes, stays]);
    party.kill(vanishes);
    assert!(party.play_to(500, &[0, 1]) < 420);
    party.peers[0].session().leave();
    party.run_until(8, |party| party.peers[stays].ending().is_some());
    assert_eq!(party.peers[stays].ending(), Some(Ending::HostGone));
    party.assert_agree(500, &[0, 1, stays]);
}

#[test]
fn a_new_host_takes_over_the_bots() {
    for exit in [Exit::Quit, Exit::Vanish] {
        let mut party = Party::host(setup(4), 3, Netcode::Rollback, Wire::new(STORM, 8));
        let guests = [(); 2].map(|()| party.join(Role::Player));
        party.play_to(100, &guests);
        party.depart(0, exit);
        party.play_to(300, &guests);
        party.assert_agree(300, &guests);
        let last = party.peers[1].settled[299].inputs;
        assert_eq!(last.map(|input| input.left), [true, false, false, false]);
    }
}

/// Set `DEPARTURE_SEEDS` for a longer run.
#[test]
fn a_second_peer_may_go_at_any_moment_of_the_first_ones_going() {
    let seeds = std::env::var("DEPARTURE_SEEDS").map_or(8, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut random = StdRng::seed_from_u64(seed);
        let mut party = Party::gather(setup(4), NETCODES[seed as usize % 2], STORM, seed);
        let mut peers = [0, 1, 2, 3];
        party.play_to(1, &peers);
        peers.shuffle(&mut random);
        let (leavers, stayers) = peers.split_at(2);
        for &leaver in leavers {
            // Around a farewell, or around the timeout.
            let wait = random.gen_range(0..40) + [0, 290][random.gen_range(0..2)];
            (0..wait).for_each(|_| party.frame());
            let exit = [Exit::Quit, Exit::Vanish][random.gen_range(0..2)];
            println!("seed {seed}: after {wait} frames, peer {leaver}: {exit:?}");
            party.depart(leaver, exit);
        }
        let tick = party.peers[stayers[0]].settled.len() + 120;
        party.play_to(tick, stayers);
        party.assert_agree(tick, stayers);
    }
}
