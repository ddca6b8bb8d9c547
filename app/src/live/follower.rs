//! Keeps the session up to date: loads the page that the address bar names, follows its stream,
//! and comes back after any drop. Browser only.
//!
//! An answer may arrive after the reader has moved on, so every read carries the turn in which it
//! was asked, and is thrown away in any other.

use std::{cell::RefCell, rc::Rc, time::Duration};

use api::{Code, Refusal, views::RealmHeader};
use leptos::{ev, prelude::*, task::spawn_local};
use serde_json::Value;

use super::{
    Link, Session, Shown,
    clock::Clock,
    fetch,
    stream::{Heard, Stream},
};
use crate::{
    boot::{Edition, Live},
    browser::{focus_without_scrolling, prefers_stillness},
    reading,
    route::{Route, encode},
};

/// The map's markers glide for just this long.
const TICK: Duration = Duration::from_secs(1);
const SILENT_AFTER_MS: u64 = 120_000;
const FIRST_WAIT_MS: u64 = 500;
const LONGEST_WAIT_MS: u64 = 15_000;

#[derive(Clone)]
pub struct Follower {
    session: Session,
    state: Rc<RefCell<State>>,
}

struct State {
    wanted: Route,
    /// What deltas apply to. `None` until the wanted page has come, and once it is refused.
    live: Option<Live>,
    stream: Option<Stream>,
    turn: u32,
    failures: u32,
    /// False once trying again would only be refused again.
    hopeful: bool,
    /// A room has the screen, and has a socket of its own.
    is_resting: bool,
    heard_at: u64,
    clock: Clock,
}

thread_local! {
    static CURRENT: RefCell<Option<Follower>> = const { RefCell::new(None) };
}

impl Follower {
    /// Starts from what the server rendered.
    pub fn start(session: Session, live: Option<Live>) -> Self {
        let shown = session.shown.get_untracked();
        let state = State {
            hopeful: shown.refusal.as_ref().is_none_or(may_pass),
            wanted: shown.route,
            live,
            stream: None,
            turn: 0,
            failures: 0,
            is_resting: false,
            heard_at: wall(),
            clock: Clock::default(),
        };
        let follower = Self { session, state: Rc::new(RefCell::new(state)) };
        CURRENT.set(Some(follower.clone()));
        follower.set_clock(shown.realm.as_ref());
        follower.connect();

        let ticking = follower.clone();
        set_interval(move || ticking.tick(), TICK);
        // A browser allows six connections to a host, so a tab that is out of sight gives its up.
        let watching = follower.clone();
        window_event_listener(ev::visibilitychange, move |_| {
            watching.state.borrow_mut().heard_at = wall();
            watching.connect();
        });
        follower
    }

    /// Reads the page again, so that a write's effect is on screen when this returns.
    pub async fn refresh() {
        if let Some(follower) = CURRENT.with_borrow(Clone::clone) {
            follower.load().await;
        }
    }

    /// Follows nothing until the present reactive owner is cleaned up, and then catches up.
    pub fn rest() {
        let set = |is_resting| {
            let Some(follower) = CURRENT.with_borrow(Clone::clone) else { return };
            follower.state.borrow_mut().is_resting = is_resting;
            // A page that is on its way connects by itself when it has come.
            if follower.session.loading.try_get_untracked() == Some(false) {
                follower.connect();
            }
        };
        set(true);
        on_cleanup(move || set(false));
    }

    /// Runs a write that ends this sign-in, with the stream closed so that it is not refused first.
    pub async fn ending<T, E>(write: impl Future<Output = Result<T, E>>) -> Result<T, E> {
        let follower = CURRENT.with_borrow(Clone::clone);
        follower.as_ref().map(Self::next_turn);
        write.await.inspect_err(|_| follower.iter().for_each(Self::connect))
    }

    /// The page before stays on screen until this one has come.
    pub fn go(&self, route: Route) {
        {
            let mut state = self.state.borrow_mut();
            (state.wanted, state.live, state.failures) = (route, None, 0);
        }
        self.session.loading.set(true);
        spawn_local(Self::refresh());
    }

    async fn load(&self) {
        let turn = self.next_turn();
        let Some(at) = self.at() else { return self.show_bare(None) };
        let answer = fetch(&self.session.url(&format!("/api/v1/page?at={at}"))).await;
        if !self.is_turn(turn) {
            return;
        }
        match answer {
            Ok(mut page) => {
                let cursor = page["cursor"].as_str().unwrap_or_default().to_owned();
                let snapshot = page.get_mut("snapshot").map(Value::take).unwrap_or_default();
                self.show(Live { cursor, snapshot });
                self.connect();
            }
            Err(refusal) => self.refused(refusal),
        }
    }

    fn connect(&self) {
        self.next_turn();
        let Some(at) = self.at() else { return };
        let mut state = self.state.borrow_mut();
        if !state.hopeful || state.is_resting || document().hidden() {
            return;
        }
        let cursor = state.live.as_ref().map(|live| encode(&live.cursor)).unwrap_or_default();
        let url = self.session.url(&format!("/api/v1/stream?at={at}&cursor={cursor}"));
        let follower = self.clone();
        state.stream = Stream::open(&url, move |heard| follower.clone().hear(heard));
    }

    fn hear(self, heard: Heard) {
        match heard {
            Heard::Opened if self.session.link.get_untracked() == Link::Silent => {}
            Heard::Opened => self.session.link.set(Link::Following),
            Heard::Snapshot { cursor, snapshot } => self.streamed(Live { cursor, snapshot }),
            Heard::Delta { cursor, delta } => {
                let live = self.state.borrow_mut().live.take();
                let mut snapshot = live.map(|live| live.snapshot).unwrap_or_default();
                match delta.apply(&mut snapshot) {
                    Ok(()) => self.streamed(Live { cursor, snapshot }),
                    Err(_) => self.try_later(),
                }
            }
            Heard::Refused(refusal) => self.refused(refusal),
            Heard::Dropped => self.dropped(),
        }
    }

