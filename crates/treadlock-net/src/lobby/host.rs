//! The lobby as its host sees it.

use std::time::Duration;

use treadlock_sim::Setup;
use treadlock_sim::replay::Recorder;

use super::{Door, MAX_PIECES, Member, Name, Netcode, PIECE_BYTES, Ready, Roster};
use crate::endpoint::Endpoint;
use crate::link::{Link, TIMEOUT};
use crate::packet::{Body, Farewell};
use crate::{JoinCode, SEATS, Transport};

const MAX_SETUP_BYTES: usize = MAX_PIECES as usize * PIECE_BYTES;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum HostError {
    #[error("a network match takes two to four players")]
    Seats,
    #[error("the stages are too large to send: over {} KiB compressed", MAX_SETUP_BYTES >> 10)]
    TooLarge,
}

pub struct Host {
    endpoint: Endpoint,
    links: Vec<Link>,
    door: Door,
    setup: Setup,
}

impl Host {
    /// Opens a lobby. The first `players` seats of the setup are for people, the host's first.
    pub fn new(
        transport: impl Transport + 'static,
        code: JoinCode,
        name: Name,
        setup: Setup,
        players: usize,
        netcode: Netcode,
    ) -> Result<Self, HostError> {
        let seats = usize::from(setup.players);
        if !(2..=SEATS).contains(&seats) || players > seats {
            return Err(HostError::Seats);
        }
        let bytes = Recorder::new(&setup).bytes().to_vec();
        if bytes.len() > MAX_SETUP_BYTES {
            return Err(HostError::TooLarge);
        }
        let endpoint = Endpoint::new(transport, code);
        let host = Member {
            id: endpoint.id,
            name,
            seat: Some(0),
            address: None,
            ping: 0,
        };
        let roster = Roster {
            netcode,
            seats,
            players,
            members: vec![host],
            started: false,
        };
        Ok(Self {
            endpoint,
            links: Vec::new(),
            door: Door::new(roster, bytes),
            setup,
        })
    }

    /// Call often, with the time since the last call.
    pub fn poll(&mut self, elapsed: Duration) {
        for (packet, from) in self.endpoint.receive(elapsed) {
            let Some(link) = self.links.iter_mut().find(|link| link.id == packet.from) else {
                self.links
                    .extend(self.door.answer(&mut self.endpoint, packet, from));
                continue;
            };
            let is_newest = link.hear(&packet, self.endpoint.now);
            match packet.body {
                Body::Join { pieces, .. } if is_newest => link.pieces = pieces.into(),
                Body::Bye(_) => {
                    self.door.show_out(packet.from);
                    self.links.retain(|link| link.id != packet.from);
                }
                _ => {}
            }
        }
        let now = self.endpoint.now;
        for link in self
            .links
            .extract_if(.., |link| link.silence(now) > TIMEOUT)
        {
            self.door.show_out(link.id);
        }
        for link in &mut self.links {
            self.door.brief(&mut self.endpoint, link);
        }
    }

    pub fn roster(&self) -> &Roster {
        &self.door.roster
    }

    /// The seats still waiting for a player.
    pub fn open_seats(&self) -> impl Iterator<Item = usize> {
        self.door.open_seats()
    }

    /// Whether every player who has joined holds the setup, so that a start keeps nobody waiting.
    pub fn is_briefed(&self) -> bool {
        let mut players = self.links.iter().filter(|link| link.seat.is_some());
        players.all(|link| self.door.is_briefed(link))
    }

    /// Begins the match. Open seats go to bots on this machine.
    pub fn start(mut self) -> Ready {
        self.door.roster.started = true;
        for link in &mut self.links {
            link.sent_at = None;
        }
        Ready {
            endpoint: self.endpoint,
            links: self.links,
            roster: self.door.roster.clone(),
            door: Some(self.door),
            setup: self.setup,
        }
    }

    pub fn close(mut self) {
        for link in &mut self.links {
            self.endpoint.say_farewell(link, Farewell::Leaving);
        }
    }
}
