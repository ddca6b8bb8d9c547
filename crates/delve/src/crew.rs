//! Who plays each seat, and what the party has agreed on.

use combat::{
    Ticks,
    companion::{Companion, Order, Skill, Style},
    content::{ContentPack, DungeonId, Loadout},
    fight::{ActorId, Fight, Intent, Refusal, Seat, Side},
};
use serde::{Deserialize, Serialize};
use terms::{Class, Cloak, Look};
use wire::fight::{Command, Mark, Party, Place};

use crate::Plan;

/// Time enough to read the first-run guide, which pauses only a lone player's fight.
const LONGEST_MUSTER: Ticks = Ticks::seconds(30);

/// All that the rules know of whoever has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brief {
    pub tenure: u32,
    pub class: Class,
    pub cloak: Cloak,
    pub is_human: bool,
    /// From 0 to 100, for when a companion plays it.
    pub aggression: u8,
    /// `None` is the class as it is at the dungeon's level.
    pub loadout: Option<Loadout>,
    pub look: Look,
}

impl Brief {
    pub fn loadout(&self, content: &ContentPack, dungeon: DungeonId) -> Option<Loadout> {
        self.loadout
            .clone()
            .or_else(|| content.loadout(self.class, content.dungeons[dungeon].level))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub brief: Brief,
    pub is_present: bool,
    has_acted: bool,
    vote: Option<Skill>,
    companion: Companion,
}

#[derive(Serialize, Deserialize)]
pub struct Crew {
    pub members: Vec<Member>,
    /// And who gave it.
    command: (Command, Seat),
    /// Companions set off only once every player has stirred, or given an order.
    is_mustering: bool,
    marks: [Option<ActorId>; 4],
    usual_skill: Skill,
    allows_votes: bool,
    allows_ai: bool,
    #[serde(skip)]
    intents: Vec<Intent>,
}

impl Crew {
    pub fn new(plan: &Plan, briefs: &[Brief]) -> Self {
        let quirks = plan.seed.derive("quirks");
        let member = |(seat, brief): (u8, &Brief)| Member {
            brief: brief.clone(),
            is_present: false,
            has_acted: false,
            vote: None,
            companion: Companion::new(Seat(seat), Style::default(), quirks ^ u64::from(seat)),
        };
        let mut crew = Self {
            members: (0..).zip(briefs).map(member).collect(),
            command: (Command::Lead, Seat(0)),
            is_mustering: true,
            marks: Default::default(),
            usual_skill: plan.skill,
            allows_votes: plan.allows_votes,
            allows_ai: plan.allows_ai,
            intents: Vec::new(),
        };
        crew.instruct();
        crew
    }

    pub fn submit(&mut self, fight: &mut Fight, seat: Seat, intent: Intent) -> Result<(), Refusal> {
        fight.submit(seat, intent)?;
        self.members[usize::from(seat.0)].has_acted = true;
        Ok(())
    }

    pub fn play(&mut self, fight: &mut Fight) {
        self.is_mustering &= fight.now().0 < LONGEST_MUSTER.0
            && !fight.progress().in_combat
            && self.members.iter().any(|member| member.is_present && !member.has_acted);
        if self.is_mustering {
            return;
        }
        for member in self.members.iter_mut().filter(|it| self.allows_ai && !it.is_present) {
            member.companion.play(fight, &mut self.intents);
        }
    }

    /// The middle vote, or of two the higher.
    fn skill(&self) -> Skill {
        let mut votes: Vec<_> = self.members.iter().filter_map(|member| member.vote).collect();
        votes.sort_unstable();
        votes.get(votes.len() / 2).copied().unwrap_or(self.usual_skill)
    }

