//! A room's socket. It comes back by itself after any drop, unless the room has said not to.

use std::{cell::RefCell, rc::Rc};

use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{BinaryType, CloseEvent, MessageEvent, WebSocket};
use wire::room::Farewell;

use crate::source::Online;

/// In milliseconds, as are the next two.
const FIRST_WAIT: f64 = 150.0;
const LONGEST_WAIT: f64 = 2_000.0;
/// After a longer gap between frames, a whole new view is quicker than all that has piled up.
const ASLEEP_AFTER: f64 = 4_000.0;
const PINGS_MISSED: f64 = 5.0;

/// The page's clock, in milliseconds.
pub fn now() -> f64 {
    web_sys::window().and_then(|window| window.performance()).map_or(0.0, |it| it.now())
}

#[derive(Default)]
struct Inbox {
    /// Each with the time at which it came.
    frames: Vec<(Vec<u8>, f64)>,
    close_code: Option<u16>,
}

struct Socket {
    socket: WebSocket,
    inbox: Rc<RefCell<Inbox>>,
    _on_message: Closure<dyn Fn(MessageEvent)>,
    _on_close: Closure<dyn Fn(CloseEvent)>,
}

impl Socket {
    fn open(url: &str) -> Option<Self> {
        let (socket, inbox) = (WebSocket::new(url).ok()?, Rc::<RefCell<Inbox>>::default());
        socket.set_binary_type(BinaryType::Arraybuffer);
        let (messages, closes) = (inbox.clone(), inbox.clone());
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            messages.borrow_mut().frames.push((Uint8Array::new(&event.data()).to_vec(), now()));
        });
        let on_close = Closure::<dyn Fn(CloseEvent)>::new(move |event: CloseEvent| {
            closes.borrow_mut().close_code = Some(event.code());
        });
        socket.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        socket.set_onclose(Some(on_close.as_ref().unchecked_ref()));
        Some(Self { socket, inbox, _on_message: on_message, _on_close: on_close })
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.socket.set_onmessage(None);
        self.socket.set_onclose(None);
        _ = self.socket.close();
    }
}

pub struct Connection {
    url: String,
    socket: Option<Socket>,
    failures: i32,
    opens_at: f64,
    heard_at: f64,
    /// Why it will not try again.
    pub farewell: Option<Farewell>,
}

impl Connection {
    pub fn to(url: String) -> Self {
        Self { url, socket: None, failures: 0, opens_at: 0.0, heard_at: 0.0, farewell: None }
    }

    /// Hands over what has come. Time last passed in the room at `last`, and is about to until `now`.
    pub fn receive(&mut self, room: &mut Online, last: f64, now: f64) {
        if let Some(socket) = &self.socket {
            let Inbox { frames, close_code } = socket.inbox.take();
            self.farewell = close_code.and_then(Farewell::from_code).filter(|it| !it.is_passing());
            room.has_ended = self.farewell == Some(Farewell::Ended);
            let is_sound = now - last < ASLEEP_AFTER
                && frames.into_iter().all(|(frame, at)| {
                    (self.heard_at, self.failures) = (at, 0);
                    room.receive(&frame, at - last).is_ok()
                });
            if !is_sound
                || close_code.is_some()
                || now - self.heard_at > PINGS_MISSED * room.pings_every()
            {
                self.hang_up(room);
                let wait = (FIRST_WAIT * 2f64.powi(self.failures)).min(LONGEST_WAIT);
                // Jitter, so that a crowd does not return all at once.
                self.opens_at = now + wait * js_sys::Math::random();
                self.failures += 1;
            }
        }
        if self.socket.is_none() && self.farewell.is_none() && now >= self.opens_at {
            (self.socket, self.heard_at) = (Socket::open(&self.url), now);
        }
    }

    pub fn send(&self, room: &mut Online) {
        let open = self.socket.as_ref().filter(|it| it.socket.ready_state() == WebSocket::OPEN);
        for (frame, open) in room.take_outgoing().into_iter().zip(open.into_iter().cycle()) {
            _ = open.socket.send_with_u8_array(&frame);
        }
    }

    /// The seat is held, and the next [`Self::receive`] goes back to it.
    pub fn hang_up(&mut self, room: &mut Online) {
        self.socket = None;
        room.disconnect();
    }
}
