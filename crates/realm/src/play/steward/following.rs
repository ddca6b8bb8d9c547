//! Reads what has changed in the store, and tells the rooms.

use std::{collections::BTreeMap, sync::atomic::Ordering};

use api::{RunState, Section};
use rooms::{Seating, Word};
use storm::Storm;
use terms::{RunId, WallTime};
use wire::room::Farewell;

use super::Steward;
use crate::{
    StoreError,
    store::{Reader, Run, RunFilter},
};

#[derive(Default)]
pub struct Following {
    /// The store's count of changes. `None` until the first look.
    seen: Option<u64>,
    rooms: BTreeMap<RunId, Hosted>,
    looks: u32,
    were_visitors_shut_out: bool,
    has_complained: bool,
}

#[derive(Default)]
struct Hosted {
    /// `None` while it needs opening.
    epoch: Option<u32>,
    failures: u32,
    is_public: bool,
    /// When the first mute in it runs out.
    stale_at: Option<WallTime>,
}

impl Steward {
    /// A failure is logged, and made good by a later look.
    pub async fn follow_store(&self) {
        let following = &mut *self.following.lock().await;
        let result = Box::pin(self.follow(following)).await;
        let had_complained = std::mem::replace(&mut following.has_complained, result.is_err());
        if let (Err(error), false) = (result, had_complained) {
            tracing::warn!(%error, "the rooms could not follow the store");
        }
        self.room_count.store(following.rooms.len() as u32, Ordering::Relaxed);
    }

    async fn follow(&self, following: &mut Following) -> Result<(), StoreError> {
        if self.is_leaving.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.follow_edition(following);
        if let Some(node) = &self.node {
            node.place_rooms().await?;
        }
        if self.library.show(&self.pages.showcase).await? {
            self.pages.mirror.note_change();
        }
        let (mut reader, now) = (self.store.read().await?, self.clock.now());
        let revision = reader.play_revision().await?;
        let mut runs = match following.seen {
            None => reader.runs(RunFilter::Live, u32::MAX).await?,
            Some(seen) if seen != revision => {
                reader.runs(RunFilter::ChangedSince(seen), u32::MAX).await?
            }
            Some(_) => Vec::new(),
        };
        for (&id, room) in &following.rooms {
            let is_due = room.epoch.is_none() || room.stale_at.is_some_and(|at| at <= now);
            if is_due && runs.iter().all(|run| run.id != id) {
                runs.extend(reader.run(id).await?);
            }
        }
        following.looks += 1;
        self.follow_tokens(&mut reader, following, now).await?;
        drop(reader);
        for run in runs {
            self.follow_run(following, run).await?;
        }
        following.seen = Some(revision);
        self.revision.send_if_modified(|told| std::mem::replace(told, revision) != revision);
        Ok(())
    }

    async fn follow_run(&self, following: &mut Following, run: Run) -> Result<(), StoreError> {
        // One that has ended and is private may just have been withdrawn.
        if run.is_public || following.rooms.get(&run.id).is_none_or(|room| room.is_public) {
            self.pages.mirror.note_run_change();
        }
        if run.state != RunState::Live {
            // A room that has stored its own ending has yet to show it, and then closes by itself.
            let is_ending =
                |room: &Hosted| run.state != RunState::Abandoned && room.epoch == Some(run.epoch);
            if following.rooms.remove(&run.id).is_some_and(|room| !is_ending(&room)) {
                self.hall.tell(run.id.0, Word::Close(Farewell::Ended));
            }
            return Ok(());
        }
        let mut reader = self.store.read().await?;
        if !self.hosts(&mut reader, run.id).await? {
            if following.rooms.remove(&run.id).is_some() {
                self.hall.tell(run.id.0, Word::Close(Farewell::Unavailable));
            }
            return Ok(());
        }
        let storm = self.pages.showcase.of_run(&mut reader, &run).await?;
        let (seating, stale_at) = seating_of(&mut reader, &storm, &run, self.clock.now()).await?;
        drop(reader);
        let room = following.rooms.entry(run.id).or_default();
        (room.is_public, room.stale_at) = (run.is_public, stale_at);
        match room.epoch {
            Some(epoch) if epoch == run.epoch => self.hall.tell(run.id.0, Word::Seat(seating)),
            stale => {
                // Another node has had the run meanwhile.
                if stale.is_some() {
                    self.hall.tell(run.id.0, Word::Close(Farewell::Unavailable));
                }
                room.epoch = None;
                room.epoch = self.open(run.id, seating, room.failures).await?;
            }
        }
        Ok(())
    }

