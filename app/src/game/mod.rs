//! A fight, filling the window: the canvas, and the panels over it. Browser only.

mod actions;
mod driver;
mod frames;
mod input;
mod keys;
mod panels;
mod report;
mod room;
mod scrubber;
mod sheets;
mod stored;
mod storm;
mod venue;

use api::views::CodexAbility;
use client::{
    Device, Game,
    bindings::{Bindings, Command},
    hud::Hud,
    record::Report,
};
use driver::Driver;
use leptos::{html, prelude::*};
pub use report::draw as draw_report;
pub use storm::{Positions, Workbench};
use terms::Class;
pub use venue::{Venue, fetch_replay};
use wire::room::Farewell;

use crate::{browser::matches_media, components::when};

/// What lies over the fight. It is paused for as long as anything does, unless others are in it.
#[derive(Clone, PartialEq)]
enum Sheet {
    Loading,
    Failed,
    Guide,
    Menu,
    Controls,
    Abilities,
    Affixes,
    Stage,
    Chat,
    Parted(Farewell),
    Report { is_won: bool, report: Report },
}

/// The context of every part of the screen.
#[derive(Clone, Copy)]
struct Screen {
    driver: StoredValue<Option<Driver>, LocalStorage>,
    venue: StoredValue<Venue>,
    /// `None` for a watcher.
    class: Option<Class>,
    /// Those that the player knows, for tooltips.
    abilities: StoredValue<Vec<CodexAbility>>,
    hud: RwSignal<Hud>,
    sheet: RwSignal<Option<Sheet>>,
    device: RwSignal<Device>,
    bindings: RwSignal<Bindings>,
    /// The command that the next press will be bound to.
    binding: RwSignal<Option<Command>>,
    is_muted: RwSignal<bool>,
    hides_chat: RwSignal<bool>,
    is_playing: RwSignal<bool>,
}

fn screen() -> Screen {
    expect_context()
}

impl Screen {
    /// `None` until the fight has loaded.
    fn drive<T>(self, act: impl FnOnce(&mut Driver) -> T) -> Option<T> {
        self.driver.try_update_value(|driver| driver.as_mut().map(act)).flatten()
    }

    /// Does nothing under a sheet.
    fn play(self, act: impl FnOnce(&mut Game)) {
        if !self.is_paused() {
            self.tell(act);
        }
    }

    /// Time is brought up to the instant first, and the room hears of it at once.
    fn tell(self, act: impl FnOnce(&mut Game)) {
        let is_paused = self.is_paused();
        self.drive(|driver| {
            driver.catch_up(is_paused);
            act(&mut driver.game);
            driver.send();
        });
    }

    fn is_in_room(self) -> bool {
        matches!(*self.venue.read_value(), Venue::Room(_))
    }

    fn is_paused(self) -> bool {
        self.sheet.try_with_untracked(Option::is_some).unwrap_or(true)
    }

    fn show(self, sheet: Option<Sheet>) {
        self.drive(|driver| driver.game.release_all());
        self.binding.set(None);
        self.sheet.set(sheet);
    }

    fn note_device(self, device: Device) {
        self.drive(|driver| driver.game.set_device(device));
        if self.device.get_untracked() != device {
            self.device.set(device);
        }
    }

    fn rebind(self, change: impl FnOnce(&mut Bindings)) {
        self.bindings.update(change);
        let bindings = self.bindings.get_untracked();
        self.class.into_iter().for_each(|class| stored::keep_bindings(class, &bindings));
        self.drive(|driver| driver.game.bindings = bindings);
        self.binding.set(None);
    }
}

/// It sets `is_playing` to false when the player leaves.
#[component]
pub fn FightScreen(venue: Venue, is_playing: RwSignal<bool>) -> impl IntoView {
    stored::adopt(crate::live::session());
    let is_coarse = matches_media("(pointer: coarse)");
    let screen = Screen {
        driver: StoredValue::new_local(None),
        class: venue.class(),
        abilities: StoredValue::new(venue.abilities()),
        venue: StoredValue::new(venue),
        hud: RwSignal::default(),
        sheet: RwSignal::new(Some(Sheet::Loading)),
        device: RwSignal::new(if is_coarse { Device::Touch } else { Device::Mouse }),
        bindings: RwSignal::default(),
        binding: RwSignal::new(None),
        is_muted: RwSignal::new(stored::MUTED.is_set()),
        hides_chat: RwSignal::new(stored::HIDES_CHAT.is_set()),
        is_playing,
    };
    provide_context(screen);
    input::listen(screen);

    let (dialog, canvas, minimap) =
        (NodeRef::<html::Dialog>::new(), NodeRef::new(), NodeRef::new());
    Effect::new(move || {
        if let (Some(dialog), Some(canvas), Some(minimap)) =
            (dialog.get(), canvas.get(), minimap.get())
        {
            _ = dialog.show_modal();
            driver::open(screen, [canvas, minimap]);
        }
    });
    let is_seated = screen.class.is_some();
    let is_touch = move || is_seated && screen.device.get() == Device::Touch;
    view! {
        <dialog node_ref=dialog class="game" aria-label="The fight" on:close=move |_: web_sys::Event| is_playing.set(false)>
            <input::Stage canvas />
            <div class="hud" inert=move || screen.sheet.read().is_some()>
                <frames::Party />
                <frames::Target />
                <panels::Warning />
                <panels::Corner minimap />
                <panels::Log />
                <panels::Aside />
                {is_seated.then(|| view! { <actions::Actions /> })}
                <room::Panels />
                <storm::Standing />
                <scrubber::Scrubber />
                {when(is_touch, || view! { <input::Stick /> })}
            </div>
            <sheets::Sheets />
        </dialog>
    }
    .into_any()
}
