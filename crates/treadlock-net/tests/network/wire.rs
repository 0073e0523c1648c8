//! An in-memory network that loses, delays, reorders and repeats datagrams.

use std::cell::{RefCell, RefMut};
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use treadlock_net::Transport;

/// What happens to a datagram on one trip.
#[derive(Clone, Copy)]
pub struct Weather {
    pub loss: f64,
    pub repeats: f64,
    pub least_ms: u64,
    pub most_ms: u64,
}

pub const CALM: Weather = Weather {
    loss: 0.0,
    repeats: 0.0,
    least_ms: 1,
    most_ms: 1,
};

/// A round trip of 150 ms on average.
pub const STORM: Weather = Weather {
    loss: 0.1,
    repeats: 0.05,
    least_ms: 50,
    most_ms: 100,
};

#[derive(Clone)]
pub struct Datagram {
    pub from: usize,
    pub to: usize,
    pub bytes: Vec<u8>,
}

/// May change a datagram, and says whether it goes on.
type Filter = Box<dyn FnMut(&mut Datagram) -> bool>;

pub struct Air {
    pub now: Duration,
    pub weather: Weather,
    pub filter: Filter,
    in_flight: Vec<(Duration, Datagram)>,
    random: StdRng,
}

#[derive(Clone)]
pub struct Wire(Rc<RefCell<Air>>);

/// Peers are numbered, and the number is the port. No socket is opened.
pub fn address(peer: usize) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, peer as u16).into()
}

impl Wire {
    pub fn new(weather: Weather, seed: u64) -> Self {
        Self(Rc::new(RefCell::new(Air {
            now: Duration::ZERO,
            weather,
            filter: Box::new(|_| true),
            in_flight: Vec::new(),
            random: StdRng::seed_from_u64(seed),
        })))
    }

    pub fn air(&self) -> RefMut<'_, Air> {
        self.0.borrow_mut()
    }

    pub fn plug(&self, peer: usize) -> Plug {
        Plug {
            wire: self.clone(),
            peer,
        }
    }

    /// Delivers at once, past the weather and the filter.
    pub fn inject(&self, datagram: Datagram) {
        self.air().in_flight.push((Duration::ZERO, datagram));
    }

    pub fn pass(&self, time: Duration) {
        let mut air = self.air();
        let before = air.now;
        air.now += time;
        // What a dead peer never collects.
        air.in_flight
            .retain(|(due, _)| due.is_zero() || *due + Duration::from_secs(1) > before);
    }
}

pub struct Plug {
    wire: Wire,
    peer: usize,
}

impl Transport for Plug {
    fn send(&mut self, bytes: &[u8], to: SocketAddr) {
        let air = &mut *self.wire.air();
        let mut datagram = Datagram {
            from: self.peer,
            to: to.port().into(),
            bytes: bytes.to_vec(),
        };
        if !(air.filter)(&mut datagram) || air.random.gen_bool(air.weather.loss) {
            return;
        }
        for _ in 0..=u8::from(air.random.gen_bool(air.weather.repeats)) {
            let trip = air
                .random
                .gen_range(air.weather.least_ms..=air.weather.most_ms);
            air.in_flight
                .push((air.now + Duration::from_millis(trip), datagram.clone()));
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let air = &mut *self.wire.air();
        let arrived = air.in_flight.iter().enumerate();
        let arrived = arrived.filter(|(_, (due, d))| d.to == self.peer && *due <= air.now);
        let (index, _) = arrived.min_by_key(|(_, (due, _))| *due)?;
        let (_, datagram) = air.in_flight.remove(index);
        let length = datagram.bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&datagram.bytes[..length]);
        Some((length, address(datagram.from)))
    }
}
