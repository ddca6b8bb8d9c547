//! A game's rows may hold any numbers at all. Tests are built with overflow checks.

use emberwake_sim::{Content, Founding, Simulation};
use linked::{Census, Event, GameTime, Identity, Mail, News, SavedBot, Standing, Tidings};
use society::Status;
use terms::{GameBuild, WorldKind};

#[test]
fn an_event_is_heard_whatever_its_time_and_the_clocks() {
    let content = Content::of(WorldKind::AzerothCore).unwrap();
    let (least, most) = (GameTime::MIN, GameTime::MAX);
    for (now, at, status) in [(least, most, Status::Away), (most, least, Status::Active)] {
        let founding = Founding { seed: 1, residents: 0 };
        let mut realm = Simulation::found(content.clone(), founding).unwrap();
        let bot = SavedBot {
            who: Identity { guid: 1, name: "Aldo".into(), account: 1 },
            build: GameBuild::from_numbers(1, 1).unwrap(),
            is_online: true,
            standing: Standing { level: 1, ..Standing::default() },
        };
        let nobody = Event { id: 1, at, news: Some(News::Roster { online: Vec::new(), took: 9 }) };
        let census = Some(Census { bots: vec![bot], ..Census::default() });
        let mail = Some(Mail { events: vec![nobody], ..Mail::default() });
        let (world, society) = realm.linked_mut().unwrap();

        world.hear(Tidings { now, census, mail }, society);

        assert_eq!(society.residents()[0].status, status);
    }
}
