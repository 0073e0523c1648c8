//! A host and its guests, played by bots and stepped together one frame at a time.

use std::time::Duration;

use treadlock_net::{
    Ending, Guest, Host, JoinCode, JoinError, Netcode, Notice, Ready, Role, Session, Settled,
};
use treadlock_sim::{Bot, Event, Game, Input, Seat, Setup, stage};

use crate::wire::{Weather, Wire, address};

pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
pub const NETCODES: [Netcode; 2] = [Netcode::Rollback, Netcode::Lockstep];

pub fn code() -> JoinCode {
    "TEST-CODE".parse().unwrap()
}

/// A co-op match that bots do not finish soon.
pub fn setup(players: u8) -> Setup {
    Setup {
        players,
        seed: 11,
        ..Setup::new(stage::campaign()[..1].to_vec())
    }
}

pub enum State {
    Hosting(Host),
    Joining(Guest),
    Playing(Box<Session>),
    Refused(JoinError),
    Killed,
}

pub struct Peer {
    pub state: State,
    pub settled: Vec<Settled>,
    pub events: Vec<Event>,
    pub notices: Vec<Notice>,
    pub deepest_rollback: u32,
    /// Changes the setup that this peer plays by, unknown to the others.
    pub flaw: fn(&mut Setup),
    /// Changes what its bots press.
    pub hand: fn(&Game, &mut Input),
    bots: [Bot; 4],
}

impl Peer {
    fn new(state: State) -> Self {
        Self {
            state,
            settled: Vec::new(),
            events: Vec::new(),
            notices: Vec::new(),
            deepest_rollback: 0,
            flaw: |_| {},
            hand: |_, _| {},
            bots: Seat::ALL.map(|seat| Bot::new(seat, 5)),
        }
    }

    pub fn session(&mut self) -> &mut Session {
        match &mut self.state {
            State::Playing(session) => session,
            _ => panic!("the peer is not in a match"),
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        match &self.state {
            State::Playing(session) if session.is_closed() => session.ending(),
            _ => None,
        }
    }

    pub fn refusal(&self) -> Option<&JoinError> {
        match &self.state {
            State::Refused(error) => Some(error),
            _ => None,
        }
    }

    fn begin(&self, ready: Ready) -> State {
        let mut setup = ready.setup().clone();
        (self.flaw)(&mut setup);
        State::Playing(Box::new(Session::new(ready, Game::new(setup).unwrap())))
    }

    fn frame(&mut self, may_start: bool) {
        self.state = match std::mem::replace(&mut self.state, State::Killed) {
            State::Hosting(mut host) => {
                host.poll(FRAME);
                match may_start && host.open_seats().count() == 0 && host.is_briefed() {
                    true => self.begin(host.start()),
                    false => State::Hosting(host),
                }
            }
            State::Joining(mut guest) => match guest.poll(FRAME) {
                Err(error) => State::Refused(error),
                Ok(()) if guest.has_started() => self.begin(guest.start().unwrap()),
                Ok(()) => State::Joining(guest),
            },
            State::Playing(mut session) => {
                session.poll(FRAME);
                let events = session.advance(|seat, game| {
                    let mut input = self.bots[seat].input(game);
                    (self.hand)(game, &mut input);
                    input
                });
                self.events.extend(events.into_iter().flatten());
                self.settled.extend(session.take_settled());
                self.notices.extend(session.take_notices());
                self.deepest_rollback = self.deepest_rollback.max(session.stats().rollback_depth);
                State::Playing(session)
            }
            state => state,
        };
    }
}

pub struct Party {
    pub wire: Wire,
    /// The host, then guests in the order they were added.
    pub peers: Vec<Peer>,
    pub setup: Setup,
    pub may_start: bool,
}

impl Party {
    pub fn host(setup: Setup, players: usize, netcode: Netcode, wire: Wire) -> Self {
        let name = "host".to_owned().into();
        let host = Host::new(wire.plug(0), code(), name, setup.clone(), players, netcode);
        let peers = vec![Peer::new(State::Hosting(host.unwrap()))];
        Self {
            wire,
            peers,
            setup,
            may_start: true,
        }
    }

    /// A full lobby, in which each peer's number is its seat.
    pub fn gather(setup: Setup, netcode: Netcode, weather: Weather, seed: u64) -> Self {
        let players = usize::from(setup.players);
        let mut party = Self::host(setup, players, netcode, Wire::new(weather, seed));
        party.may_start = false;
        for _ in 1..players {
            let guest = party.join(Role::Player);
            party.run_until(
                5,
                |party| matches!(&party.peers[guest].state, State::Joining(g) if g.me().is_some()),
            );
        }
        party.may_start = true;
        party
    }

    pub fn join(&mut self, role: Role) -> usize {
        self.join_with(role, code())
    }

    pub fn join_with(&mut self, role: Role, code: JoinCode) -> usize {
        let peer = self.peers.len();
        let name = format!("guest {peer}").into();
        let guest = Guest::new(self.wire.plug(peer), code, name, address(0), role);
        self.peers.push(Peer::new(State::Joining(guest)));
        peer
    }

    pub fn kill(&mut self, peer: usize) {
        self.peers[peer].state = State::Killed;
    }

    pub fn frame(&mut self) {
        self.wire.pass(FRAME);
        for peer in &mut self.peers {
            peer.frame(self.may_start);
        }
    }

    /// Returns the frames it took.
    #[track_caller]
    pub fn run_until(&mut self, most_seconds: u32, is_done: impl Fn(&Self) -> bool) -> u32 {
        for frames in 0..most_seconds * 60 {
            if is_done(self) {
                return frames;
            }
            self.frame();
        }
        let peers = self
            .peers
            .iter()
            .map(|peer| (peer.settled.len(), peer.ending()));
        panic!(
            "not done after {most_seconds} s: {:?}",
            peers.collect::<Vec<_>>()
        );
    }

    /// Runs until these peers have settled `tick`, and returns the frames it took.
    #[track_caller]
    pub fn play_to(&mut self, tick: usize, peers: &[usize]) -> u32 {
        self.run_until(tick as u32 / 60 + 30, |party| {
            peers
                .iter()
                .all(|&peer| party.peers[peer].settled.len() >= tick)
        })
    }

    /// Checks that these peers settled the same ticks up to `tick`, and that a game
    /// which never saw a network gives the same checksums. Returns that game's events.
    #[track_caller]
    pub fn assert_agree(&self, tick: usize, peers: &[usize]) -> Vec<Event> {
        let mut game = Game::new(self.setup.clone()).unwrap();
        let mut events = Vec::new();
        for (index, settled) in self.peers[peers[0]].settled[..tick].iter().enumerate() {
            events.extend_from_slice(game.tick(&settled.inputs));
            assert_eq!(game.checksum(), settled.checksum, "tick {}", index + 1);
            for &peer in peers {
                assert_eq!(
                    self.peers[peer].settled[index], *settled,
                    "peer {peer}, index {index}"
                );
            }
        }
        events
    }
}
