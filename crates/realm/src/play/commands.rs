//! Sends each of the players' and moderators' commands to what carries it out.

use std::ops::ControlFlow;

use api::{
    Code, Refusal,
    commands::{Outcome, PlayCommand},
};
use combat::content::ContentPack;
use storm::Storm;
use terms::WallTime;

use crate::{
    Realm,
    access::Actor,
    commands::{Done, Ticket},
    store::{Player, Reader, Writer},
};

pub(super) type Answer = Result<Done, Refusal>;

/// One command at work. A refusal takes back whatever it has written.
pub(super) struct Turn<'a> {
    pub writer: &'a mut Writer,
    pub actor: &'a Actor,
    pub content: &'a ContentPack,
    pub storm: &'a Storm,
    pub now: WallTime,
}

impl Realm {
    pub(crate) async fn change_play(
        &self,
        ticket: Ticket,
        command: PlayCommand,
    ) -> Result<Outcome, Refusal> {
        // `loadtest` predicts with what is built in.
        let storm = match command {
            PlayCommand::OpenTestRoom(_) => {
                self.library.built_in().map_err(|_| Refusal::internal())?
            }
            _ => self.library.stock().await?.storm.clone(),
        };
        let mut writer = match self.begin(&ticket).await? {
            ControlFlow::Continue(writer) => writer,
            ControlFlow::Break(earlier) => return Ok(earlier),
        };
        let now = self.clock.now();
        let turn = Turn {
            writer: &mut writer,
            actor: ticket.actor(),
            content: storm.content(),
            storm: &storm,
            now,
        };
        let result = Box::pin(turn.take(command)).await;
        self.conclude(&ticket, writer, result).await
    }

    /// So that by the time a command is answered, its rooms have been told.
    pub(crate) async fn update_rooms(&self) {
        if let Some(steward) = &self.steward {
            steward.follow_store().await;
        }
    }
}

impl Turn<'_> {
    async fn take(mut self, command: PlayCommand) -> Answer {
        use PlayCommand as C;
        match command {
            C::CreateCharacter(create) => self.create_character(create).await,
            C::ChooseCharacter(choose) => self.choose_character(choose).await,
            C::DeleteCharacter(delete) => self.delete_character(delete.character).await,
            C::InviteToGroup(invite) => self.invite(&invite.name).await,
            C::CreateGroupLink(_) => self.create_group_link().await,
            C::AcceptInvitation(accept) => self.accept(accept).await,
            C::DeclineInvitation(decline) => self.decline(decline.invitation).await,
            C::JoinRun(join) => self.join_run(join.run).await,
            C::LeaveGroup(_) => self.leave_group().await,
            C::RemoveFromGroup(remove) => self.remove_from_group(remove.player).await,
            C::PlanRun(plan) => self.plan_run(plan).await,
            C::ResetRun(_) => self.reset_run().await,
            C::SetWatchable(set) => self.set_watchable(set.watchable).await,
            C::BlockPlayer(block) => self.block(&block.name).await,
            C::UnblockPlayer(unblock) => self.unblock(unblock.player).await,
            C::ReportPlayer(report) => self.report(report).await,
            C::DismissNotice(_) => self.dismiss_notice().await,
            C::MutePlayer(mute) => self.mute(mute).await,
            C::KickPlayer(kick) => self.kick(kick).await,
            C::BanPlayer(ban) => self.ban(ban).await,
            C::UnbanPlayer(unban) => self.unban(unban.player).await,
            C::RenameCharacter(rename) => self.rename(rename).await,
            C::CloseReport(close) => self.close_report(close.report).await,
            C::CreateResetLink(create) => self.create_reset_link(create.player).await,
            C::CreateSignUpLink(create) => self.create_sign_up_link(create.uses).await,
            C::RevokeSignUpLinks(_) => self.revoke_sign_up_links().await,
            C::EndRun(end) => self.end_run(end.run).await,
            C::OpenTestRoom(_) => self.open_test_room().await,
            C::LearnTalent(learn) => self.learn(learn).await,
            C::ResetTalents(reset) => self.reset_talents(reset.character).await,
            C::EquipItem(equip) => self.equip(equip).await,
            C::UnequipItem(unequip) => self.unequip(unequip).await,
            C::DiscardItem(discard) => self.discard(discard).await,
            C::OpenCache(open) => self.open_cache(open).await,
            C::BorrowAbilities(borrow) => self.borrow(borrow).await,
            C::ChooseStormAbilities(choose) => self.choose_storm_abilities(choose).await,
            C::SetRanked(set) => self.set_ranked(set.ranked).await,
            C::SavePreference(save) => self.save_preference(save).await,
            C::PublishStorm(publish) => {
                self.publish_storm(publish.expected_revision, publish.config).await
            }
            C::RestoreStorm(restore) => self.restore_storm(restore).await,
            C::TestBoss(test) => self.test_boss(test).await,
        }
    }

    pub async fn me(&mut self) -> Result<Player, Refusal> {
        player_of(self.writer, self.actor).await
    }

    pub async fn player_named(&mut self, name: &str) -> Result<(Player, String), Refusal> {
        player_named(self.writer, self.actor, name).await
    }
}

/// Someone else, by a character's name or else by their account's, and that name as it is spelt.
pub async fn player_named(
    reader: &mut Reader,
    actor: &Actor,
    name: &str,
) -> Result<(Player, String), Refusal> {
    let found = match reader.character_named(name).await? {
        Some(character) => Some((character.account, character.name)),
        None => reader.account_named(name).await?.map(|account| (account.id, account.name)),
    };
    let missing = || Refusal::not_found("player").at("name");
    let (account, name) = found.ok_or_else(missing)?;
    if actor.account() == Some(account) {
        return Err(Refusal::invalid("name", "That is you. Name someone else."));
    }
    Ok((reader.player(account).await?.ok_or_else(missing)?, name))
}

pub(super) async fn player_of(reader: &mut Reader, actor: &Actor) -> Result<Player, Refusal> {
    let none = || wrong_state("The command line has no account to play with. Use a token.");
    reader.player(actor.account().ok_or_else(none)?).await?.ok_or_else(Refusal::unauthenticated)
}

pub(super) fn wrong_state(message: impl Into<String>) -> Refusal {
    Refusal::new(Code::WrongState, message)
}

pub(super) fn limit_reached(message: impl Into<String>) -> Refusal {
    Refusal::new(Code::LimitReached, message)
}
