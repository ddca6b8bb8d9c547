//! Joining and leaving groups, and what only a leader may do.
//!
//! Someone alone has no group until they need one, and such a group of one holds them to nothing.

use api::{AccountId, Code, Refusal, RoomPolicy, RunState, commands::Outcome};
use terms::{PARTY_SIZE, RunId, WallTime};

use super::{
    commands::{Answer, Turn, limit_reached, wrong_state},
    plans, runs,
};
use crate::{
    StoreError,
    commands::Done,
    store::{GroupId, Player, Reader, Writer},
};

/// In one run, counting every change of seat.
const MOST_SITTERS: usize = 32;

impl Turn<'_> {
    /// Makes one if the player has none.
    pub(super) async fn group_of(&mut self, player: &mut Player) -> Result<GroupId, StoreError> {
        match player.group {
            Some(group) => Ok(group),
            None => found(self.writer, player, &plans::usual(self.content)).await,
        }
    }

    pub(super) async fn is_grouped(&mut self, player: &Player) -> Result<bool, StoreError> {
        let Some(group) = player.group else { return Ok(false) };
        Ok(self.writer.members(group).await?.len() > 1
            || self.writer.live_run_of(player.group).await?.is_some())
    }

    pub(super) async fn require_room_in(&mut self, group: GroupId) -> Result<(), Refusal> {
        match self.writer.members(group).await?.len() {
            PARTY_SIZE.. => {
                Err(limit_reached(format!("The group is full: it has {PARTY_SIZE} members.")))
            }
            _ => Ok(()),
        }
    }

    /// The store has one writer, so of two who accept at once the second finds the group full.
    pub(super) async fn join(&mut self, group: GroupId) -> Answer {
        let mut me = self.me().await?;
        if me.group == Some(group) || self.is_grouped(&me).await? {
            return Err(wrong_state("You are already in a group. Leave it first."));
        } else if me.character.is_none() {
            return Err(wrong_state("Make a character first."));
        } else if self.writer.is_barred(me.account, group).await? {
            return Err(wrong_state("You cannot join that group."));
        }
        self.require_room_in(group).await?;
        leave(self.writer, &mut me, self.now).await?;
        self.writer.put_in_group(&mut me, group).await?;
        self.writer.void_invitations_to(me.account).await?;
        let mut outcome = Outcome::default();
        if let Some(mut run) = self.writer.live_run_of(Some(group)).await? {
            if run.sitters.len() >= MOST_SITTERS {
                return Err(limit_reached(format!(
                    "A run seats at most {MOST_SITTERS} in turn. Try again when it is over."
                )));
            } else if !runs::take_companions_place(self.writer, &mut run, &me).await? {
                return Err(wrong_state(
                    "Every seat in that run is a player's. Try again when it is over.",
                ));
            }
            outcome = Outcome::created(run.id.0);
        }
        Ok(Done::new("Joined a group.").with(outcome))
    }

    pub(super) async fn join_run(&mut self, id: RunId) -> Answer {
        let run = self.writer.run(id).await?;
        let open = run.filter(|run| run.state == RunState::Live && run.policy == RoomPolicy::Open);
        // Or whoever was removed could walk straight back in.
        let me = self.actor.account();
        let earlier = open.iter().flat_map(|run| &run.facts.climb).flat_map(|it| &it.seated);
        if open.iter().any(|run| run.has_seated(me)) || earlier.copied().any(|it| Some(it) == me) {
            return Err(wrong_state("You have had a seat in that run. Ask to be invited back."));
        }
        let group = open.and_then(|run| run.group);
        self.join(group.ok_or_else(|| Refusal::not_found("open run").at("run"))?).await
    }

    pub(super) async fn leave_group(&mut self) -> Answer {
        let mut me = self.me().await?;
        if me.group.is_none() {
            return Err(wrong_state("You are not in a group."));
        }
        leave(self.writer, &mut me, self.now).await?;
        Ok(Done::new("Left a group."))
    }

    pub(super) async fn remove_from_group(&mut self, id: AccountId) -> Answer {
        let me = self.me().await?;
        let mut others = led_by(self.writer, &me).await?.into_iter().skip(1);
        let member = others.find(|member| member.account == id);
        let mut member = member.ok_or_else(|| Refusal::not_found("member").at("player"))?;
        member.notice = Some(format!("{} removed you from the group.", me.name()));
        put_out(self.writer, &mut member, self.now).await?;
        Ok(Done::new(format!("Removed {} from a group.", member.account_name)))
    }

    pub(super) async fn reset_run(&mut self) -> Answer {
        let me = self.me().await?;
        led_by(self.writer, &me).await?;
        let run = self.writer.live_run_of(me.group).await?;
        let mut run = run.ok_or_else(|| wrong_state("The group is not on a run."))?;
        runs::end(self.writer, &mut run, RunState::Abandoned, self.now).await?;
        Ok(Done::new(format!("Reset a run of {}.", run.facts.dungeon)))
    }
}

pub(super) async fn found(
    writer: &mut Writer,
    player: &mut Player,
    plan: &api::views::RunPlan,
) -> Result<GroupId, StoreError> {
    let group = writer.insert_group(plan).await?;
    writer.put_in_group(player, group).await?;
    Ok(group)
}

/// The leader first.
pub(super) async fn members_with(
    reader: &mut Reader,
    player: &Player,
) -> Result<Vec<Player>, StoreError> {
    match player.group {
        Some(group) => reader.members(group).await,
        None => Ok(vec![player.clone()]),
    }
}

/// The members, if this player leads them.
pub(super) async fn led_by(reader: &mut Reader, player: &Player) -> Result<Vec<Player>, Refusal> {
    let members = members_with(reader, player).await?;
    match members.first().filter(|leader| leader.account != player.account) {
        Some(leader) => Err(Refusal::new(
            Code::Forbidden,
            format!("Only the leader, {}, can do that.", leader.name()),
        )),
        None => Ok(members),
    }
}

/// They lose their seat too. It saves the player, in a group or not.
pub(super) async fn leave(
    writer: &mut Writer,
    player: &mut Player,
    now: WallTime,
) -> Result<(), StoreError> {
    let group = player.group.take();
    writer.save_player(player).await?;
    if let Some(mut run) = writer.live_run_of(group).await? {
        runs::vacate(writer, &mut run, player.account, now).await?;
    }
    match group {
        Some(group) if writer.members(group).await?.is_empty() => writer.delete_group(group).await,
        _ => Ok(()),
    }
}

/// As [`leave`], and the group's links go too, or they could walk straight back in.
pub(super) async fn put_out(
    writer: &mut Writer,
    player: &mut Player,
    now: WallTime,
) -> Result<(), StoreError> {
    if player.group.is_some() {
        writer.void_links(player.group).await?;
    }
    leave(writer, player, now).await
}

/// After any change to an account: one that is disabled plays no more, and one that is not has no ban.
pub async fn follow_account(
    writer: &mut Writer,
    id: AccountId,
    now: WallTime,
) -> Result<(), StoreError> {
    match writer.player(id).await? {
        Some(mut player) if player.disabled => put_out(writer, &mut player, now).await,
        Some(mut player) if player.ban.is_some() => {
            player.ban = None;
            writer.save_player(&player).await
        }
        _ => Ok(()),
    }
}
