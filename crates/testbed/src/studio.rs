//! A real HTTP server on loopback that serves a part's files, or misbehaves as it is told.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
};

use crate::Received;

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
        let listener = TcpListener::bind("127.0.0.1:0").expect("loopback has a free port");
        let host = listener.local_addr().expect("it is bound").to_string();
        let studio = Self { host, paths: Arc::default() };
        let serving = studio.clone();
        std::thread::spawn(move || {
            listener.incoming().flatten().for_each(|stream| drop(serving.answer(stream)))
        });
        studio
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
