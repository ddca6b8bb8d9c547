//! Changes to a run that is under way, and what each audience is told of one.

use std::time::Duration;

use api::{
    AccountId, RunState,
    views::{RunCard, SitterView},
};
use terms::{CharacterId, Class, Cloak, CombatRole, WallTime};

use super::{outcomes, scores};
use crate::{
    Realm, StoreError,
    store::{Player, Run, RunKind, Sitter, Writer},
};

const HIRED_HANDS: [&str; 5] = ["Hired Bram", "Hired Sele", "Hired Tor", "Hired Wyn", "Hired Nim"];
const USUAL_AGGRESSION: u8 = 50;
/// How many ended runs of each kind are kept at most, however young.
const KEPT: [(RunKind, u32); 3] =
    [(RunKind::Players, 1_000), (RunKind::Residents, 24), (RunKind::Test, 0)];
/// So that a backlog leaves the writer free between runs.
const PRUNING_RESTS: Duration = Duration::from_millis(10);

impl Sitter {
    /// A companion who is nobody in the realm, for when no resident is to be had.
    pub fn hired_hand(seat: u8, class: Class) -> Self {
        Self {
            seat,
            tenure: 0,
            is_current: true,
            is_human: false,
            is_watchable: true,
            account: None,
            character: None,
            resident: None,
            name: HIRED_HANDS[usize::from(seat) % HIRED_HANDS.len()].to_owned(),
            class,
            cloak: Cloak::None,
            aggression: USUAL_AGGRESSION,
            outfit: None,
        }
    }

    /// Someone who has a seat without a character, and so earns nothing.
    pub fn tester(account: AccountId, name: &str, class: Class) -> Self {
        let (account, name) = (Some(account), name.to_owned());
        Self { is_human: true, is_watchable: false, account, name, ..Self::hired_hand(0, class) }
    }

    /// `None` if they have no character.
    pub fn of_player(player: &Player) -> Option<Self> {
        let character = player.character.as_ref()?;
        Some(Self {
            is_human: true,
            is_watchable: player.watchable,
            account: Some(player.account),
            character: Some(character.id),
            name: character.name.clone(),
            cloak: character.cloak,
            ..Self::hired_hand(0, character.class)
        })
    }

    /// Who they are to the society.
    pub fn identity(&self) -> Option<CharacterId> {
        self.resident.map(CharacterId::Resident).or(self.character.map(CharacterId::Human))
    }

    pub fn public_name(&self) -> &str {
        if self.is_human { Self::NAMELESS } else { &self.name }
    }
}

impl Run {
    /// In the order of their seats.
    pub fn party(&self) -> impl Iterator<Item = &Sitter> {
        self.sitters.iter().filter(|sitter| sitter.is_current)
    }

    /// Now or earlier.
    pub fn has_seated(&self, account: Option<AccountId>) -> bool {
        account.is_some() && self.sitters.iter().any(|sitter| sitter.account == account)
    }

    /// For someone who has signed in.
    pub fn card(&self) -> RunCard {
        self.card_naming(|sitter| &sitter.name)
    }

    fn card_naming(&self, name: fn(&Sitter) -> &str) -> RunCard {
        let view = |sitter: &Sitter| {
            let Sitter {
                seat,
                tenure,
                is_current,
                is_human,
                resident,
                class,
                cloak,
                name: _,
                is_watchable: _,
                account: _,
                character: _,
                aggression: _,
                outfit: _,
            } = *sitter;
            let name = name(sitter).to_owned();
            SitterView {
                seat,
                tenure,
                name,
                class,
                cloak,
                is_ai: !is_human,
                resident,
                is_current,
                look: sitter.look(),
            }
        };
        RunCard {
            id: self.id,
            dungeon: self.facts.dungeon.clone(),
            difficulty: self.facts.plan.difficulty,
            state: self.state,
            bosses: self.facts.bosses.clone(),
            bosses_defeated: self.bosses_defeated,
            sitters: self.sitters.iter().map(view).collect(),
            started_at: self.started_at,
            ended_at: self.ended_at,
            is_public: self.is_public,
            is_test: self.kind == RunKind::Test,
            attempts: self.attempts,
            pack: self.facts.pack.clone().filter(|_| self.state == RunState::Live),
            floor: self.facts.plan.dungeon.clone(),
            storm: self.facts.climb.as_ref().map(|climb| Box::new(climb.card.clone())),
        }
    }

