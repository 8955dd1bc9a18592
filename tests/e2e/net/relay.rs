//! A bad network on loopback: 100 ms each way, give or take 30, and one packet in ten lost.

use std::{
    collections::BTreeMap,
    net::{SocketAddr, UdpSocket},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use multicart_sdk::Rng;

pub struct Relay {
    pub address: SocketAddr,
    stop: Arc<AtomicBool>,
}

impl Relay {
    /// Whoever else writes to it is the guest.
    pub fn to(host: SocketAddr) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(4))).unwrap();
        let relay = Self { address: socket.local_addr().unwrap(), stop: Arc::default() };
        let stop = relay.stop.clone();
        thread::spawn(move || {
            let (mut rng, mut guest, mut buffer) = (Rng::new(7), host, [0; 16 * 1024]);
            let mut on_the_way = BTreeMap::new();
            while !stop.load(Ordering::Relaxed) {
                if let Ok((length, from)) = socket.recv_from(&mut buffer)
                    && !rng.chance(1, 10)
                {
                    guest = if from == host { guest } else { from };
                    // The jitter is what reorders them.
                    let due = Instant::now() + Duration::from_micros(70_000 + rng.below(60_000) as u64);
                    on_the_way
                        .insert(due, (buffer[..length].to_vec(), if from == host { guest } else { host }));
                }
                while let Some(next) = on_the_way.first_entry().filter(|next| *next.key() <= Instant::now()) {
                    let (bytes, to) = next.remove();
                    socket.send_to(&bytes, to).unwrap();
                }
            }
        });
        relay
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
