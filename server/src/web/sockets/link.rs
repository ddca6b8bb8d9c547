//! A WebSocket that is taken out of the async runtime, for a room's thread to read and write.

use std::{
    io::ErrorKind,
    net::TcpStream,
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use api::{Heard, Link};
use bytes::Bytes;
use hyper::upgrade::Upgraded;
use socket2::SockRef;
use terms::Keyword;
use tokio::{
    runtime::Handle,
    sync::{Semaphore, SemaphorePermit},
};
use tungstenite::{
    Error, Message, WebSocket,
    protocol::{CloseFrame, Role, WebSocketConfig},
};
use wire::room::{FRAME_BYTES, Farewell};

use crate::web::listener::Connection;

/// The library's defaults are 128 KB each way, and the system's larger still.
const READ_BYTES: usize = 512;
const SYSTEM_BUFFER_BYTES: usize = 2 * FRAME_BYTES;
/// Beyond the system's buffer. It is half a minute of a fight, or a few whole views.
const MOST_UNSENT_BYTES: usize = 8 * FRAME_BYTES;
const LINGERS: u32 = 20;
const LINGER_STEP: Duration = Duration::from_millis(100);

static OPEN: AtomicUsize = AtomicUsize::new(0);
static LINGERING: Semaphore = Semaphore::const_new(256);

pub fn open_sockets() -> usize {
    OPEN.load(Ordering::Relaxed)
}

pub struct SocketLink {
    /// `None` once it is closed.
    socket: Option<WebSocket<TcpStream>>,
    has_unsent: bool,
    fault: Option<Heard>,
    runtime: Handle,
    _place: Option<SemaphorePermit<'static>>,
}

impl SocketLink {
    pub fn of(upgraded: Upgraded, place: Option<SemaphorePermit<'static>>) -> Option<Self> {
        let parts = upgraded.downcast::<Connection>().ok()?;
        // A second handle, since the first cannot be moved out of its pin. It does not block either.
        let stream = SockRef::from(parts.io.inner().get_ref()).try_clone().ok()?;
        stream.set_send_buffer_size(SYSTEM_BUFFER_BYTES).ok()?;
        stream.set_recv_buffer_size(SYSTEM_BUFFER_BYTES).ok()?;
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BYTES)
            .write_buffer_size(FRAME_BYTES)
            .max_write_buffer_size(MOST_UNSENT_BYTES)
            .max_frame_size(Some(FRAME_BYTES))
            .max_message_size(Some(FRAME_BYTES));
        let socket = WebSocket::from_partially_read(
            stream.into(),
            parts.read_buf.to_vec(),
            Role::Server,
            Some(config),
        );
        OPEN.fetch_add(1, Ordering::Relaxed);
        Some(Self {
            socket: Some(socket),
            has_unsent: false,
            fault: None,
            runtime: Handle::current(),
            _place: place,
        })
    }

    fn note(&mut self, result: Result<(), Error>) {
        match result.map_err(meaning) {
            Ok(()) | Err(Heard::Nothing) => {}
            Err(fault) => self.fault = Some(fault),
        }
    }
}

fn meaning(error: Error) -> Heard {
    match error {
        Error::Io(error)
            if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
        {
            Heard::Nothing
        }
        Error::Capacity(_) => Heard::TooLarge,
        Error::WriteBufferFull(_) => Heard::Clogged,
        _ => Heard::Gone,
    }
}

impl Link for SocketLink {
    fn receive(&mut self) -> Heard {
        let Some(socket) = &mut self.socket else { return Heard::Gone };
        self.fault.take().unwrap_or_else(|| match socket.read() {
            Ok(Message::Binary(frame)) => Heard::Frame(frame),
            Ok(Message::Close(_)) => {
                _ = socket.flush();
                Heard::Gone
            }
            // It means nothing, and still counts towards the rate.
            Ok(_) => Heard::Frame(Bytes::new()),
            Err(error) => meaning(error),
        })
    }

    /// After a frame is lost none follows, since each builds on the last.
    fn send(&mut self, frame: Bytes) {
        if let Some(socket) = self.socket.as_mut().filter(|_| self.fault.is_none()) {
            let written = socket.write(Message::Binary(frame));
            self.has_unsent = true;
            self.note(written);
        }
    }

    fn flush(&mut self) {
        if let Some(socket) = self.socket.as_mut().filter(|_| self.has_unsent) {
            let flushed = socket.flush();
            self.has_unsent = flushed.is_err();
            self.note(flushed);
        }
    }

    fn close(&mut self, farewell: Farewell) {
        let Some(mut socket) = self.socket.take() else { return };
        _ = socket.close(Some(CloseFrame {
            code: farewell.code().into(),
            reason: farewell.key().into(),
        }));
        if let Ok(place) = LINGERING.try_acquire() {
            self.runtime.spawn(linger(socket, place));
        }
    }
}

/// A socket that is dropped with anything unread is reset, and that could take the farewell with it.
async fn linger(mut socket: WebSocket<TcpStream>, _place: SemaphorePermit<'static>) {
    for _ in 0..LINGERS {
        tokio::time::sleep(LINGER_STEP).await;
        let fault = (0..LINGERS).find_map(|_| socket.read().err());
        if matches!(fault.map(meaning), Some(Heard::Gone)) {
            return;
        }
    }
}

impl Drop for SocketLink {
    fn drop(&mut self) {
        OPEN.fetch_sub(1, Ordering::Relaxed);
    }
}
