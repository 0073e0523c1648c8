//! Leaving a match, dropping those who have, and finding a new hub when the old one goes.

use std::time::Duration;

use super::{Ending, Notice, Session};
use crate::SEATS;
use crate::link::{Link, TIMEOUT};
use crate::packet::{Body, Farewell, PeerId};

/// For a peer that has closed its own log, in case its farewell is lost.
const LEAVER_TIMEOUT: Duration = Duration::from_secs(1);

/// For the first word over a new link. The other side may need a whole timeout to miss the hub.
const CONTACT_TIMEOUT: Duration = Duration::from_secs(8);

/// For a player who keeps talking and sends no inputs.
const HOLD_UP_TIMEOUT: Duration = Duration::from_secs(15);

/// The longest that a leaver waits for the others to have all they need from it.
const LINGER: Duration = Duration::from_secs(3);
const DESYNC_INTERVAL: Duration = Duration::from_millis(25);

/// How far back a new link starts comparing checksums.
const RECOMPARED_TICKS: u32 = 120;

pub(super) struct Parting {
    ending: Ending,
    since: Duration,
    /// What the others must have compared, and must hold, before this peer may go.
    ticks: u32,
    inputs: [u32; SEATS],
}

impl Session {
    /// Quits the match; the others play on. Keep polling until [`Self::is_closed`].
    pub fn leave(&mut self) {
        self.part(Ending::Left);
    }

    /// Until the session is closed, a desync in its last ticks may still replace another ending.
    pub fn ending(&self) -> Option<Ending> {
        self.parting.as_ref().map(|parting| parting.ending)
    }

    /// Whether the match is over here and nobody needs anything more from this peer.
    pub fn is_closed(&self) -> bool {
        self.parting.is_some() && self.links.is_empty()
    }

    pub(super) fn part(&mut self, ending: Ending) {
        let is_desync = |ending| matches!(ending, Ending::Desync { .. });
        if self
            .ending()
            .is_some_and(|old| is_desync(old) || !is_desync(ending))
        {
            return;
        }
        if let Some(seat) = self.seat() {
            self.log.close(seat);
        }
        self.parting = Some(Parting {
            ending,
            since: self.endpoint.now,
            ticks: self.settled_ticks(),
            inputs: self.log.lengths(),
        });
    }

    pub(super) fn continue_parting(&mut self) {
        let Some(parting) = self.parting.as_ref().filter(|_| !self.links.is_empty()) else {
            return;
        };
        let now = self.endpoint.now;
        let out_of_time = now - parting.since > LINGER;
        if let Ending::Desync { tick } = parting.ending {
            for link in self
                .links
                .iter_mut()
                .filter(|link| link.is_due(now, DESYNC_INTERVAL))
            {
                self.endpoint
                    .send(link, Body::Bye(Farewell::Desync { tick }));
            }
            self.links.retain(|_| !out_of_time);
        } else if out_of_time || self.links.iter().all(|link| self.is_served(link, parting)) {
            for mut link in self.links.drain(..) {
                self.endpoint.say_farewell(&mut link, Farewell::Leaving);
            }
        } else {
            // Another leaver may be waiting for checksums a little past our last tick.
            self.step();
            self.timeline.take_events();
        }
    }

    fn is_served(&self, link: &Link, parting: &Parting) -> bool {
        let Some(theirs) = link.progress else {
            return self.seat().is_none();
        };
        let lengths = self.log.lengths();
        let holds_enough = |seat: usize| match self.log.is_closed(seat) {
            true => theirs.held[seat] >= lengths[seat],
            false => theirs.held[seat] >= parting.inputs[seat],
        };
        let agrees = link.compared >= parting.ticks && theirs.compared >= parting.ticks;
        match (self.seat(), link.seat) {
            (None, _) => link.compared >= parting.ticks,
            (_, None) => (0..SEATS).all(holds_enough),
            _ => (0..SEATS).all(holds_enough) && agrees,
        }
    }

    pub(super) fn hear_farewell(&mut self, index: usize, farewell: Farewell) {
        let link = &mut self.links[index];
        match farewell {
            Farewell::Desync { tick } => {
                self.endpoint.say_farewell(link, farewell);
                if link.seat.is_some() {
                    self.part(Ending::Desync { tick });
                }
            }
            Farewell::Dropped if !self.is_hub => self.part(Ending::Dropped),
            Farewell::Full => return,
            Farewell::Leaving | Farewell::Dropped => {}
        }
        self.remove_link(index);
    }

    pub(super) fn drop_the_silent(&mut self) {
        while let Some(index) = self.links.iter().position(|link| self.has_vanished(link)) {
            if self.is_hub {
                self.endpoint
                    .say_farewell(&mut self.links[index], Farewell::Dropped);
            }
            self.remove_link(index);
        }
    }

