//! A match in progress.

mod departures;
mod exchange;
mod pace;

use std::time::Duration;

use treadlock_sim::{Event, Game, Input};

use self::departures::Parting;
use self::pace::Pace;
use crate::endpoint::Endpoint;
use crate::link::{Link, milliseconds};
use crate::lobby::Door;
use crate::rollback::{InputLog, Timeline};
use crate::{Netcode, Ready, Roster, SEATS, Settled};

/// A spectator further behind than this runs several ticks at a time.
const SPECTATOR_LAG: u32 = 12;
const MAX_CATCH_UP: u32 = 32;

/// Why a match is over for this peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ending {
    #[error("the match was played to its end")]
    Finished,
    #[error("you left the match")]
    Left,
    #[error("desync at tick {tick}: the players' games no longer agree")]
    Desync { tick: u32 },
    #[error("the host dropped you from the match after hearing nothing for too long")]
    Dropped,
    #[error("the host has gone")]
    HostGone,
    #[error("the host has gone, and no other player could be reached")]
    Stranded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Notice {
    /// Every peer names the same tick.
    #[error("player {} left at tick {tick}", seat + 1)]
    Left { seat: usize, tick: u32 },
    #[error("player {} is now the host", seat + 1)]
    NewHost { seat: usize },
    #[error("a spectator joined")]
    Spectator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    /// The round trip to the host, or from the host to its farthest player, in milliseconds.
    pub ping: u16,
    /// Ticks between a key press and its effect.
    pub input_delay: u32,
    /// The most ticks run again at once, over the last second or two.
    pub rollback_depth: u32,
}

pub struct Session {
    endpoint: Endpoint,
    /// The hub has a link to every other peer; the others have one, to the hub.
    links: Vec<Link>,
    is_hub: bool,
    /// The seat of the last hub that this peer was in touch with.
    known_hub: usize,
    door: Option<Door>,
    roster: Roster,
    /// Seats whose logs are written here: the player's, then those of the hub's bots.
    own_seats: Vec<usize>,
    /// Seats whose peer has gone. The hub closes their logs.
    lost: [bool; SEATS],
    log: InputLog,
    timeline: Timeline,
    /// The low bits of the checksum after each settled tick.
    checksums: Vec<[u8; 4]>,
    settled_at: Duration,
    pace: Pace,
    /// The hub holds inputs that it has not passed on.
    has_news: bool,
    parting: Option<Parting>,
    settled: Vec<Settled>,
    notices: Vec<Notice>,
}

impl Session {
    /// `game` is a new game of the lobby's setup.
    pub fn new(ready: Ready, game: Game) -> Self {
        let Ready {
            endpoint,
            links,
            roster,
            door,
            ..
        } = ready;
        let is_hub = door.is_some();
        let seat = roster.member(endpoint.id).and_then(|me| me.seat);
        let bots = (0..roster.seats).filter(|&seat| is_hub && roster.in_seat(seat).is_none());
        // With no keys to answer, a spectator has no reason to guess.
        let netcode = seat.map_or(Netcode::Lockstep, |_| roster.netcode);
        Self {
            own_seats: seat.into_iter().chain(bots).collect(),
            timeline: Timeline::new(game, roster.seats, seat.unwrap_or(0), netcode),
            pace: Pace::new(netcode),
            settled_at: endpoint.now,
            endpoint,
            links,
            is_hub,
            known_hub: 0,
            door,
            roster,
            lost: [false; SEATS],
            log: InputLog::default(),
            checksums: Vec::new(),
            has_news: false,
            parting: None,
            settled: Vec::new(),
            notices: Vec::new(),
        }
    }

    /// Call at least once a frame, with the time since the last call, until [`Self::is_closed`].
    pub fn poll(&mut self, elapsed: Duration) {
        for (packet, from) in self.endpoint.receive(elapsed) {
            self.handle(packet, from);
        }
        self.drop_the_silent();
        self.confirm_hub();
        self.close_lost_seats();
        self.continue_parting();
        self.send_updates(false);
    }

