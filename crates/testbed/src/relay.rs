//! A line to a port on loopback, which can be cut and mended.

use std::{
    io,
    net::{Shutdown, TcpStream},
    sync::{Arc, Mutex},
};

use crate::loopback;

#[derive(Clone)]
pub struct Relay {
    pub port: u16,
    /// `None` while it is cut.
    open: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

impl Relay {
    pub fn to(port: u16) -> Self {
        loopback::serve(
            |address| Self { port: address.port(), open: Arc::new(Mutex::new(Some(Vec::new()))) },
            move |relay: &Self, near| drop(relay.join(&near, port)),
        )
    }

    fn join(&self, near: &TcpStream, port: u16) -> io::Result<()> {
        let Some(open) = &mut *self.open.lock().expect("no holder panics") else { return Ok(()) };
        let far = TcpStream::connect(("127.0.0.1", port))?;
        for (from, to) in [(near, &far), (&far, near)] {
            let (mut from, mut to) = (from.try_clone()?, to.try_clone()?);
            to.set_nodelay(true)?;
            std::thread::spawn(move || (io::copy(&mut from, &mut to), to.shutdown(Shutdown::Both)));
        }
        open.push(far);
        Ok(())
    }

    pub fn cut(&self) {
        for stream in self.open.lock().expect("no holder panics").take().into_iter().flatten() {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    pub fn mend(&self) {
        self.open.lock().expect("no holder panics").get_or_insert_default();
    }
}
