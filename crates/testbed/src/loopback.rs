//! Listens on a free loopback port, for as long as the test program runs.

use std::net::{SocketAddr, TcpListener, TcpStream};

/// Makes a server for its address, and hands a clone of it one connection after another.
pub fn serve<Server: Clone + Send + 'static>(
    make: impl FnOnce(SocketAddr) -> Server,
    answer: impl Fn(&Server, TcpStream) + Send + 'static,
) -> Server {
    let listener = TcpListener::bind("127.0.0.1:0").expect("loopback has a free port");
    let server = make(listener.local_addr().expect("it is bound"));
    let serving = server.clone();
    std::thread::spawn(move || {
        listener.incoming().flatten().for_each(|stream| answer(&serving, stream));
    });
    server
}
