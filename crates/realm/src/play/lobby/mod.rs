//! What someone who has signed in is shown of play, and which rooms they may enter.

mod character;
mod export;
mod players;
mod runs;
mod storm;

use api::{
    Refusal, Secret, Topic,
    views::{
        CompanionView, GroupView, InvitationView, LinkView, MemberView, PlayPage, PlayerTie, Viewer,
    },
};
use sim::RecordKind;
use society::{BossMemory, Memory, Recollection};
use terms::{Look, MemoryId, RealmTime, ResidentId, WallTime};

use super::{climbs, commands::player_of, groups, plans, ties};
use crate::{
    access::Actor,
    accounts::secrets,
    public::Pages,
    staff::decoded,
    store::{Acquaintance, Player, Reader, Run, RunFilter, Store},
};

const COMPANIONS_SHOWN: u32 = 8;
const RUNS_SHOWN: u32 = 4;

pub struct Lobby<'a> {
    pub store: &'a Store,
    pub pages: &'a Pages,
    pub actor: &'a Actor,
    pub now: WallTime,
}

impl Lobby<'_> {
    pub async fn viewer(&self, topic: &Topic) -> Result<Viewer, Refusal> {
        let (viewer, reader) = (self.actor.viewer()?, &mut self.store.read().await?);
        let (run, invitations) = reader.calls_for(viewer.id, self.now).await?;
        let preferences = match topic {
            Topic::Run { .. } | Topic::Practice(_) | Topic::Hub => {
                reader.preferences(viewer.id).await?
            }
            _ => viewer.preferences.clone(),
        };
        Ok(Viewer { run, invitations, preferences, ..viewer })
    }

    pub async fn play(&self, link: Option<&Secret>) -> Result<PlayPage, Refusal> {
        let reader = &mut self.store.read().await?;
        let me = player_of(reader, self.actor).await?;
        let mut characters = Vec::new();
        for character in reader.characters(Some(me.account)).await? {
            characters.push(self.character_view(&reader.sheet(character.id).await?, character));
        }
        let members = groups::members_with(reader, &me).await?;
        let group = self.group(reader, &me, &members).await?;
        let invitations = reader.invitations_to(me.account, self.now).await?.into_iter();
        let open = reader.runs(RunFilter::LiveAndOpen, 4 * RUNS_SHOWN).await?;
        let has_place = |run: &&Run| {
            !run.has_seated(Some(me.account)) && run.party().any(|sitter| !sitter.is_human)
        };
        Ok(PlayPage {
            characters,
            chosen: me.character.as_ref().map(|character| character.id),
            watchable: me.watchable,
            notice: me.notice.clone(),
            ranked: me.ranked,
            storm: climbs::offer(reader, &self.pages.showcase.storm(), &members, &group.plan)
                .await?,
            group,
            invitations: invitations
                .map(|it| InvitationView { id: it.id, from: it.inviter, expires_at: it.expires_at })
                .collect(),
            link: self.link(reader, &me, link).await?,
            dungeons: plans::choices(self.pages.showcase.storm().content()),
            open_runs: open
                .iter()
                .filter(has_place)
                .take(RUNS_SHOWN as usize)
                .map(Run::card)
                .collect(),
            past_runs: reader
                .runs(RunFilter::EndedOf(me.account), RUNS_SHOWN)
                .await?
                .iter()
                .map(Run::card)
                .collect(),
            companions: self.companions(reader, &me).await?,
            blocked: reader.blocked_by(me.account).await?,
        })
    }

    async fn group(
        &self,
        reader: &mut Reader,
        me: &Player,
        members: &[Player],
    ) -> Result<GroupView, Refusal> {
        let mut views = Vec::new();
        for member in members {
            let character = member.character.as_ref();
            views.push(MemberView {
                id: member.account,
                name: member.name().to_owned(),
                class: character.map(|character| character.class),
                cloak: character.map(|character| character.cloak).unwrap_or_default(),
                look: match character {
                    Some(character) => reader.sheet(character.id).await?.look(),
                    None => Look::default(),
                },
            });
        }
        let invited = match me.group {
            Some(group) => reader.invitations_from(group, self.now).await?,
            None => Vec::new(),
        };
        Ok(GroupView {
            members: views,
            invited: invited.into_iter().map(|invitation| invitation.invitee).collect(),
            plan: plans::of(reader, me.group, self.pages.showcase.storm().content()).await?,
            run: reader.live_run_of(me.group).await?.map(|run| run.id),
        })
    }

    /// `None` also for a link to the group that they are in.
    async fn link(
        &self,
        reader: &mut Reader,
        me: &Player,
        link: Option<&Secret>,
    ) -> Result<Option<LinkView>, Refusal> {
        let Some(link) = link else { return Ok(None) };
        let leader =
            match reader.link(&secrets::hash(link), self.now).await?.and_then(|link| link.group) {
                Some(group) if me.group == Some(group) => return Ok(None),
                Some(group) => {
                    reader.members(group).await?.first().map(|leader| leader.name().to_owned())
                }
                None => None,
            };
        Ok(Some(LinkView { leader }))
    }

    async fn companions(
        &self,
        reader: &mut Reader,
        me: &Player,
    ) -> Result<Vec<CompanionView>, Refusal> {
        let Some(character) = &me.character else { return Ok(Vec::new()) };
        let known = reader.acquaintances(character.id, COMPANIONS_SHOWN).await?;
        let (names, atlas) = (&*self.pages.mirror.read(), &self.pages.content.atlas);
        let view = |Acquaintance { resident, trust, boss, merit }| {
            let what =
                Recollection::Boss(Box::new(BossMemory { boss, with: resident.into(), merit }));
            let memory = Memory { id: MemoryId(resident.0), at: RealmTime(0), importance: 1, what };
            let memory = chronicle::recall(&memory, atlas, names);
            Some(CompanionView { resident: names.mention(resident)?, trust, memory })
        };
        Ok(known.into_iter().filter_map(view).collect())
    }

    /// How a resident stands with the viewer's own characters, and with nobody else's.
    pub async fn ties(&self, resident: ResidentId) -> Result<Vec<PlayerTie>, Refusal> {
        let (reader, number) = (&mut self.store.read().await?, resident.0.into());
        let own = reader.characters(Some(self.actor.viewer()?.id)).await?;
        let own = own.into_iter().map(|character| (character.id, character.name)).collect();
        let memories = decoded(reader, RecordKind::Memories, number, sim::decode_memories).await?;
        let relationships =
            decoded(reader, RecordKind::Relationships, number, sim::decode_relationships).await?;
        let (projection, atlas) = (self.pages.mirror.read(), &self.pages.content.atlas);
        Ok(ties::between(&memories, &relationships, atlas, &ties::Everyone(&projection, &own)))
    }
}
