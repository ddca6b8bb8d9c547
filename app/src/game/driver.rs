//! Runs a fight frame by frame.

use client::{
    Device, Game,
    bindings::Bindings,
    browser::{Art, Connection, Gamepad, MENU_BUTTON, Minimap, Scene, Speaker, now},
};
use leptos::{prelude::*, task::spawn_local};
use web_sys::HtmlCanvasElement;
use wire::{fight::Input, room::Farewell};

use super::{Screen, Sheet, input, stored, venue::Loaded};
use crate::{
    browser::prefers_stillness,
    live::{Follower, session},
};

/// In milliseconds, as are the next two: from the last blow to the report.
const VICTORY_LAP: f64 = 2_000.0;
/// A frame's animations take no longer a step than this.
const LONGEST_FRAME: f64 = 250.0;
const MINIMAP_EVERY: f64 = 500.0;

pub struct Driver {
    pub game: Game,
    pub scene: Scene,
    /// Where the mouse is over the canvas. The floor moves under it while it stands still.
    pub mouse: Option<[f64; 2]>,
    pub needs_resize: bool,
    connection: Option<Connection>,
    art: Art,
    canvas: HtmlCanvasElement,
    minimap: Minimap,
    mapped_at: f64,
    speaker: Speaker,
    gamepad: Gamepad,
    /// The page's time, up to which the game has been played.
    played_to: f64,
    /// Milliseconds of play that are not drawn yet, and those since the fight ended.
    undrawn: f64,
    over_for: f64,
}

fn fresh_scene(canvas: &HtmlCanvasElement, art: &Art) -> Option<Scene> {
    Scene::new(canvas.clone(), art.clone(), prefers_stillness())
}

pub fn open(screen: Screen, canvases: [HtmlCanvasElement; 2]) {
    let (session, venue) = (session(), screen.venue.get_value());
    if screen.is_in_room() {
        Follower::rest();
    }
    spawn_local(async move {
        let loaded = venue.load(session, || !screen.driver.is_disposed()).await;
        if screen.driver.is_disposed() {
            return;
        }
        let driver =
            match loaded.and_then(|loaded| Driver::new(loaded, canvases).ok_or(Sheet::Failed)) {
                Ok(driver) => driver,
                Err(Sheet::Parted(Farewell::Ended)) => return screen.is_playing.set(false),
                Err(sheet) => return screen.show(Some(sheet)),
            };
        screen
            .bindings
            .set(screen.class.and_then(stored::bindings).unwrap_or(driver.game.bindings.clone()));
        screen.driver.set_value(Some(driver));
        screen.begin();
        let is_guided = stored::guided(screen.device.get_untracked()).is_set();
        screen.show((screen.class.is_some() && !is_guided).then_some(Sheet::Guide));
        run(screen);
    });
}

impl Screen {
    /// Gives a new game what the player has chosen so far.
    fn begin(self) {
        self.drive(|Driver { game, .. }| {
            game.bindings = self.bindings.get_untracked();
            game.set_device(self.device.get_untracked());
        });
    }

    /// In practice, with other companions and other rolls.
    pub(super) fn start_again(self) {
        self.drive(|driver| {
            let practice = self.venue.read_value().practice(driver.game.source.content())?;
            let last = std::mem::replace(&mut driver.game, Game::new(practice).ok()?).sight.party;
            driver.game.give([Input::Order(last.command), Input::Vote(last.skill)]);
            driver.scene = fresh_scene(&driver.canvas, &driver.art)?;
            (driver.needs_resize, driver.over_for) = (true, 0.0);
            Some(())
        });
        self.begin();
        self.show(None);
    }

    pub(super) fn reconnect(self) {
        self.drive(|driver| driver.connection.iter_mut().for_each(|it| it.farewell = None));
        self.show(None);
    }

    pub(super) fn show_report(self) {
        self.show(self.drive(|Driver { game, .. }| Sheet::Report {
            is_won: game.is_won(),
            report: game.report(),
        }));
    }

    pub(super) fn reset_bindings(self) {
        let usual =
            self.drive(|driver| Some(Bindings::usual(driver.game.source.content(), self.class?)));
        self.rebind(|bindings| *bindings = usual.flatten().unwrap_or_default());
    }
}

