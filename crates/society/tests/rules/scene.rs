//! A society with a scripted world.

use std::{collections::BTreeMap, sync::Arc};

pub use emberwake_society::*;
pub use terms::{Activity::*, *};

pub const MINUTE: u64 = RealmTime::MINUTE;
pub const HOUR: u64 = RealmTime::HOUR;
pub const DAY: u64 = RealmTime::DAY;
pub const VALE: ZoneId = ZoneId(1);
pub const FEN: ZoneId = ZoneId(2);
pub const ISLE: ZoneId = ZoneId(3);
pub const HUMAN: CharacterId = CharacterId::Human(HumanId(1));
pub const WOLF: FoeId = FoeId(1);

pub struct Scene {
    pub society: Society,
    /// What the world reports in each round. Those in it are online.
    pub seen: BTreeMap<CharacterId, Observation>,
    pub events: Vec<Event>,
    last_evidence: u64,
}

pub fn draft(name: &str, sociability: u8, activities: &[Activity]) -> RecipeDraft {
    RecipeDraft {
        name: name.to_owned(),
        description: String::new(),
        tags: Vec::new(),
        traits: Traits { sociability, aggression: 50, curiosity: 50, economy: 50 },
        activities: activities.to_vec(),
    }
}

fn setting() -> Arc<Setting> {
    let zone = |id, map, name: &str| ZoneFacts {
        id,
        map: MapId(map),
        name: name.to_owned(),
        levels: 1..=30,
        start_of: None,
        minutes_to: [VALE, FEN, ISLE].map(|other| if other == id { 0 } else { 10 }).to_vec(),
    };
    let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    let goals = GoalPhrases {
        level: words(&["Reach level {}"]),
        visit: words(&["See {}"]),
        quests: words(&["Finish {} quests"]),
        trades: words(&["Close {} deals"]),
        conversations: words(&["Swap {} stories"]),
        friendship: words(&["Make a friend"]),
    };
    let (guild_openings, guild_endings) =
        (words(&["Tin", "Salt", "Dusk"]), words(&["Oars", "Keys"]));
    Arc::new(Setting {
        level_cap: terms::LEVEL_CAP,
        zones: vec![
            zone(VALE, 1, "Green Vale"),
            zone(FEN, 1, "Grey Fen"),
            zone(ISLE, 2, "Far Isle"),
        ],
        phrases: Phrasebook { guild_openings, guild_endings, goals },
    })
}

impl Scene {
    /// A world that can spawn residents, and do whatever else `allow` turns on.
    pub fn with(allow: impl FnOnce(&mut Capabilities)) -> Self {
        let mut capabilities =
            Capabilities { own_residents: true, lifecycle: true, ..Capabilities::default() };
        allow(&mut capabilities);
        let mut society = Society::new(setting(), capabilities, 7);
        society.create_recipe(draft("Anyone", 100, Activity::ALL)).unwrap();
        Self { society, seen: BTreeMap::new(), events: Vec::new(), last_evidence: 0 }
    }

    pub fn quiet() -> Self {
        Self::with(|_| {})
    }

    pub fn now(&self) -> RealmTime {
        self.society.now()
    }

    /// Sociable, of level 10, never asleep, and standing with the others.
    pub fn residents<const N: usize>(&mut self) -> [ResidentId; N] {
        std::array::from_fn(|_| self.spawn(RecipeId(1)))
    }

    pub fn resident_like(&mut self, sociability: u8, activities: &[Activity]) -> ResidentId {
        let name = format!("Recipe {}", self.society.recipes().len());
        let recipe = self.society.create_recipe(draft(&name, sociability, activities)).unwrap();
        self.spawn(recipe)
    }

    fn spawn(&mut self, recipe: RecipeId) -> ResidentId {
        let digits = self.society.residents().len().to_string().into_bytes();
        let letters: String = digits.iter().map(|digit| char::from(digit - b'0' + b'a')).collect();
        let new = NewResident {
            faction: Some(Faction::Hearthsworn),
            level: Some(10),
            zone: Some(VALE),
            recipe: Some(recipe),
            waking_hours: Some(WakingHours { from: 0, until: 0 }),
            ..NewResident::named(format!("Il{letters}"))
        };
        let id = self.society.create_resident(new).unwrap();
        self.confirm();
        self.show(id.into());
        id
    }

    pub fn show(&mut self, who: CharacterId) {
        let seen = Observation {
            who,
            at: self.now(),
            spot: Spot { map: MapId(1), point: Point::default() },
            faction: Faction::Hearthsworn,
            level: 10,
            in_combat: false,
            occupied: false,
        };
        self.seen.insert(who, seen);
    }

    pub fn view(&mut self, who: impl Into<CharacterId>) -> &mut Observation {
        self.seen.get_mut(&who.into()).unwrap()
    }

    pub fn resident(&self, id: ResidentId) -> &Resident {
        self.society.resident(id).unwrap()
    }

    pub fn report_at(&mut self, now: RealmTime, reports: impl IntoIterator<Item = Report>) {
        self.society.advance(now, reports);
        self.events.extend(self.society.drain_events());
    }

    pub fn report(&mut self, report: Report) {
        self.report_at(self.now(), [report]);
    }

    /// Moves on to the next round, in which everyone is seen. Returns what is newly proposed.
    pub fn round(&mut self) -> Vec<Proposal> {
        let at = RealmTime((self.now().0 / ROUND + 1) * ROUND);
        let seen = self.seen.values().map(|seen| Report::Observation(Observation { at, ..*seen }));
        let roster = Report::Roster { at, online: self.seen.keys().copied().collect() };
        self.report_at(at, seen.chain([roster]).collect::<Vec<_>>());
        self.society.take_proposals().collect()
    }

