//! A real WebSocket to a room, read and kept alive by a thread of its own.

use std::{
    io::ErrorKind,
    net::TcpStream,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    time::{Duration, Instant},
};

use http::HeaderName;
use parking_lot::Mutex;
use testbed::eventually;
use tungstenite::{Error, HandshakeError, Message, WebSocket, client::IntoClientRequest};
use wire::{
    fight::Decoder,
    room::{Farewell, FromRoom, Roster, ToRoom, Welcome},
};

const LISTENS_FOR: Duration = Duration::from_millis(20);
const PINGS_EVERY: Duration = Duration::from_millis(500);

/// All that the server has sent.
#[derive(Default)]
pub struct Received {
    pub bytes: Vec<u8>,
    pub welcome: Option<Welcome>,
    pub roster: Roster,
    /// Of each picture.
    pub steps: Vec<u32>,
    pub applied: u32,
    pub is_closed: bool,
    farewell: Option<Farewell>,
    decoder: Decoder,
}

/// Dropping it hangs up, as a closed tab does.
pub struct Socket {
    received: Arc<Mutex<Received>>,
    outbox: Sender<Message>,
}

impl Socket {
    /// Waits for the whole view or a farewell. An upgrade that is refused gives its status.
    pub async fn open(url: &str, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = url.replace("http:", "ws:").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(HeaderName::from_static(name), value.parse().unwrap());
        }
        let connect = move || {
            let stream = TcpStream::connect(request.uri().authority().unwrap().as_str()).unwrap();
            tungstenite::client(request, stream).map_err(|error| match error {
                HandshakeError::Failure(Error::Http(response)) => response.status().as_u16(),
                other => panic!("{other}"),
            })
        };
        let (stream, _) = tokio::task::spawn_blocking(connect).await.unwrap()?;
        let (outbox, messages) = mpsc::channel();
        let socket = Self { received: Arc::default(), outbox };
        let received = socket.received.clone();
        std::thread::spawn(move || {
            converse(stream, &messages, &received);
            received.lock().is_closed = true;
        });
        socket.until("an answer", |it| !it.steps.is_empty() || it.is_closed).await;
        Ok(socket)
    }

    pub async fn holding(token: &str, url: &str) -> Self {
        Self::open(url, &[("authorization", &format!("Bearer {token}"))]).await.unwrap()
    }

    pub fn send(&self, message: impl Into<Message>) {
        self.outbox.send(message.into()).unwrap();
    }

    pub fn say(&self, message: ToRoom<'_>) {
        self.send(wire::encode(&message));
    }

    pub fn read<T>(&self, read: impl FnOnce(&Received) -> T) -> T {
        read(&self.received.lock())
    }

    pub async fn until(&self, what: &str, holds: impl Fn(&Received) -> bool) {
        eventually(what, async || self.read(&holds).then_some(())).await;
    }

    pub fn welcome(&self) -> Welcome {
        self.read(|it| it.welcome.unwrap_or_else(|| panic!("turned away: {:?}", it.farewell)))
    }

    pub fn text(&self) -> String {
        self.read(|it| String::from_utf8_lossy(&it.bytes).into_owned())
    }

    /// `None` if the connection only broke.
    pub async fn farewell(&self) -> Option<Farewell> {
        self.until("the socket to close", |it| it.is_closed).await;
        self.read(|it| it.farewell)
    }
}

fn converse(
    mut stream: WebSocket<TcpStream>,
    outbox: &Receiver<Message>,
    received: &Mutex<Received>,
) {
    stream.get_ref().set_read_timeout(Some(LISTENS_FOR)).unwrap();
    let mut pinged_at = Instant::now();
    loop {
        match outbox.try_recv() {
            Ok(message) => drop(stream.send(message)),
            Err(TryRecvError::Disconnected) => return,
            Err(TryRecvError::Empty) if pinged_at.elapsed() > PINGS_EVERY => {
                pinged_at = Instant::now();
                drop(stream.send(wire::encode(&ToRoom::Ping(0)).into()));
            }
            Err(TryRecvError::Empty) => {}
        }
        match stream.read() {
            Ok(Message::Binary(frame)) => received.lock().take(&frame),
            Ok(Message::Close(frame)) => {
                received.lock().farewell = frame.and_then(|it| Farewell::from_code(it.code.into()));
                return;
            }
            Ok(_) => {}
            Err(Error::Io(error))
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(_) => return,
        }
    }
}

impl Received {
    /// The boss's health in percent, rounded up, and 0 once it is beaten.
    pub fn boss_health(&self) -> Option<i32> {
        let view = &self.decoder.picture()?.view;
        let boss = view
            .figures
            .iter()
            .filter(|it| it.is_engaged || it.health == 0)
            .max_by_key(|it| it.most_health)?;
        Some(if view.progress.bosses_defeated > 0 {
            0
        } else {
            (100 * boss.health / boss.most_health).max(1)
        })
    }

    fn take(&mut self, frame: &[u8]) {
        self.bytes.extend(frame);
        match wire::decode(frame).unwrap() {
            FromRoom::Welcome(welcome) => self.welcome = Some(welcome),
            FromRoom::Roster(roster) => self.roster = roster,
            FromRoom::Update(update) => {
                self.decoder.decode(update.body).unwrap();
                self.steps.push(self.decoder.picture().unwrap().view.tick.0);
                self.applied = update.applied;
            }
            FromRoom::Said { .. } | FromRoom::Alive => {}
        }
    }
}
