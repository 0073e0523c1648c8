//! Network packets: parsed alone, and edited in flight between a host and two guests, with a
//! valid seal. The peers talk through queues in memory; no socket is opened.
#![no_main]

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use treadlock_net::packet::Packet;
use treadlock_net::{Guest, Host, JoinCode, Netcode, Ready, Role, Session, Transport};
use treadlock_sim::{Game, Input, Setup, stage};

const PEERS: usize = 3;
const FRAME: Duration = Duration::from_millis(17);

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

    fn after(self, elapsed: Duration, input: Input) -> Option<Self> {
        match self {
            Self::Hosting(mut host) => {
                host.poll(elapsed);
                let is_ready = host.open_seats().next().is_none() && host.is_briefed();
                if is_ready {
                    Self::begin(host.start())
                } else {
                    Some(Self::Hosting(host))
                }
            }
            Self::Joining(mut guest) => {
                guest.poll(elapsed).ok()?;
                if guest.has_started() {
                    Self::begin(guest.start()?)
                } else {
                    Some(Self::Joining(guest))
                }
            }
            Self::Playing(mut session) => {
                session.poll(elapsed);
                session.advance(|_, _| input);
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

fn meet(choices: &mut Unstructured) -> Result<()> {
    let queues = Queues::default();
    let plug = |peer| Plug(queues.clone(), peer);
    let name = || "name".to_owned().into();
    let netcode = *choices.choose(&[Netcode::Rollback, Netcode::Lockstep])?;
    let (players, last_role) = *choices.choose(&[(3, Role::Player), (2, Role::Spectator)])?;
    let setup = Setup {
        players,
        ..Setup::new(stage::campaign()[..1].to_vec())
    };
    let host = Host::new(
        plug(0),
        CODE.clone(),
        name(),
        setup,
        players.into(),
        netcode,
    );
    let guest = |peer, role| {
        Peer::Joining(Guest::new(
            plug(peer),
            CODE.clone(),
            name(),
            address(0),
            role,
        ))
    };
    let mut peers = vec![
        Peer::Hosting(host.expect("a valid match")),
        guest(1, Role::Player),
        guest(2, last_role),
    ];

    for _ in 0..60 {
        // Now and then long enough for a peer to be dropped.
        let (elapsed, input) = match choices.arbitrary::<u8>()? {
            255 => (FRAME * 200, Input::default()),
            224.. => (
                FRAME,
                Input::from_bytes(choices.arbitrary()?).unwrap_or_default(),
            ),
            _ => (FRAME, Input::default()),
        };
        peers = peers
            .into_iter()
            .filter_map(|peer| peer.after(elapsed, input))
            .collect();
        for (datagram, _) in queues.borrow_mut().iter_mut().flatten() {
            if choices.arbitrary::<u8>()? >= 240 {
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