    pub fn answer(&mut self, proposals: &[Proposal], result: Result<(), Failure>) {
        for proposal in proposals {
            self.report(Report::Receipt { proposal: proposal.id, result });
        }
    }

    pub fn confirm(&mut self) {
        let proposals: Vec<_> = self.society.take_proposals().collect();
        self.answer(&proposals, Ok(()));
    }

    /// Runs rounds, confirming all that is proposed, which it returns.
    pub fn live(&mut self, seconds: u64) -> Vec<Proposal> {
        let mut all = Vec::new();
        for _ in 0..seconds / ROUND {
            let proposals = self.round();
            self.answer(&proposals, Ok(()));
            all.extend(proposals);
        }
        all
    }

    pub fn request(&mut self, id: ResidentId, change: Lifecycle) {
        self.society.request(id, change).unwrap();
        self.confirm();
    }

    /// With permanent death turned on.
    pub fn kill(&mut self, who: ResidentId, killer: Option<CharacterId>) {
        let rules = DeathRules { permanent_death: true, ..self.society.hardcore().rules };
        self.society.set_death_rules(rules).unwrap();
        self.report(Report::Death { who, foe: Some(WOLF), killer, verified: true });
    }

    pub fn edit(&mut self, id: ResidentId, change: impl FnOnce(&mut ResidentUpdate)) {
        let mut update = ResidentUpdate::default();
        change(&mut update);
        self.society.update_resident(id, update).unwrap();
    }

    pub fn walk(&mut self, id: ResidentId, zone: ZoneId) {
        let evidence = self.evidence(&[id], Deed::EnteredZone);
        self.report(Report::Evidence(Evidence { zone, ..evidence }));
    }

    pub fn decide(&mut self, id: ResidentId) -> Decision {
        self.report(Report::Idle(id));
        self.resident(id).decision.unwrap()
    }

    pub fn group(&mut self, members: &[impl Into<CharacterId> + Copy]) {
        let members = members.iter().map(|&member| member.into()).collect();
        self.report(Report::Grouped { members, raid: false });
    }

    pub fn set_trust(&mut self, from: ResidentId, to: ResidentId, trust: i8) {
        self.society.adjust_relationship(from, to.into(), trust, None).unwrap();
    }

    pub fn set_mutual_trust(&mut self, one: ResidentId, other: ResidentId, trust: i8) {
        self.set_trust(one, other, trust);
        self.set_trust(other, one, trust);
    }

    pub fn trusts(&self, one: ResidentId, other: ResidentId) -> (i8, i8) {
        (self.society.trust(one, other), self.society.trust(other, one))
    }

    pub fn evidence(&mut self, doers: &[impl Into<CharacterId> + Copy], deed: Deed) -> Evidence {
        self.last_evidence += 1;
        let doers = doers.iter().map(|&who| (who.into(), self.seen[&who.into()].spot)).collect();
        Evidence { id: self.last_evidence, at: self.now(), zone: VALE, doers, deed }
    }

    pub fn does(&mut self, doers: &[impl Into<CharacterId> + Copy], deed: Deed) {
        let evidence = self.evidence(doers, deed);
        self.report(Report::Evidence(evidence));
    }

    pub fn skip(&mut self, seconds: u64) {
        self.report_at(self.now() + seconds, []);
    }

    pub fn remembered(&self, id: ResidentId) -> Vec<Recollection> {
        let memories = self.society.memories(id).unwrap().newest_first();
        memories.into_iter().map(|memory| memory.what.clone()).collect()
    }

    pub fn count(&self, wanted: impl Fn(&Happening) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(&event.happening)).count()
    }

    /// Replaces the society with one made from its saved parts.
    pub fn restart(&mut self) {
        let old = &self.society;
        let proposals = old.proposals().chain(old.routine_proposals()).cloned().collect();
        let mut saved = Saved { common: old.common().clone(), proposals, ..Saved::default() };
        for part in old.all_parts() {
            match part {
                Part::Resident(id) => saved.residents.extend(old.resident(id).cloned()),
                Part::Memories(id) => saved.memories.push((id, old.memories(id).unwrap().clone())),
                Part::Relationships(id) => {
                    saved.relationships.push((id, old.relationships(id).unwrap().clone()))
                }
                Part::Recipe(id) => saved.recipes.extend(old.recipe(id).cloned()),
                Part::Party(id) => saved.parties.extend(old.party(id).cloned()),
                Part::Guild(id) => saved.guilds.extend(old.guild(id).cloned()),
                Part::LedgerPage(page) => {
                    saved.ledger.push((page, old.ledger_page(page).unwrap().clone()))
                }
                Part::Firsts => saved.firsts = old.firsts().clone(),
                Part::Direction(id) => saved.directions.extend(old.direction(id).cloned()),
                Part::Home(id) => saved.homes.extend(old.home(id).cloned()),
                Part::Population => saved.population = old.population().clone(),
                Part::Hardcore => saved.hardcore = old.hardcore().clone(),
                Part::Proposal(_) => {}
            }
        }
        self.society = Society::restore(setting(), old.capabilities(), saved).unwrap();
    }
}

pub fn quest(id: u32) -> Deed {
    Deed::FinishedQuest(QuestId(id))
}

pub fn fight(enemy: u64) -> Deed {
    Deed::WonFight { foe: WOLF, enemy, named: false, close: false }
}
