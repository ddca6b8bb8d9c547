//! Players in a scene, and what they do most.

use std::{num::NonZeroU32, ops::Deref};

use api::{
    Caller, Refusal, RunState, Secret, Topic,
    commands::Outcome,
    views::{Page, PlayPage, Restricted, RunCard, RunPage, RunsPage, Viewer},
};
use serde_json::{Value, json};
use terms::RunId;
use testbed::{Database, eventually};

use crate::{
    scene::{Scene, stranger},
    socket::Socket,
};

/// Enough residents for there to be several of each role.
pub const CROWD: usize = 30;
pub const HEALER: &str = "mossmender";
pub const TANK: &str = "bulwark";
/// A party can do without one, so it wins although this player never lifts a finger.
pub const DAMAGE: &str = "wayhunter";

/// Each before any that it refers to.
pub const PLAY_TABLES: [&str; 20] = [
    "public_scores",
    "storm_scores",
    "storm_revisions",
    "preferences",
    "sheets",
    "public_replays",
    "public_runs",
    "replays",
    "run_outcomes",
    "run_ledger",
    "run_sitters",
    "runs",
    "acquaintances",
    "player_reports",
    "blocks",
    "links",
    "invitations",
    "players",
    "play_groups",
    "characters",
];

pub struct Player {
    pub caller: Caller,
    pub id: u32,
    pub character: u64,
    /// The character's. The account's is this and then "-account".
    pub name: String,
}

impl Deref for Player {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}

impl Scene {
    pub async fn player(&self, name: &str, class: &str) -> Player {
        let caller = self.account(&format!("{name}-account"), "player").await;
        self.embody(caller, name, class).await
    }

    pub async fn players<const N: usize>(&self, names: [&str; N]) -> [Player; N] {
        let mut players = Vec::new();
        for name in names {
            players.push(self.player(name, DAMAGE).await);
        }
        players.try_into().ok().unwrap()
    }

    pub async fn embody(&self, caller: Caller, name: &str, class: &str) -> Player {
        let create = json!({"type": "create_character", "name": name, "class": class});
        let character = self.must(&caller, create).await.id.unwrap();
        let id = self.backend.identify(&caller).await.unwrap().id.0;
        Player { caller, id, character, name: name.to_owned() }
    }

    pub async fn must(&self, caller: &Caller, command: Value) -> Outcome {
        let answer = self.give_as(caller, command.clone()).await;
        answer.unwrap_or_else(|refusal| panic!("{command}: {refusal}"))
    }

    /// For a command without fields.
    pub async fn order(&self, caller: &Caller, name: &str) -> Result<Outcome, Refusal> {
        self.give_as(caller, json!({"type": name})).await
    }

    pub async fn lobby(&self, caller: &Caller) -> PlayPage {
        self.lobby_by(caller, None).await
    }

    pub async fn lobby_by(&self, caller: &Caller, invitation: Option<Secret>) -> PlayPage {
        match self.backend.page(caller, &Topic::Play { invitation }).await.unwrap().restricted {
            Some(Restricted::Play(page)) => *page,
            other => panic!("{other:?}"),
        }
    }

    pub async fn viewer(&self, caller: &Caller) -> Viewer {
        self.backend.page(caller, &Topic::Account).await.unwrap().viewer.unwrap()
    }

    /// The leader first.
    pub async fn members(&self, caller: &Caller) -> Vec<String> {
        self.lobby(caller).await.group.members.into_iter().map(|member| member.name).collect()
    }

    pub async fn invite(&self, host: &Caller, name: &str) -> Result<u64, Refusal> {
        let invite = json!({"type": "invite_to_group", "name": name});
        Ok(self.give_as(host, invite).await?.id.unwrap())
    }

    pub async fn accept(&self, guest: &Caller, invitation: u64) -> Result<Outcome, Refusal> {
        self.give_as(guest, json!({"type": "accept_invitation", "invitation": invitation})).await
    }

    pub async fn group_link(&self, host: &Caller) -> Secret {
        self.order(host, "create_group_link").await.unwrap().token.unwrap()
    }

    pub async fn follow(&self, guest: &Caller, link: &Secret) -> Result<Outcome, Refusal> {
        self.give_as(guest, json!({"type": "accept_invitation", "link": link})).await
    }

    pub async fn gather(&self, host: &Caller, guests: &[&Player]) {
        for guest in guests {
            self.accept(guest, self.invite(host, &guest.name).await.unwrap()).await.unwrap();
        }
    }

    pub async fn plan(&self, leader: &Caller, mut changes: Value) -> Result<Outcome, Refusal> {
        changes["type"] = "plan_run".into();
        self.give_as(leader, changes).await
    }

    /// Its fight stands still until a player enters.
    pub async fn launch(&self, leader: &Caller) -> RunId {
        RunId(self.order(leader, "launch_run").await.unwrap().id.unwrap() as u32)
    }

    pub async fn launch_at_a_boss(&self, leader: &Caller) -> RunId {
        self.plan(leader, json!({"boss": 1, "policy": "beginner"})).await.unwrap();
        self.launch(leader).await
    }

    pub async fn set_watchable(&self, player: &Caller, watchable: bool) {
        self.must(player, json!({"type": "set_watchable", "watchable": watchable})).await;
    }

    pub async fn enter(&self, caller: &Caller, run: RunId) -> Result<Socket, Refusal> {
        Ok(Socket::through(self.backend.enter_room(caller, run, None).await?).await)
    }

    /// As a visitor.
    pub async fn watch(&self, run: RunId) -> Result<Socket, Refusal> {
        Ok(Socket::through(self.public.watch_room(run, stranger().address).await?).await)
    }

    pub async fn public_runs(&self) -> RunsPage {
        match self.public.page(&Topic::Runs).await.unwrap().page {
            Page::Runs(page) => page,
            other => panic!("{other:?}"),
        }
    }

    /// The last of a replay is stored a little after a reset, and a restart waits for that.
    pub async fn reset_and_restart(self, database: &Database, leader: &Caller) -> Self {
        self.order(leader, "reset_run").await.unwrap();
        self.restart(database).await
    }

    pub async fn run_page(&self, caller: &Caller, id: RunId) -> Result<RunPage, Refusal> {
        match self.backend.page(caller, &run_topic(id)).await?.page {
            Some(Page::Run(page)) => Ok(*page),
            other => panic!("{other:?}"),
        }
    }

    pub async fn card(&self, id: RunId) -> RunCard {
        self.run_page(&self.admin, id).await.unwrap().card
    }

    pub fn hurry(&self) {
        self.served.set_fight_pace(NonZeroU32::new(200).unwrap());
    }

    /// Sits through a run to its victory.
    pub async fn win(&self, player: &Caller, run: RunId) -> Socket {
        self.hurry();
        let socket = self.enter(player, run).await.unwrap();
        let ended = async || Some(self.card(run).await.state).filter(|&it| it != RunState::Live);
        assert_eq!(eventually("the run to end", ended).await, RunState::Won);
        self.served.set_fight_pace(NonZeroU32::MIN);
        socket
    }

    /// Lets the world hear of every outcome so far, and carry out what follows from them.
    pub async fn settle(&self) {
        for _ in 0..2 {
            self.served.advance(5).await.unwrap();
        }
    }
}

pub fn run_topic(id: RunId) -> Topic {
    Topic::Run { id, watch: false, attempt: None }
}

/// In the order of their seats.
pub fn residents_in(card: &RunCard) -> Vec<u64> {
    card.party().filter_map(|sitter| Some(sitter.resident?.0.into())).collect()
}