    /// Returns whoever had the seat.
    fn reseat(&mut self, seat: u8, newcomer: Sitter) -> Option<Sitter> {
        let index = self.sitters.iter().position(|it| it.seat == seat && it.is_current)?;
        self.sitters[index].is_current = false;
        let last = self.sitters[index].clone();
        self.sitters.insert(index + 1, Sitter { seat, tenure: last.tenure + 1, ..newcomer });
        Some(last)
    }
}

/// The one way in which a run is written, so that the public tables always agree with its players.
pub async fn save(writer: &mut Writer, run: &mut Run) -> Result<(), StoreError> {
    run.is_public = run.sitters.iter().all(|sitter| sitter.is_watchable);
    writer.save_run(run).await?;
    let card = run.is_public.then(|| run.card_naming(Sitter::public_name));
    writer.publish_run(run.id, card.as_ref()).await?;
    match scores::of(writer, run).await? {
        Some(score) => writer.publish_score(&score).await,
        None => Ok(()),
    }
}

/// For when something about one of its players has changed that the room must know.
pub async fn refresh_for(writer: &mut Writer, player: &Player) -> Result<(), StoreError> {
    match writer.live_run_of(player.group).await? {
        Some(mut run) => save(writer, &mut run).await,
        None => Ok(()),
    }
}

pub async fn end(
    writer: &mut Writer,
    run: &mut Run,
    state: RunState,
    now: WallTime,
) -> Result<(), StoreError> {
    writer.insert_outcome(outcomes::of_ending(run.id)).await?;
    close(writer, run, state, now).await
}

/// The world is not told, so its residents stay away.
pub async fn close(
    writer: &mut Writer,
    run: &mut Run,
    state: RunState,
    now: WallTime,
) -> Result<(), StoreError> {
    (run.state, run.ended_at) = (state, Some(now));
    writer.clear_ledger(run.id).await?;
    save(writer, run).await
}

/// A companion of their role if there is one, and else one that deals damage. Returns whether any was.
pub async fn take_companions_place(
    writer: &mut Writer,
    run: &mut Run,
    player: &Player,
) -> Result<bool, StoreError> {
    let Some(mut newcomer) = Sitter::of_player(player) else { return Ok(false) };
    if let Some(character) = newcomer.character {
        newcomer.outfit = Some(writer.sheet(character).await?.outfit(run.facts.climb.is_some()));
    }
    let fit = |sitter: &&Sitter| {
        let role = sitter.class.role();
        (role == newcomer.class.role(), role == CombatRole::Damage, sitter.resident.is_none())
    };
    let seat = run.party().filter(|sitter| !sitter.is_human).max_by_key(fit).map(|it| it.seat);
    let Some(last) = seat.and_then(|seat| run.reseat(seat, newcomer)) else { return Ok(false) };
    writer.insert_outcome(outcomes::of_departure(run.id, &last)).await?;
    save(writer, run).await.map(|()| true)
}

/// A hired hand takes the seat. The last player keeps theirs, and the run ends.
pub async fn vacate(
    writer: &mut Writer,
    run: &mut Run,
    account: AccountId,
    now: WallTime,
) -> Result<(), StoreError> {
    let Some(leaver) = run.party().find(|sitter| sitter.account == Some(account)) else {
        return Ok(());
    };
    let mut hand = Sitter::hired_hand(leaver.seat, leaver.class);
    if run.party().filter(|sitter| sitter.is_human).count() == 1 {
        return end(writer, run, RunState::Abandoned, now).await;
    } else if !run.facts.plan.allows_ai {
        hand.name = "An empty seat".to_owned();
    }
    run.reseat(hand.seat, hand);
    save(writer, run).await
}

impl Realm {
    /// One to a transaction, since a replay is large.
    pub(crate) async fn prune_runs(&self, before: WallTime) -> Result<(), StoreError> {
        for (kind, keep) in KEPT {
            loop {
                let expired = self.store.read().await?.expired_run(kind, before, keep).await?;
                let Some(id) = expired else { break };
                let mut writer = self.store.write().await?;
                writer.delete_run(id).await?;
                writer.commit().await?;
                tokio::time::sleep(PRUNING_RESTS).await;
            }
        }
        Ok(())
    }
}
