//! What players can do to look after themselves.

use api::{AccountId, Refusal, commands::ReportPlayer};

use super::{
    commands::{Answer, Turn, limit_reached},
    runs, scores,
};
use crate::{commands::Done, store::RunFilter, text};

const MOST_BLOCKED: usize = 100;
const MOST_OPEN_REPORTS: u64 = 5;

impl Turn<'_> {
    /// Allowing it reaches only the run under way. Taking it back reaches every run.
    pub(super) async fn set_watchable(&mut self, is_watchable: bool) -> Answer {
        let mut me = self.me().await?;
        (me.watchable, me.ranked) = (is_watchable, me.ranked && is_watchable);
        self.writer.save_player(&me).await?;
        let mut reached = Vec::from_iter(self.writer.live_run_of(me.group).await?);
        if !is_watchable {
            reached.extend(self.writer.runs(RunFilter::PublicOf(me.account), u32::MAX).await?);
            self.writer.withhold_sittings(me.account).await?;
        }
        for mut run in reached {
            let own = run.sitters.iter_mut().filter(|sitter| sitter.account == Some(me.account));
            own.for_each(|sitter| sitter.is_watchable = is_watchable);
            runs::save(self.writer, &mut run).await?;
        }
        Ok(Done::new(if is_watchable {
            "Let others watch their runs."
        } else {
            "Made their runs private."
        }))
    }

    /// An entry leads to its replay, so joining also lets others watch.
    pub(super) async fn set_ranked(&mut self, is_ranked: bool) -> Answer {
        let mut me = self.me().await?;
        me.ranked = is_ranked;
        self.writer.save_player(&me).await?;
        if is_ranked {
            self.set_watchable(true).await?;
            for mut run in self.writer.runs(RunFilter::ScoredOf(me.account), u32::MAX).await? {
                let own =
                    run.sitters.iter_mut().filter(|sitter| sitter.account == Some(me.account));
                own.for_each(|sitter| sitter.is_watchable = true);
                runs::save(self.writer, &mut run).await?;
            }
            return Ok(Done::new("Joined the leaderboard."));
        }
        scores::refresh_for(self.writer, me.account).await?;
        Ok(Done::new("Left the leaderboard."))
    }

    pub(super) async fn block(&mut self, typed: &str) -> Answer {
        let (me, (other, name)) = (self.me().await?, self.player_named(typed).await?);
        if self.writer.blocked_by(me.account).await?.len() >= MOST_BLOCKED {
            return Err(limit_reached(format!(
                "You can block at most {MOST_BLOCKED} players. Unblock one first."
            )));
        }
        self.writer.block(me.account, other.account, &name).await?;
        for invitation in self.writer.invitations_to(me.account, self.now).await? {
            if Some(invitation.group) == other.group {
                self.writer.delete_invitation(invitation.id).await?;
            }
        }
        runs::refresh_for(self.writer, &me).await?;
        Ok(Done::new("Blocked a player."))
    }

    pub(super) async fn unblock(&mut self, other: AccountId) -> Answer {
        let me = self.me().await?;
        if !self.writer.unblock(me.account, other).await? {
            return Err(Refusal::not_found("blocked player").at("player"));
        }
        runs::refresh_for(self.writer, &me).await?;
        Ok(Done::new("Unblocked a player."))
    }

    pub(super) async fn report(&mut self, report: ReportPlayer) -> Answer {
        let (me, (other, _)) = (self.me().await?, self.player_named(&report.name).await?);
        let reason = text::reason(&report.reason)?;
        if self.writer.count_reports_by(me.account).await? >= MOST_OPEN_REPORTS {
            return Err(limit_reached(format!(
                "You have {MOST_OPEN_REPORTS} reports open, which is the limit. Staff will see to those first."
            )));
        }
        self.writer.insert_report([me.account, other.account], &reason, self.now).await?;
        Ok(Done::new(format!("Reported {}.", other.account_name)))
    }

    pub(super) async fn dismiss_notice(&mut self) -> Answer {
        let mut me = self.me().await?;
        me.notice = None;
        self.writer.save_player(&me).await?;
        Ok(Done::new("Dismissed a notice."))
    }
}
