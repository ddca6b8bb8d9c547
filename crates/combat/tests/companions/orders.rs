use emberwake_combat::{
    Heading,
    companion::Order,
    fight::{ActorId, EventKind, Intent},
};

use crate::yard::*;

const COMPANIONS: [ActorId; 4] = [TANK, HEALER, KNIFE, CASTER];

#[test]
fn told_to_follow_they_keep_near_and_start_no_fight() {
    let mut yard = Yard::new(&["post"]);
    yard.order(Order::Follow(PERSONS_SEAT));

    for (heading, seconds) in [(Heading::WEST, 4), (Heading::EAST, 7)] {
        yard.person_walks(heading, seconds);
        assert!(COMPANIONS.iter().all(|&id| yard.metres_between(id, PERSON) <= 7));
    }
    yard.wait(20);

    assert!(yard.metres_between(TANK, FOE) < 30);
    assert!(!yard.fight.progress().in_combat);
}

#[test]
fn told_to_wait_they_stay_and_fight_only_what_comes() {
    let mut yard = Yard::new(&["post"]);
    yard.order(Order::Wait);
    let places = |yard: &Yard| COMPANIONS.map(|id| yard.actor(id).position);
    let before = places(&yard);

    yard.person_walks(Heading::EAST, 3);
    assert!(!yard.fight.progress().in_combat);
    yard.cast(PERSON, "insult", FOE);
    yard.person_walks(Heading::WEST, 3);
    yard.wait(10);

    assert_eq!(places(&yard), before);
    assert_eq!(yard.actor(FOE).target, Some(TANK));
    assert!(yard.actor(FOE).health < yard.actor(FOE).most_health());
}

#[test]
fn told_to_attack_they_go_for_the_leaders_target_and_change_with_it() {
    let mut yard = Yard::new(&["post", "post"]);
    yard.order(Order::Attack(PERSONS_SEAT));
    yard.wait(10);
    assert!(!yard.fight.progress().in_combat);

    for target in [OTHER_FOE, FOE, OTHER_FOE] {
        yard.fight.submit(PERSONS_SEAT, Intent::Target(Some(target))).unwrap();
        yard.wait(15);
        assert_eq!([KNIFE, CASTER].map(|id| yard.actor(id).target), [Some(target); 2]);
    }
    assert_eq!(yard.first(|kind| kind == EventKind::Pulled).source, Some(TANK));
}

#[test]
fn told_to_lead_the_tank_sets_off_and_the_rest_come_along() {
    let mut yard = Yard::new(&["post"]);
    yard.order(Order::Wait);
    yard.wait(10);

    yard.order(Order::Lead);
    let pulled = yard.first(|kind| kind == EventKind::Pulled);

    assert_eq!(pulled.source, Some(TANK));
    assert!(COMPANIONS.iter().all(|&id| yard.metres_between(id, FOE) <= 34));
}

#[test]
fn a_tank_who_leads_flushes_out_a_pack_that_is_wholly_hidden() {
    let mut yard = Yard::new(&["eel", "eel"]);
    yard.first(|kind| kind == EventKind::Won);
    assert_eq!(yard.first(|kind| kind == EventKind::Pulled).source, Some(TANK));
}
