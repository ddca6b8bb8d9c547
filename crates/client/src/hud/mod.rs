//! What the panels over the canvas show, as plain values.

mod frames;
mod slots;

use combat::{content::Rune, fight::Progress};
pub use frames::{AuraChip, CastBar, UnitFrame};
pub use slots::{Purpose, Slot};
use terms::{Keyword, Point};
use wire::fight::Command;

pub use crate::narration::{Line, Warning};
use crate::{
    Game,
    record::MemberRow,
    sight::class_of,
    source::{Reel, RoomStatus, Source},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hud {
    /// In the order of their seats, always.
    pub party: Vec<UnitFrame>,
    /// For a watcher, the boss who is being fought.
    pub target: Option<UnitFrame>,
    pub cast: Option<CastBar>,
    pub slots: Vec<Slot>,
    pub gauges: Vec<Gauge>,
    pub warning: Option<Warning>,
    /// Why something was refused, or else what to do now.
    pub notice: &'static str,
    pub log: Vec<Line>,
    pub meters: Vec<MemberRow>,
    /// Where the player's next step takes them.
    pub place: Option<Point>,
    pub progress: Progress,
    pub command: Command,
    /// The companions', and the player's own vote on it.
    pub skill: (u8, Option<u8>),
    pub room: Option<RoomStatus>,
    pub reel: Option<Reel>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    pub name: String,
    pub tint: &'static str,
    pub held: u32,
    pub size: u32,
}

impl Game {
    pub fn hud(&self) -> Hud {
        let sight = &self.sight;
        let me = sight.me().and_then(|me| sight.view.figure(me.id));
        let watched_boss = || {
            sight.foes().find(|foe| sight.me().is_none() && foe.is_engaged && sight.is_boss(foe))
        };
        Hud {
            party: sight
                .members()
                .map(|member| frames::of(sight, member, self.controls.friend))
                .collect(),
            target: sight
                .target()
                .or_else(watched_boss)
                .map(|target| frames::of(sight, target, None)),
            cast: me.and_then(|me| frames::cast_bar(sight, me)),
            slots: slots::all(self),
            gauges: self.gauges(),
            warning: self.narration.warning(sight.now()),
            notice: self.narration.refusal(sight.now()).unwrap_or_else(|| self.hint()),
            log: self.narration.log.iter().cloned().collect(),
            meters: self.record.members(sight),
            place: me.map(|me| sight.stride_of(me).1),
            progress: sight.view.progress,
            command: sight.party.command,
            skill: (sight.party.skill, me.and_then(|me| sight.place_of(me.id)?.vote)),
            room: self.source.as_room().map(|room| room.status()),
            reel: match &self.source {
                Source::Replay(playback) => Some(playback.reel()),
                _ => None,
            },
        }
    }

    fn hint(&self) -> &'static str {
        match self.sight.me() {
            Some(me) if !me.is_alive() => "You have fallen. You will rise when the fight is over.",
            Some(_) if self.controls.aiming.is_some() => "Choose a spot on the floor.",
            Some(me) if me.hands.is_resting => "Resting.",
            Some(_) if self.sight.view.progress.portal.is_some() => {
                "The portal is open. Step into it to go on."
            }
            _ => "",
        }
    }

    fn gauges(&self) -> Vec<Gauge> {
        let Some(me) = self.sight.me() else { return Vec::new() };
        let (content, now) = (&self.sight.content, self.sight.now());
        let tint = self.sight.view.figure(me.id).and_then(class_of).map_or("", Keyword::key);
        let gauge =
            |name: &str, held: u32, size: u32| Gauge { name: name.to_owned(), tint, held, size };
        let pools = me.pools.iter().map(|pool| {
            gauge(
                &content.pools[pool.reservoir.pool].name,
                pool.amount() as u32,
                pool.reservoir.size.into(),
            )
        });
        let runes = me.hands.runes.into_iter().flat_map(|runes| {
            let ready = move |kind: usize| {
                (2 * kind..2 * kind + 2).filter(move |&rune| runes.ready_at[rune] <= now)
            };
            let kinds = Rune::ALL.iter().enumerate();
            kinds.map(move |(index, kind)| {
                let is_wild = ready(index).any(|rune| runes.is_wild[rune]);
                gauge(if is_wild { "Wild" } else { kind.label() }, ready(index).count() as u32, 2)
            })
        });
        let has_combo = self.sight.slots().any(|(.., ability)| ability.cost.combo);
        let points = me.target.map_or(0, |target| me.combo_on(target));
        pools.chain(runes).chain(has_combo.then(|| gauge("Combo", points.into(), 5))).collect()
    }
}
