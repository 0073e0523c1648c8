//! A bad line between one guest and the host: 10% loss each way, a round trip of 150 ms on
//! average, enough jitter to reorder packets, and 5% duplicates.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Runs until it is dropped.
pub struct Relay {
    /// What the guest joins.
    pub address: SocketAddr,
    _alive: Arc<()>,
}

impl Relay {
    pub fn to(host: SocketAddr, seed: u64) -> Self {
        let sockets = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
        let relay = Self {
            address: sockets[0].local_addr().unwrap(),
            _alive: Arc::new(()),
        };
        let alive = Arc::downgrade(&relay._alive);
        std::thread::spawn(move || {
            let mut random = fastrand::Rng::with_seed(seed);
            // Like a home router, it passes to the guest whatever reaches its outer socket.
            let mut ends = [None, Some(host)];
            let mut delayed: Vec<(Instant, usize, Vec<u8>)> = Vec::new();
            let mut buffer = [0; 2048];
            sockets
                .iter()
                .for_each(|socket| socket.set_nonblocking(true).unwrap());
            while alive.strong_count() > 0 {
                let now = Instant::now();
                for (side, socket) in sockets.iter().enumerate() {
                    while let Ok((length, from)) = socket.recv_from(&mut buffer) {
                        ends[side].get_or_insert(from);
                        let copies = match random.u8(..100) {
                            ..10 => 0,
                            10..15 => 2,
                            _ => 1,
                        };
                        for _ in 0..copies {
                            let due = now + Duration::from_millis(random.u64(50..=100));
                            delayed.push((due, 1 - side, buffer[..length].to_vec()));
                        }
                    }
                }
                for (_, side, bytes) in delayed.extract_if(.., |(due, ..)| *due <= now) {
                    // The other end may have been killed.
                    let _ = ends[side].map(|to| sockets[side].send_to(&bytes, to));
                }
                std::thread::sleep(Duration::from_millis(3));
            }
        });
        relay
    }
}