    fn streamed(&self, live: Live) {
        self.state.borrow_mut().failures = 0;
        self.session.link.set(Link::Following);
        self.show(live);
    }

    fn show(&self, live: Live) {
        let route = self.state.borrow().wanted.clone();
        match Shown::read(route, &live.snapshot) {
            Ok(shown) => {
                {
                    let mut state = self.state.borrow_mut();
                    (state.live, state.hopeful, state.heard_at) = (Some(live), true, wall());
                }
                self.set_clock(shown.realm.as_ref());
                self.put_on_screen(shown);
            }
            Err(refusal) => self.refused(refusal),
        }
    }

    fn show_bare(&self, refusal: Option<Refusal>) {
        let Shown { realm, viewer, .. } = self.session.shown.get_untracked();
        let route = self.state.borrow().wanted.clone();
        self.session.link.set(Link::Following);
        self.put_on_screen(Shown::bare(route, realm, viewer, refusal));
    }

    fn put_on_screen(&self, shown: Shown) {
        keep_focus();
        self.session.shown.set(shown);
        if self.session.loading.get_untracked() {
            self.session.loading.set(false);
        }
    }

    fn refused(&self, refusal: Refusal) {
        let code = refusal.code;
        if code.is_passing() && self.state.borrow().live.is_some() {
            return self.dropped();
        }
        self.next_turn();
        {
            let mut state = self.state.borrow_mut();
            (state.live, state.hopeful) = (None, may_pass(&refusal));
        }
        let was_shown = self.session.shown.read_untracked().refusal.as_ref() == Some(&refusal);
        self.show_bare(Some(refusal));
        match code {
            Code::Unauthenticated if self.session.edition != Edition::Visitor => {
                self.session.reload_at(&format!("/sign-in?next={}", self.at().unwrap_or_default()));
            }
            Code::Hidden if !was_shown => spawn_local(self.clone().read_header()),
            _ => {}
        }
        self.try_later();
    }

    /// A refusal does not say what is still on show; the overview does, or is refused too.
    async fn read_header(self) {
        let overview = fetch(&self.session.url("/api/v1/page?at=%2F")).await.ok();
        let realm =
            overview.and_then(|page| reading::read::<RealmHeader>(&page["snapshot"]["realm"]));
        if self.session.shown.read_untracked().refusal.is_some() {
            self.session.shown.write().realm = realm;
        }
    }

    fn dropped(&self) {
        self.session.link.set(Link::Reconnecting);
        self.try_later();
    }

    /// A stream never tells why it failed to open, so every other try is a plain read.
    fn try_later(&self) {
        let turn = self.next_turn();
        let mut state = self.state.borrow_mut();
        if !state.hopeful {
            return;
        }
        let failures = state.failures;
        state.failures += 1;
        let read = failures % 2 == 1 && self.session.link.get_untracked() == Link::Reconnecting;
        let longest = (FIRST_WAIT_MS << failures.min(8)).min(LONGEST_WAIT_MS);
        // Jitter, so that a crowd does not return all at once.
        let wait = longest / 2 + (js_sys::Math::random() * (longest / 2) as f64) as u64;
        let follower = self.clone();
        let retry = move || match follower.is_turn(turn) {
            true if read => spawn_local(Self::refresh()),
            true => follower.connect(),
            false => {}
        };
        set_timeout(retry, Duration::from_millis(wait));
    }

    fn tick(&self) {
        let mut state = self.state.borrow_mut();
        if document().hidden() || state.live.is_none() {
            return;
        }
        if !prefers_stillness() {
            self.session.now.set(state.clock.read(wall()));
        }
        if state.stream.is_some() && wall().saturating_sub(state.heard_at) > SILENT_AFTER_MS {
            state.heard_at = wall();
            drop(state);
            self.session.link.set(Link::Silent);
            // The connection may have died without a word.
            self.connect();
        }
    }

    fn set_clock(&self, realm: Option<&RealmHeader>) {
        let Some(realm) = realm else { return };
        let clock = &mut self.state.borrow_mut().clock;
        clock.hear(realm.now, realm.speed, wall());
        if prefers_stillness() || self.session.loading.get_untracked() {
            self.session.now.set(clock.read(wall()));
        }
    }

    /// Closes the stream, and disowns every read and retry under way.
    fn next_turn(&self) -> u32 {
        let mut state = self.state.borrow_mut();
        state.stream = None;
        state.turn += 1;
        state.turn
    }

    fn is_turn(&self, turn: u32) -> bool {
        self.state.borrow().turn == turn
    }

    fn at(&self) -> Option<String> {
        self.state.borrow().wanted.topic().map(|topic| encode(&topic.href()))
    }
}

fn may_pass(refusal: &Refusal) -> bool {
    refusal.code.is_passing() || refusal.code == Code::Hidden
}

fn wall() -> u64 {
    window().performance().map_or(0, |performance| performance.now() as u64)
}

/// A row that changes place in a list loses the focus, so it is handed back.
fn keep_focus() {
    let Some(focused) = document().active_element() else { return };
    request_animation_frame(move || {
        let is_lost = document().active_element().is_none_or(|now| now.tag_name() == "BODY");
        if is_lost && focused.is_connected() {
            focus_without_scrolling(&focused);
        }
    });
}
