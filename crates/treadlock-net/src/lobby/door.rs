//! The host's side of joining: who gets in, and what they are sent until they play.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::{Member, Name, PIECE_BYTES, RESEND_INTERVAL, Role, Roster};
use crate::endpoint::Endpoint;
use crate::link::{Link, milliseconds};
use crate::packet::{Body, Farewell, Packet, PeerId, Version};

const MAX_SPECTATORS: usize = 8;
const PIECES_PER_RESEND: usize = 32;
const REMEMBERED_DEPARTURES: usize = 256;

pub(crate) struct Door {
    pub roster: Roster,
    setup: Vec<u8>,
    /// So that a late or repeated request does not bring back a peer that has gone.
    departed: VecDeque<PeerId>,
}

impl Door {
    pub fn new(roster: Roster, setup: Vec<u8>) -> Self {
        Self {
            roster,
            setup,
            departed: VecDeque::new(),
        }
    }

    /// Answers a packet from a peer with no link, and makes one if the peer is let in.
    pub fn answer(
        &mut self,
        endpoint: &mut Endpoint,
        packet: Packet,
        from: SocketAddr,
    ) -> Option<Link> {
        let reply = match packet.body {
            Body::Knock(_) => Body::Greeting(Version::current()),
            Body::Join { .. } | Body::Update(_) if self.departed.contains(&packet.from) => {
                Body::Bye(Farewell::Dropped)
            }
            Body::Join { name, role, .. } if packet.from != endpoint.id => {
                match self.place_for(role) {
                    Some(seat) => {
                        let link = Link::new(packet.from, from, seat, endpoint.now);
                        self.admit(&link, name);
                        return Some(link);
                    }
                    None => Body::Bye(Farewell::Full),
                }
            }
            _ => return None,
        };
        endpoint.send_to(packet.from, from, reply);
        None
    }

    /// A seat, `Some(None)` for room to watch, or `None` when full.
    fn place_for(&self, role: Role) -> Option<Option<usize>> {
        let members = self.roster.members.iter();
        match role {
            Role::Player => self.open_seats().next().map(Some),
            Role::Spectator => {
                (members.filter(|m| m.seat.is_none()).count() < MAX_SPECTATORS).then_some(None)
            }
        }
    }

    pub fn open_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.roster.players)
            .filter(|&seat| !self.roster.started && self.roster.in_seat(seat).is_none())
    }

    fn admit(&mut self, link: &Link, name: Name) {
        self.roster.members.push(Member {
            id: link.id,
            name,
            seat: link.seat,
            address: link.seat.map(|_| link.address),
            ping: 0,
        });
    }

    pub fn is_briefed(&self, link: &Link) -> bool {
        link.pieces * PIECE_BYTES >= self.setup.len()
    }

    pub fn show_out(&mut self, id: PeerId) {
        // Once the match has begun, every peer must be told of the same players.
        let started = self.roster.started;
        let stays = |member: &Member| member.id != id || (started && member.seat.is_some());
        self.roster.members.retain(stays);
        self.departed.truncate(REMEMBERED_DEPARTURES - 1);
        self.departed.push_front(id);
    }

    /// Sends the roster, and the pieces of the setup that it lacks, to a guest that is not playing yet.
    pub fn brief(&mut self, endpoint: &mut Endpoint, link: &mut Link) {
        if !link.is_due(endpoint.now, RESEND_INTERVAL) {
            return;
        }
        if let Some(member) = self.roster.members.iter_mut().find(|m| m.id == link.id) {
            member.ping = milliseconds(link.round_trip());
        }
        let pieces = self.setup.chunks(PIECE_BYTES);
        let count = pieces.len() as u16;
        let lacking = (0..).zip(pieces).skip(link.pieces);
        for (index, bytes) in lacking.take(PIECES_PER_RESEND) {
            let bytes = bytes.to_vec();
            endpoint.send(
                link,
                Body::Piece {
                    index,
                    count,
                    bytes,
                },
            );
        }
        endpoint.send(link, Body::Roster(self.roster.clone()));
    }
}
