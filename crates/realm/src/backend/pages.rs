//! Puts together a page for someone who has signed in: what everyone shares, and what is theirs alone.

use api::{
    AuditQuery, Caller, Code, DeskTopic, Listener, Paging, Refusal, Role, Topic,
    views::{
        AccountView, AuditEntry, Conversation, List, Page, PublicSnapshot, Restricted, Settings,
        Snapshot, TokenView,
    },
};
use terms::ResidentId;

use super::RealmBackend;
use crate::{access::Actor, minds, public::Lens, store::Account};

const TOKENS_LISTED: usize = 500;

impl RealmBackend {
    pub(super) async fn snapshot(
        &self,
        caller: &Caller,
        topic: &Topic,
    ) -> Result<Snapshot, Refusal> {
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

    fn lens(&self, caller: &Caller) -> Lens {
        match caller.listener {
            Listener::Main => Lens::signed_in(),
            Listener::Play => Lens::on_play_listener(&self.pages.mirror.read().realm.edition),
        }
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

    pub(super) async fn settings_for(&self, actor: &Actor) -> Result<Settings, Refusal> {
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

    pub(super) async fn audit_for(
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

    pub(super) async fn conversation(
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
