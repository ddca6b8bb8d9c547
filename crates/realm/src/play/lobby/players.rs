//! Staff's list of players.

use std::collections::BTreeMap;

use api::{
    Refusal, Role,
    views::{CharacterName, PlayerView, PlayersPage},
};

use super::Lobby;
use crate::store::Player;

const REPORTS_SHOWN: u32 = 100;

impl Lobby<'_> {
    pub async fn players(&self) -> Result<PlayersPage, Refusal> {
        self.actor.require(Role::Gm)?;
        let reader = &mut self.store.read().await?;
        let mut characters = BTreeMap::<_, Vec<_>>::new();
        for character in reader.characters(None).await? {
            let name = CharacterName { id: character.id, name: character.name };
            characters.entry(character.account).or_default().push(name);
        }
        let view = |player: Player| PlayerView {
            id: player.account,
            name: player.account_name,
            characters: characters.remove(&player.account).unwrap_or_default(),
            muted_until: Some(player.muted_until).filter(|&until| until > self.now),
            ban: player.ban,
            can_moderate: player.role < self.actor.role(),
        };
        Ok(PlayersPage {
            players: reader.players().await?.into_iter().map(view).collect(),
            reports: reader.reports(REPORTS_SHOWN).await?,
            sign_up_links: reader.count_links(None, self.now).await? as u32,
        })
    }
}
