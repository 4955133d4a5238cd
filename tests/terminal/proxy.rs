//! A bad network on loopback: a UDP proxy that loses and delays packets.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::{net::UdpSocket, sync::oneshot};

struct Weather {
    loss: f64,
    delay: Duration,
    blackout: AtomicBool,
    rng: Mutex<StdRng>,
}

impl Weather {
    fn carry(&self, packet: &[u8], from: &Arc<UdpSocket>, to: SocketAddr) {
        if !self.blackout.load(Ordering::Relaxed) && !self.rng.lock().unwrap().random_bool(self.loss) {
            let (packet, from, delay) = (packet.to_vec(), from.clone(), self.delay);
            tokio::spawn(async move {
                tokio::time::sleep(delay).await;
                from.send_to(&packet, to).await
            });
        }
    }
}

/// Stops when dropped.
pub struct Proxy {
    pub address: SocketAddr,
    weather: Arc<Weather>,
    _stop: oneshot::Sender<()>,
}

impl Proxy {
    /// `loss` and `delay` apply in each direction.
    pub fn start(host: SocketAddr, loss: f64, delay: Duration) -> Self {
        let weather =
            Arc::new(Weather { loss, delay, blackout: false.into(), rng: Mutex::new(StdRng::seed_from_u64(1)) });
        let front = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
        front.set_nonblocking(true).unwrap();
        let (stop, stopped) = oneshot::channel();
        let proxy = Self { address: front.local_addr().unwrap(), weather: weather.clone(), _stop: stop };
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            runtime.spawn(async move { forward(Arc::new(UdpSocket::from_std(front).unwrap()), host, weather).await });
            runtime.block_on(stopped)
        });
        proxy
    }

    pub fn set_blackout(&self, on: bool) {
        self.weather.blackout.store(on, Ordering::Relaxed);
    }
}

/// Like a NAT, gives each address of the guest's another address toward the host.
async fn forward(front: Arc<UdpSocket>, host: SocketAddr, weather: Arc<Weather>) {
    let (mut backs, mut packet) = (HashMap::new(), [0; 2048]);
    while let Ok((length, guest)) = front.recv_from(&mut packet).await {
        let back = Arc::new(UdpSocket::bind("127.0.0.1:0").await.unwrap());
        let back = backs.entry(guest).or_insert_with(|| {
            let (reader, front, weather) = (back.clone(), front.clone(), weather.clone());
            tokio::spawn(async move {
                let mut packet = [0; 2048];
                while let Ok(length) = reader.recv(&mut packet).await {
                    weather.carry(&packet[..length], &front, guest);
                }
            });
            back
        });
        weather.carry(&packet[..length], back, host);
    }
}
