use std::sync::Arc;

pub use emberwake_world::{atlas::*, *};
pub use society::*;
pub use terms::*;

pub struct Stage {
    pub atlas: Arc<Atlas>,
    pub society: Society,
    pub world: BuiltInWorld,
    pub deeds: Vec<Evidence>,
    pub idle: Vec<ResidentId>,
}

impl Stage {
    pub fn new() -> Self {
        let atlas = Arc::new(Atlas::built_in().unwrap());
        let setting = Setting {
            zones: zone_facts(&atlas),
            phrases: Phrasebook::default(),
            level_cap: atlas.level_cap(),
        };
        let listening =
            Capabilities { own_residents: true, lifecycle: true, ..Capabilities::default() };
        let mut society = Society::new(Arc::new(setting), listening, 1);
        let traits = Traits { sociability: 50, aggression: 0, curiosity: 50, economy: 50 };
        let (name, activities) = ("Anyone".to_owned(), Activity::ALL.to_vec());
        let recipe =
            RecipeDraft { name, description: String::new(), tags: Vec::new(), traits, activities };
        society.create_recipe(recipe).unwrap();
        Self {
            world: BuiltInWorld::new(atlas.clone()),
            atlas,
            society,
            deeds: Vec::new(),
            idle: Vec::new(),
        }
    }

    pub fn home(&self) -> ZoneId {
        self.atlas.starting_zone(Faction::Hearthsworn).id
    }

    /// Spawns a Hearthsworn of level 5 in their starting town, unless `change` says otherwise.
    pub fn spawn(&mut self, name: &str, change: impl FnOnce(&mut NewResident)) -> ResidentId {
        let mut new = NewResident {
            faction: Some(Faction::Hearthsworn),
            level: Some(5),
            zone: Some(self.home()),
            ..NewResident::named(name)
        };
        change(&mut new);
        let id = self.society.create_resident(new).unwrap();
        self.tick();
        id
    }

    pub fn tick(&mut self) -> Vec<Report> {
        for proposal in self.society.take_proposals() {
            self.world.submit(proposal);
        }
        let (now, mut reports) = (self.society.now() + 1, Vec::new());
        self.world.advance(now, &self.society, &mut reports);
        for report in &reports {
            match report {
                Report::Evidence(evidence) => self.deeds.push(evidence.clone()),
                Report::Idle(id) => self.idle.push(*id),
                _ => {}
            }
        }
        self.society.advance(now, reports.clone());
        reports
    }

    /// The world's answer, a tick later.
    pub fn deliver(&mut self, action: Action) -> Result<(), Failure> {
        let (id, at) = (ProposalId(u64::MAX), self.society.now());
        self.world.submit(Proposal { id, at, action, outcome: Outcome::Pending, settled_at: None });
        let receipt = self.tick().into_iter().find_map(|report| match report {
            Report::Receipt { proposal, result } if proposal == id => Some(result),
            _ => None,
        });
        receipt.unwrap()
    }

    pub fn send(&mut self, resident: ResidentId, activity: Activity, zone: ZoneId) {
        self.deliver(Action::Act { resident, intent: Intent::Pursue { activity, zone } }).unwrap();
    }

    pub fn of(&self, id: ResidentId) -> Whereabouts {
        self.world.whereabouts(id).unwrap()
    }

    pub fn point(&self, id: ResidentId) -> Point {
        self.of(id).motion.position_at(self.society.now())
    }

    pub fn until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        let deadline = self.society.now() + RealmTime::DAY;
        while !done(self) {
            assert!(self.society.now() < deadline, "it did not happen within a day");
            self.tick();
        }
    }

    pub fn until_idle(&mut self, id: ResidentId) {
        self.idle.clear();
        self.until(|stage| stage.idle.contains(&id));
    }
}
