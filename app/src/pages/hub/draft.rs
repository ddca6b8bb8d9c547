//! A game master's unpublished changes. They are kept in the browser, apart from what they change, so
//! that they survive a reload and can be laid over a newer revision.

use std::collections::BTreeMap;

use api::{
    storm::{Metres, MovedSpawn, StormBoss, StormConfig, changes},
    views::{HubBoss, HubPage, Site},
};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{live::session, reading, storage};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Edits {
    /// The revision on which they were begun.
    base: u64,
    switches: [Option<bool>; 6],
    /// Each as it was published and as it is now. `None` removes one, as in the next.
    bosses: BTreeMap<String, (StormBoss, Option<StormBoss>)>,
    spawns: BTreeMap<String, Option<Metres>>,
}

#[derive(Clone, Copy)]
pub struct Draft {
    pub page: Memo<Box<HubPage>>,
    /// As published, with the changes.
    pub config: Memo<StormConfig>,
    pub changes: Memo<Vec<String>>,
    edits: RwSignal<Edits>,
}

impl Edits {
    fn over(&self, mut config: StormConfig) -> StormConfig {
        config
            .switches
            .each()
            .into_iter()
            .zip(self.switches)
            .for_each(|(state, edit)| *state = edit.unwrap_or(*state));
        let edited = |boss: StormBoss| match self.bosses.get(&boss.id) {
            Some((before, after)) => after.as_ref().map(|after| boss.changed_as(before, after)),
            None => Some(boss),
        };
        config.bosses = config.bosses.into_iter().filter_map(edited).collect();
        config.spawns.retain(|spawn| !self.spawns.contains_key(&spawn.id));
        config.spawns.extend(
            self.spawns
                .iter()
                .filter_map(|(id, at)| Some(MovedSpawn { id: id.clone(), at: (*at)? })),
        );
        config
    }
}

impl Draft {
    pub fn of(page: Memo<Box<HubPage>>) -> Self {
        let edits = RwSignal::new(Edits::default());
        let config = Memo::new(move |_| edits.read().over(page.read().published.config.clone()));
        let changes = Memo::new(move |_| {
            page.with(|page| {
                changes(&page.published.config, &config.read(), |id| name_of(page, id))
            })
        });
        let key = format!(
            "emberwake.storm_draft.1.{}",
            session().shown.read_untracked().viewer.as_ref().map_or(0, |it| it.id.0)
        );
        Effect::new(move |before: Option<()>| {
            let kept = before
                .is_none()
                .then(|| reading::read(&serde_json::from_str(&storage::read(&key)?).ok()?))
                .flatten();
            kept.into_iter().for_each(|kept| edits.set(kept));
            storage::write(&key, &serde_json::to_string(&*edits.read()).unwrap_or_default());
        });
        Self { page, config, changes, edits }
    }

    pub fn latest(self) -> u64 {
        self.page.read().published.revision
    }

    pub fn base(self) -> u64 {
        if self.changes.read().is_empty() { self.latest() } else { self.edits.read().base }
    }

    pub fn rebase(self) {
        let latest = untrack(|| self.latest());
        self.edits.update(|edits| edits.base = latest);
    }

    pub fn discard(self) {
        self.edits.try_set(Edits::default());
    }

    fn edit(self, change: impl FnOnce(&mut Edits)) {
        if self.changes.read_untracked().is_empty() {
            self.edits.set(Edits { base: untrack(|| self.latest()), ..Edits::default() });
        }
        self.edits.update(change);
    }

    pub fn switch(self, index: usize, is_on: bool) {
        self.edit(|edits| edits.switches[index] = Some(is_on));
    }

    pub fn boss(self, id: &str) -> Option<StormBoss> {
        self.config.read().bosses.iter().find(|boss| boss.id == id).cloned()
    }

    pub fn put_boss(self, id: &str, boss: Option<StormBoss>) {
        let Some(shown) = untrack(|| self.boss(id)) else { return };
        self.edit(|edits| {
            let (before, after) =
                edits.bosses.entry(id.to_owned()).or_insert((shown.clone(), Some(shown.clone())));
            // What another has published since is in `shown`, and is no change of this draft's.
            *before = before.clone().changed_as(after.as_ref().unwrap_or(&shown), &shown);
            *after = boss;
        });
    }

    /// Where an entrance or a pack is, whose own place is `usual`.
    pub fn spawn(self, id: &str, usual: Metres) -> Metres {
        self.config
            .read()
            .spawns
            .iter()
            .find(|spawn| spawn.id == id)
            .map_or(usual, |spawn| spawn.at)
    }

    pub fn move_spawn(self, id: &str, to: Option<Metres>) {
        self.edit(|edits| _ = edits.spawns.insert(id.to_owned(), to));
    }

    /// `None` if the content has no such boss.
    pub fn lair(self, id: &str) -> Option<(HubBoss, Site)> {
        let page = self.page.read();
        let boss = page.bosses.iter().find(|boss| boss.id == id)?;
        Some((boss.clone(), page.sites.iter().find(|site| site.id == boss.site)?.clone()))
    }
}

fn name_of(page: &HubPage, id: &str) -> String {
    let of_spawn = || {
        let (site, spawn) = id.split_once('/')?;
        let name = &page.sites.iter().find(|it| it.id == site)?.name;
        Some(if spawn == "entrance" {
            format!("{name}, entrance")
        } else {
            format!("{name}, pack {spawn}")
        })
    };
    page.bosses
        .iter()
        .find(|boss| boss.id == id)
        .map(|boss| boss.name.clone())
        .or_else(of_spawn)
        .unwrap_or_else(|| id.to_owned())
}
