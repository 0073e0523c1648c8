//! The lobby as a joining player or spectator sees it.

use std::net::SocketAddr;
use std::time::Duration;

use treadlock_sim::Setup;
use treadlock_sim::replay::Replay;

use super::{MAX_PIECES, Member, Name, RESEND_INTERVAL, Ready, Role, Roster};
use crate::endpoint::Endpoint;
use crate::link::{Link, TIMEOUT};
use crate::packet::{Body, Farewell, Packet, PeerId, Version};
use crate::{JoinCode, Transport};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum JoinError {
    #[error(
        "no answer from {0}: check the address and the join code, and that the host's UDP port is open"
    )]
    NoAnswer(SocketAddr),
    #[error("the host runs a different version: it has {0}, and this is {ours}", ours = Version::current())]
    Version(Version),
    #[error("the match is full; there may be room to watch it as a spectator")]
    Full,
    #[error("the match is full, with no room for another spectator")]
    FullOfSpectators,
    #[error("the host closed the match")]
    Closed,
    #[error("the connection to the host was lost")]
    Lost,
    #[error("the host's match cannot be played: {0}")]
    Setup(String),
}

pub struct Guest {
    endpoint: Endpoint,
    /// Its id is unknown until the host has answered a knock.
    host: Link,
    name: Name,
    role: Role,
    roster: Option<Roster>,
    pieces: Vec<Option<Vec<u8>>>,
    setup: Option<Setup>,
}

impl Guest {
    pub fn new(
        transport: impl Transport + 'static,
        code: JoinCode,
        name: Name,
        host: SocketAddr,
        role: Role,
    ) -> Self {
        Self {
            endpoint: Endpoint::new(transport, code),
            host: Link::new(PeerId::UNKNOWN, host, Some(0), Duration::ZERO),
            name,
            role,
            roster: None,
            pieces: Vec::new(),
            setup: None,
        }
    }

    /// Call often, with the time since the last call. An error is final.
    pub fn poll(&mut self, elapsed: Duration) -> Result<(), JoinError> {
        for (packet, _) in self.endpoint.receive(elapsed) {
            self.handle(packet)?;
        }
        let now = self.endpoint.now;
        let knocking = self.host.id == PeerId::UNKNOWN;
        if self.host.silence(now) > TIMEOUT {
            return Err(match knocking {
                true => JoinError::NoAnswer(self.host.address),
                false => JoinError::Lost,
            });
        }
        if self.host.is_due(now, RESEND_INTERVAL) {
            let body = match knocking {
                true => Body::Knock(Version::current()),
                false => Body::Join {
                    name: self.name.clone(),
                    role: self.role,
                    pieces: self.pieces.iter().take_while(|p| p.is_some()).count() as u16,
                },
            };
            self.endpoint.send(&mut self.host, body);
        }
        Ok(())
    }

    fn handle(&mut self, packet: Packet) -> Result<(), JoinError> {
        if let (PeerId::UNKNOWN, Body::Greeting(version)) = (self.host.id, &packet.body) {
            if *version != Version::current() {
                return Err(JoinError::Version(version.clone()));
            }
            self.host.id = packet.from;
            self.host.sent_at = None;
        }
        if packet.from != self.host.id {
            return Ok(());
        }
        let is_newest = self.host.hear(&packet, self.endpoint.now);
        match packet.body {
            Body::Roster(roster)
                if is_newest && roster.is_sound() && roster.member(self.endpoint.id).is_some() =>
            {
                self.roster = Some(roster);
            }
            Body::Piece {
                index,
                count,
                bytes,
            } if index < count && count <= MAX_PIECES => {
                self.keep_piece(index.into(), count.into(), bytes)?;
            }
            // A refusal that crossed a later, granted request is out of date.
            Body::Bye(Farewell::Full) if self.roster.is_some() => {}
            Body::Bye(farewell) => {
                return Err(match (farewell, self.role) {
                    (Farewell::Full, Role::Player) => JoinError::Full,
                    (Farewell::Full, Role::Spectator) => JoinError::FullOfSpectators,
                    (Farewell::Dropped, _) => JoinError::Lost,
                    _ => JoinError::Closed,
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn keep_piece(&mut self, index: usize, count: usize, bytes: Vec<u8>) -> Result<(), JoinError> {
        if self.setup.is_some() {
            return Ok(());
        }
        self.pieces.resize(count, None);
        self.pieces[index] = Some(bytes);
        if self.pieces.iter().all(Option::is_some) {
            let whole: Vec<u8> = self.pieces.iter().flatten().flatten().copied().collect();
            let replay = Replay::from_bytes(&whole).map_err(|e| JoinError::Setup(e.to_string()))?;
            self.setup = Some(replay.setup().clone());
        }
        Ok(())
    }

    /// Who is in the lobby, once the host has let this guest in.
    pub fn roster(&self) -> Option<&Roster> {
        self.roster.as_ref()
    }

    pub fn me(&self) -> Option<&Member> {
        self.roster()?.member(self.endpoint.id)
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.setup.as_ref()
    }

    pub fn has_started(&self) -> bool {
        self.setup.is_some() && self.roster().is_some_and(|roster| roster.started)
    }

    /// The match, if it [has started](Self::has_started).
    pub fn start(self) -> Option<Ready> {
        Some(Ready {
            endpoint: self.endpoint,
            links: vec![self.host],
            roster: self.roster.filter(|roster| roster.started)?,
            door: None,
            setup: self.setup?,
        })
    }

    pub fn close(mut self) {
        self.endpoint
            .say_farewell(&mut self.host, Farewell::Leaving);
    }
}
