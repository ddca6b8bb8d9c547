//! A socket, as a room uses it.

use bytes::Bytes;
use wire::room::Farewell;

/// None of its methods waits.
pub trait Link: Send {
    fn receive(&mut self) -> Heard;

    /// Queues a frame. A failure shows in the next [`Self::receive`].
    fn send(&mut self, frame: Bytes);

    fn flush(&mut self);

    fn close(&mut self, farewell: Farewell);
}

pub enum Heard {
    Frame(Bytes),
    Nothing,
    TooLarge,
    /// More is waiting to be sent than a socket may hold.
    Clogged,
    Gone,
}

/// Leave to enter a room, for once the socket is open.
pub enum Admission {
    Here(Box<dyn FnOnce(Box<dyn Link>) + Send>),
    /// The node with this address has the room, and will decide for itself.
    Elsewhere(String),
}

impl Admission {
    /// For a socket that cannot be passed on.
    pub fn enter(self, mut link: Box<dyn Link>) {
        match self {
            Self::Here(enter) => enter(link),
            Self::Elsewhere(_) => link.close(Farewell::Unavailable),
        }
    }
}
