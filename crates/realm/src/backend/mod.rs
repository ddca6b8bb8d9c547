//! The signed-in door. Every method starts by finding out who the caller really is.

mod pages;

use std::sync::Arc;

use api::{
    Admission, AuditQuery, Backend, Caller, Code, FeedQuery, HistoryQuery, Paging, Refusal,
    ResidentQuery, Role, Secret, TableFile, Topic,
    commands::{CommandName, Envelope, Outcome},
    views::{
        AuditEntry, FeedEntry, List, Operations, PublicResident, PublishedStorm, RealmHeader,
        ResidentDetail, Settings, Snapshot, Viewer,
    },
};
use async_trait::async_trait;
use terms::{ResidentId, RunId, TableId};

use crate::{
    Realm, Watch,
    access::Actor,
    play::{Lobby, Steward},
    public::{FeedSource, Lens, Pages},
    staff::StaffDesk,
    tables::TablePages,
};

pub struct RealmBackend {
    pub realm: Arc<Realm>,
    pub pages: Arc<Pages>,
    pub watch: Arc<Watch>,
    pub steward: Arc<Steward>,
}

impl RealmBackend {
    async fn actor(&self, caller: &Caller) -> Result<Actor, Refusal> {
        let actor = Actor::identify(&self.realm.store, caller, self.realm.clock.now()).await?;
        self.realm.catch_up().await;
        Ok(actor)
    }

    /// As [`Self::actor`], but it may be an agent, and a stranger is recorded.
    async fn writer(&self, caller: &Caller) -> Result<Actor, Refusal> {
        match self.actor(caller).await {
            Err(refusal) if refusal.code == Code::Unauthenticated => self.agent(caller).await,
            other => other,
        }
    }

    async fn agent(&self, caller: &Caller) -> Result<Actor, Refusal> {
        let agent = match Actor::identify_agent(&self.realm.store, caller).await {
            Err(refusal) if refusal.code == Code::Unauthenticated => {
                Err(self.deny(caller, refusal).await)
            }
            other => other,
        }?;
        self.realm.catch_up().await;
        Ok(agent)
    }

    /// The only way to the staff's view.
    fn desk(&self, actor: &Actor) -> Option<StaffDesk<'_>> {
        let (store, is_admin) = (&self.realm.store, actor.role() == Role::Admin);
        actor.role().is_staff().then(|| StaffDesk {
            store,
            pages: &self.pages,
            game: self.realm.game.as_deref(),
            is_admin,
        })
    }

    fn lobby<'a>(&'a self, actor: &'a Actor) -> Lobby<'a> {
        Lobby { store: &self.realm.store, pages: &self.pages, actor, now: self.realm.clock.now() }
    }

    fn tables<'a>(&'a self, actor: &'a Actor) -> TablePages<'a> {
        TablePages { realm: &self.realm, actor }
    }

    /// Runs to its end even if the caller hangs up, so that no write is dropped halfway.
    async fn detached<T: Send + 'static, Write>(
        &self,
        caller: &Caller,
        write: impl FnOnce(Arc<Realm>, Caller) -> Write,
    ) -> Result<T, Refusal>
    where
        Write: Future<Output = Result<T, Refusal>> + Send + 'static,
    {
        tokio::spawn(write(self.realm.clone(), caller.clone()))
            .await
            .map_err(|_| Refusal::internal())?
    }
}

#[async_trait]
impl Backend for RealmBackend {
    async fn identify(&self, caller: &Caller) -> Result<Viewer, Refusal> {
        self.actor(caller).await?.viewer()
    }

    async fn admit_writer(&self, caller: &Caller) -> Result<Role, Refusal> {
        self.writer(caller).await.map(|actor| actor.role())
    }

    async fn admit_agent(&self, caller: &Caller) -> Result<(), Refusal> {
        self.agent(caller).await.map(drop)
    }

    async fn deny(&self, caller: &Caller, refusal: Refusal) -> Refusal {
        let audited = self.detached(caller, async |realm, caller| {
            Ok(realm.deny_stranger(&caller, None, refusal).await)
        });
        let (Ok(refusal) | Err(refusal)) = audited.await;
        refusal
    }

    async fn execute(&self, caller: &Caller, command: &[u8]) -> Result<Outcome, Refusal> {
        let (actor, command) = (self.writer(caller).await?, command.to_vec());
        // A wait ends with its caller, or it would go on answering pings for nobody.
        if actor.agent().is_some()
            && Envelope::open(&command).is_ok_and(|it| it.name == CommandName::Wait)
        {
            return Box::pin(self.realm.give(&actor, Some(caller.address), &command)).await;
        }
        self.detached(caller, async move |realm, caller| {
            realm.give(&actor, Some(caller.address), &command).await
        })
        .await
    }

    async fn sign_in(
        &self,
        caller: &Caller,
        name: &str,
        password: Secret,
    ) -> Result<Secret, Refusal> {
        let name = name.to_owned();
        self.detached(caller, async move |realm, caller| {
            realm.open_sign_in(&caller, &name, &password).await
        })
        .await
    }