    /// Call 60 times a second. `input` is asked for each of [`Self::own_seats`], as a rule once,
    /// and not while the match is held up. Returns the new events if the game has changed.
    pub fn advance(&mut self, mut input: impl FnMut(usize, &Game) -> Input) -> Option<Vec<Event>> {
        if self.parting.is_some() {
            return None;
        }
        let changed = match self.seat() {
            Some(_) => self.play(&mut input),
            None => self.watch(),
        };
        changed.then(|| self.timeline.take_events())
    }

    fn play(&mut self, input: &mut impl FnMut(usize, &Game) -> Input) -> bool {
        let tick = self.timeline.tick();
        self.pace.observe(tick, &self.links, self.endpoint.now);
        if self.pace.should_wait() {
            return false;
        }
        for &seat in &self.own_seats {
            let wanted = tick + self.pace.input_delay() + 1;
            for _ in self.log.lengths()[seat]..wanted {
                self.log.push(seat, input(seat, self.timeline.game()));
            }
        }
        let advanced = self.step();
        self.pace.note_rollback(self.timeline.depth);
        self.send_updates(true);
        advanced || self.timeline.depth > 0
    }

    fn watch(&mut self) -> bool {
        let lengths = self.log.lengths();
        let open = (0..self.roster.seats).filter(|&seat| !self.log.is_closed(seat));
        let known = open.map(|seat| lengths[seat]).min();
        let known = known.or(lengths.into_iter().max()).unwrap_or(0);
        let behind = known.saturating_sub(self.timeline.tick());
        if behind == 0 && self.links.is_empty() {
            self.part(Ending::HostGone);
        }
        let ticks = (1 + behind / SPECTATOR_LAG).min(behind).min(MAX_CATCH_UP);
        for _ in 0..ticks {
            if ticks > 2 {
                // Minutes of play going by in seconds would only be noise.
                self.timeline.take_events();
            }
            self.step();
        }
        ticks > 0
    }

    fn step(&mut self) -> bool {
        let advanced = self.timeline.advance(&self.log);
        while let Some(settled) = self.timeline.take_settled() {
            self.checksums.push((settled.checksum as u32).to_le_bytes());
            self.settled_at = self.endpoint.now;
            if self.parting.is_none() {
                self.report(settled);
            }
        }
        advanced
    }

    fn report(&mut self, settled: Settled) {
        let tick = self.settled_ticks();
        for (seat, length) in self.log.lengths().into_iter().enumerate() {
            if length == tick && self.log.is_closed(seat) {
                self.notices.push(Notice::Left { seat, tick });
            }
        }
        self.settled.push(settled);
        if settled.ends_match {
            self.part(Ending::Finished);
        }
    }

    /// The game as it is shown: with rollback, it may rest on guesses.
    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// `None` for a spectator.
    pub fn seat(&self) -> Option<usize> {
        self.own_seats.first().copied()
    }

    /// The player's seat, then those that bots on this machine must fill.
    pub fn own_seats(&self) -> &[usize] {
        &self.own_seats
    }

    pub fn settled_ticks(&self) -> u32 {
        self.checksums.len() as u32
    }

    /// The ticks that have become final since the last call: what a replay records.
    pub fn take_settled(&mut self) -> Vec<Settled> {
        std::mem::take(&mut self.settled)
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// How long no tick has settled.
    pub fn held_up_for(&self) -> Duration {
        self.endpoint.now - self.settled_at
    }

    /// The seats whose inputs the next settled tick lacks.
    pub fn awaited_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.roster.seats).filter(|&seat| self.log.get(seat, self.settled_ticks()).is_none())
    }

    pub fn stats(&self) -> Stats {
        let players = self.links.iter().filter(|link| link.seat.is_some());
        Stats {
            ping: milliseconds(players.map(Link::round_trip).max().unwrap_or_default()),
            input_delay: self.pace.input_delay(),
            rollback_depth: self.pace.rollback_depth(),
        }
    }
}
