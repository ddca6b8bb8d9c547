//! What a configuration must hold to before it is published. Each refusal names its field.

use std::collections::BTreeSet;

use api::{
    Refusal,
    limits::{STORM_BOSSES, STORM_ID_CHARACTERS, STORM_LEVELS, STORM_SPAWNS},
    storm::{BossStatus, Metres, MovedSpawn, Stage, StormBoss, StormConfig},
};
use combat::fight::{Arena, MOST_SPAWNS};
use terms::PARTY_SIZE;

use crate::{
    Storm,
    sites::{self, Lair},
};

type Checked<T = ()> = Result<T, Refusal>;

fn require(holds: bool, field: &str, message: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Refusal::invalid(field, message())) }
}

/// Puts `path` before a refusal's field.
pub(crate) fn under(path: &str, refusal: Refusal) -> Refusal {
    let field = format!("{path}.{}", refusal.field.as_deref().unwrap_or_default());
    refusal.at(&field)
}

/// Ids are the same in any letter case.
fn tidy_id(field: &str, id: &mut String) -> Checked {
    *id = id.trim().to_ascii_lowercase();
    let fits =
        (1..=STORM_ID_CHARACTERS).contains(&id.chars().count()) && !id.contains(char::is_control);
    require(fits, field, || format!("An id is one line of 1 to {STORM_ID_CHARACTERS} characters."))
}

fn off_the_floor(what: &str, [x, y]: Metres) -> String {
    format!("{what} at [{x}, {y}] is not on floor that can be reached.")
}

/// No later content can bring such an id, so one that is not known is mistyped.
fn is_shipped(id: &str) -> bool {
    id.split_once(':').is_some_and(|(pack, _)| pack.eq_ignore_ascii_case(combat::content::CORE))
}

impl Storm {
    /// The form in which it is stored: ids as the content spells them, and a whole stage for each ready boss.
    /// It may list what the content lacks, which then waits for content that has it.
    pub fn admit(&self, mut config: StormConfig) -> Checked<StormConfig> {
        require(config.bosses.len() <= STORM_BOSSES, "config.bosses", || {
            format!("There may be at most {STORM_BOSSES} bosses.")
        })?;
        self.admit_spawns(&mut config.spawns).map_err(|refusal| under("config", refusal))?;
        let mut seen = BTreeSet::new();
        for (index, boss) in config.bosses.iter_mut().enumerate() {
            let admitted = self.admit_boss(boss, &config.spawns);
            let unique = admitted.and_then(|()| {
                require(seen.insert(boss.id.clone()), "id", || "It is listed twice.".into())
            });
            unique.map_err(|refusal| {
                let name: String = self.name_of(&boss.id).chars().take(60).collect();
                let message = format!("{name}: {}", refusal.message);
                under(&format!("config.bosses[{index}]"), Refusal { message, ..refusal })
            })?;
        }
        let config = self.completed(config);
        let words =
            || format!("There may be at most {STORM_BOSSES} bosses, with those of the content.");
        require(config.bosses.len() <= STORM_BOSSES, "config.bosses", words).map(|()| config)
    }

    pub(crate) fn admit_spawns(&self, spawns: &mut [MovedSpawn]) -> Checked {
        require(spawns.len() <= STORM_SPAWNS, "spawns", || {
            format!("There may be at most {STORM_SPAWNS} spawns.")
        })?;
        let (content, mut seen) = (self.content(), BTreeSet::new());
        for (index, MovedSpawn { id, at }) in spawns.iter_mut().enumerate() {
            let [of_id, of_point] = ["id", "at"].map(|name| format!("spawns[{index}].{name}"));
            tidy_id(&of_id, id)?;
            let is_in_content =
                content.dungeons.find(id.split('/').next().unwrap_or_default()).is_some();
            if let Some((dungeon, pack)) = sites::spawn(content, id) {
                let which = pack.map_or("entrance".to_owned(), |pack| (pack + 1).to_string());
                *id = format!("{}/{which}", content.dungeons.id(dungeon));
                require(self.is_floor(dungeon, *at), &of_point, || {
                    off_the_floor(&self.name_of(id), *at)
                })?;
            } else {
                require(!is_in_content && !is_shipped(id), &of_id, || {
                    "Write DUNGEON/entrance, or DUNGEON/PACK with one of its packs' numbers.".into()
                })?;
            }
            require(seen.insert(id.clone()), &of_id, || {
                format!("{} is listed twice.", self.name_of(id))
            })?;
        }
        Ok(())
    }

