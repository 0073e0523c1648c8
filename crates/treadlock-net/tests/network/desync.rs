//! Deliberately broken peers.

use treadlock_net::packet::{Body, Packet};
use treadlock_net::{Ending, Role};
use treadlock_sim::{Direction, Input, Setup};

use crate::party::{NETCODES, Party, code, setup};
use crate::wire::STORM;

fn faster_enemies(setup: &mut Setup) {
    setup
        .rules
        .enemies
        .iter_mut()
        .for_each(|enemy| enemy.speed += 1);
}

fn first_difference(party: &Party, one: usize, other: usize) -> u32 {
    let mut pairs = party.peers[one]
        .settled
        .iter()
        .zip(&party.peers[other].settled);
    pairs.position(|(a, b)| a.checksum != b.checksum).unwrap() as u32 + 1
}

#[test]
fn a_peer_with_other_rules_stops_the_match_for_everybody_at_the_first_tick_that_differs() {
    for netcode in NETCODES {
        for broken in [0, 2] {
            let mut party = Party::gather(setup(3), netcode, STORM, 1);
            party.peers[broken].flaw = faster_enemies;
            party.join(Role::Spectator);
            party.run_until(20, |party| {
                party.peers[..3].iter().all(|p| p.ending().is_some())
            });
            let tick = first_difference(&party, 1, broken);
            for peer in &party.peers[..3] {
                assert_eq!(peer.ending(), Some(Ending::Desync { tick }), "{netcode:?}");
            }
        }
    }
}

#[test]
fn a_peer_that_plays_other_inputs_than_it_sends_is_found_out() {
    for netcode in NETCODES {
        let mut party = Party::gather(setup(2), netcode, STORM, 2);
        party.peers[1].hand = |_, input| *input = Input::default();
        party.wire.air().filter = Box::new(|datagram| {
            let mut packet = Packet::open(&datagram.bytes, &code()).unwrap();
            if let Body::Update(update) = &mut packet.body {
                let run = &mut update.inputs[1];
                let lie = Input {
                    steer: Some(Direction::Left),
                    ..Input::default()
                };
                if let Some(item) = 199u32
                    .checked_sub(run.first)
                    .and_then(|i| run.items.get_mut(i as usize))
                {
                    *item = lie.to_bytes();
                }
            }
            datagram.bytes = packet.seal(&code());
            true
        });
        party.run_until(20, |party| {
            party.peers.iter().all(|peer| peer.ending().is_some())
        });
        assert!(
            party
                .peers
                .iter()
                .all(|peer| peer.ending() == Some(Ending::Desync { tick: 200 }))
        );
    }
}

#[test]
fn a_broken_spectator_stops_only_itself() {
    let mut party = Party::gather(setup(2), NETCODES[0], STORM, 3);
    let spectator = party.join(Role::Spectator);
    party.peers[spectator].flaw = faster_enemies;
    party.play_to(400, &[0, 1]);
    let tick = first_difference(&party, 0, spectator);
    assert_eq!(
        party.peers[spectator].ending(),
        Some(Ending::Desync { tick })
    );
}
