//! The two doors to a realm. The visitor listener is given only the second.

use std::net::IpAddr;

use async_trait::async_trait;
use terms::{ResidentId, RunId, TableId};

use crate::{
    Admission, AuditQuery, FeedQuery, HistoryQuery, Paging, Refusal, ResidentQuery, Role, Secret,
    Topic, Via,
    commands::Outcome,
    views::{
        AuditEntry, FeedEntry, List, Operations, OperationsPage, PublicResident, PublicSnapshot,
        PublishedStorm, RealmHeader, ResidentDetail, Settings, Snapshot, Viewer,
    },
};

terms::keywords! {
    "server";

    /// A listener that accepts sign-ins. One that it issues is valid on no other.
    pub enum Listener {
        Main = "main", "Dashboard";
        Play = "play", "Play";
    }
}

impl Listener {
    /// The most authority that anyone has here, whatever their role.
    pub fn ceiling(self) -> Role {
        match self {
            Self::Main => Role::Admin,
            Self::Play => Role::Player,
        }
    }
}

/// What a request showed about itself. It claims no identity: the backend works that out from the
/// token on every call, so an adapter has none to forge or fall back on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Caller {
    pub token: Option<Secret>,
    pub listener: Listener,
    pub via: Via,
    pub address: IpAddr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFile {
    Picture,
    Replay,
}

#[async_trait]
pub trait Backend: Send + Sync {
    async fn identify(&self, caller: &Caller) -> Result<Viewer, Refusal>;

    /// Identifies the sender of a write before its body is read, and audits a denial.
    async fn admit_writer(&self, caller: &Caller) -> Result<crate::Role, Refusal>;

    /// As [`Self::admit_writer`], for a caller whose token is an agent's.
    async fn admit_agent(&self, caller: &Caller) -> Result<(), Refusal>;

    /// Audits a write that an adapter has turned away by itself, and returns what to answer.
    async fn deny(&self, caller: &Caller, refusal: Refusal) -> Refusal;

    /// Authorises, applies and audits one command, given as JSON. An answer means it is stored.
    async fn execute(&self, caller: &Caller, command: &[u8]) -> Result<Outcome, Refusal>;

    /// Returns the token of a new sign-in.
    async fn sign_in(
        &self,
        caller: &Caller,
        name: &str,
        password: Secret,
    ) -> Result<Secret, Refusal>;

    async fn sign_out(&self, caller: &Caller) -> Result<(), Refusal>;

    /// Spends the one-time link that `serve` printed, and signs the new admin in.
    async fn create_first_admin(
        &self,
        caller: &Caller,
        link: Secret,
        name: &str,
        password: Secret,
    ) -> Result<Secret, Refusal>;

    /// Makes a player's account, and returns the token of its first sign-in.
    async fn register(
        &self,
        caller: &Caller,
        invitation: Option<Secret>,
        name: &str,
        password: Secret,
    ) -> Result<Secret, Refusal>;

    /// Spends a link that staff issued, and signs its account in.
    async fn reset_password(
        &self,
        caller: &Caller,
        link: Secret,
        password: Secret,
    ) -> Result<Secret, Refusal>;

    /// To the caller's seat, or else to watch. Only in a test room has anyone a `seat` to choose.
    async fn enter_room(
        &self,
        caller: &Caller,
        run: RunId,
        seat: Option<u8>,
    ) -> Result<Admission, Refusal>;

    /// Without an `attempt`, the last.
    async fn replay(
        &self,
        caller: &Caller,
        run: RunId,
        attempt: Option<u32>,
    ) -> Result<Vec<u8>, Refusal>;

    /// Waits until the count of changes to players, groups and runs is no longer `seen`.
    async fn play_changed(&self, seen: u64) -> u64;

    /// The realm's name and clock, for pages that have no snapshot.
    fn header(&self) -> RealmHeader;

    async fn page(&self, caller: &Caller, topic: &Topic) -> Result<Snapshot, Refusal>;

    async fn residents(
        &self,
        caller: &Caller,
        query: &ResidentQuery,
        paging: &Paging<String>,
    ) -> Result<List<PublicResident>, Refusal>;