    fn admit_boss(&self, boss: &mut StormBoss, spawns: &[MovedSpawn]) -> Checked {
        tidy_id("id", &mut boss.id)?;
        let (lowest, highest) = STORM_LEVELS.into_inner();
        require(STORM_LEVELS.contains(&boss.first_level), "first_level", || {
            format!("Its first level must be from {lowest} to {highest}.")
        })?;
        let largest = PARTY_SIZE as u8;
        require((1..=largest).contains(&boss.least_party), "least_party", || {
            format!("A party has from 1 to {largest} members.")
        })?;
        let words = || format!("Its largest party must be from {} to {largest}.", boss.least_party);
        require((boss.least_party..=largest).contains(&boss.most_party), "most_party", words)?;
        boss.modes.sort_unstable();
        boss.modes.dedup();
        let lair = self.lair(&boss.id);
        let is_known = is_shipped(&boss.id) || self.content().creatures.find(&boss.id).is_some();
        require(lair.is_some() || !is_known, "id", || "No dungeon has such a boss.".into())?;
        lair.iter()
            .for_each(|lair| self.content().creatures.id(lair.boss).clone_into(&mut boss.id));
        let whole = self
            .admit_stage(lair, &mut boss.stage, spawns)
            .map_err(|refusal| under("stage", refusal))?;
        if boss.status == BossStatus::Ready {
            if let Some(part) = whole.lacks() {
                return Err(Refusal::invalid(
                    &format!("stage.{part}"),
                    format!("Ready needs a complete stage, and it has no `{part}`."),
                ));
            }
            boss.stage = whole;
        }
        Ok(())
    }

    /// Returns it with what it inherits.
    pub(crate) fn admit_stage(
        &self,
        lair: Option<Lair>,
        stage: &mut Stage,
        spawns: &[MovedSpawn],
    ) -> Checked<Stage> {
        require(stage.facing.is_none_or(|it| it < 360), "facing", || {
            "Facing is from 0 to 359 degrees.".into()
        })?;
        let (links, mut seen) = (stage.links.as_deref_mut().unwrap_or_default(), BTreeSet::new());
        require(links.len() <= MOST_SPAWNS, "links", || {
            format!("At most {MOST_SPAWNS} enemies may be linked.")
        })?;
        for (index, id) in links.iter_mut().enumerate() {
            let field = format!("links[{index}]");
            tidy_id(&field, id)?;
            if let Some(lair) = lair
                && let Some(enemy) = sites::enemy(self.content(), lair.dungeon, id)
            {
                *id = sites::enemy_id(self.content(), lair.dungeon, enemy);
            }
            require(seen.insert(id.clone()), &field, || "An enemy is linked twice.".into())?;
        }
        let whole = stage.over(&lair.map(|lair| self.inherited(spawns, lair)).unwrap_or_default());
        let count = whole.links.as_ref().map_or(0, Vec::len);
        let words = || {
            format!("The kills required must be from 0 to {count}, the number of linked enemies.")
        };
        require(
            whole.kills_required.is_none_or(|kills| usize::from(kills) <= count),
            "kills_required",
            words,
        )?;
        lair.map(|lair| self.arena(lair, &whole)).transpose().map(|_| whole)
    }

    /// With no auras yet. `stage` is complete.
    pub(crate) fn arena(&self, lair: Lair, stage: &Stage) -> Checked<Arena> {
        let points = [
            ("spawn", "The party's spawn", stage.spawn),
            ("boss", "The boss", stage.boss),
            ("portal", "The portal", stage.portal),
        ];
        for (field, what, at) in points {
            require(at.is_some_and(|at| self.is_floor(lair.dungeon, at)), field, || {
                off_the_floor(what, at.unwrap_or_default())
            })?;
        }
        let link = |(index, id): (usize, &String)| {
            let words = format!(
                "{id} is no enemy of its dungeon. Write DUNGEON/PACK/ENEMY, and name no boss."
            );
            sites::enemy(self.content(), lair.dungeon, id)
                .ok_or_else(|| Refusal::invalid(&format!("links[{index}]"), words))
        };
        Ok(Arena {
            boss_pack: lair.pack as u16,
            portal: sites::point(stage.portal.unwrap_or_default()),
            links: stage.links.iter().flatten().enumerate().map(link).collect::<Checked<_>>()?,
            kills_required: stage.kills_required.unwrap_or(0),
            auras: Vec::new(),
        })
    }
}
