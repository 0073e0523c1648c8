//! Where datagrams come from and go to.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use socket2::{Domain, Socket, Type};

/// Sends and receives datagrams without blocking. Any of them may be lost, repeated or late.
pub trait Transport {
    fn send(&mut self, datagram: &[u8], to: SocketAddr);

    /// The length and sender of the next datagram, which is cut to fit `buffer`.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;
}

/// A UDP socket. Bound to `[::]`, it serves IPv4 as well.
pub struct Udp {
    socket: UdpSocket,
    address: SocketAddr,
}

impl Udp {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        let socket = UdpSocket::from(socket);
        let address = socket.local_addr()?;
        Ok(Self { socket, address })
    }

    /// Listens on every address, or on every IPv4 address where the machine has no IPv6.
    pub fn bind_all(port: u16) -> io::Result<Self> {
        Self::bind((Ipv6Addr::UNSPECIFIED, port).into())
            .or_else(|_| Self::bind((Ipv4Addr::UNSPECIFIED, port).into()))
    }

    /// Takes any free port from which `host` can be reached, and no more than loopback if that will do.
    pub fn bind_towards(host: SocketAddr) -> io::Result<Self> {
        match host.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Self::bind((Ipv4Addr::LOCALHOST, 0).into()),
            IpAddr::V6(ip) if ip.is_loopback() => Self::bind((ip, 0).into()),
            _ => Self::bind_all(0),
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Transport for Udp {
    fn send(&mut self, datagram: &[u8], mut to: SocketAddr) {
        if let (SocketAddr::V6(_), IpAddr::V4(ip)) = (self.address, to.ip()) {
            to.set_ip(ip.to_ipv6_mapped().into());
        }
        // A failed send is a lost packet, which the protocol already has to survive.
        let _ = self.socket.send_to(datagram, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        match self.socket.recv_from(buffer) {
            Ok((length, mut from)) => {
                from.set_ip(from.ip().to_canonical());
                Some((length, from))
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            // Windows reports oversized datagrams and closed ports here; more may be queued behind.
            Err(_) => Some((0, self.address)),
        }
    }
}