    async fn resident(&self, caller: &Caller, id: ResidentId) -> Result<ResidentDetail, Refusal>;

    async fn feed(
        &self,
        caller: &Caller,
        query: &FeedQuery,
        paging: Paging,
    ) -> Result<List<FeedEntry>, Refusal>;

    async fn operations(
        &self,
        caller: &Caller,
        history: &HistoryQuery,
    ) -> Result<Operations, Refusal>;

    /// As [`Self::admit_writer`], for a caller whose token is a host's.
    async fn admit_reporter(&self, caller: &Caller) -> Result<(), Refusal>;

    /// Stores a [`crate::HostReport`], given as JSON, for the host whose token the caller holds.
    async fn report(&self, caller: &Caller, report: &[u8]) -> Result<(), Refusal>;

    /// Its media type and its bytes, as the caller's place at that table allows.
    async fn table_file(
        &self,
        caller: &Caller,
        table: TableId,
        file: TableFile,
    ) -> Result<(&'static str, Vec<u8>), Refusal>;

    /// For game masters and admins.
    async fn storm(&self, caller: &Caller) -> Result<PublishedStorm, Refusal>;

    /// All that is held of the caller as a player.
    async fn export(&self, caller: &Caller) -> Result<serde_json::Value, Refusal>;

    async fn settings(&self, caller: &Caller) -> Result<Settings, Refusal>;

    async fn audit(
        &self,
        caller: &Caller,
        query: &AuditQuery,
        paging: Paging,
    ) -> Result<List<AuditEntry>, Refusal>;
}

/// Changes whenever anything that a visitor could see does, and at no other time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    /// Renewed when a realm is restored, so that no older cursor is taken for a current one.
    pub epoch: u32,
    /// Advanced inside each commit that changes the public tables.
    pub commit: u64,
    /// Advanced when the owner changes what visitors may see.
    pub visibility: u64,
    pub delayed: bool,
    /// Advanced by each health check, which goes on when commits cannot, and by public runs.
    pub checks: u64,
}

/// Reads the public projection under the owner's visibility settings, and can do nothing else.
#[async_trait]
pub trait PublicReader: Send + Sync {
    /// Cheap enough to call on every request.
    fn revision(&self) -> Revision;

    /// As cheap as the revision.
    fn allows_indexing(&self) -> bool;

    /// Waits until the revision is no longer `seen`.
    async fn changed(&self, seen: Revision) -> Revision;

    /// Refuses while the tick loop hangs or the store fails. It never waits on either.
    fn readiness(&self) -> Result<(), Refusal>;

    async fn operations(&self, history: &HistoryQuery) -> Result<OperationsPage, Refusal>;

    /// Refuses while the visitor edition is off.
    fn header(&self) -> Result<RealmHeader, Refusal>;

    async fn page(&self, topic: &Topic) -> Result<PublicSnapshot, Refusal>;

    fn residents(
        &self,
        query: &ResidentQuery,
        paging: &Paging<String>,
    ) -> Result<List<PublicResident>, Refusal>;

    async fn resident(&self, id: ResidentId) -> Result<ResidentDetail, Refusal>;

    async fn feed(&self, query: &FeedQuery, paging: Paging) -> Result<List<FeedEntry>, Refusal>;

    /// Nothing that a watcher sends reaches the game.
    async fn watch_room(&self, run: RunId, address: IpAddr) -> Result<Admission, Refusal>;

    async fn replay(&self, run: RunId, attempt: Option<u32>) -> Result<Vec<u8>, Refusal>;

    /// The combat content with that hash. Players need it too, so it is there while the visitor edition is off.
    async fn pack(&self, hash: &str) -> Result<Vec<u8>, Refusal>;

    /// The list of shared parts, for a listener at that origin and base path.
    fn parts_index(&self, origin: &str, base: &str) -> Result<serde_json::Value, Refusal>;

    /// `path` starts with the version.
    async fn part_file(&self, part: &str, path: &str) -> Result<Vec<u8>, Refusal>;
}
