//! Steering memories, relationships, guild goals and the switches.

use terms::{CharacterId, GuildGoal, GuildId, MemoryId, ResidentId, TRUST_RANGE};

use super::text;
use crate::{
    Happening, Part, PrivateText, Recollection, Rejection, Society, Switches, TrustCause,
    society::slot,
};

pub const MAX_MEMORY_CHARACTERS: usize = 500;
pub const MAX_NOTE_CHARACTERS: usize = 200;

impl Society {
    pub fn add_memory(
        &mut self,
        id: ResidentId,
        text: &str,
        importance: u8,
    ) -> Result<MemoryId, Rejection> {
        self.changeable_resident(id)?;
        let text = text::required("text", text, MAX_MEMORY_CHARACTERS)?;
        let importance = text::in_range("importance", importance, 1..=10)?;
        let what = Recollection::Operator(Box::new(PrivateText(text)));
        let added = self.memories[slot(id.0)].add(self.common.now, importance, what);
        added.inspect(|_| self.dirty.mark(Part::Memories(id))).ok_or(Rejection::MemoriesFull)
    }

    /// Works for the retired and the dead too, so that anything written can be taken back.
    pub fn remove_memory(&mut self, id: ResidentId, memory: MemoryId) -> Result<(), Rejection> {
        let memories = self.memories.get_mut(slot(id.0)).ok_or(Rejection::UnknownResident(id))?;
        if !memories.remove(memory) {
            return Err(Rejection::UnknownMemory(memory));
        }
        self.dirty.mark(Part::Memories(id));
        Ok(())
    }

    /// Sets how far `id` trusts `other`. The figure does not fade until something else changes it.
    pub fn adjust_relationship(
        &mut self,
        id: ResidentId,
        other: CharacterId,
        trust: i8,
        note: Option<&str>,
    ) -> Result<(), Rejection> {
        let (from, zone) = (CharacterId::from(id), self.changeable_resident(id)?.zone);
        if other == from {
            return Err(Rejection::SelfRelationship);
        } else if let Some(other) = other.resident() {
            self.resident(other).ok_or(Rejection::UnknownResident(other))?;
        }
        let trust = text::in_range("trust", trust, TRUST_RANGE)?;
        let note = text::optional("note", note.unwrap_or_default(), MAX_NOTE_CHARACTERS)?;
        let note = (!note.is_empty()).then_some(PrivateText(note));
        let change = self.set_trust([from, other], |_| trust.into(), TrustCause::Operator, note);
        self.settle_bond([from, other]);
        self.record(zone, Happening::TrustAdjusted { from, to: other }, Vec::from_iter(change));
        Ok(())
    }

    /// A different goal resets progress. From now on the guild's leader leaves the goal alone.
    pub fn set_guild_goal(&mut self, id: GuildId, goal: GuildGoal) -> Result<(), Rejection> {
        self.guilds.get_mut(&id).ok_or(Rejection::UnknownGuild(id))?.goal_is_fixed = true;
        self.change_guild_goal(id, goal);
        Ok(())
    }

    pub fn set_switches(&mut self, switches: Switches) {
        self.common.switches = switches;
    }
}
