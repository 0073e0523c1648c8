//! Datagrams that no working peer would send.

use std::cell::RefCell;
use std::rc::Rc;

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use treadlock_net::packet::{Body, MAX_DATAGRAM, Packet, PeerId, Update};
use treadlock_net::{Netcode, Notice, Role};

use crate::party::{NETCODES, Party, State, code, setup};
use crate::wire::{CALM, Datagram, STORM, Wire};

/// Keeps a copy of everything sent from now on.
fn listen(party: &Party) -> Rc<RefCell<Vec<Datagram>>> {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let copies = heard.clone();
    party.wire.air().filter = Box::new(move |datagram| {
        copies.borrow_mut().push(datagram.clone());
        true
    });
    heard
}

/// Lets `change` rewrite every update that peer 1 sends.
fn rewrite_updates(party: &Party, mut change: impl FnMut(&mut Update) + 'static) {
    party.wire.air().filter = Box::new(move |datagram| {
        let mut packet = Packet::open(&datagram.bytes, &code()).unwrap();
        if let (1, Body::Update(update)) = (datagram.from, &mut packet.body) {
            change(update);
        }
        datagram.bytes = packet.seal(&code());
        true
    });
}

#[test]
fn a_packet_opens_only_unchanged_within_the_size_limit_and_with_its_code() {
    let piece = |length| Packet {
        from: PeerId(1),
        to: PeerId(2),
        stamp: 3,
        echo: None,
        body: Body::Piece {
            index: 0,
            count: 1,
            bytes: vec![7; length],
        },
    };
    let sealed = piece(20).seal(&code());
    assert_eq!(Packet::open(&sealed, &code()), Some(piece(20)));
    assert_eq!(Packet::open(&sealed, &"other".parse().unwrap()), None);
    assert_eq!(
        Packet::open(&piece(MAX_DATAGRAM).seal(&code()), &code()),
        None
    );
    for bit in 0..sealed.len() * 8 {
        let mut changed = sealed.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(Packet::open(&changed, &code()), None);
        assert_eq!(Packet::open(&sealed[..bit / 8], &code()), None);
    }
}

#[test]
fn noise_and_damaged_oversized_or_repeated_packets_change_nothing() {
    for netcode in NETCODES {
        let mut party = Party::host(setup(2), 2, netcode, Wire::new(CALM, 1));
        let heard = listen(&party);
        party.join(Role::Player);
        let mut random = StdRng::seed_from_u64(1);
        for _ in 0..330 {
            party.frame();
            for kind in 0..20 {
                let mut datagram = heard.borrow().choose(&mut random).unwrap().clone();
                let bytes = &mut datagram.bytes;
                match kind % 5 {
                    0 => random.fill(&mut bytes[..]),
                    1 => *bytes.choose_mut(&mut random).unwrap() ^= 0x10,
                    2 => bytes.truncate(random.gen_range(0..bytes.len())),
                    3 => bytes.resize(65_000, 0),
                    _ => {}
                }
                party.wire.inject(datagram);
            }
        }
        party.assert_agree(300, &[0, 1]);
    }
}

#[test]
fn repeating_a_dead_peers_packets_neither_keeps_it_in_nor_brings_it_back() {
    let mut party = Party::host(setup(2), 2, Netcode::Rollback, Wire::new(CALM, 2));
    let heard = listen(&party);
    party.join(Role::Player);
    party.play_to(30, &[0, 1]);
    party.kill(1);
    let old: Vec<Datagram> = heard
        .borrow()
        .iter()
        .filter(|d| d.from == 1)
        .cloned()
        .collect();
    for datagram in old.iter().cycle().take(7 * 60) {
        party.wire.inject(datagram.clone());
        party.frame();
    }
    assert!(matches!(
        party.peers[0].notices[..],
        [Notice::Left { seat: 1, .. }]
    ));

    let mut next = Party::host(setup(2), 2, Netcode::Rollback, Wire::new(CALM, 3));
    old.into_iter()
        .for_each(|datagram| next.wire.inject(datagram));
    next.frame();
    assert!(matches!(&next.peers[0].state, State::Hosting(h) if h.roster().members.len() == 1));
}

#[test]
fn a_guest_cannot_write_another_seats_inputs() {
    let mut party = Party::gather(setup(3), Netcode::Rollback, STORM, 4);
    rewrite_updates(&party, |update| {
        for seat in [0, 2, 3] {
            update.inputs[seat].first = update.progress.held[seat];
            update.inputs[seat].items = vec![[0, 0b1000, 0]; 60];
        }
    });
    party.play_to(200, &[0, 1, 2]);
    party.assert_agree(200, &[0, 1, 2]);
    assert!(party.peers[0].notices.is_empty());
}

#[test]
fn a_guest_who_talks_and_sends_no_valid_input_is_dropped() {
    let mut party = Party::gather(setup(3), Netcode::Rollback, CALM, 5);
    party.play_to(50, &[0, 1, 2]);
    rewrite_updates(&party, |update| update.inputs[1].items.fill([0xff; 3]));
    party.play_to(200, &[0, 2]);
    party.assert_agree(200, &[0, 2]);
}

#[test]
fn inputs_far_past_the_game_are_not_stored() {
    let mut party = Party::gather(setup(2), Netcode::Lockstep, CALM, 6);
    let heard = listen(&party);
    party.play_to(10, &[0, 1]);
    party.kill(1);
    let updates_of = |peer| -> Vec<(Packet, Update)> {
        let heard = heard.borrow();
        let packets = heard
            .iter()
            .filter(|d| d.from == peer)
            .flat_map(|d| Packet::open(&d.bytes, &code()));
        let update = |p: Packet| {
            if let Body::Update(u) = p.body.clone() {
                Some((p, u))
            } else {
                None
            }
        };
        packets.filter_map(update).collect()
    };
    let (mut packet, mut update) = updates_of(1).pop().unwrap();
    for first in (0..100_000).step_by(250) {
        (update.inputs[1].first, update.inputs[1].items) = (first, vec![[0; 3]; 250]);
        packet.body = Body::Update(update.clone());
        party.wire.inject(Datagram {
            from: 1,
            to: 0,
            bytes: packet.seal(&code()),
        });
    }
    party.frame();
    let held = updates_of(0).pop().unwrap().1.progress.held[1];
    assert!((1000..5000).contains(&held), "{held}");
}

#[test]
fn authentic_nonsense_never_panics_a_peer() {
    for seed in 0..24 {
        let netcode = NETCODES[seed as usize % 2];
        let mut party = Party::host(setup(3), 3, netcode, Wire::new(CALM, seed));
        let mut random = StdRng::seed_from_u64(seed);
        party.wire.air().filter = Box::new(move |datagram| {
            let mut contents = datagram.bytes[..datagram.bytes.len() - 32].to_vec();
            // Past the two ids, whose damage only loses the packet.
            let at = random.gen_range(contents.len().min(21) - 1..contents.len());
            match random.gen_range(0..24) {
                0 => contents[at] = random.r#gen(),
                1 => contents[at] ^= 1,
                2 => drop(contents.splice(at..at, [0xff; 4])),
                _ => return true,
            }
            let packet = Packet::decode(&contents);
            packet
                .map(|packet| datagram.bytes = packet.seal(&code()))
                .is_some()
        });
        for role in [Role::Player, Role::Player, Role::Spectator] {
            party.join(role);
        }
        for _ in 0..200 {
            party.frame();
        }
    }
}
