//! Sending what the other side lacks, and taking in what it sends.

use std::net::SocketAddr;
use std::time::Duration;

use treadlock_sim::Input;

use super::{Ending, Notice, Session};
use crate::link::{Link, milliseconds};
use crate::packet::{Body, Packet, Progress, Run, Update};

/// Between updates that no tick of our own has caused: the hub's relaying, and resends.
const RELAY_INTERVAL: Duration = Duration::from_millis(8);
const RESEND_INTERVAL: Duration = Duration::from_millis(25);

/// Items in one run. Four runs of inputs and one of checksums fit a datagram.
const PAGE: u32 = 48;

/// Pages sent at once to a spectator who joined late.
const MAX_PAGES: u32 = 16;

/// No honest log is this far ahead of the game, so more is not stored. A spectator's may be,
/// and is sent again when the spectator has caught up.
const MAX_STORED_AHEAD: u32 = 4096;

impl Session {
    pub(super) fn handle(&mut self, packet: Packet, from: SocketAddr) {
        let Some(index) = self.links.iter().position(|link| link.id == packet.from) else {
            return self.handle_stranger(packet, from);
        };
        let link = &mut self.links[index];
        let is_newest = link.hear(&packet, self.endpoint.now);
        if is_newest && self.door.is_some() {
            // A guest's router may give it another port in mid-match.
            link.address = from;
        }
        match packet.body {
            Body::Update(update) => {
                if is_newest {
                    link.progress = Some(update.progress);
                }
                self.take_inputs(index, &update);
                self.compare_checksums(index, &update.checksums);
            }
            Body::Join { pieces, .. } if is_newest => link.pieces = pieces.into(),
            Body::Bye(farewell) => self.hear_farewell(index, farewell),
            _ => {}
        }
    }

    fn handle_stranger(&mut self, packet: Packet, from: SocketAddr) {
        match (&mut self.door, &packet.body) {
            (Some(door), _) if self.parting.is_none() => {
                if let Some(link) = door.answer(&mut self.endpoint, packet, from) {
                    self.links.push(link);
                    self.notices.push(Notice::Spectator);
                }
            }
            (None, Body::Update(update)) if update.progress.is_hub => self.accept_hub(packet.from),
            _ => {}
        }
    }

    fn take_inputs(&mut self, index: usize, update: &Update) {
        let Some(sender) = self.links[index].seat else {
            return;
        };
        let before = self.log.lengths();
        for (seat, run) in update.inputs.iter().enumerate().take(self.roster.seats) {
            // The first host hears every seat at first hand. A later one needs what the others kept.
            let may_write = seat == sender || self.door.is_none();
            if !may_write || self.own_seats.contains(&seat) {
                continue;
            }
            let room = (self.timeline.tick() + MAX_STORED_AHEAD).saturating_sub(before[seat]);
            let fresh = run.after(before[seat]).iter().take(room as usize);
            for input in fresh.map_while(|&bytes| Input::from_bytes(bytes)) {
                self.log.push(seat, input);
            }
        }
        self.has_news |= self.is_hub && self.log.lengths() != before;
    }

    fn compare_checksums(&mut self, index: usize, theirs: &Run<[u8; 4]>) {
        let link = &mut self.links[index];
        // A spectator who disagrees is no reason to stop the players.
        if link.seat.is_none() {
            return;
        }
        let ours = &self.checksums[link.compared as usize..];
        for (theirs, ours) in theirs.after(link.compared).iter().zip(ours) {
            if theirs != ours {
                let tick = link.compared + 1;
                return self.part(Ending::Desync { tick });
            }
            link.compared += 1;
        }
    }

    pub(super) fn send_updates(&mut self, after_tick: bool) {
        if matches!(self.ending(), Some(Ending::Desync { .. })) {
            return;
        }
        let now = self.endpoint.now;
        let has_news = std::mem::take(&mut self.has_news);
        for index in 0..self.links.len() {
            let link = &mut self.links[index];
            if let (Some(door), None) = (&mut self.door, link.progress) {
                door.brief(&mut self.endpoint, link);
                continue;
            }
            let interval = match link.seat {
                Some(_) if after_tick => Duration::ZERO,
                Some(_) if has_news => RELAY_INTERVAL,
                _ => RESEND_INTERVAL,
            };
            if !link.is_due(now, interval) {
                continue;
            }
            for page in 0..MAX_PAGES {
                let update = self.update_for(&self.links[index], page * PAGE);
                let is_last = update
                    .inputs
                    .iter()
                    .all(|run| run.items.len() < PAGE as usize);
                self.endpoint
                    .send(&mut self.links[index], Body::Update(update));
                if is_last {
                    break;
                }
            }
        }
    }

    fn update_for(&self, link: &Link, skip: u32) -> Update {
        let others = self
            .links
            .iter()
            .filter(|other| other.id != link.id && other.seat.is_some());
        let farthest = others.map(Link::slow_round_trip).max().unwrap_or_default();
        let mut update = Update {
            progress: Progress {
                is_hub: self.is_hub,
                tick: self.timeline.tick(),
                held: self.log.lengths(),
                compared: link.compared,
                farthest: milliseconds(farthest),
            },
            ..Update::default()
        };
        if let (Some(theirs), Some(_)) = (link.progress, self.seat()) {
            for (seat, run) in update.inputs.iter_mut().enumerate() {
                let first = theirs.held[seat].saturating_add(skip);
                *run = page_of(self.log.of(seat), first, Input::to_bytes);
            }
            let first = theirs.compared.saturating_add(skip);
            update.checksums = page_of(&self.checksums, first, |checksum| checksum);
        }
        update
    }
}

fn page_of<T: Copy, U>(all: &[T], first: u32, encode: impl Fn(T) -> U) -> Run<U> {
    let rest = all.get(first as usize..).unwrap_or_default();
    let items = rest
        .iter()
        .take(PAGE as usize)
        .copied()
        .map(encode)
        .collect();
    Run { first, items }
}
