//! Peers on a simulated network with a simulated clock, so that no test waits or depends on timing.

mod bad_packets;
mod departures;
mod desync;
mod lobby;
mod party;
mod play;
mod sockets;
mod sync;
mod wire;
