//! A real HTTP server on loopback that serves a part's files, or misbehaves as it is told.

use std::{
    collections::BTreeMap,
    io::{self, Read, Write},
    net::TcpStream,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use crate::{Received, loopback};

#[derive(Clone)]
pub enum Serving {
    Whole(Vec<u8>),
    /// It promises all, and hangs up halfway.
    Cut(Vec<u8>),
    Endless,
    /// No answer at all.
    Silent,
    /// The head of an answer, and then nothing.
    Stalled,
    /// Ten bytes a second, without end.
    Dripping,
    Moved(String),
}

#[derive(Clone)]
pub struct Studio {
    pub host: String,
    paths: Arc<Mutex<BTreeMap<String, Serving>>>,
    has_been_asked: Arc<AtomicBool>,
}

impl Studio {
    pub fn start() -> Self {
        loopback::serve(
            |address| Self {
                host: address.to_string(),
                paths: Arc::default(),
                has_been_asked: Arc::default(),
            },
            |studio: &Self, stream| drop(studio.answer(stream)),
        )
    }

    pub fn serve(&self, path: &str, serving: Serving) {
        self.paths.lock().expect("no holder panics").insert(path.to_owned(), serving);
    }

    pub fn has_been_asked(&self) -> bool {
        self.has_been_asked.load(Ordering::Relaxed)
    }

    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let head = Received::read(&stream)?.head;
        self.has_been_asked.store(true, Ordering::Relaxed);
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
            Some(Serving::Silent) => until_hung_up(stream),
            Some(Serving::Stalled) => begin("200 OK", length(1)).and(until_hung_up(stream)),
            Some(Serving::Dripping) => {
                begin("200 OK", "connection: close".to_owned())?;
                loop {
                    stream.write_all(b" ")?;
                    std::thread::sleep(Duration::from_millis(100));
                }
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

fn until_hung_up(mut stream: TcpStream) -> io::Result<()> {
    stream.set_read_timeout(None)?;
    stream.read_to_end(&mut Vec::new()).map(drop)
}