    fn has_vanished(&self, link: &Link) -> bool {
        let timeout = match link.seat {
            Some(seat) if self.log.is_closed(seat) => LEAVER_TIMEOUT,
            Some(_) if link.progress.is_none() => CONTACT_TIMEOUT,
            _ => TIMEOUT,
        };
        let holds_up = self.door.is_some()
            && self.held_up_for() > HOLD_UP_TIMEOUT
            && self.awaited_seats().any(|seat| link.seat == Some(seat));
        link.silence(self.endpoint.now) > timeout || holds_up
    }

    fn remove_link(&mut self, index: usize) {
        let link = self.links.remove(index);
        if let Some(door) = &mut self.door {
            door.show_out(link.id);
        }
        if let Some(seat) = link.seat {
            self.lost[seat] = true;
        }
        if !self.is_hub && self.parting.is_none() && self.seat().is_some() {
            self.find_hub();
        }
    }

    /// The players not known to have gone, in seat order.
    fn remaining_players(&self) -> impl Iterator<Item = usize> {
        (0..self.roster.seats).filter(|&seat| {
            self.roster.in_seat(seat).is_some() && !self.lost[seat] && !self.log.is_closed(seat)
        })
    }

    /// The lowest remaining seat becomes the hub. Everybody works that out alone.
    fn find_hub(&mut self) {
        let remaining: Vec<usize> = self.remaining_players().collect();
        self.is_hub = remaining.first() == self.own_seats.first();
        let wanted = if self.is_hub { remaining.len() } else { 1 };
        let seats = remaining.into_iter().take(wanted);
        self.links = seats.filter_map(|seat| self.link_to(seat)).collect();
        if !self.is_hub && self.links.is_empty() {
            self.part(Ending::Stranded);
        }
    }

    /// A player that knows of more departures may have made itself the hub already.
    pub(super) fn accept_hub(&mut self, id: PeerId) {
        let is_searching = !self.is_hub
            && self.lost[0]
            && self.parting.is_none()
            && self.links.iter().all(|link| link.progress.is_none());
        let seat = self.roster.member(id).and_then(|member| member.seat);
        let seat = seat.filter(|&seat| is_searching && self.seat().is_some() && !self.lost[seat]);
        if let Some(link) = seat.and_then(|seat| self.link_to(seat)) {
            self.links = vec![link];
        }
    }

    fn link_to(&self, seat: usize) -> Option<Link> {
        let member = self
            .roster
            .in_seat(seat)
            .filter(|m| m.id != self.endpoint.id)?;
        let mut link = Link::new(member.id, member.address?, Some(seat), self.endpoint.now);
        link.compared = self.settled_ticks().saturating_sub(RECOMPARED_TICKS);
        Some(link)
    }

    fn is_in_touch(&self) -> bool {
        self.links.iter().all(|link| link.progress.is_some())
    }

    /// A change of hub is complete once every new link has been heard from.
    pub(super) fn confirm_hub(&mut self) {
        let hub = if self.is_hub {
            self.seat()
        } else {
            self.links.first().and_then(|link| link.seat)
        };
        if self.parting.is_some() || hub == Some(self.known_hub) || !self.is_in_touch() {
            return;
        }
        if self.is_stranded() {
            self.part(Ending::Stranded);
        } else if let Some(seat) = hub {
            self.known_hub = seat;
            self.notices.push(Notice::NewHost { seat });
        }
    }

    /// Only the hub ends another seat's log, and only when no player it serves holds more of it.
    /// On the same terms a new hub takes over the old one's bots.
    pub(super) fn close_lost_seats(&mut self) {
        let is_first_host = self.door.is_some();
        let may_close = self.is_hub && (is_first_host || self.is_in_touch());
        if self.parting.is_some() || !may_close {
            return;
        }
        let lengths = self.log.lengths();
        for (seat, length) in lengths.into_iter().enumerate().take(self.roster.seats) {
            let is_served = self.own_seats.contains(&seat)
                || self.links.iter().any(|link| link.seat == Some(seat));
            let mut reports = self.links.iter().filter_map(|link| link.progress);
            let is_longest = is_first_host || reports.all(|theirs| theirs.held[seat] <= length);
            if is_served || !is_longest {
                continue;
            }
            match self.roster.in_seat(seat) {
                Some(_) => self.log.close(seat),
                None => self.own_seats.push(seat),
            }
        }
    }

    /// A player who can reach none of several others has most likely lost its own connection.
    /// They may be playing on, so it must not play on too and come to another result.
    fn is_stranded(&self) -> bool {
        let is_unreached = |seat: usize| self.lost[seat] && !self.log.is_closed(seat);
        let mut besides_hub = (0..SEATS).filter(|&seat| seat != self.known_hub);
        self.links.is_empty() && besides_hub.any(is_unreached)
    }
}