    async fn sign_out(&self, caller: &Caller) -> Result<(), Refusal> {
        let actor = self.actor(caller).await?;
        self.detached(caller, async move |realm, _| realm.close_sign_in(&actor).await).await
    }

    async fn create_first_admin(
        &self,
        caller: &Caller,
        link: Secret,
        name: &str,
        password: Secret,
    ) -> Result<Secret, Refusal> {
        let name = name.to_owned();
        self.detached(caller, async move |realm, caller| {
            realm.spend_setup_link(&caller, &link, &name, &password).await
        })
        .await
    }

    async fn register(
        &self,
        caller: &Caller,
        invitation: Option<Secret>,
        name: &str,
        password: Secret,
    ) -> Result<Secret, Refusal> {
        let name = name.to_owned();
        self.detached(caller, async move |realm, caller| {
            realm.register(&caller, invitation.as_ref(), &name, &password).await
        })
        .await
    }

    async fn reset_password(
        &self,
        caller: &Caller,
        link: Secret,
        password: Secret,
    ) -> Result<Secret, Refusal> {
        self.detached(caller, async move |realm, caller| {
            realm.spend_reset_link(&caller, &link, &password).await
        })
        .await
    }

    async fn enter_room(
        &self,
        caller: &Caller,
        run: RunId,
        seat: Option<u8>,
    ) -> Result<Admission, Refusal> {
        let actor = self.actor(caller).await?;
        let pass = self.lobby(&actor).pass(run, seat).await?;
        Ok(Box::pin(self.steward.admit(run, pass, caller.address, actor.token())).await?)
    }

    async fn replay(
        &self,
        caller: &Caller,
        run: RunId,
        attempt: Option<u32>,
    ) -> Result<Vec<u8>, Refusal> {
        self.lobby(&self.actor(caller).await?).replay(run, attempt).await
    }

    async fn play_changed(&self, seen: u64) -> u64 {
        self.steward.changed(seen).await
    }

    fn header(&self) -> RealmHeader {
        self.pages.header(&Lens::signed_in())
    }

    async fn page(&self, caller: &Caller, topic: &Topic) -> Result<Snapshot, Refusal> {
        self.snapshot(caller, topic).await
    }

    async fn residents(
        &self,
        caller: &Caller,
        query: &ResidentQuery,
        paging: &Paging<String>,
    ) -> Result<List<PublicResident>, Refusal> {
        self.actor(caller).await?;
        self.pages.residents(query, paging, &Lens::signed_in())
    }

    async fn resident(&self, caller: &Caller, id: ResidentId) -> Result<ResidentDetail, Refusal> {
        let actor = self.actor(caller).await?;
        let mut detail = self.pages.resident(id, &Lens::signed_in()).await?;
        detail.conversation = Some(self.conversation(&actor, id).await?);
        if let Some(desk) = self.desk(&actor) {
            detail.staff = Some(desk.resident(id).await?);
        }
        Ok(detail)
    }

    async fn feed(
        &self,
        caller: &Caller,
        query: &FeedQuery,
        paging: Paging,
    ) -> Result<List<FeedEntry>, Refusal> {
        Ok(match self.desk(&self.actor(caller).await?) {
            Some(desk) => desk.list(query, paging).await?,
            None => self.pages.tables.list(query, paging).await?,
        })
    }

    async fn operations(
        &self,
        caller: &Caller,
        history: &HistoryQuery,
    ) -> Result<Operations, Refusal> {
        let is_admin = self.actor(caller).await?.role() == Role::Admin;
        let page = self.pages.operations(history, &Lens::signed_in()).await?;
        Ok(Operations { page, admin: is_admin.then(|| self.watch.for_admins()) })
    }

    async fn admit_reporter(&self, caller: &Caller) -> Result<(), Refusal> {
        self.detached(caller, async |realm, caller| realm.admit_reporter(&caller).await).await
    }

    async fn report(&self, caller: &Caller, report: &[u8]) -> Result<(), Refusal> {
        let report = report.to_vec();
        self.detached(caller, async move |realm, caller| realm.take_report(&caller, &report).await)
            .await
    }

    async fn table_file(
        &self,
        caller: &Caller,
        table: TableId,
        file: TableFile,
    ) -> Result<(&'static str, Vec<u8>), Refusal> {
        self.tables(&self.actor(caller).await?).file(table, file).await
    }

    async fn storm(&self, caller: &Caller) -> Result<PublishedStorm, Refusal> {
        self.lobby(&self.actor(caller).await?).published_storm().await
    }

    async fn export(&self, caller: &Caller) -> Result<serde_json::Value, Refusal> {
        self.lobby(&self.actor(caller).await?).export().await
    }

    async fn settings(&self, caller: &Caller) -> Result<Settings, Refusal> {
        self.settings_for(&self.actor(caller).await?).await
    }

    async fn audit(
        &self,
        caller: &Caller,
        query: &AuditQuery,
        paging: Paging,
    ) -> Result<List<AuditEntry>, Refusal> {
        self.audit_for(&self.actor(caller).await?, query, paging).await
    }
}
