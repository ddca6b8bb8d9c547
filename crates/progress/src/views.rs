//! A sheet, as its player's page shows it.

use api::views::{
    AbilityChoice, CacheView, CharacterPage, CharacterView, ItemStat, ItemView, Lender, TalentTree,
    TalentView, WearerView,
};
use combat::content::{AbilityId, ContentPack, Stat};
use terms::{Class, Keyword, LEVEL_CAP};

use crate::{
    Book, Item, Sheet, Wearer, experience_for,
    outfit::is_amount,
    talents::{RANKS_GAINED, Talent, Tree},
};

impl Sheet {
    /// `companions` come with nothing worn. `None` if the content lacks the class.
    pub fn page(
        &self,
        book: &Book,
        character: CharacterView,
        companions: Vec<WearerView>,
    ) -> Option<CharacterPage> {
        let (content, class) = (&*book.content, character.class);
        let loadout = self.outfit(false).loadout(book, class, self.level)?;
        let power = loadout.stats[Stat::Power];
        let choice = |id: AbilityId, chosen: &[String]| AbilityChoice {
            id: content.abilities.id(id).to_owned(),
            name: content.abilities[id].name.clone(),
            text: codex::ability_in_words(content, id, power),
            is_chosen: chosen.iter().any(|it| it == content.abilities.id(id)),
        };
        let lenders = Class::ALL.iter().filter(|&&other| other != class && self.level == LEVEL_CAP);
        let lender = |&class: &Class| Lender {
            class,
            abilities: book.lent_by(class).map(|id| choice(id, &self.borrowed)).collect(),
        };
        let own = WearerView {
            resident: None,
            name: character.name.clone(),
            class,
            cloak: character.cloak,
            worn: Vec::new(),
        };
        let dress = |who: WearerView| {
            let wearer = who.resident.map_or(Wearer::Own, Wearer::Companion);
            WearerView { worn: self.worn_by(wearer).map(item).collect(), ..who }
        };
        Some(CharacterPage {
            character,
            experience: experience_for(self.level).map(|needed| [self.experience, needed]),
            stats: codex::stats(&loadout),
            abilities: codex::abilities_of(content, &loadout),
            upcoming: upcoming(content, class, self.level),
            points: self.points(book, class),
            trees: book
                .trees_of(class)
                .iter()
                .map(|tree| self.tree(content, tree, power))
                .collect(),
            wearers: [own].into_iter().chain(companions).map(dress).collect(),
            bag: self.items.iter().rev().filter(|it| it.wearer.is_none()).map(item).collect(),
            caches: self.caches.iter().map(|it| CacheView { id: it.id, level: it.level }).collect(),
            meter: self.meter.min(100),
            lenders: lenders.map(lender).collect(),
            storm_abilities: book
                .storm_abilities
                .iter()
                .map(|&id| choice(id, &self.storm_abilities))
                .collect(),
            rewards: self.rewards.iter().map(|reward| reward.words.clone()).collect(),
        })
    }

    fn tree(&self, content: &ContentPack, tree: &Tree, power: i32) -> TalentTree {
        let view = |talent: &Talent| TalentView {
            id: talent.id.clone(),
            name: talent.name.clone(),
            text: in_words(content, talent, power),
            tier: talent.tier,
            rank: talent.rank(&self.talents),
            ranks: talent.ranks,
            lock: tree.lock(talent, &self.talents),
        };
        TalentTree {
            name: tree.name.clone(),
            spent: tree.spent(&self.talents, u8::MAX),
            talents: tree.talents.iter().map(view).collect(),
        }
    }
}

fn in_words(content: &ContentPack, talent: &Talent, power: i32) -> String {
    let ability = |id: &Option<String>| content.abilities.find(id.as_ref()?);
    let stronger = |id: AbilityId| {
        let (name, bonus) = (
            &content.abilities[id].name,
            content.abilities[id].strength_at(1 + RANKS_GAINED) - 100,
        );
        format!("{name} is {bonus}% stronger for each rank.")
    };
    let parts = [
        (!talent.stats.is_empty())
            .then(|| format!("{} for each rank.", codex::modifiers(&talent.stats))),
        ability(&talent.improves).map(stronger),
        talent
            .passive
            .as_ref()
            .and_then(|id| Some(codex::aura_in_words(content, content.auras.find(id)?, power))),
        ability(&talent.grants)
            .map(|id| format!("A new ability. {}", codex::ability_in_words(content, id, power))),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

fn upcoming(content: &ContentPack, class: Class, level: u8) -> Option<String> {
    let abilities = || {
        content
            .class(class)
            .into_iter()
            .flat_map(|sheet| &sheet.abilities)
            .map(|&id| &content.abilities[id])
    };
    let next = abilities().flat_map(|it| &it.ranks).copied().filter(|&at| at > level).min()?;
    let gains =
        abilities().filter(|it| it.ranks.contains(&next)).map(|it| match it.rank_at(next) {
            1 => it.name.clone(),
            rank => format!("{} rank {rank}", it.name),
        });
    Some(format!("Level {next} brings {}.", Vec::from_iter(gains).join(", ")))
}

fn item(item: &Item) -> ItemView {
    let Item { id, ref name, slot, rarity, level, ref stats, wearer: _ } = *item;
    let stat = |(&stat, &amount): (&Stat, &i32)| ItemStat {
        name: stat.label().to_owned(),
        amount,
        is_percent: !is_amount(stat),
    };
    ItemView {
        id,
        name: name.clone(),
        slot,
        rarity,
        level,
        stats: stats.iter().map(stat).collect(),
    }
}
