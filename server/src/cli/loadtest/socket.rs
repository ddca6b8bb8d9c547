//! A client's WebSocket, which counts its bytes as they cross, framing and all.

use std::{
    io::{self, ErrorKind, Read, Write},
    time::Duration,
};

use bytes::Bytes;
use tokio::net::TcpStream;
use tungstenite::{
    ClientRequestBuilder, Error, HandshakeError, Message, WebSocket, client::client_with_config,
    protocol::WebSocketConfig,
};
use url::Url;
use wire::room::{FRAME_BYTES, Farewell, ToRoom};

const PATIENCE: Duration = Duration::from_secs(10);

/// Why a socket is no more. Without a farewell, it was simply cut.
pub struct Closed(pub Option<Farewell>);

#[derive(Default)]
pub struct Traffic {
    pub received: u64,
    pub sent: u64,
}

/// It never blocks: the runtime says when to try again.
struct Counted {
    stream: TcpStream,
    traffic: Traffic,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.try_read(buffer).inspect(|&count| self.traffic.received += count as u64)
    }
}

impl Write for Counted {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.try_write(bytes).inspect(|&count| self.traffic.sent += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Socket(WebSocket<Counted>);

impl Socket {
    pub async fn connect(url: &Url, token: &str) -> Result<Self, String> {
        match tokio::time::timeout(PATIENCE, Self::shake_hands(url, token)).await {
            Ok(socket) => socket.map_err(|error| format!("{error}.")),
            Err(_) => Err(format!("It did not answer within {} s.", PATIENCE.as_secs())),
        }
    }

    async fn shake_hands(url: &Url, token: &str) -> Result<Self, Error> {
        let (host, port) = (url.host_str().unwrap_or_default(), url.port().unwrap_or(80));
        let stream = TcpStream::connect(format!("{host}:{port}")).await?;
        stream.set_nodelay(true)?;
        stream.writable().await?;
        let request = ClientRequestBuilder::new(url.as_str().parse()?)
            .with_header("authorization", format!("Bearer {token}"));
        let config = WebSocketConfig::default().read_buffer_size(FRAME_BYTES);
        let stream = Counted { stream, traffic: Traffic::default() };
        let mut attempt = client_with_config(request, stream, Some(config));
        loop {
            match attempt {
                Ok((socket, _)) => return Ok(Self(socket)),
                Err(HandshakeError::Failure(error)) => return Err(error),
                Err(HandshakeError::Interrupted(halfway)) => {
                    halfway.get_ref().get_ref().stream.readable().await?;
                    attempt = halfway.handshake();
                }
            }
        }
    }

    /// Nothing is lost if this is cancelled.
    pub async fn receive(&mut self) -> Result<Bytes, Closed> {
        loop {
            match self.0.read() {
                Ok(Message::Binary(frame)) => return Ok(frame),
                Ok(Message::Close(frame)) => {
                    _ = self.0.flush();
                    return Err(Closed(frame.and_then(|it| Farewell::from_code(it.code.into()))));
                }
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    self.0.get_ref().stream.readable().await.map_err(|_| Closed(None))?;
                }
                Err(_) => return Err(Closed(None)),
            }
        }
    }

    /// What does not fit goes out with the next. A fault shows in reading, after any farewell.
    pub fn send(&mut self, message: &ToRoom<'_>) {
        _ = self.0.send(Message::Binary(wire::encode(message).into()));
    }

    /// Since it was last taken.
    pub fn take_traffic(&mut self) -> Traffic {
        std::mem::take(&mut self.0.get_mut().traffic)
    }
}
