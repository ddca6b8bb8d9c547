//! Reads a realm's public feed as a visitor would, on its first day and its thirtieth.

use std::{collections::BTreeSet, sync::LazyLock};

use emberwake_chronicle::{Candidate, NOTABLE, Narrator, Telling, top_stories};
use sim::{Content, Founding, Simulation};
use society::Event;
use terms::{RealmTime, Sentence};

type Feed = Vec<(Event, Telling)>;

static MORNINGS: LazyLock<[Feed; 2]> = LazyLock::new(|| {
    let founding = Founding { seed: 7, residents: 50 };
    let mut realm = Simulation::found(Content::built_in().unwrap(), founding).unwrap();
    let first = six_hours(&mut realm);
    realm.run_headless(29 * RealmTime::DAY - realm.now().0);
    [first, six_hours(&mut realm)]
});

fn six_hours(realm: &mut Simulation) -> Feed {
    let (mut narrator, mut feed) = (Narrator::default(), Feed::new());
    for _ in 0..6 * RealmTime::HOUR {
        realm.tick();
        let events: Vec<_> = realm.drain_unsaved().filter(Event::is_public).collect();
        for event in events {
            let telling = narrator.tell(&event, &realm.content().atlas, realm.society());
            feed.push((event, telling));
        }
    }
    feed
}

/// Each run of 100 entries, after the founding's arrivals.
fn pages() -> Vec<&'static [(Event, Telling)]> {
    let pages: Vec<_> = MORNINGS.iter().flat_map(|feed| feed.chunks_exact(100).skip(1)).collect();
    assert!(pages.len() >= 4);
    pages
}

fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    items.into_iter().collect::<BTreeSet<_>>().len()
}

#[test]
fn a_hundred_entries_in_a_row_use_at_least_eighty_patterns_and_none_twice_running() {
    for page in pages() {
        let patterns: Vec<_> = page.iter().map(|(_, telling)| telling.pattern).collect();
        assert!(distinct(&patterns) >= 80, "{} by {}", distinct(&patterns), page[0].0.at);
        assert!(patterns.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn four_in_five_conversations_on_a_page_get_a_reply_not_heard_on_it_before() {
    let without_names = |words: &Sentence| -> String {
        words.0.iter().filter(|span| span.resident.is_none()).map(|span| &*span.text).collect()
    };
    for page in pages() {
        let replies = page.iter().filter_map(|(_, telling)| telling.talk.get(1));
        let replies: Vec<_> = replies.map(|reply| without_names(&reply.words)).collect();
        assert!(distinct(&replies) * 5 >= replies.len() * 4, "{replies:#?}");
    }
}

#[test]
fn the_top_ten_are_notable_of_several_kinds_and_all_worded_differently() {
    for feed in MORNINGS.iter() {
        let all: Vec<_> = feed.iter().map(|(event, told)| Candidate::new(event, told)).collect();
        let chosen = top_stories(&all, all.last().unwrap().at, 10);
        let top: Vec<_> = chosen.into_iter().map(|index| all[index]).collect();
        assert_eq!(distinct(top.iter().map(|story| story.pattern)), 10);
        let on_offer = distinct(all.iter().filter(|c| c.weight >= NOTABLE).map(|c| c.kind));
        assert!(distinct(top.iter().map(|story| story.kind)) >= on_offer.min(4), "{top:#?}");
        assert!(top.iter().all(|story| story.weight >= NOTABLE), "{top:#?}");
    }
}
