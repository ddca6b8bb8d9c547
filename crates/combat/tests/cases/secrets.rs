//! Nothing that a player is sent tells of the seed or of a hidden enemy.

use std::cell::Cell;

use emberwake_combat::fight::{
    ActorId, Aim, Event, EventKind, Fight, Intent, Refusal, Seat, SummonOrder,
};
use terms::{Class, LEVEL_CAP, Point};

use crate::{
    invariants::{Watched, hidden_in},
    stage::{
        BUILT_IN, KIT, ME, ability, cast, creature, for_all, kit_fight, kit_member, start, wait,
    },
    whims::whims,
};

fn hiding_places(fight: &Fight) -> Vec<Point> {
    hidden_in(fight).into_iter().filter_map(|id| Some(fight.actor(id)?.position)).collect()
}

/// Two fights with other seeds, and with someone hidden in another place.
fn twins(begin: impl Fn(u64) -> Fight) -> Option<[Fight; 2]> {
    let first = begin(0);
    let other = (1..50).map(begin).find(|other| hiding_places(other) != hiding_places(&first))?;
    assert_ne!(first.digest(), other.digest());
    Some([first, other])
}

/// All that the server sends to the first two seats and to a watcher.
fn sent(fight: &Fight) -> ([Vec<u8>; 3], Vec<Event>) {
    let views = [Some(Seat(0)), Some(Seat(1)), None].map(|seat| fight.view(seat).to_bytes());
    (views, fight.seen_events().collect())
}

/// Without the ability that shows a roll, and the one that finds lurkers by waking their pack.
fn den_twins() -> [Fight; 2] {
    let mut member = kit_member(&KIT);
    member
        .abilities
        .retain(|&(id, _)| !["gamble", "hex"].map(|id| ability(&KIT, id)).contains(&id));
    twins(|seed| start(&KIT, "den", vec![member.clone(); 2], seed)).expect("the lurkers move")
}

#[test]
fn fights_that_differ_only_in_secrets_look_alike_until_a_lurker_is_revealed() {
    let (compared, stalked) = (Cell::new(0), Cell::new(0));
    let twins = den_twins();
    let lurker = creature(&twins[0], "lurker");
    for_all(40, whims(2, 0..8, 50..150), |whims| {
        let mut twins = twins.clone();
        let is_revealed = |twins: &[Fight; 2]| twins.iter().any(|fight| hidden_in(fight).len() < 2);
        for whim in whims {
            let intent = whim.intent(&twins[0]);
            let [one, other] = twins.each_mut().map(|fight| fight.submit(whim.seat, intent));
            assert_eq!(one, other, "{intent:?}");
            for tick in 0..=whim.pause {
                if tick > 0 {
                    twins.iter_mut().for_each(Fight::step);
                }
                if is_revealed(&twins) {
                    return;
                }
                assert_eq!(sent(&twins[0]), sent(&twins[1]));
                compared.set(compared.get() + 1);
                stalked
                    .set(stalked.get() + u32::from(twins[0].actor(lurker).unwrap().is_walking()));
            }
        }
    });
    assert!(compared.get() > 5_000 && stalked.get() > 1_000, "{compared:?}, {stalked:?}");
}

#[test]
fn such_fights_look_different_once_a_lurker_arrives_or_a_roll_is_seen() {
    let differ_after = |mut twins: [Fight; 2], id: &str, ticks: u32| {
        assert_eq!(sent(&twins[0]), sent(&twins[1]));
        let intent = cast(&twins[0], id, Aim::Actor(creature(&twins[0], "post")));
        twins.iter_mut().for_each(|fight| fight.submit(ME, intent).unwrap());
        twins.iter_mut().for_each(|fight| wait(fight, ticks));
        sent(&twins[0]) != sent(&twins[1])
    };
    assert!(!differ_after(den_twins(), "jab", 100));
    assert!(differ_after(den_twins(), "jab", 600));
    assert!(differ_after(twins(|seed| kit_fight("den", seed)).unwrap(), "gamble", 0));
}

