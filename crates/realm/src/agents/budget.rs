//! Decides whether a run may start, for which messages, and what pays for it.

use api::{GrantId, Refusal, SenderKind, TaskId, commands::RunTerms};
use terms::name_key;

use super::{Sitting, mail::AT_A_TIME};
use crate::{
    commands::Halt,
    store::{AgentRun, Allowance, Delivery, Grant, Message, Reader, Signature},
    text,
};

pub const ANYONE: &str = "anyone";
const MOST_SENDERS: usize = 50;
const SENDER_CHARACTERS: usize = 60;

pub struct Plan {
    pub grant: Option<GrantId>,
    pub seconds: u32,
    pub task: Option<TaskId>,
    pub messages: Vec<Message>,
}

pub enum Prospect {
    Run(Plan),
    /// With the reason, if any message wants a run.
    Held(Option<String>),
}

struct Books {
    grants: Vec<Grant>,
    open: Vec<AgentRun>,
    allowance: Allowance,
    allowance_used: u32,
}

pub fn checked_senders(typed: &[String]) -> Result<Vec<String>, Refusal> {
    text::within("senders", typed.len() as u32, 0..=MOST_SENDERS as u32)?;
    typed.iter().map(|it| text::line("senders", it, SENDER_CHARACTERS)).collect()
}

/// A word for a kind is never taken as a name, so nobody gets in by calling themselves "Staff".
pub fn admits(senders: &[String], from: &Signature) -> bool {
    senders.iter().map(|it| name_key(it)).any(|entry| match &*entry {
        ANYONE => true,
        "players" => from.kind == SenderKind::Player,
        "staff" => from.kind == SenderKind::Staff,
        "agents" => from.kind == SenderKind::Agent,
        "tables" => from.kind == SenderKind::Table,
        // Any GM can name a table after someone.
        name => from.kind != SenderKind::Table && name_key(&from.name) == name,
    })
}

impl Books {
    /// Once there has been a grant, there is no falling back on the allowance.
    fn payer(
        &self,
        task: Option<TaskId>,
        needs_grant: bool,
    ) -> Result<(Option<GrantId>, u32), String> {
        let busy = |grant| self.open.iter().filter(|run| run.grant == grant).count() as u32;
        let covering = Vec::from_iter(self.grants.iter().filter(|it| it.covers(task)));
        let free = covering.iter().filter(|it| it.is_live() && busy(Some(it.id)) < it.at_once);
        let Allowance { runs, hours, seconds } = self.allowance;
        Err(match free.min_by_key(|it| it.task.is_none()) {
            Some(grant) => return Ok((Some(grant.id), grant.seconds)),
            None if covering.iter().any(|it| it.is_live()) => {
                "The grant's runs at once are all under way.".to_owned()
            }
            None if !covering.is_empty() => {
                "The grant is spent or revoked. Ask an admin for another.".to_owned()
            }
            None if needs_grant => "There is no grant. Ask an admin for one.".to_owned(),
            None if self.allowance_used >= runs => {
                format!(
                    "With no grant, the limit is {runs} runs in {hours} hours. Ask an admin for a grant."
                )
            }
            None if busy(None) > 0 => "With no grant, there is one run at a time.".to_owned(),
            None => return Ok((None, seconds)),
        })
    }
}

impl Sitting {
    /// The oldest message that can be paid for, with the others of the same task.
    pub(super) async fn prospect(
        &self,
        reader: &mut Reader,
        terms: &RunTerms,
    ) -> Result<Prospect, Halt> {
        let most =
            text::within("most", terms.most.unwrap_or(AT_A_TIME as u32), 1..=AT_A_TIME as u32)?;
        let (agent, own) =
            (&self.holder.agent, terms.senders.as_deref().map(checked_senders).transpose()?);
        let calling = self.unread(reader).await?.into_iter().filter(Delivery::is_calling);
        let (admitted, others): (Vec<_>, Vec<_>) = calling.map(|it| it.message).partition(|it| {
            admits(&agent.senders, &it.from) && own.as_ref().is_none_or(|own| admits(own, &it.from))
        });
        let mut reason = others.first().map(|_| "Their senders may not start a run.".to_owned());
        if admitted.is_empty() {
            return Ok(Prospect::Held(reason));
        }
        let allowance = reader.allowance().await?;
        let books = Books {
            grants: reader.grants(agent.id).await?,
            open: reader.open_agent_runs(Some(agent.id)).await?,
            allowance_used: reader.allowance_used(agent.id, allowance, self.now).await?,
            allowance,
        };
        for task in Vec::from_iter(admitted.iter().map(|it| it.task)) {
            match books.payer(task, terms.require_grant == Some(true)) {
                Ok((grant, seconds)) => {
                    let messages = admitted
                        .into_iter()
                        .filter(|it| it.task == task)
                        .take(most as usize)
                        .collect();
                    return Ok(Prospect::Run(Plan { grant, seconds, task, messages }));
                }
                Err(cause) => reason = Some(cause),
            }
        }
        Ok(Prospect::Held(reason))
    }
}
