//! What staff can do about players. It works only on a lesser role, so no link can raise anyone's.

use std::time::Duration;

use api::{
    AccountId, Code, Refusal, ReportId, RunState,
    commands::{BanPlayer, KickPlayer, MutePlayer, RenameCharacter},
    limits::{MUTE_MINUTES, SIGN_UP_LINK_USES},
};
use terms::RunId;

use super::{
    commands::{Answer, Turn, limit_reached, wrong_state},
    groups, runs,
};
use crate::{
    accounts::commands::edit,
    commands::Done,
    store::{Player, StoredLink},
    text::{self, within},
};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const MOST_SIGN_UP_LINKS: u64 = 100;

impl Turn<'_> {
    async fn subject(&mut self, id: AccountId) -> Result<Player, Refusal> {
        match self.writer.player(id).await? {
            Some(player) if player.role < self.actor.role() => Ok(player),
            Some(player) => {
                let message =
                    format!("Only someone above {} in role can do that.", player.account_name);
                Err(Refusal::new(Code::Forbidden, message))
            }
            None => Err(Refusal::not_found("player").at("player")),
        }
    }

    pub(super) async fn mute(
        &mut self,
        MutePlayer { player, minutes, reason }: MutePlayer,
    ) -> Answer {
        let (mut player, reason) = (self.subject(player).await?, text::reason(&reason)?);
        let span = Duration::from_secs(60) * within("minutes", minutes, MUTE_MINUTES)?;
        let (deed, lasting) = match minutes {
            0 => ("unmuted", String::new()),
            _ => ("muted", format!(" for {}", api::duration_in_words(span))),
        };
        player.muted_until = self.now + span;
        player.notice = Some(format!("Staff {deed} you{lasting}: “{reason}”."));
        self.writer.save_player(&player).await?;
        runs::refresh_for(self.writer, &player).await?;
        Ok(Done::new(format!("{} was {deed}{lasting}: “{reason}”.", player.account_name)))
    }

    pub(super) async fn kick(&mut self, KickPlayer { player, reason }: KickPlayer) -> Answer {
        let (mut player, reason) = (self.subject(player).await?, text::reason(&reason)?);
        if !self.is_grouped(&player).await? {
            return Err(wrong_state(format!(
                "{} is not in a group or on a run.",
                player.account_name
            )));
        }
        player.notice = Some(format!("Staff put you out of your group: “{reason}”."));
        groups::put_out(self.writer, &mut player, self.now).await?;
        Ok(Done::new(format!("Kicked {}: “{reason}”.", player.account_name)))
    }

    pub(super) async fn ban(&mut self, BanPlayer { player, reason }: BanPlayer) -> Answer {
        let (mut player, reason) = (self.subject(player).await?, text::reason(&reason)?);
        if player.disabled && player.ban.is_none() {
            return Err(wrong_state(format!(
                "An admin has already disabled {}.",
                player.account_name
            )));
        }
        let done = Done::new(format!("Banned {}: “{reason}”.", player.account_name));
        player.ban = Some(reason);
        self.writer.save_player(&player).await?;
        edit(self.writer, player.account, self.now, |account| account.disabled = true).await?;
        Ok(done)
    }

    pub(super) async fn unban(&mut self, id: AccountId) -> Answer {
        let player = self.subject(id).await?;
        if player.ban.is_none() {
            return Err(wrong_state(format!("{} is not banned.", player.account_name)));
        }
        edit(self.writer, id, self.now, |account| account.disabled = false).await?;
        Ok(Done::new(format!("Lifted the ban on {}.", player.account_name)))
    }

    pub(super) async fn rename(&mut self, rename: RenameCharacter) -> Answer {
        let character = self.writer.character(rename.character).await?;
        let character = character.ok_or_else(|| Refusal::not_found("character").at("character"))?;
        let (mut player, reason) =
            (self.subject(character.account).await?, text::reason(&rename.reason)?);
        let name = self.unused_name(&rename.name, Some(character.id)).await?;
        self.writer.rename_character(character.id, &name).await?;
        let deed = format!("{} to {name}: “{reason}”.", character.name);
        player.notice = Some(format!("Staff renamed {deed}"));
        self.writer.save_player(&player).await?;
        runs::refresh_for(self.writer, &player).await?;
        super::scores::refresh_for(self.writer, player.account).await?;
        Ok(Done::new(format!("Renamed {deed}")))
    }

    pub(super) async fn close_report(&mut self, id: ReportId) -> Answer {
        let was_open = self.writer.delete_report(id).await?;
        was_open
            .then(|| Done::new("Closed a report."))
            .ok_or_else(|| Refusal::not_found("report").at("report"))
    }

    pub(super) async fn create_reset_link(&mut self, id: AccountId) -> Answer {
        let name = match self.subject(id).await? {
            Player { disabled: false, account_name, .. } => account_name,
            player => {
                return Err(wrong_state(format!(
                    "The account {} is disabled.",
                    player.account_name
                )));
            }
        };
        self.writer.void_reset_links(id).await?;
        let link =
            StoredLink { account: Some(id), group: None, uses: 0, expires_at: self.now + DAY };
        self.issue_link(&link, format!("Created a password-reset link for {name}.")).await
    }

    pub(super) async fn create_sign_up_link(&mut self, uses: Option<u32>) -> Answer {
        let uses = within("uses", uses.unwrap_or(1), SIGN_UP_LINK_USES)?;
        if self.writer.count_links(None, self.now).await? >= MOST_SIGN_UP_LINKS {
            return Err(limit_reached(format!(
                "There are {MOST_SIGN_UP_LINKS} sign-up links open. Revoke them first."
            )));
        }
        let link = StoredLink { account: None, group: None, uses, expires_at: self.now + 7 * DAY };
        self.issue_link(&link, format!("Created a sign-up link for {uses}.")).await
    }

    pub(super) async fn revoke_sign_up_links(&mut self) -> Answer {
        self.writer.void_links(None).await?;
        Ok(Done::new("Revoked every sign-up link."))
    }

    pub(super) async fn end_run(&mut self, id: RunId) -> Answer {
        let mut run =
            self.writer.run(id).await?.ok_or_else(|| Refusal::not_found("run").at("run"))?;
        if run.state != RunState::Live {
            return Err(wrong_state("That run is already over."));
        }
        runs::end(self.writer, &mut run, RunState::Abandoned, self.now).await?;
        Ok(Done::new(format!("Ended a run of {}.", run.facts.dungeon)))
    }
}
