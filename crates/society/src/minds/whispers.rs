//! What a resident keeps of a whisper, who may hear of it again, and how it is taken back.

use serde::{Deserialize, Serialize};
use terms::{CharacterId, HumanId, ResidentId};

use crate::{Lifecycle, Part, Recollection, Rejection, Resident, Society, Status, TrustCause};

/// So that talk cannot crowd a life out: with one person, and with all of them.
const KEPT_OF_ONE: usize = 8;
const KEPT_OF_ALL: usize = 24;
/// Talk alone makes no friend.
const MOST_TRUST_BY_TALK: i16 = 19;

/// Stored by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Whisperer {
    /// 0 for the command line.
    pub account: u32,
    pub character: Option<HumanId>,
    pub is_staff: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Whisper {
    pub from: Whisperer,
    pub heard: String,
    pub said: String,
}

impl Whisperer {
    /// Whether an answer to them may draw on a memory.
    pub fn may_hear(self, what: &Recollection) -> bool {
        match what {
            Recollection::Operator(_) => self.is_staff,
            Recollection::Whisper(whisper) => {
                let Self { account, character, is_staff } = whisper.from;
                (account, character) == (self.account, self.character) && is_staff <= self.is_staff
            }
            other => other.is_public() || self.shares(other),
        }
    }

    /// Whether their character is in it.
    pub fn shares(self, what: &Recollection) -> bool {
        self.character.is_some_and(|id| what.companion() == Some(CharacterId::Human(id)))
    }
}

fn whisperer(what: &Recollection) -> Option<Whisperer> {
    match what {
        Recollection::Whisper(whisper) => Some(whisper.from),
        _ => None,
    }
}

impl Society {
    /// Sleepers stir for a whisper, and it reaches into a dungeon.
    pub fn within_earshot(&self, id: ResidentId) -> Result<&Resident, Rejection> {
        match self.changeable_resident(id)? {
            Resident { name, status: Status::Away, delve: None, pending, .. }
                if *pending != Some(Lifecycle::Spawn) =>
            {
                Err(Rejection::OutOfEarshot(name.to_string()))
            }
            resident => Ok(resident),
        }
    }

    /// Call it once, when the answer is delivered.
    pub fn answered(&mut self, id: ResidentId, whisper: Whisper) -> Result<(), Rejection> {
        self.within_earshot(id)?;
        let from = whisper.from;
        let is_theirs = |what: &_| whisperer(what).is_some_and(|it| it.account == from.account);
        self.keep_newest(id, KEPT_OF_ONE - 1, is_theirs);
        self.keep_newest(id, KEPT_OF_ALL - 1, |what| whisperer(what).is_some());
        self.remember(id.into(), Recollection::Whisper(Box::new(whisper)));
        if let Some(character) = from.character.map(CharacterId::Human)
            && i16::from(self.trust(id, character)) < MOST_TRUST_BY_TALK
        {
            let pair = [id.into(), character];
            self.set_trust(pair, |trust| trust + 1, TrustCause::Conversation, None);
            self.settle_bond(pair);
        }
        Ok(())
    }

    /// Of one character, or of the whole account.
    pub fn forget_whispers(&mut self, account: u32, character: Option<HumanId>) {
        let is_theirs = |from: Whisperer| {
            from.account == account && character.is_none_or(|id| from.character == Some(id))
        };
        for id in (1..=self.residents.len() as u32).map(ResidentId) {
            self.keep_newest(id, 0, |what| whisperer(what).is_some_and(is_theirs));
        }
    }

    /// One resident, or all of them, the dead included, lose every memory of a player and all trust in them.
    pub fn forget_player(
        &mut self,
        only: Option<ResidentId>,
        account: u32,
        characters: &[HumanId],
    ) -> Result<(), Rejection> {
        let ids = match only {
            Some(id) => {
                self.resident(id).map(|_| id.0..=id.0).ok_or(Rejection::UnknownResident(id))?
            }
            None => 1..=self.residents.len() as u32,
        };
        let characters: Vec<_> = characters.iter().copied().map(CharacterId::Human).collect();
        for id in ids.map(ResidentId) {
            self.keep_newest(id, 0, |what| {
                whisperer(what).is_some_and(|from| from.account == account)
                    || what.companion().is_some_and(|who| characters.contains(&who))
            });
            if self.relationships[crate::society::slot(id.0)].forget(&characters) {
                self.dirty.mark(Part::Relationships(id));
            }
        }
        Ok(())
    }
}
