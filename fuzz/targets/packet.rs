//! Network packets: parsed alone, and edited in flight between a host and its guests, with a
//! valid seal. The peers talk through queues in memory; no socket is opened.
#![no_main]

#[path = "../skirmish.rs"]
mod skirmish;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use treadlock_net::packet::Packet;
use treadlock_net::{Guest, Host, JoinCode, Name, Netcode, Ready, Role, Session, Transport};
use treadlock_sim::{Game, Input, Setup};

const PEERS: usize = 3;
/// Long enough that every peer resends in every round, so that a lobby takes five.
const ROUND: Duration = Duration::from_millis(250);
const LOBBY_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 12;
/// Enough for a silent peer to be dropped.
const TIMEOUT_ROUNDS: usize = 21;

static SETUP: LazyLock<Setup> = LazyLock::new(|| skirmish::setup(2));

static CODE: LazyLock<JoinCode> = LazyLock::new(|| "FUZZ-CODE".parse().expect("a valid code"));

type Queues = Rc<RefCell<[VecDeque<(Vec<u8>, SocketAddr)>; PEERS]>>;

struct Plug(Queues, usize);

fn address(peer: usize) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, peer as u16).into()
}

impl Transport for Plug {
    fn send(&mut self, datagram: &[u8], to: SocketAddr) {
        if let Some(queue) = self.0.borrow_mut().get_mut(usize::from(to.port())) {
            queue.push_back((datagram.to_vec(), address(self.1)));
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let (datagram, from) = self.0.borrow_mut()[self.1].pop_front()?;
        let length = datagram.len().min(buffer.len());
        buffer[..length].copy_from_slice(&datagram[..length]);
        Some((length, from))
    }
}

enum Peer {
    Hosting(Host),
    Joining(Guest),
    Playing(Box<Session>),
}

impl Peer {
    fn begin(ready: Ready) -> Option<Self> {
        let game = Game::new(ready.setup().clone()).expect("the lobby checks the setup");
        Some(Self::Playing(Box::new(Session::new(ready, game))))
    }

    /// With no input, the peer only answers and waits.
    fn after_round(self, input: Option<Input>) -> Option<Self> {
        match self {
            Self::Hosting(mut host) => {
                host.poll(ROUND);
                let is_ready = host.open_seats().next().is_none() && host.is_briefed();
                if is_ready {
                    Self::begin(host.start())
                } else {
                    Some(Self::Hosting(host))
                }
            }
            Self::Joining(mut guest) => {
                guest.poll(ROUND).ok()?;
                if guest.has_started() {
                    Self::begin(guest.start()?)
                } else {
                    Some(Self::Joining(guest))
                }
            }
            Self::Playing(mut session) => {
                session.poll(ROUND);
                if let Some(input) = input {
                    session.advance(|_, _| input);
                }
                session.take_settled();
                Some(Self::Playing(session))
            }
        }
    }
}

fn tamper(datagram: &mut Vec<u8>, choices: &mut Unstructured) -> Result<()> {
    let Some(packet) = Packet::open(datagram, &CODE) else {
        return Ok(());
    };
    let edited = if choices.arbitrary()? {
        let mut json = serde_json::to_value(&packet.body).expect("a packet is plain data");
        edits::edit_json(&mut json, choices)?;
        serde_json::from_value(json)
            .ok()
            .map(|body| Packet { body, ..packet })
    } else {
        let mut bytes = postcard::to_allocvec(&packet).expect("a packet is plain data");
        edits::edit_bytes(&mut bytes, choices)?;
        Packet::decode(&bytes)
    };
    *datagram = edited.map(|packet| packet.seal(&CODE)).unwrap_or_default();
    Ok(())
}

fn gather(queues: &Queues, choices: &mut Unstructured) -> Result<Vec<Peer>> {
    use Role::{Player, Spectator};
    let netcode = *choices.choose(&[Netcode::Rollback, Netcode::Lockstep])?;
    let parties: [(u8, &[Role]); 4] = [
        (2, &[Player]),
        (2, &[Player, Spectator]),
        (3, &[Player]),
        (3, &[Player, Player]),
    ];
    let (seats, guests) = *choices.choose(&parties)?;
    let people = 1 + guests.iter().filter(|&&role| role == Player).count();
    let setup = Setup {
        players: seats,
        ..SETUP.clone()
    };
    let plug = |peer| Plug(queues.clone(), peer);
    let host = Host::new(
        plug(0),
        CODE.clone(),
        Name::default(),
        setup,
        people,
        netcode,
    );
    let guest =
        |(peer, &role)| Guest::new(plug(peer), CODE.clone(), Name::default(), address(0), role);
    let mut peers = vec![Peer::Hosting(host.expect("a valid match"))];
    peers.extend((1..).zip(guests).map(guest).map(Peer::Joining));
    Ok(peers)
}

fn after_round(peers: Vec<Peer>, input: Option<Input>) -> Vec<Peer> {
    peers
        .into_iter()
        .filter_map(|peer| peer.after_round(input))
        .collect()
}

fn meet(choices: &mut Unstructured) -> Result<()> {
    let queues = Queues::default();
    let mut peers = gather(&queues, choices)?;
    // Damage in the lobby often keeps the match from starting, so most runs begin after it.
    for _ in 0..LOBBY_ROUNDS * usize::from(choices.ratio(3, 4)?) {
        peers = after_round(peers, None);
    }
    for _ in 0..MOST_ROUNDS {
        if choices.is_empty() || peers.is_empty() {
            break;
        }
        match choices.arbitrary::<u8>()? {
            // One peer vanishes, and the others wait it out.
            252.. => {
                peers.remove(choices.choose_index(peers.len())?);
                for _ in 0..TIMEOUT_ROUNDS {
                    peers = after_round(peers, None);
                }
            }
            248.. => {
                let leaver = choices.choose_index(peers.len())?;
                if let Peer::Playing(session) = &mut peers[leaver] {
                    session.leave();
                }
            }
            _ => peers = after_round(peers, Some(skirmish::input(choices)?)),
        }
        for (datagram, _) in queues.borrow_mut().iter_mut().flatten() {
            if choices.arbitrary::<u8>()? >= 224 {
                tamper(datagram, choices)?;
            }
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(packet) = Packet::decode(bytes) {
        let sealed = packet.seal(&CODE);
        assert!(Packet::open(&sealed, &CODE).is_none_or(|opened| opened == packet));
    }
    let _ = meet(&mut Unstructured::new(bytes));
});
