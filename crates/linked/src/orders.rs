//! Turns proposals into orders for the script, as far as the owner allows.

use std::{collections::BTreeSet, time::Duration};

use serde::{Deserialize, Serialize};
use society::{
    Action, Event, Failure, Happening, Intent, Lifecycle, Proposal, Report, Society, Talk, Whisper,
};
use terms::{EventId, Keyword, ProposalId, RealmTime, ResidentId, Verb, WallTime};

use crate::{Identity, LinkedWorld, bots::Bot};

const MOST_WAITING: usize = 256;
/// Well within the society's patience, so that nothing is done after it was given up on.
const GOOD_FOR: Duration = Duration::from_secs(55);
const NOTED_PER_VERB: usize = 6;

/// What the owner allows. At first that is nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    pub verbs: BTreeSet<Verb>,
    pub is_stopped: bool,
}

impl Controls {
    pub fn allow(&self, verb: Verb) -> bool {
        !self.is_stopped && self.verbs.contains(&verb)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// The realm's epoch and a count, so that a restored realm repeats none.
    pub id: String,
    pub verb: Verb,
    pub who: Identity,
    pub other: Option<Identity>,
    /// A group's or a guild's id, or 0.
    pub target: u32,
    pub text: String,
    pub expires_at: WallTime,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waiting {
    pub(crate) order: Order,
    pub(crate) since: RealmTime,
    pub(crate) errand: Errand,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Errand {
    Proposal(ProposalId, Action),
    Answer(ResidentId, Whisper),
}

/// An order that was given or only shown, for the owner to look over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Noted {
    pub number: u64,
    pub at: RealmTime,
    pub verb: Verb,
    pub resident: ResidentId,
    /// `None` for the answer to a whisper.
    pub action: Option<Action>,
    /// `None` until the game answers.
    pub result: Option<Result<(), Failure>>,
    pub(crate) order: Option<String>,
}

/// All that the game should now hold. It comes from what has been saved.
#[derive(Clone, Debug, Default)]
pub struct Dispatch {
    /// What was last taken in, which the game may not have been told.
    pub events_taken: Vec<u64>,
    pub receipts_taken: Vec<String>,
    /// Each with the time that it has left. Any other order is withdrawn.
    pub orders: Vec<(Order, Duration)>,
    pub kept_out: Vec<Identity>,
    /// If so, a census that finds none is taken for a wrong setting.
    pub knows_bots: bool,
}

/// The verb, the other party, the target and the text.
type Terms = (Verb, Option<Identity>, u32, String);

impl LinkedWorld {
    pub fn controls(&self) -> &Controls {
        &self.link.controls
    }

    /// An order that is no longer allowed is withdrawn for good, and its receipt says how it ended.
    pub fn set_controls(&mut self, controls: Controls) {
        let link = self.edit_link();
        for waiting in link.waiting.iter_mut().filter(|it| !controls.allow(it.order.verb)) {
            waiting.order.expires_at = WallTime(0);
        }
        link.controls = controls;
    }

    pub fn supports(&self, verb: Verb) -> bool {
        self.support.as_ref().is_some_and(|support| support.verbs.contains(&verb))
    }

    pub fn carries_out(&self, verb: Verb) -> bool {
        self.supports(verb) && self.link.controls.allow(verb)
    }

    pub fn dispatch(&self, now: WallTime) -> Dispatch {
        let link = &self.link;
        let orders =
            link.waiting.iter().map(|it| (it.order.clone(), it.order.expires_at.since(now)));
        let kept_out = self.bots.iter().filter(|bot| bot.is_banished && !bot.is_gone);
        Dispatch {
            knows_bots: !self.bots.is_empty(),
            events_taken: link.events_taken.clone(),
            receipts_taken: link.receipts_taken.clone(),
            orders: orders.filter(|(_, left)| !left.is_zero()).collect(),
            kept_out: kept_out
                .filter(|_| !link.controls.is_stopped)
                .map(|it| it.who.clone())
                .collect(),
        }
    }

    /// The latest few of each verb, the latest first.
    pub fn noted(&self) -> impl Iterator<Item = &Noted> {
        self.noted.iter().rev()
    }

    pub(crate) fn take_proposal(
        &mut self,
        proposal: Proposal,
        society: &Society,
        reports: &mut Vec<Report>,
    ) {
        let Proposal { id, action, .. } = proposal;
        if self
            .link
            .waiting
            .iter()
            .any(|it| matches!(it.errand, Errand::Proposal(known, _) if known == id))
        {
            return;
        }
        let actor = action.actor();
        let result = match action {
            Action::Lifecycle { change: Lifecycle::Retire, .. } if !self.bot(actor).is_online => {
                self.edit(actor, |bot| bot.is_banished = true);
                Ok(())
            }
            _ => match society.check(&action).and_then(|()| self.terms_of(id, &action, society)) {
                Ok(terms) => {
                    let lines = terms.3.lines().map(str::to_owned).collect();
                    reports.extend(
                        (terms.0 == Verb::Say).then_some(Report::Worded { proposal: id, lines }),
                    );
                    match self.order(actor, terms, Errand::Proposal(id, action), society.now()) {
                        Ok(()) => return,
                        failed => failed,
                    }
                }
                Err(failure) => Err(failure),
            },
        };
        reports.push(Report::Receipt { proposal: id, result });
    }

    fn terms_of(
        &self,
        id: ProposalId,
        action: &Action,
        society: &Society,
    ) -> Result<Terms, Failure> {
        let (bot, named) = (self.bot(action.actor()), |id| Some(self.bot(id).who.clone()));
        let faction = |id| society.resident(id).map(|it| it.faction);
        let other = action.counterpart();
        let is_protected = |bot: &Bot| match action {
            Action::Lifecycle { .. } => bot.is_with_human(),
            _ => bot.is_escorted(),
        };
        if other.is_some_and(|other| faction(other) != faction(bot.id)) {
            return Err(Failure::OtherFaction);
        } else if action.residents().map(|id| self.bot(id)).any(is_protected) {
            return Err(Failure::PartyProtected);
        }
        let (other, group) = (other.and_then(named), bot.group.ok_or(Failure::PartyChanged));
        let plain = |verb, other, target| Ok((verb, other, target, String::new()));
        match *action {
            Action::Lifecycle { change: Lifecycle::Spawn, .. } => plain(Verb::Login, None, 0),
            Action::Lifecycle { change: Lifecycle::Despawn | Lifecycle::Retire, .. } => {
                plain(Verb::Logout, None, 0)
            }
            Action::Invite { party: None, .. } => plain(Verb::Party, other, 0),
            Action::Invite { .. } => plain(Verb::Party, other, group?),
            Action::Leave { .. } => plain(Verb::Leave, None, group?),
            Action::Recruit { candidate, .. } if self.has_guild(candidate) => {
                Err(Failure::AlreadyInGuild)
            }
            Action::Recruit { guild, .. } => {
                let known = self.guilds.values().find(|it| it.public == Some(guild));
                plain(Verb::Recruit, other, known.ok_or(Failure::GuildChanged)?.game_id)
            }
            Action::Act { intent: Intent::Pursue { activity, .. }, .. } => {
                Ok((Verb::Activity, None, 0, activity.key().to_owned()))
            }
            Action::Act { intent: Intent::Follow { leader }, .. } => {
                Ok((Verb::Activity, named(leader), 0, "follow".to_owned()))
            }
            Action::Talk { speaker, listener, ref talk } => {
                let lines = self.lines_of(id, [speaker, listener], talk, society)?;
                Ok((
                    Verb::Say,
                    other,
                    0,
                    lines.iter().map(|it| it.replace('\n', " ")).collect::<Vec<_>>().join("\n"),
                ))
            }
            _ => Err(Failure::Unsupported),
        }
    }

    fn lines_of(
        &self,
        id: ProposalId,
        pair: [ResidentId; 2],
        talk: &Talk,
        society: &Society,
    ) -> Result<Vec<String>, Failure> {
        let (topic, mood) = match talk {
            Talk::Voiced(chat) => return Ok(chat.lines.clone()),
            Talk::Chat { topic, mood } => (topic.clone(), *mood),
            Talk::Quarrel(_) | Talk::Amends => return Err(Failure::Unsupported),
        };
        let [speaker, listener] = pair.map(Into::into);
        let event = Event {
            id: EventId(id.0),
            at: society.now(),
            zone: society.resident(pair[0]).ok_or(Failure::Offline)?.zone,
            happening: Happening::Conversation {
                speaker,
                listener,
                topic,
                mood,
                lines: Vec::new(),
                is_composed: true,
            },
            trust_changes: Vec::new(),
        };
        let talk = chronicle::tell(&event, &self.atlas, society).talk;
        let lines: Vec<_> = talk.iter().map(|speech| speech.words.to_string()).collect();
        if lines.is_empty() { Err(Failure::Unsupported) } else { Ok(lines) }
    }

    /// The resident remembers the exchange once the game has delivered the answer.
    pub fn answer(
        &mut self,
        resident: ResidentId,
        whisper: Whisper,
        now: RealmTime,
    ) -> Result<(), Failure> {
        let listener = whisper.from.character.and_then(|id| self.stranger(id));
        let listener = listener.ok_or(Failure::Offline)?.who.clone();
        let terms = (Verb::Whisper, Some(listener), 0, whisper.said.replace('\n', " "));
        self.order(resident, terms, Errand::Answer(resident, whisper), now)
    }

    fn order(
        &mut self,
        resident: ResidentId,
        (verb, other, target, text): Terms,
        errand: Errand,
        now: RealmTime,
    ) -> Result<(), Failure> {
        let action = match &errand {
            Errand::Proposal(_, action) => Some(action.clone()),
            Errand::Answer(..) => None,
        };
        // An answer may be ready before the script has been heard again, as after a restart.
        let can_wait = action.is_none() && self.support.is_none();
        let result = if !self.supports(verb) && !can_wait {
            return Err(Failure::Unsupported);
        } else if !self.link.controls.allow(verb) {
            Err(Failure::Withheld)
        } else if self.link.waiting.len() >= MOST_WAITING {
            Err(Failure::Busy)
        } else {
            let (id, who) = (
                format!("{}-{}", self.epoch, self.link.last_order + 1),
                self.bot(resident).who.clone(),
            );
            let order = Order {
                id: id.clone(),
                verb,
                who,
                other,
                target,
                text,
                expires_at: self.wall + GOOD_FOR,
            };
            let link = self.edit_link();
            link.last_order += 1;
            link.waiting.push(Waiting { order, since: now, errand });
            Ok(id)
        };
        if self.noted.iter().filter(|it| it.verb == verb).count() >= NOTED_PER_VERB
            && let Some(oldest) = self.noted.iter().position(|it| it.verb == verb)
        {
            self.noted.remove(oldest);
        }
        self.last_noted += 1;
        let (number, failure) = (self.last_noted, result.clone().err());
        self.noted.push(Noted {
            number,
            at: now,
            verb,
            resident,
            action,
            result: failure.map(Err),
            order: result.ok(),
        });
        failure.map_or(Ok(()), Err)
    }
}