    /// At every look, since a token can lapse by itself, or be revoked before its socket arrives.
    async fn follow_tokens(
        &self,
        reader: &mut Reader,
        following: &Following,
        now: WallTime,
    ) -> Result<(), StoreError> {
        let held: Vec<_> = {
            let mut tokens = self.tokens.lock();
            tokens.retain(|_, holders| holders.strong_count() > 0);
            tokens.keys().copied().collect()
        };
        if held.is_empty() {
            return Ok(());
        }
        let roles = reader.roles_of_tokens(held.iter().map(|&(token, _)| token), now).await?;
        let lapsed =
            held.iter().filter(|(token, needed)| roles.get(token).is_none_or(|role| role < needed));
        let lapsed: Vec<_> = lapsed.map(|(token, _)| token.0).collect();
        for run in following.rooms.keys().filter(|_| !lapsed.is_empty()) {
            self.hall.tell(run.0, Word::Revoke(lapsed.clone()));
        }
        Ok(())
    }

    /// Again and again, for a visitor who was let in just before and has yet to arrive.
    fn follow_edition(&self, following: &mut Following) {
        let edition = self.pages.mirror.read().realm.edition.clone();
        let are_shut_out = !edition.enabled || edition.hidden_sections.contains(&Section::Runs);
        let were_shut_out = std::mem::replace(&mut following.were_visitors_shut_out, are_shut_out);
        if are_shut_out && (!were_shut_out || following.looks.is_multiple_of(2)) {
            following.rooms.keys().for_each(|run| self.hall.tell(run.0, Word::DismissVisitors));
        }
    }

    pub(super) async fn note_closed(&self, run: RunId, epoch: u32, has_failed: bool) {
        let rooms = &mut self.following.lock().await.rooms;
        if let Some(room) =
            rooms.get_mut(&run).filter(|room| has_failed && room.epoch == Some(epoch))
        {
            (room.epoch, room.failures) = (None, room.failures + 1);
        }
    }
}

/// And when it will next be out of date by itself.
async fn seating_of(
    reader: &mut Reader,
    storm: &Storm,
    run: &Run,
    now: WallTime,
) -> Result<(Seating, Option<WallTime>), StoreError> {
    let (mut sitters, mut mutes) = (Vec::new(), Vec::new());
    for sitter in run.party() {
        let (mut muted_until, mut blocked) = (None, Vec::new());
        if let Some(account) = sitter.account.filter(|_| sitter.character.is_some()) {
            muted_until =
                reader.player(account).await?.map(|it| it.muted_until).filter(|&until| until > now);
            blocked
                .extend(reader.blocked_by(account).await?.into_iter().map(|other| Some(other.id)));
        }
        mutes.extend(muted_until);
        let reward = match sitter.character.filter(|_| run.bosses_defeated > 0) {
            Some(character) => reader.sheet(character).await?.rewards.pop_front(),
            None => None,
        };
        sitters.push(rooms::Sitter {
            tenure: sitter.tenure,
            name: sitter.name.clone(),
            public_name: sitter.public_name().to_owned(),
            is_human: sitter.is_human,
            is_muted: muted_until.is_some(),
            blocks: run
                .party()
                .filter(|other| blocked.contains(&other.account))
                .map(|it| it.seat)
                .collect(),
            news: reward.filter(|it| it.run == run.id).map(|it| it.words).unwrap_or_default(),
            brief: wire::encode(&run.brief(storm, sitter)),
        });
    }
    Ok((Seating { sitters, is_public: run.is_public }, mutes.into_iter().min()))
}
