//! A real HTTP server on loopback that serves a part's files, or misbehaves as it is told.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    net::TcpStream,
    sync::{Arc, Mutex},
};

use crate::{Received, loopback};

#[derive(Clone)]
pub enum Serving {
    Whole(Vec<u8>),
    /// It promises all, and hangs up halfway.
    Cut(Vec<u8>),
    Endless,
    Moved(String),
}

#[derive(Clone)]
pub struct Studio {
    pub host: String,
    paths: Arc<Mutex<BTreeMap<String, Serving>>>,
}

impl Studio {
    pub fn start() -> Self {
        loopback::serve(
            |address| Self { host: address.to_string(), paths: Arc::default() },
            |studio: &Self, stream| drop(studio.answer(stream)),
        )
    }

    pub fn serve(&self, path: &str, serving: Serving) {
        self.paths.lock().expect("no holder panics").insert(path.to_owned(), serving);
    }

    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let head = Received::read(&stream)?.head;
        let path = head.split(' ').nth(1).unwrap_or_default();
        let serving = self.paths.lock().expect("no holder panics").get(path).cloned();
        let mut begin =
            |status: &str, header: String| write!(stream, "HTTP/1.1 {status}\r\n{header}\r\n\r\n");
        let length = |bytes: usize| format!("content-length: {bytes}");
        match serving {
            None => begin("404 Not Found", length(0)),
            Some(Serving::Moved(to)) => {
                begin("302 Found", format!("location: {to}\r\n{}", length(0)))
            }
            Some(Serving::Whole(body)) => {
                begin("200 OK", length(body.len())).and(stream.write_all(&body))
            }
            Some(Serving::Cut(body)) => {
                begin("200 OK", length(body.len())).and(stream.write_all(&body[..body.len() / 2]))
            }
            Some(Serving::Endless) => {
                begin("200 OK", "connection: close".to_owned())?;
                loop {
                    stream.write_all(&[b' '; 1 << 14])?;
                }
            }
        }
    }
}