    /// Nobody follows a seat that a companion plays, or they would all stand waiting for each other.
    fn instruct(&mut self) {
        let (skill, (command, giver)) = (self.skill(), self.command);
        let is_led = self.members.get(usize::from(giver.0)).is_some_and(|it| it.is_present);
        for Member { brief, companion, .. } in &mut self.members {
            companion.style = Style { skill, aggression: brief.aggression, handicap: None };
            companion.order = match command.from_seat(giver) {
                Order::Follow(_) | Order::Attack(_) if !is_led => Order::Wait,
                order => order,
            };
        }
    }

    pub fn command(&mut self, giver: Seat, command: Command) -> Result<(), Refusal> {
        self.members.get(usize::from(giver.0)).ok_or(Refusal::NoSeat)?;
        (self.command, self.is_mustering) = ((command, giver), false);
        self.instruct();
        Ok(())
    }

    pub fn vote(&mut self, voter: Seat, dial: u8) -> Result<(), Refusal> {
        let skill = Skill::try_from(dial).ok().filter(|_| self.allows_votes);
        let voter = self.members.get_mut(usize::from(voter.0)).ok_or(Refusal::NoSeat)?;
        voter.vote = Some(skill.ok_or(Refusal::Controlled)?);
        self.instruct();
        Ok(())
    }

    /// Someone bears one mark at most. A hidden enemy is refused like one that does not exist.
    pub fn mark(
        &mut self,
        fight: &Fight,
        mark: Mark,
        bearer: Option<ActorId>,
    ) -> Result<(), Refusal> {
        if bearer.is_some_and(|id| !is_seen(fight, id)) {
            return Err(Refusal::WrongTarget);
        }
        self.marks = self.marks.map(|other| other.filter(|_| other != bearer));
        self.marks[mark as usize] = bearer;
        Ok(())
    }

    /// Returns whether that is someone new.
    pub fn assign(&mut self, fight: &mut Fight, seat: Seat, brief: Brief) -> bool {
        let member = self.members.get_mut(usize::from(seat.0));
        let Some(member) = member.filter(|member| member.brief != brief) else { return false };
        let [before, loadout] =
            [&member.brief, &brief].map(|it| it.loadout(fight.content(), fight.dungeon()));
        if let Some(loadout) = loadout.filter(|loadout| Some(loadout) != before.as_ref()) {
            // A loadout that this content made is one that it accepts.
            _ = fight.reseat(seat, &loadout);
        }
        (member.brief, member.vote) = (brief, None);
        self.instruct();
        true
    }

    /// Whoever takes over does not go on walking where the last one meant to.
    pub fn attend(&mut self, fight: &mut Fight, seat: Seat, is_present: bool) {
        let member = self.members.get_mut(usize::from(seat.0));
        if let Some(member) = member.filter(|member| member.is_present != is_present) {
            member.is_present = is_present;
            _ = fight.submit(seat, Intent::Move { heading: None, facing: None, at: fight.now() });
            self.instruct();
        }
    }

    /// With players in the party, it waits for one of them to choose to go on.
    pub fn is_through_portal(&self, fight: &Fight) -> bool {
        let has_players = self.members.iter().any(|member| member.brief.is_human);
        let mut seats = (0..).map(Seat).zip(&self.members);
        seats.any(|(seat, member)| (member.is_present || !has_players) && fight.is_in_portal(seat))
    }

    pub fn party(&self, fight: &Fight) -> Party {
        let place = |Member { brief, is_present, vote, .. }: &Member| Place {
            tenure: brief.tenure,
            is_ai: self.allows_ai && !is_present,
            cloak: brief.cloak,
            vote: vote.map(Skill::dial),
            look: brief.look,
        };
        Party {
            seats: self.members.iter().map(place).collect(),
            command: self.command.0,
            skill: self.skill().dial(),
            marks: self.marks.map(|bearer| bearer.filter(|&id| is_seen(fight, id))),
        }
    }
}

fn is_seen(fight: &Fight, id: ActorId) -> bool {
    fight.actor(id).is_some_and(|actor| actor.is_seen_by(Side::Party))
}
