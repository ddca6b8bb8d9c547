//! Passes a socket on to the node that has its room, byte for byte.
//!
//! That node is told the token and nothing about whose it is, so it decides for itself who comes in.

use std::{error::Error, net::IpAddr, time::Duration};

use api::Caller;
use axum::body::Body;
use http::{
    Request,
    header::{AUTHORIZATION, CONNECTION, HOST, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION, UPGRADE},
    request::Parts,
};
use hyper::{client::conn::http1, upgrade::Upgraded};
use hyper_util::rt::TokioIo;
use terms::Keyword;
use tokio::{io, net::TcpStream, time::timeout};
use tokio_io_timeout::TimeoutStream;

/// Says on which listener the token was given. A visitor's request has none.
pub const LISTENER: &str = "emberwake-listener";
const OPEN_WITHIN: Duration = Duration::from_secs(2);
/// A room answers pings, and puts out a socket that has sent none for less than this.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

pub struct Relay {
    node: String,
    request: http::Result<Request<Body>>,
}

impl Relay {
    pub fn to(node: String, asked: &Parts, caller: Option<&Caller>, from: IpAddr) -> Self {
        let mut request = Request::get(asked.uri.path_and_query().map_or("/", |it| it.as_str()))
            .header(HOST, &node)
            .header(CONNECTION, "upgrade")
            .header("x-forwarded-for", from.to_string());
        for name in [UPGRADE, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION] {
            request = asked
                .headers
                .get(&name)
                .into_iter()
                .fold(request, |it, value| it.header(&name, value));
        }
        if let Some(Caller { token: Some(token), listener, .. }) = caller {
            request = request
                .header(LISTENER, listener.key())
                .header(AUTHORIZATION, format!("Bearer {}", token.expose()));
        }
        Self { node, request: request.body(Body::empty()) }
    }

    /// `None` if that node does not answer.
    pub async fn open(self) -> Option<Upgraded> {
        let node = self.node.clone();
        let opened =
            timeout(OPEN_WITHIN, self.connect()).await.unwrap_or_else(|late| Err(late.into()));
        opened
            .inspect_err(|error| tracing::debug!(node, %error, "a room's node did not answer"))
            .ok()
    }

    async fn connect(self) -> Result<Upgraded, Box<dyn Error + Send + Sync>> {
        let stream = TcpStream::connect(&self.node).await?;
        stream.set_nodelay(true)?;
        let mut stream = TimeoutStream::new(stream);
        stream.set_read_timeout(Some(LONGEST_SILENCE));
        stream.set_write_timeout(Some(LONGEST_SILENCE));
        let (mut sender, connection) = http1::handshake(TokioIo::new(Box::pin(stream))).await?;
        tokio::spawn(connection.with_upgrades());
        Ok(hyper::upgrade::on(sender.send_request(self.request?).await?).await?)
    }
}

/// Until either side hangs up.
pub async fn splice(client: Upgraded, node: Upgraded) {
    let (mut from_client, mut to_client) = io::split(TokioIo::new(client));
    let (mut from_node, mut to_node) = io::split(TokioIo::new(node));
    tokio::select! {
        _ = io::copy(&mut from_client, &mut to_node) => {}
        _ = io::copy(&mut from_node, &mut to_client) => {}
    }
}
