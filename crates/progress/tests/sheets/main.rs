//! Levels, talents, items and chosen abilities.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod choices;
mod loot;
mod talents;

use std::sync::LazyLock;

use combat::{
    Seed,
    content::{ContentPack, Loadout},
};
use emberwake_progress::{Book, Kill, Sheet};
use terms::{Class, RunId};

static BOOK: LazyLock<Book> =
    LazyLock::new(|| Book::new(ContentPack::built_in().unwrap()).unwrap());

fn at_level(level: u8) -> Sheet {
    let mut sheet = Sheet::default();
    sheet.level = level;
    sheet
}

fn kill(number: u64) -> Kill<'static> {
    let (seed, occasion) = (Seed::numbered(4, number), "1".to_owned());
    Kill {
        run: RunId(1),
        boss: "Marl",
        seed,
        occasion,
        is_hard: false,
        storm: None,
        checkpoint_for: None,
    }
}

fn loadout(sheet: &Sheet, class: Class) -> Loadout {
    sheet.outfit(true).loadout(&BOOK, class, sheet.level).unwrap()
}

#[test]
fn a_sheet_of_the_first_format_opens() {
    let stored = r#"{"level":30,"experience":0,"talents":{"thick-planks":2,"gone":3},"items":[{"id":4,"name":"Amber Maul",
        "slot":"weapon","rarity":"rare","level":31,"stats":{"power":15,"haste":2},"wearer":"own"},{"id":5,"name":"Plain Boots",
        "slot":"boots","rarity":"common","level":2,"stats":{"health":4},"wearer":{"companion":7}}],"caches":[],"last_item":5,"meter":40,
        "borrowed":["core:flare","core:gone"],"storm_abilities":["core:lee-shore"],"checkpoints":[0,0,0,0,10],"rewards":[{"run":3,"words":"Marl."}]}"#;
    let sheet: Sheet = serde_json::from_str(stored).unwrap();

    assert_eq!(
        serde_json::to_value(&sheet).unwrap(),
        serde_json::from_str::<serde_json::Value>(stored).unwrap()
    );
    assert_eq!(
        sheet.points(&BOOK, Class::Bulwark),
        27,
        "points in a talent that is no more come back"
    );
    assert_eq!(
        loadout(&sheet, Class::Bulwark).abilities.len(),
        loadout(&at_level(30), Class::Bulwark).abilities.len() + 2
    );
}
