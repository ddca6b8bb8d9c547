//! Accepts connections, and bounds what a slow or silent one can hold.

use std::{
    convert::Infallible,
    io,
    net::SocketAddr,
    pin::{Pin, pin},
    sync::Arc,
    time::Duration,
};

use api::{Code, Refusal, RefusalBody};
use axum::body::Body;
use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use socket2::{Domain, Socket, Type};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpListener, TcpStream},
    sync::Semaphore,
};
use tokio_io_timeout::TimeoutStream;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{Count, Service};

/// Also how long a kept-alive connection may stay idle.
const HEAD_WITHIN: Duration = Duration::from_secs(30);
const STALLED_WRITE: Duration = Duration::from_secs(10);
const MOST_HEAD_BYTES: usize = 32 * 1024;
/// The system would let each stalled reader hold megabytes.
const SEND_BUFFER_BYTES: usize = 192 * 1024;
const BACKLOG: i32 = 4096;
const FINISH_WITHIN: Duration = Duration::from_secs(3);

/// An upgrade to a socket gets this back.
pub(super) type Connection = TokioIo<Pin<Box<TimeoutStream<Outlet>>>>;

#[cfg(target_os = "linux")]
type Outlet = super::sendfile::Outlet;
#[cfg(not(target_os = "linux"))]
type Outlet = TcpStream;

pub struct Listening {
    listener: TcpListener,
    pub address: SocketAddr,
    conversations: TaskTracker,
}

pub fn bind(address: SocketAddr) -> io::Result<Listening> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Windows this would let two servers share the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    let listener = TcpListener::from_std(socket.into())?;
    Ok(Listening { address: listener.local_addr()?, listener, conversations: TaskTracker::new() })
}

impl Listening {
    pub fn connections(&self) -> Count {
        let conversations = self.conversations.clone();
        Arc::new(move || conversations.len())
    }

    /// Until `closing` is cancelled and the requests in flight are answered.
    pub async fn serve(
        self,
        service: Service,
        most_connections: usize,
        closing: CancellationToken,
    ) {
        let (service, tasks) = (Arc::new(service), self.conversations);
        let seats = Arc::new(Semaphore::new(most_connections));
        while let Some(accepted) = closing.run_until_cancelled(self.listener.accept()).await {
            match (accepted, seats.clone().try_acquire_owned()) {
                (Ok((stream, peer)), Ok(seat)) => {
                    // A token of its own: every poll of a shared one would take the same lock.
                    let conversation =
                        converse(stream, peer, service.clone(), closing.child_token());
                    tasks.spawn(async move {
                        conversation.await;
                        drop(seat);
                    });
                }
                (Ok((stream, _)), Err(_)) => turn_away(stream, most_connections).await,
                (Err(error), _) => {
                    tracing::warn!(%error, "could not accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
        drop(self.listener);
        tasks.close();
        let _ = tokio::time::timeout(FINISH_WITHIN, tasks.wait()).await;
    }
}

async fn converse(
    stream: TcpStream,
    peer: SocketAddr,
    service: Arc<Service>,
    closing: CancellationToken,
) {
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutStream::new(Outlet::from(stream));
    stream.set_write_timeout(Some(STALLED_WRITE));
    let service = &service;
    let answer = service_fn(|request: http::Request<hyper::body::Incoming>| async move {
        Ok::<_, Infallible>(service.answer(peer.ip().to_canonical(), request.map(Body::new)).await)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_WITHIN)
        .max_buf_size(MOST_HEAD_BYTES)
        .serve_connection(Connection::new(Box::pin(stream)), answer)
        .with_upgrades();
    let mut connection = pin!(connection);
    // An error here is a client that hung up or spoke nonsense, which is none of the server's.
    if closing.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}

async fn turn_away(mut stream: TcpStream, limit: usize) {
    let error = Refusal::new(
        Code::Busy,
        format!("The limit of {limit} connections is reached. Try again shortly."),
    );
    let body = serde_json::to_string(&RefusalBody { error }).unwrap_or_default();
    let head = "HTTP/1.1 503 Service Unavailable\r\ncontent-type: application/json\r\nconnection: close\r\nretry-after: 5";
    let response = format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    // A new socket's buffer is empty, so this does not wait on the client.
    let _ = stream.write_all(response.as_bytes()).await;
    let _ = stream.shutdown().await;
}
