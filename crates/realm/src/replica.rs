//! A server for visitors alone. It writes nothing, and reads only the public tables, so its role in
//! PostgreSQL need be allowed nothing else.

use std::sync::Arc;

use api::PublicReader;
use sim::Content;
use terms::WorldKind;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{
    Clock, Location, Realm, StartError, library,
    play::Gallery,
    public::{Follower, Following, Mirror, Pages, PublicTables, Showcase, VisitorReader},
    spawn_until,
    store::Store,
};

pub struct Replica {
    pages: Arc<Pages>,
    /// The tables to which its role has more right than it needs.
    pub excess_rights: Vec<String>,
    _following: DropGuard,
}

impl Replica {
    pub async fn open(location: Location, clock: Clock) -> Result<Self, StartError> {
        let store =
            Store::reach(location.is_shared().then_some(location).ok_or(StartError::NotShared)?)
                .await?;
        let rights = store.read().await?.rights().await?;
        if !rights.lacking.is_empty() {
            return Err(StartError::Ungranted(rights.lacking.join(", ")));
        }
        let (tables, mirror) = (PublicTables::new(store.clone()), Arc::new(Mirror::new(clock)));
        let pulse = tables.pulse().await?.ok_or(StartError::NotFounded)?;
        let content =
            Content::of(pulse.game.map_or(WorldKind::BuiltIn, |_| WorldKind::AzerothCore))?;
        mirror.load(&tables).await?;
        let built_in = library::built_in()?;
        let pages = Arc::new(Pages::new(
            mirror,
            tables,
            content,
            Arc::new(Showcase::new(built_in.clone())),
        ));
        let follower = Arc::new(Follower::new(pages.clone(), Following::AsReplica(built_in)));
        follower.look().await?;
        let stop = CancellationToken::new();
        spawn_until(&stop, store.keep_listening());
        spawn_until(&stop, follower.keep_following());
        Ok(Self { pages, excess_rights: rights.excess, _following: stop.drop_guard() })
    }

    pub fn public_reader(&self) -> Arc<dyn PublicReader> {
        Arc::new(VisitorReader::new(self.pages.clone(), None, Gallery::default()))
    }

    pub fn content(&self) -> Arc<Content> {
        self.pages.content.clone()
    }
}

impl Realm {
    /// Lets a role of PostgreSQL's read the public tables, as a replica must.
    pub async fn grant_to_visitors(&self, role: &str) -> Result<(), StartError> {
        if !self.store.is_shared() {
            return Err(StartError::NotShared);
        }
        let mut writer = self.store.write().await?;
        if !writer.grant_public_tables(role).await? {
            return Err(StartError::NoSuchRole(role.to_owned()));
        }
        Ok(writer.commit().await?)
    }
}
