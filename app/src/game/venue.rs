//! Which fight is wanted, and fetching all that it needs.

use std::{sync::Arc, time::Duration};

use api::{
    PracticeQuery,
    views::{CodexAbility, PracticePage, RunCard, RunPage, StormCard},
};
use client::{
    Game,
    browser::{Art, Connection, now},
    source::{Name, Online, Plan, Playback, Practice, Source},
};
use combat::{Seed, content::ContentPack};
use gloo_net::http::Request;
use leptos::prelude::*;
use terms::Class;
use wasm_bindgen_futures::JsFuture;

use super::Sheet;
use crate::live::Session;

const LOOK_EVERY: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub enum Venue {
    Practice(Box<PracticePage>, PracticeQuery),
    Room(Box<RunPage>),
    /// Without an attempt, the last.
    Replay(RunCard, Option<u32>),
}

pub struct Loaded {
    pub game: Game,
    pub art: Art,
    pub connection: Option<Connection>,
}

impl Venue {
    pub(super) fn class(&self) -> Option<Class> {
        match self {
            Self::Practice(_, query) => Some(query.class),
            Self::Room(page) => page.own.as_ref().map(|own| own.class),
            Self::Replay(..) => None,
        }
    }

    /// Those that the player knows.
    pub(super) fn abilities(&self) -> Vec<CodexAbility> {
        let all = match self {
            Self::Practice(page, _) => &page.class.abilities[..],
            Self::Room(page) => page.own.as_ref().map_or(&[][..], |own| &own.abilities),
            Self::Replay(..) => &[],
        };
        all.iter().filter(|ability| ability.is_usable).cloned().collect()
    }

    pub(super) fn storm(&self) -> Option<&StormCard> {
        match self {
            Self::Practice(..) => None,
            Self::Room(page) => page.card.storm.as_deref(),
            Self::Replay(card, _) => card.storm.as_deref(),
        }
    }

    pub(super) fn allows_votes(&self) -> bool {
        !matches!(self, Self::Room(page) if page.own.as_ref().is_none_or(|own| !own.allows_votes))
    }

    /// Otherwise the sheet that says why not. A room is entered last, since its fight then begins.
    pub(super) async fn load(
        &self,
        session: Session,
        is_wanted: impl Fn() -> bool,
    ) -> Result<Loaded, Sheet> {
        let (source, art) = Box::pin(self.fetch(session)).await.ok_or(Sheet::Failed)?;
        let Self::Room(page) = self else {
            return Ok(Loaded {
                game: Game::new(source).map_err(|_| Sheet::Failed)?,
                art,
                connection: None,
            });
        };
        let scheme =
            if location().protocol().is_ok_and(|it| it == "https:") { "wss" } else { "ws" };
        let path = session.url(&format!("/runs/{}/socket?build={}", page.card.id, session.build()));
        let mut connection =
            Connection::to(format!("{scheme}://{}{path}", location().host().unwrap_or_default()));
        let (mut source, mut last) = (source, now());
        while is_wanted() {
            let time = now();
            source.as_room_mut().into_iter().for_each(|room| connection.receive(room, last, time));
            source.pass(time - std::mem::replace(&mut last, time));
            source = match (Game::new(source), connection.farewell) {
                (Ok(game), _) => return Ok(Loaded { game, art, connection: Some(connection) }),
                (Err(_), Some(farewell)) => return Err(Sheet::Parted(farewell)),
                (Err(source), None) => source,
            };
            let wait = js_sys::Promise::new(&mut |done, _| {
                set_timeout(move || _ = done.call0(&done), LOOK_EVERY)
            });
            _ = JsFuture::from(wait).await;
        }
        Err(Sheet::Failed)
    }

    async fn fetch(&self, session: Session) -> Option<(Source, Art)> {
        let (source, dungeon): (Source, _) = match self {
            Self::Practice(page, _) => {
                let content = fetch_pack(session, &page.pack).await?;
                (
                    self.practice(&content)?.into(),
                    content.dungeons.find(&page.dungeons.get(page.chosen)?.id)?,
                )
            }
            Self::Room(page) => {
                let content = fetch_pack(session, &page.pack).await?;
                let dungeon = content.dungeons.find(&page.card.floor)?;
                (Online::new(content).into(), dungeon)
            }
            Self::Replay(card, attempt) => {
                let playback = fetch_replay(session, card, *attempt).await?;
                let dungeon = playback.dungeon();
                (playback.into(), dungeon)
            }
        };
        let art = Art::load(&session.assets(), source.content(), dungeon).await?;
        Some((source, art))
    }

    /// With fresh companions and rolls. Nothing is at stake, so the page's own randomness will do.
    pub(super) fn practice(&self, content: &Arc<ContentPack>) -> Option<Practice> {
        let Self::Practice(page, query) = self else { return None };
        let dungeon = content.dungeons.find(&page.dungeons.get(page.chosen)?.id)?;
        let plan =
            Plan { dungeon, difficulty: query.difficulty, class: query.class, boss: query.boss };
        Practice::start(
            content,
            plan,
            Seed(std::array::from_fn(|_| (js_sys::Math::random() * 256.0) as u8)),
        )
    }
}

async fn fetch_bytes(url: String) -> Option<Vec<u8>> {
    Request::get(&url).send().await.ok().filter(|response| response.ok())?.binary().await.ok()
}

async fn fetch_pack(session: Session, hash: &str) -> Option<Arc<ContentPack>> {
    ContentPack::from_bytes(hash, &fetch_bytes(session.url(&format!("/packs/{hash}"))).await?).ok()
}

/// With the names that the card has, which are those that this reader may know.
pub async fn fetch_replay(
    session: Session,
    card: &RunCard,
    attempt: Option<u32>,
) -> Option<Playback> {
    let path = format!("/runs/{}/replay?attempt={}", card.id, attempt.unwrap_or(card.attempts));
    let names = card.sitters.iter().map(|it| Name {
        seat: it.seat,
        tenure: it.tenure,
        name: it.name.clone(),
    });
    Playback::open(&fetch_bytes(session.url(&path)).await?, names.collect())
}