fn run(screen: Screen) {
    request_animation_frame(move || {
        if screen.driver.is_disposed() {
            return;
        }
        read_gamepad(screen);
        let is_paused = screen.is_paused();
        let state = screen.drive(|driver| {
            driver.frame(screen, is_paused);
            (driver.over_for >= VICTORY_LAP, driver.connection.as_ref().and_then(|it| it.farewell))
        });
        let has_parted = || matches!(*screen.sheet.read_untracked(), Some(Sheet::Parted(_)));
        match state {
            // The run's own page has the whole report, also of what this page missed.
            Some((true, Some(_))) => return screen.is_playing.set(false),
            Some((true, None)) if !is_paused => screen.show_report(),
            Some((_, Some(farewell))) if farewell != Farewell::Ended && !has_parted() => {
                screen.show(Some(Sheet::Parted(farewell)));
            }
            _ => {}
        }
        run(screen);
    });
}

fn read_gamepad(screen: Screen) {
    let Some(change) = screen.drive(|driver| driver.gamepad.poll()) else { return };
    if change.stick.is_some() || !change.pressed.is_empty() {
        screen.note_device(Device::Pad);
    }
    change.stick.into_iter().for_each(|stick| screen.play(|game| game.push_stick(stick)));
    change.released.into_iter().for_each(|button| input::release(screen, button));
    for chord in change.pressed {
        if chord.ends_with(MENU_BUTTON) {
            input::go_back(screen);
        } else {
            input::press(screen, &chord);
        }
    }
}

impl Driver {
    fn new(
        Loaded { game, art, connection }: Loaded,
        [canvas, minimap]: [HtmlCanvasElement; 2],
    ) -> Option<Self> {
        Some(Self {
            game,
            scene: fresh_scene(&canvas, &art)?,
            mouse: None,
            needs_resize: true,
            connection,
            minimap: Minimap::new(minimap)?,
            mapped_at: 0.0,
            speaker: Speaker::default(),
            gamepad: Gamepad::default(),
            played_to: now(),
            undrawn: 0.0,
            over_for: 0.0,
            art,
            canvas,
        })
    }

    /// Only a room can say whether a pause stops its time.
    pub fn catch_up(&mut self, is_paused: bool) {
        let (time, last) = (now(), self.played_to);
        self.played_to = time;
        match self.connection.as_mut().zip(self.game.source.as_room_mut()) {
            Some((connection, room)) => {
                connection.receive(room, last, time);
                room.ask_pause(is_paused);
            }
            None if is_paused => return,
            None => {}
        }
        self.game.advance(time - last);
        self.undrawn += time - last;
        let has_ended =
            self.connection.as_ref().is_some_and(|it| it.farewell == Some(Farewell::Ended));
        self.over_for += if has_ended || self.game.is_won() { time - last } else { 0.0 };
    }

    pub fn send(&mut self) {
        if let Some((connection, room)) =
            self.connection.as_ref().zip(self.game.source.as_room_mut())
        {
            connection.send(room);
        }
    }

    pub fn hang_up(&mut self) {
        if let Some((connection, room)) =
            self.connection.as_mut().zip(self.game.source.as_room_mut())
        {
            connection.hang_up(room);
        }
    }

    fn frame(&mut self, screen: Screen, is_paused: bool) {
        let was_resized = std::mem::take(&mut self.needs_resize);
        if was_resized {
            let size = [self.canvas.client_width(), self.canvas.client_height()];
            self.scene.resize(size.map(f64::from), window().device_pixel_ratio());
        }
        if let Some(mouse) = self.mouse.filter(|_| !is_paused) {
            self.game.point_at(Some(self.scene.point_at(mouse)));
            self.game.hover(self.scene.figure_at(&self.game, mouse));
        }
        self.catch_up(is_paused);
        self.send();
        let (events, millis) = (self.game.take_events(), std::mem::take(&mut self.undrawn));
        if !is_paused || millis > 0.0 || was_resized {
            self.scene.draw(&self.game, &events, millis.min(LONGEST_FRAME) / 1_000.0);
        }
        if !screen.is_muted.get_untracked() {
            self.speaker.hear(&self.game.sight, &events);
        }
        if self.game.take_change() {
            screen.hud.set(self.game.hud());
        }
        if was_resized || self.played_to - self.mapped_at >= MINIMAP_EVERY {
            self.mapped_at = self.played_to;
            self.minimap.draw(&self.game.sight);
        }
    }
}
