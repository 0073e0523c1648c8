//! This process on the network: its id, its clock, and the check that every datagram must pass.

use std::net::SocketAddr;
use std::time::Duration;

use crate::link::Link;
use crate::packet::{Body, Farewell, MAX_DATAGRAM, Packet, PeerId};
use crate::{JoinCode, Transport};

/// A flood cannot keep one poll from returning.
const MAX_DATAGRAMS_PER_POLL: usize = 1024;

/// A pause of our own process must not count as the silence of others.
const MAX_CLOCK_STEP: Duration = Duration::from_millis(250);

/// A farewell is not acknowledged. If every copy is lost, the other side times out.
const FAREWELL_COPIES: usize = 4;

pub(crate) struct Endpoint {
    transport: Box<dyn Transport>,
    code: JoinCode,
    pub id: PeerId,
    pub now: Duration,
    last_stamp: u64,
}

impl Endpoint {
    pub fn new(transport: impl Transport + 'static, code: JoinCode) -> Self {
        Self {
            transport: Box::new(transport),
            code,
            id: PeerId(rand::random::<u64>().max(1)),
            now: Duration::ZERO,
            last_stamp: 0,
        }
    }

    /// Moves the clock on and returns the authentic packets that are meant for this process.
    pub fn receive(&mut self, elapsed: Duration) -> Vec<(Packet, SocketAddr)> {
        self.now += elapsed.min(MAX_CLOCK_STEP);
        // One byte spare, so that an oversized datagram is seen to be so.
        let mut buffer = [0; MAX_DATAGRAM + 1];
        (0..MAX_DATAGRAMS_PER_POLL)
            .map_while(|_| {
                let (length, from) = self.transport.receive(&mut buffer)?;
                Some(Packet::open(&buffer[..length], &self.code).map(|packet| (packet, from)))
            })
            .flatten()
            .filter(|(packet, _)| packet.to == self.id || matches!(packet.body, Body::Knock(_)))
            .collect()
    }

    pub fn send(&mut self, link: &mut Link, body: Body) {
        link.sent_at = Some(self.now);
        self.transmit(link.id, link.address, link.echo(self.now), body);
    }

    /// Sends to a peer about which nothing is kept.
    pub fn send_to(&mut self, to: PeerId, address: SocketAddr, body: Body) {
        self.transmit(to, address, None, body);
    }

    pub fn say_farewell(&mut self, link: &mut Link, farewell: Farewell) {
        for _ in 0..FAREWELL_COPIES {
            self.send(link, Body::Bye(farewell));
        }
    }

    fn transmit(&mut self, to: PeerId, address: SocketAddr, echo: Option<u64>, body: Body) {
        self.last_stamp = (self.last_stamp + 1).max(self.now.as_micros() as u64);
        let packet = Packet {
            from: self.id,
            to,
            stamp: self.last_stamp,
            echo,
            body,
        };
        let datagram = packet.seal(&self.code);
        debug_assert!(datagram.len() <= MAX_DATAGRAM);
        self.transport.send(&datagram, address);
    }
}
