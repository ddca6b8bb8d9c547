//! Loads a fight, and runs it frame by frame.

use std::sync::Arc;

use api::{PracticeQuery, views::PracticePage};
use client::{
    Device, Game,
    browser::{Art, Gamepad, MENU_BUTTON, Minimap, Scene, Speaker},
    practice::Plan,
};
use combat::{Seed, Tick, Ticks, companion::Skill, content::ContentPack};
use gloo_net::http::Request;
use leptos::{prelude::*, task::spawn_local};
use web_sys::HtmlCanvasElement;

use super::{Screen, Sheet, input, panels::ORDERS, stored};
use crate::live::session;

/// Milliseconds from the last blow to the report.
const VICTORY_LAP: f64 = 2_000.0;
/// A frame's animations take no longer a step than this, in milliseconds.
const LONGEST_FRAME: f64 = 250.0;
const MINIMAP_EVERY: Ticks = Ticks::millis(500);

pub struct Driver {
    pub game: Game,
    pub scene: Scene,
    /// Where the mouse is over the canvas. The floor moves under it while it stands still.
    pub mouse: Option<[f64; 2]>,
    pub needs_resize: bool,
    content: Arc<ContentPack>,
    plan: Plan,
    art: Art,
    canvas: HtmlCanvasElement,
    minimap: Minimap,
    mapped_at: Tick,
    speaker: Speaker,
    gamepad: Gamepad,
    won_for: f64,
}

pub fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Nothing is at stake in practice, so the page's own randomness will do.
fn fresh_seed() -> Seed {
    Seed(std::array::from_fn(|_| (js_sys::Math::random() * 256.0) as u8))
}

fn fresh_scene(canvas: &HtmlCanvasElement, art: &Art) -> Option<Scene> {
    Scene::new(canvas.clone(), art.clone(), matches_media("(prefers-reduced-motion: reduce)"))
}

pub fn open(
    screen: Screen,
    page: PracticePage,
    query: PracticeQuery,
    canvases: [HtmlCanvasElement; 2],
) {
    let (pack, assets) = (session().url(&format!("/packs/{}", page.pack)), session().assets());
    let load = async move {
        let bytes = Request::get(&pack).send().await.ok()?.binary().await.ok()?;
        let content = ContentPack::from_bytes(&page.pack, &bytes).ok()?;
        let dungeon = content.dungeons.find(&page.dungeons.get(page.chosen)?.id)?;
        let plan =
            Plan { dungeon, difficulty: query.difficulty, class: query.class, boss: query.boss };
        let (art, [canvas, minimap]) = (Art::load(&assets, &content, dungeon).await?, canvases);
        Some(Driver {
            game: Game::practice(&content, plan, fresh_seed())?,
            scene: fresh_scene(&canvas, &art)?,
            mouse: None,
            needs_resize: true,
            minimap: Minimap::new(minimap)?,
            mapped_at: Tick(0),
            speaker: Speaker::default(),
            gamepad: Gamepad::default(),
            won_for: 0.0,
            content,
            plan,
            art,
            canvas,
        })
    };
    spawn_local(async move {
        let driver = load.await;
        if screen.driver.is_disposed() {
            return;
        }
        let Some(driver) = driver else { return screen.show(Some(Sheet::Failed)) };
        screen.bindings.set(stored::bindings(screen.class).unwrap_or(driver.game.bindings.clone()));
        screen.driver.set_value(Some(driver));
        screen.begin();
        screen.show((!stored::GUIDED.is_set()).then_some(Sheet::Guide));
        run(screen, now());
    });
}

impl Screen {
    /// Gives a new game what the player has chosen so far.
    fn begin(self) {
        self.drive(|Driver { game, .. }| {
            game.bindings = self.bindings.get_untracked();
            game.set_device(self.device.get_untracked());
            game.order(ORDERS[self.order.get_untracked()].1);
            game.set_skill(Skill::try_from(self.skill.get_untracked()).unwrap_or(Skill::BEST));
        });
    }

    /// With other companions and other rolls.
    pub(super) fn start_again(self) {
        self.drive(|driver| {
            driver.game = Game::practice(&driver.content, driver.plan, fresh_seed())?;
            driver.scene = fresh_scene(&driver.canvas, &driver.art)?;
            (driver.needs_resize, driver.won_for) = (true, 0.0);
            Some(())
        });
        self.begin();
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
            self.drive(|driver| client::bindings::Bindings::usual(&driver.content, self.class));
        self.rebind(|bindings| *bindings = usual.unwrap_or_default());
    }
}

fn run(screen: Screen, last: f64) {
    request_animation_frame(move || {
        if screen.driver.is_disposed() {
            return;
        }
        let now = now();
        read_gamepad(screen);
        let millis = (!screen.is_paused()).then_some(now - last);
        if screen.drive(|driver| driver.frame(screen, millis)) == Some(true) {
            screen.show_report();
        }
        run(screen, now);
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
    /// `millis` is `None` during a pause. Returns whether it is time for the report.
    fn frame(&mut self, screen: Screen, millis: Option<f64>) -> bool {
        let was_resized = std::mem::take(&mut self.needs_resize);
        if was_resized {
            let size = [self.canvas.client_width(), self.canvas.client_height()];
            self.scene.resize(size.map(f64::from), window().device_pixel_ratio());
        }
        if let Some(millis) = millis {
            if let Some(mouse) = self.mouse {
                self.game.point_at(Some(self.scene.point_at(mouse)));
                self.game.hover(self.scene.figure_at(&self.game, mouse));
            }
            self.game.advance(millis);
            self.won_for += if self.game.is_won() { millis } else { 0.0 };
        }
        let events = self.game.take_events();
        if millis.is_some() || was_resized {
            self.scene.draw(
                &self.game,
                &events,
                millis.unwrap_or(0.0).min(LONGEST_FRAME) / 1_000.0,
            );
        }
        if !screen.is_muted.get_untracked() {
            self.speaker.hear(&self.game.sight, &events);
        }
        if self.game.take_change() {
            if was_resized || self.game.sight.now().since(self.mapped_at) >= MINIMAP_EVERY {
                self.mapped_at = self.game.sight.now();
                self.minimap.draw(&self.game.sight);
            }
            screen.hud.set(self.game.hud());
        }
        millis.is_some() && self.won_for >= VICTORY_LAP
    }
}
