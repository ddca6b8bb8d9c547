//! Settles orders by the script's receipts, which may come twice, late, or be another epoch's.

use society::{Action, Failure, Lifecycle, Report, Society};
use terms::{RealmTime, ResidentId, Verb};

use crate::{GameTime, LinkedWorld, Receipt, bots::tell, orders::Errand};

/// The game writes a change of group or guild to its tables within this many seconds.
const WRITTEN_WITHIN: GameTime = 5;
/// Longer than the society waits.
const FORGOTTEN_AFTER: u64 = 3 * RealmTime::MINUTE;

fn result_of(outcome: &str) -> Result<(), Failure> {
    Err(match outcome {
        "done" => return Ok(()),
        "expired" => Failure::Expired,
        "interrupted" => Failure::Interrupted,
        "offline" | "retired" => Failure::Offline,
        "wrong_identity" | "not_a_bot" => Failure::WrongCharacter,
        "dead" => Failure::Fallen,
        "in_combat" => Failure::InCombat,
        "other_faction" => Failure::OtherFaction,
        "too_far" => Failure::TooFar,
        "level_gap" => Failure::LevelGap,
        "party_full" => Failure::PartyFull,
        "party_changed" => Failure::PartyChanged,
        "party_protected" => Failure::PartyProtected,
        "guild_changed" => Failure::GuildChanged,
        "already_in_guild" => Failure::AlreadyInGuild,
        "unsupported" => Failure::Unsupported,
        _ => Failure::NoEffect,
    })
}

/// Whether the census would show it.
fn is_saved_by_the_game(verb: Verb) -> bool {
    !matches!(verb, Verb::Say | Verb::Whisper | Verb::Activity)
}

impl LinkedWorld {
    pub(crate) fn take_receipt(&mut self, receipt: Receipt, society: &mut Society) {
        let Some(index) = self.link.waiting.iter().position(|it| it.order.id == receipt.order)
        else {
            return;
        };
        let waiting = self.edit_link().waiting.remove(index);
        let result = result_of(&receipt.outcome);
        self.note_result(&receipt.order, result);
        match waiting.errand {
            Errand::Answer(resident, whisper) if result.is_ok() => {
                drop(society.answered(resident, whisper))
            }
            Errand::Answer(..) => {}
            Errand::Proposal(proposal, action) => {
                if result.is_ok() && is_saved_by_the_game(waiting.order.verb) {
                    self.unsettled
                        .extend(action.residents().map(|id| (id, receipt.at + WRITTEN_WITHIN)));
                }
                let is_awaited =
                    society.proposal(proposal).is_some_and(|it| it.settled_at.is_none());
                if let (Ok(()), Action::Lifecycle { resident, change }) = (result, &action) {
                    self.edit(*resident, |bot| bot.is_online = *change == Lifecycle::Spawn);
                    self.heard_at.insert(*resident, receipt.at + 1);
                    if *change == Lifecycle::Retire && is_awaited {
                        self.edit(*resident, |bot| bot.is_banished = true);
                    }
                }
                tell(society, [Report::Receipt { proposal, result }]);
                self.mirror_bot(action.actor(), society);
            }
        }
    }

    fn note_result(&mut self, order: &str, result: Result<(), Failure>) {
        let noted = self.noted.iter_mut().filter(|it| it.order.as_deref() == Some(order));
        noted.for_each(|it| it.result = Some(result));
    }

    pub(crate) fn forget_unanswered(&mut self, now: RealmTime) {
        while self.link.waiting.first().is_some_and(|it| now.since(it.since) >= FORGOTTEN_AFTER) {
            let forgotten = self.edit_link().waiting.remove(0);
            self.note_result(&forgotten.order.id, Err(Failure::Expired));
        }
    }

    /// Marks those whose rows cannot be trusted: an order is changing them, or just has.
    pub(crate) fn unsettle(&mut self) {
        let now = self.game_time;
        self.unsettled.retain(|_, until| (now..now + 60).contains(until));
        for waiting in self.link.waiting.iter().filter(|it| is_saved_by_the_game(it.order.verb)) {
            if let Errand::Proposal(_, action) = &waiting.errand {
                for id in action.residents() {
                    self.unsettled.entry(id).or_insert(now);
                }
            }
        }
    }

    pub(crate) fn is_settled(&self, id: ResidentId) -> bool {
        !self.unsettled.contains_key(&id)
    }
}
