//! Whole matches, each guest behind a bad line of its own.

use std::time::Duration;

use treadlock_net::{Ending, Guest, Name, Role, Session, Udp};
use treadlock_sim::replay::Replay;
use treadlock_sim::{Game, Input};

use crate::process::{Process, at_once};
use crate::relay::Relay;

const TICKS: u32 = 300;
const NETCODES: [&str; 2] = ["", "--lockstep"];

/// Processes in seat order, each of which leaves after its tick in `ticks`.
fn start(options: &str, ticks: &[u32]) -> (Vec<Process>, Vec<Relay>) {
    let host = Process::host(&format!(
        "--players {} --ticks {} {options}",
        ticks.len(),
        ticks[0]
    ));
    let address = host.address();
    let (mut peers, mut relays) = (vec![host], Vec::new());
    for (seat, ticks) in ticks.iter().enumerate().skip(1) {
        let relay = Relay::to(address, seat as u64);
        peers.push(Process::join(
            relay.address,
            &format!("--ticks {ticks} --name seat{seat}"),
        ));
        peers[0].announcement(&format!("player {} (seat{seat})", seat + 1));
        relays.push(relay);
    }
    (peers, relays)
}

/// Checks that they print one result, which each one's replay gives too.
fn assert_one_result(peers: &mut [Process], seats_left: usize) {
    let summary = peers[0].summary();
    assert_eq!(summary["ticks"], TICKS);
    for peer in peers {
        assert_eq!(peer.summary(), summary);
        let game = peer.last_match().unwrap().verify().unwrap();
        assert_eq!(summary["checksum"], format!("{:016x}", game.checksum()));
        assert_eq!(
            peer.messages().matches(" left at tick ").count(),
            seats_left
        );
    }
}

#[test]
fn two_or_four_players_and_a_spectator_end_on_one_checksum() {
    let matches = [(2, "--mode versus --turret"), (4, "--steering free --push")];
    at_once(
        NETCODES.into_iter().flat_map(|n| matches.map(|m| (n, m))),
        |(netcode, (players, rules))| {
            let (mut peers, mut relays) =
                start(&format!("{netcode} {rules}"), &vec![TICKS; players]);
            relays.push(Relay::to(peers[0].address(), 9));
            peers.push(Process::join(
                relays[players - 1].address,
                &format!("--spectate --ticks {TICKS}"),
            ));
            assert_one_result(&mut peers, 0);
        },
    );
}

#[test]
fn the_others_agree_when_a_guest_the_host_or_two_guests_are_killed() {
    let cases = [
        ("", vec![2]),
        ("--lockstep", vec![1]),
        ("", vec![0]),
        ("", vec![3, 1]),
    ];
    at_once(cases, |(netcode, victims)| {
        let (mut peers, _relays) = start(netcode, &[TICKS; 4]);
        let first = &peers[victims[0]];
        first.wait_for(|| first.last_match().filter(|replay| replay.ticks() >= 60));
        let mut killed: Vec<Process> = victims.iter().map(|&seat| peers.remove(seat)).collect();
        killed.iter_mut().for_each(Process::kill);
        assert_one_result(&mut peers, victims.len());
        let cut = killed[0].last_match().unwrap();
        assert!(cut.is_cut_short() && cut.verify().is_ok());
    });
}

#[test]
fn the_others_agree_when_two_quit_at_once() {
    at_once(NETCODES, |netcode| {
        let (mut peers, _relays) = start(netcode, &[TICKS, TICKS, 100, 100]);
        assert_one_result(&mut peers[..2], 2);
        assert_eq!(peers[2].summary(), peers[3].summary());
    });
}

#[test]
fn a_match_runs_over_ipv6_with_a_random_code() {
    if std::net::UdpSocket::bind("[::1]:0").is_err() {
        return eprintln!("this machine has no IPv6 loopback, so nothing was tried");
    }
    let rest = "--headless --json --ticks 40 --record match.replay";
    let mut host = Process::start(&format!("host --bind [::1]:0 {rest}"));
    let code = host.announcement("the join code is ").to_lowercase();
    let mut guest = Process::start(&format!(
        "join {} --bind ::1 --code {code} {rest}",
        host.address()
    ));
    assert_eq!(host.summary(), guest.summary());
    let [one, other] = [host, guest].map(|peer| std::fs::read(peer.path("match.replay")).unwrap());
    assert!(one == other && Replay::from_bytes(&one).unwrap().ticks() == 40);
}

#[test]
fn a_broken_peer_makes_the_others_name_the_tick_and_save_a_replay() {
    at_once(NETCODES, |netcode| {
        let host = Process::host(&format!("--players 3 --ticks 3000 {netcode}"));
        let (address, guest) = (
            host.address(),
            Process::join(host.address(), "--ticks 3000"),
        );
        let tick = play_with_faster_enemies(address);
        for mut peer in [host, guest] {
            assert!(
                peer.exits_with(1)
                    .contains(&format!("desync at tick {tick}:"))
            );
            let saved = std::fs::read(peer.announcement("replay is saved as ")).unwrap();
            assert!(Replay::from_bytes(&saved).unwrap().verify().is_ok());
        }
    });
}

/// Joins from this process, and returns the tick of the desync.
fn play_with_faster_enemies(host: std::net::SocketAddr) -> u32 {
    const FRAME: Duration = Duration::from_millis(16);
    let socket = Udp::bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let mut guest = Guest::new(
        socket,
        "test".parse().unwrap(),
        Name::default(),
        host,
        Role::Player,
    );
    while !guest.has_started() {
        std::thread::sleep(FRAME);
        guest.poll(FRAME).unwrap();
    }
    let ready = guest.start().unwrap();
    let mut setup = ready.setup().clone();
    setup
        .rules
        .enemies
        .iter_mut()
        .for_each(|enemy| enemy.speed += 1);
    let mut session = Session::new(ready, Game::new(setup).unwrap());
    while !session.is_closed() && session.settled_ticks() < 3000 {
        std::thread::sleep(FRAME);
        session.poll(FRAME);
        session.advance(|_, _| Input::default());
    }
    match session.ending() {
        Some(Ending::Desync { tick }) => tick,
        ending => panic!("{ending:?}"),
    }
}
