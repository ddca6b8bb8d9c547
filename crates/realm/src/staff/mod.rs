//! What staff see beyond the public view. It is read from the store, so it is never ahead of a commit.

mod direction;
mod mind;
pub mod wording;

use api::{
    FeedQuery, Refusal,
    views::{
        PrivateNote, ProposalView, ResidentChoices, StaffCommunity, StaffProfile, StaffResident,
        Switches,
    },
};
use sim::{RecordKind, RestoreError};
use society::{Memory, Proposal, Recollection, Relationship, TrustCause};
use terms::ResidentId;

use crate::{
    StoreError,
    game::Game,
    play::ties,
    public::{FeedSource, Pages},
    store::{Audience, FeedRow, Reader, Shelf, Store},
};

const PROPOSALS_SHOWN: usize = 20;

pub struct StaffDesk<'a> {
    pub store: &'a Store,
    pub pages: &'a Pages,
    pub game: Option<&'a Game>,
    /// Of all staff, only admins read other people's whispers.
    pub is_admin: bool,
}

impl FeedSource for StaffDesk<'_> {
    async fn rows(
        &self,
        query: &FeedQuery,
        before: Option<u64>,
        limit: usize,
    ) -> Result<Vec<FeedRow>, StoreError> {
        let mut reader = self.store.read().await?;
        let mut rows = reader.feed(Audience::Public, query, before, limit).await?;
        rows.extend(reader.feed(Audience::Staff, query, before, limit).await?);
        rows.sort_unstable_by_key(|row| std::cmp::Reverse(row.entry.id));
        rows.truncate(limit);
        Ok(rows)
    }
}

impl StaffDesk<'_> {
    pub async fn resident(&self, id: ResidentId) -> Result<StaffResident, Refusal> {
        let (mut reader, number) = (self.store.read().await?, id.0.into());
        let resident =
            decoded(&mut reader, RecordKind::Resident, number, sim::decode_resident).await?;
        let memories =
            decoded(&mut reader, RecordKind::Memories, number, sim::decode_memories).await?;
        let relationships =
            decoded(&mut reader, RecordKind::Relationships, number, sim::decode_relationships)
                .await?;

        let humans = ties::names_in(&mut reader, &memories, &relationships).await?;
        let lot = Box::new(self.lot(&mut reader, &resident).await?);

        let (projection, atlas) = (&*self.pages.mirror.read(), &self.pages.content.atlas);
        let names = &ties::Everyone(projection, &humans);
        let may_read = |it: &&Memory| self.is_admin || !matches!(it.what, Recollection::Whisper(_));
        let note = |relationship: &Relationship| {
            let written = relationships.note(relationship.other).map(|note| note.0.clone());
            let note = written.unwrap_or_else(|| chronicle::trust_note(relationship.cause, atlas));
            Some(PrivateNote { id: relationship.other.resident()?, note: note.into() })
        };
        Ok(StaffResident {
            decision: mind::decision(&resident, atlas, projection),
            lot,
            pending: resident
                .pending
                .map(|change| format!("Waiting to be {}", change.past_participle())),
            memories: memories
                .newest_first()
                .into_iter()
                .filter(may_read)
                .map(|memory| mind::memory(memory, atlas, names))
                .collect(),
            players: ties::between(&memories, &relationships, atlas, names),
            private_notes: relationships
                .all()
                .iter()
                .filter(|one| one.cause == TrustCause::Operator)
                .filter_map(note)
                .collect(),
        })
    }

    pub async fn profile(&self, id: ResidentId) -> Result<StaffProfile, Refusal> {
        let resident = self.resident(id).await?;
        let (projection, zones) = (self.pages.mirror.read(), self.zones());
        let recipe = projection.recipes.get(&projection.resident(id)?.recipe);
        Ok(StaffProfile {
            resident,
            choices: ResidentChoices { zones, recipes: projection.recipe_names() },
            latest_recipe_version: recipe.map_or(1, |recipe| recipe.latest.version),
            verbs: self.game.map(Game::verbs_carried_out),
        })
    }

    pub async fn switches(&self) -> Result<Switches, Refusal> {
        let switches =
            decoded(&mut self.store.read().await?, RecordKind::Realm, 0, sim::decode_switches)
                .await?;
        Ok(Switches {
            automatic_parties: switches.automatic_parties,
            guild_recruitment: switches.guild_recruitment,
        })
    }

    pub async fn community(&self) -> Result<StaffCommunity, Refusal> {
        let switches = self.switches().await?;
        let records = self
            .store
            .read()
            .await?
            .records_of(Shelf::Private, RecordKind::Proposal.key(), PROPOSALS_SHOWN)
            .await?;
        let (projection, atlas) = (self.pages.mirror.read(), &self.pages.content.atlas);
        let view = |proposal: Proposal| ProposalView {
            id: proposal.id,
            at: proposal.at,
            resident: projection.mention(proposal.action.actor()),
            sentence: wording::proposal(&proposal.action, atlas, &projection),
            state: proposal.outcome.state(),
            reason: proposal.outcome.reason(),
        };
        let proposals =
            records.iter().map(|data| sim::decode_proposal(data).map(view).map_err(unreadable));
        let proposals = proposals.collect::<Result<_, _>>()?;
        Ok(StaffCommunity { switches, proposals, obstacles: self.game.map(Game::obstacles) })
    }
}

pub async fn decoded<T>(
    reader: &mut Reader,
    kind: RecordKind,
    id: u64,
    decode: fn(&[u8]) -> Result<T, RestoreError>,
) -> Result<T, Refusal> {
    reader.decoded(kind, id, decode).await?.ok_or_else(|| Refusal::not_found("resident"))
}

fn unreadable(error: RestoreError) -> Refusal {
    StoreError::Unreadable(error.to_string()).into()
}