#[test]
fn in_the_built_in_dungeons_a_hidden_enemy_answers_like_one_that_does_not_exist() {
    let party = [Class::Wayhunter, Class::Mossmender]
        .map(|class| BUILT_IN.loadout(class, LEVEL_CAP).unwrap());
    let begin = |id, seed| start(&BUILT_IN, BUILT_IN.dungeons.id(id), party.to_vec(), seed);
    let pairs: Vec<_> =
        BUILT_IN.dungeons.iter().filter_map(|(id, _)| twins(|seed| begin(id, seed))).collect();
    assert!(!pairs.is_empty(), "no dungeon has a lurker");
    let probes = |id| {
        let casts = party[0]
            .abilities
            .iter()
            .map(move |&(ability, _)| Intent::Cast { ability, aim: Aim::Actor(id) });
        casts.chain([Intent::Target(Some(id)), Intent::Order(SummonOrder::Attack(id))])
    };
    for mut pair in pairs {
        for _ in 0..100 {
            assert_eq!(sent(&pair[0]), sent(&pair[1]));
            pair.iter_mut().for_each(Fight::step);
        }
        let answer = |intent| {
            let mut fight = pair[0].clone();
            (fight.submit(ME, intent), sent(&fight))
        };
        for hidden in hidden_in(&pair[0]) {
            assert_eq!(answer(Intent::Target(Some(hidden))).0, Err(Refusal::WrongTarget));
            for (real, made_up) in probes(hidden).zip(probes(ActorId(1_000))) {
                assert_eq!(answer(real), answer(made_up), "{real:?}");
            }
        }
    }
}

#[test]
fn what_touches_a_lurker_without_revealing_it_does_not_name_it() {
    let mut den = Watched::new(kit_fight("den", 0));
    den.submit(ME, cast(&den.fight, "hex", Aim::Current)).unwrap();

    let (on, _) = den.fight.members()[0].hands.combo.unwrap();
    assert!(hidden_in(&den.fight).contains(&on));
    assert_eq!(den.fight.view(Some(ME)).own.unwrap().hands.combo, None);
    assert!(den.fight.seen_events().count() < den.fight.events().count());
}

#[test]
fn what_a_hidden_enemy_does_to_someone_in_sight_is_shown_without_its_source() {
    let mut den = Watched::new(kit_fight("den", 0));
    let (post, urged) = (creature(&den.fight, "post"), KIT.auras.find("urged"));
    den.submit(ME, cast(&den.fight, "jab", Aim::Actor(post))).unwrap();

    let mut seen = Vec::new();
    for _ in 0..4 {
        den.wait(1);
        seen.extend(den.fight.seen_events().map(|event| (event.kind, event.source, event.aura)));
    }

    assert_eq!(seen, [(EventKind::AuraGained, None, urged)]);
    assert_eq!(den.fight.actor(post).unwrap().auras[0].source(), creature(&den.fight, "whisperer"));
    assert_eq!(den.fight.view(None).figure(post).unwrap().auras[0].source, None);
}

#[test]
fn random_intents_never_get_a_hidden_enemy_named() {
    let touched = Cell::new(0);
    for_all(30, whims(2, 0..8, 100..200), |whims| {
        let mut den = Watched::new(kit_fight("den", 0));
        let whisperer = Some(creature(&den.fight, "whisperer"));
        den.play(&whims);
        touched.set(touched.get() + den.count(|event| event.target == whisperer));
    });
    assert!(touched.get() > 30);
}

#[test]
fn a_view_holds_no_seed_and_a_watcher_has_no_hands() {
    let (fight, seed) = (kit_fight("den", 7), emberwake_combat::Seed::numbered(0, 7).0);
    let holds_seed = |bytes: Vec<u8>| bytes.windows(8).any(|window| window == &seed[..8]);
    assert!(holds_seed(fight.save()));
    assert!(!holds_seed(fight.view(Some(ME)).to_bytes()));
    assert_eq!(fight.view(None).own, None);
    assert_eq!(fight.view(Some(Seat(2))), fight.view(None));
}
