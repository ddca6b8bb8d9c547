//! The signed-in door. Every method starts by finding out who the caller really is.

use std::sync::Arc;

use api::{
    Admission, AuditQuery, Backend, Caller, Code, DeskTopic, FeedQuery, HistoryQuery, Listener,
    Paging, Refusal, ResidentQuery, Role, Secret, TableFile, Topic,
    commands::{CommandName, Envelope, Outcome},
    views::{
        AccountView, AuditEntry, Conversation, FeedEntry, List, Operations, Page, PublicResident,
        PublicSnapshot, PublishedStorm, RealmHeader, ResidentDetail, Restricted, Settings,
        Snapshot, TokenView, Viewer,
    },
};
use async_trait::async_trait;
use terms::{ResidentId, RunId, TableId};

use crate::{
    Realm, Watch,
    access::Actor,
    minds,
    play::{Lobby, Steward},
    public::{FeedSource, Lens, Pages},
    staff::StaffDesk,
    store::Account,
    tables::TablePages,
};

const TOKENS_LISTED: usize = 500;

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
        match Actor::identify_agent(&self.realm.store, caller).await {
            Err(refusal) if refusal.code == Code::Unauthenticated => {
                Err(self.deny(caller, refusal).await)
            }
            other => other,
        }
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

    fn lens(&self, caller: &Caller) -> Lens {
        match caller.listener {
            Listener::Main => Lens::signed_in(),
            Listener::Play => Lens::on_play_listener(&self.pages.mirror.read().realm.edition),
        }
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

    async fn tokens(&self, actor: &Actor, everyone: bool) -> Result<Vec<TokenView>, Refusal> {
        let account = Some(actor.viewer()?.id).filter(|_| !everyone);
        let mut tokens = self
            .realm
            .store
            .read()
            .await?
            .tokens(account, self.realm.clock.now(), TOKENS_LISTED)
            .await?;
        tokens.iter_mut().for_each(|token| token.current = Some(token.id) == actor.token());
        Ok(tokens)
    }

    async fn settings_for(&self, actor: &Actor) -> Result<Settings, Refusal> {
        actor.require(Role::Admin)?;
        let community = self.desk(actor).ok_or_else(Refusal::internal)?.switches().await?;
        let accounts = self.realm.store.read().await?.accounts().await?;
        let view = |Account {
                        id,
                        name,
                        role,
                        disabled,
                        created_at,
                        password_hash: _,
                        password_set_at: _,
                    }| { AccountView { id, name, role, disabled, created_at } };
        let tokens = self.tokens(actor, true).await?;
        let model_provider = Box::new(self.realm.minds.provider_view().await?);
        let realm = self.pages.mirror.read().realm.clone();
        Ok(Settings {
            model_provider,
            game: self.realm.game.as_ref().map(|game| game.connection()),
            profile: realm.profile,
            visitor_edition: realm.edition,
            community,
            accounts: accounts.into_iter().map(view).collect(),
            tokens,
        })
    }

    async fn audit_for(
        &self,
        actor: &Actor,
        query: &AuditQuery,
        paging: Paging,
    ) -> Result<List<AuditEntry>, Refusal> {
        actor.require(Role::Admin)?;
        Ok(self.realm.store.read().await?.audit_log(query, paging).await?)
    }

    async fn desk_page(&self, actor: &Actor, topic: DeskTopic) -> Result<Restricted, Refusal> {
        actor.require(Role::Admin)?;
        let (desk, minds) = (self.desk(actor).ok_or_else(Refusal::internal)?, &self.realm.minds);
        let lacking = || Refusal::new(Code::NotFound, "This realm's world has no such page.");
        Ok(match topic {
            _ if !topic.is_in(self.pages.content.world) => return Err(lacking()),
            DeskTopic::Game => {
                let (game, atlas) = (desk.game.ok_or_else(lacking)?, &self.pages.content.atlas);
                Restricted::Game(Box::new(game.page(atlas, &self.pages.mirror.read())))
            }
            DeskTopic::Models => Restricted::Models(Box::new(minds.models_page().await?)),
            DeskTopic::Usage(span) => Restricted::Usage(minds.usage_page(span).await?),
            DeskTopic::Prompts { before } => {
                Restricted::Prompts(minds.prompts_page(before, &self.pages.mirror).await?)
            }
            DeskTopic::Director => Restricted::Director(desk.director().await?),
            DeskTopic::Population => Restricted::Population(desk.population().await?),
            DeskTopic::Homes => Restricted::Homes(desk.homes().await?),
            DeskTopic::Library { part } => {
                Restricted::Library(self.realm.library_page(part).await?)
            }
            DeskTopic::Agents { page } => {
                Restricted::Agents(Box::new(self.realm.agents_page(page).await?))
            }
        })
    }

    async fn conversation(
        &self,
        actor: &Actor,
        resident: ResidentId,
    ) -> Result<Conversation, Refusal> {
        let (mut reader, now) = (self.realm.store.read().await?, self.realm.clock.now());
        Ok(minds::conversation(&mut reader, actor, resident, now).await?)
    }

    async fn shared_page(
        &self,
        actor: &Actor,
        topic: &Topic,
        lens: &Lens,
    ) -> Result<(PublicSnapshot, Option<Restricted>), Refusal> {
        let Some(desk) = self.desk(actor) else {
            let shared = self.pages.page(topic, lens, &self.pages.tables).await?;
            let Topic::Profile { id, .. } = topic else { return Ok((shared, None)) };
            return Ok((shared, Some(Restricted::Ties(self.lobby(actor).ties(*id).await?))));
        };
        let shared = self.pages.page(topic, lens, &desk).await?;
        let restricted = match topic {
            Topic::Profile { id, .. } => Some(Restricted::Profile(desk.profile(*id).await?)),
            Topic::Community { .. } => Some(Restricted::Community(desk.community().await?)),
            Topic::Memorials { .. } if desk.is_admin => {
                Some(Restricted::Hardcore(desk.hardcore().await?))
            }
            Topic::Operations(_) if desk.is_admin => {
                Some(Restricted::Operations(self.watch.for_admins()))
            }
            _ => None,
        };
        Ok((shared, restricted))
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
        let actor = self.actor(caller).await?;
        let (lens, lobby) = (self.lens(caller), self.lobby(&actor));
        let viewer = Some(lobby.viewer(topic).await?);
        let own = |restricted| (None, Some(restricted));
        let (page, restricted) = match topic {
            Topic::Settings => own(Restricted::Settings(self.settings_for(&actor).await?)),
            Topic::Audit { query, before } => {
                let paging = Paging { cursor: before.map(|id| id.0), limit: Paging::DEFAULT_LIMIT };
                own(Restricted::Audit(self.audit_for(&actor, query, paging).await?))
            }
            Topic::Account => own(Restricted::Account(self.tokens(&actor, false).await?)),
            Topic::Play { invitation } => {
                own(Restricted::Play(Box::new(lobby.play(invitation.as_ref()).await?)))
            }
            Topic::Players => own(Restricted::Players(lobby.players().await?)),
            Topic::Desk(desk) => own(self.desk_page(&actor, *desk).await?),
            Topic::Character(id) => {
                own(Restricted::Character(Box::new(lobby.character(*id).await?)))
            }
            Topic::Hub => own(Restricted::Hub(Box::new(lobby.hub().await?))),
            Topic::Tables => own(Restricted::Tables(self.tables(&actor).list().await?)),
            &Topic::Table { id, creature, before } => own(Restricted::Table(Box::new(
                self.tables(&actor).table(id, creature, before).await?,
            ))),
            Topic::Bestiary { q, sheet } => own(Restricted::Bestiary(Box::new(
                self.tables(&actor).bestiary(q, sheet.as_deref()).await?,
            ))),
            Topic::Storm => (Some(Page::Storm(lobby.leaderboard().await?)), None),
            Topic::Runs => (Some(Page::Runs(lobby.runs().await?)), None),
            Topic::Run { id, .. } => (Some(Page::Run(Box::new(lobby.run(*id).await?))), None),
            shared => {
                let (PublicSnapshot { realm, page }, restricted) =
                    self.shared_page(&actor, shared, &lens).await?;
                let conversation = match shared {
                    Topic::Profile { id, .. } => Some(self.conversation(&actor, *id).await?),
                    _ => None,
                };
                return Ok(Snapshot { realm, viewer, page: Some(page), restricted, conversation });
            }
        };
        Ok(Snapshot {
            realm: self.pages.header(&lens),
            viewer,
            page,
            restricted,
            conversation: None,
        })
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
