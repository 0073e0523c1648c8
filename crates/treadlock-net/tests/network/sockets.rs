//! Real UDP sockets, on loopback.

use std::net::SocketAddr;
use std::time::Duration;

use treadlock_net::{Transport, Udp};

fn receive(socket: &mut Udp) -> (Vec<u8>, SocketAddr) {
    let mut buffer = [0; 16];
    for _ in 0..5000 {
        if let Some((length, from)) = socket.receive(&mut buffer) {
            return (buffer[..length].to_vec(), from);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("nothing arrived");
}

#[test]
fn datagrams_cross_ipv4_ipv6_and_from_ipv4_to_an_ipv6_socket() {
    for bind in ["127.0.0.1:0", "[::1]:0", "[::ffff:127.0.0.1]:0"] {
        let bind: SocketAddr = bind.parse().unwrap();
        if bind.is_ipv6() && std::net::UdpSocket::bind("[::1]:0").is_err() {
            eprintln!("this machine has no IPv6 loopback: {bind} was not tried");
            continue;
        }
        let mut host = Udp::bind(bind).unwrap();
        let address = SocketAddr::new(bind.ip().to_canonical(), host.address().port());
        let mut guest = Udp::bind_towards(address).unwrap();
        assert!(guest.address().ip().is_loopback());
        guest.send(b"knock", address);
        assert_eq!(receive(&mut host), (b"knock".to_vec(), guest.address()));
        host.send(b"welcome", guest.address());
        assert_eq!(receive(&mut guest), (b"welcome".to_vec(), address));
    }
}
