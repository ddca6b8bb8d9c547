//! Prints what goes on in a realm, for balancing the rules and the content.
//!
//! `cargo run -p emberwake-sim --example survey -- RESIDENTS FROM_HOUR UNTIL_HOUR SEED`

use std::{collections::BTreeMap, error::Error, fmt::Debug};

use emberwake_sim::{Content, Founding, Simulation};
use terms::RealmTime;

/// Counts values by the name of their variant.
#[derive(Default)]
struct Counts(BTreeMap<String, u64>);

impl Counts {
    fn add(&mut self, value: impl Debug) {
        let name = format!("{value:?}").chars().take_while(|c| !" ({".contains(*c)).collect();
        *self.0.entry(name).or_default() += 1;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|text| text.parse()).collect::<Result<_, _>>()?;
    let [residents, from, until, seed] = numbers[..] else {
        return Err("give RESIDENTS FROM_HOUR UNTIL_HOUR SEED".into());
    };
    let founding = Founding { seed, residents: residents as usize };
    let mut realm = Simulation::found(Content::built_in()?, founding)?;
    realm.run_headless(from * RealmTime::HOUR);

    let mut tables = BTreeMap::<&str, Counts>::new();
    while realm.now() < RealmTime(until * RealmTime::HOUR) {
        realm.tick();
        for event in realm.drain_unsaved() {
            tables.entry("events").or_default().add(&event.happening);
            match event.happening {
                society::Happening::Conversation { topic, .. } => {
                    tables.entry("topics").or_default().add(topic)
                }
                society::Happening::Failed { reason, .. } => {
                    tables.entry("failures").or_default().add(reason)
                }
                _ => {}
            }
        }
        if realm.now().0.is_multiple_of(10 * RealmTime::MINUTE) {
            for resident in realm.society().residents() {
                let Some(now) = realm.whereabouts(resident.id) else { continue };
                tables.entry("doing, every 10 minutes").or_default().add(now.doing);
                tables.entry("zone, every 10 minutes").or_default().add(now.zone.0);
                tables.entry("travelling, every 10 minutes").or_default().add(now.travelling);
                tables.entry("following, every 10 minutes").or_default().add(now.following);
            }
        }
    }
    let society = realm.society();
    for resident in society.residents() {
        tables.entry("levels").or_default().add(resident.level);
        for known in society.relationships(resident.id).into_iter().flat_map(|list| list.all()) {
            tables.entry("trust, in tens").or_default().add(known.trust.div_euclid(10));
            tables.entry("bonds").or_default().add(known.bond);
        }
    }
    society
        .guilds()
        .for_each(|guild| tables.entry("guild sizes").or_default().add(guild.members.len()));
    for (title, Counts(counts)) in tables {
        let cells: Vec<_> = counts.iter().map(|(name, count)| format!("{name}: {count}")).collect();
        println!("{title} ({}): {}", counts.values().sum::<u64>(), cells.join(", "));
    }
    Ok(())
}
