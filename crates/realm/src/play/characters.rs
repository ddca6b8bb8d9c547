//! Making, choosing and deleting characters. Another's answers like one that does not exist.

use api::{
    Code, Refusal,
    commands::{ChooseCharacter, CreateCharacter, Outcome},
};
use terms::{Ancestry, HumanId, Keyword, Name};

use super::{
    commands::{Answer, Turn, limit_reached, wrong_state},
    scores,
};
use crate::{
    commands::Done,
    store::{Character, Player},
};

const MOST_CHARACTERS: usize = 8;

impl Turn<'_> {
    pub(super) async fn create_character(&mut self, create: CreateCharacter) -> Answer {
        let mut me = self.me().await?;
        let name = self.unused_name(&create.name, None).await?;
        if self.writer.characters(Some(me.account)).await?.len() >= MOST_CHARACTERS {
            return Err(limit_reached(format!(
                "An account has at most {MOST_CHARACTERS} characters. Delete one first."
            )));
        }
        let character = Character {
            id: HumanId(0),
            account: me.account,
            name,
            class: create.class,
            ancestry: create.ancestry.unwrap_or(Ancestry::Valefolk),
            cloak: create.cloak.unwrap_or_default(),
            level: 1,
        };
        let character = self.writer.insert_character(character).await?;
        let done = Done::new("Created a character.").with(Outcome::created(character.id.0));
        if self.writer.live_run_of(me.group).await?.is_none() {
            me.character = Some(character);
            self.writer.save_player(&me).await?;
        }
        Ok(done)
    }

    pub(super) async fn choose_character(&mut self, choose: ChooseCharacter) -> Answer {
        let (mut me, character) = self.own_character(choose.character).await?;
        let role = character.class.role();
        if choose.role.is_some_and(|wanted| wanted != role) {
            let (class, role) = (character.class.label(), role.label().to_lowercase());
            return Err(Refusal::invalid(
                "role",
                format!("A {class} can only fill the {role} role."),
            ));
        }
        self.require_no_run(&me).await?;
        me.character = Some(character);
        self.writer.save_player(&me).await?;
        Ok(Done::new("Chose a character."))
    }

    pub(super) async fn delete_character(&mut self, id: HumanId) -> Answer {
        let (mut me, _) = self.own_character(id).await?;
        let is_chosen = me.character.as_ref().is_some_and(|chosen| chosen.id == id);
        if is_chosen {
            self.require_no_run(&me).await?;
        }
        self.writer.delete_character(id).await?;
        self.writer.queue_erasure(me.account, Some(id)).await?;
        scores::refresh_for(self.writer, me.account).await?;
        if is_chosen {
            me.character = self.writer.characters(Some(me.account)).await?.pop();
            self.writer.save_player(&me).await?;
        }
        Ok(Done::new("Deleted a character."))
    }

    /// A character may be given its own name again, in another case.
    pub(super) async fn unused_name(
        &mut self,
        typed: &str,
        own: Option<HumanId>,
    ) -> Result<String, Refusal> {
        let name =
            Name::parse(typed).map_err(|cause| Refusal::invalid("name", cause.to_string()))?;
        match self.writer.character_named(name.as_str()).await? {
            Some(holder) if Some(holder.id) != own => {
                let message = format!("The name {name} is taken. Choose another.");
                Err(Refusal::new(Code::NameTaken, message).at("name"))
            }
            _ => Ok(name.to_string()),
        }
    }

    pub(super) async fn own_character(
        &mut self,
        id: HumanId,
    ) -> Result<(Player, Character), Refusal> {
        let me = self.me().await?;
        let character = self.writer.character(id).await?.filter(|it| it.account == me.account);
        Ok((me, character.ok_or_else(|| Refusal::not_found("character").at("character"))?))
    }

    async fn require_no_run(&mut self, me: &Player) -> Result<(), Refusal> {
        match self.writer.live_run_of(me.group).await? {
            Some(_) => Err(wrong_state("You are on a run. Finish it or leave the group first.")),
            None => Ok(()),
        }
    }
}
