//! A real HTTP server on loopback, which keeps what it is sent.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpStream,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU16, Ordering},
    },
};

use crate::loopback;

#[derive(Clone, Debug)]
pub struct Received {
    /// The request line and headers.
    pub head: String,
    pub body: String,
}

impl Received {
    pub(crate) fn read(stream: &TcpStream) -> io::Result<Self> {
        let (mut reader, mut head, mut body) =
            (BufReader::new(stream), String::new(), String::new());
        while !head.ends_with("\r\n\r\n") && reader.read_line(&mut head)? > 0 {}
        let length =
            head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        reader.take(length.unwrap_or(0)).read_to_string(&mut body)?;
        Ok(Self { head, body })
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }
}

#[derive(Clone)]
pub struct Receiver {
    pub url: String,
    status: Arc<AtomicU16>,
    received: Arc<Mutex<Vec<Received>>>,
}

impl Receiver {
    pub fn start() -> Self {
        loopback::serve(
            |address| Self {
                url: format!("http://{address}"),
                status: Arc::new(200.into()),
                received: Arc::default(),
            },
            |receiver: &Self, stream| drop(receiver.answer(stream)),
        )
    }

    pub fn answer_with(&self, status: u16) {
        self.status.store(status, Ordering::SeqCst);
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().expect("no holder panics").clone()
    }

    /// It quotes the request back, as error pages do.
    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let Received { head, body } = Received::read(&stream)?;
        let status = self.status.load(Ordering::SeqCst);
        let answer = format!(
            "HTTP/1.1 {status} Noted\r\nlocation: /moved\r\ncontent-length: {}\r\n\r\n{head}",
            head.len()
        );
        self.received.lock().expect("no holder panics").push(Received { head, body });
        stream.write_all(answer.as_bytes())
    }
}
