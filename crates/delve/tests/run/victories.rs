use terms::Merit;

use crate::stage::*;

fn victory(delve: &mut Delve) -> Victory {
    assert_eq!(finish(delve), Ending::Won);
    Victory::read(&delve.take_milestones().pop().unwrap().data).unwrap()
}

fn wait_for_boss_at(delve: &mut Delve, percent: i32) {
    let is_there = |it: &Actor| it.is_boss() && it.is_engaged() && it.health_percent() <= percent;
    wait_until(delve, |delve| delve.fight().actors().any(is_there));
}

#[test]
fn a_victory_credits_what_each_member_really_did() {
    let (mut delve, mut dealt) = (start(plan(Some(4))), [0; 5]);
    while delve.ending().is_none() {
        delve.step();
        let fight = delve.fight();
        for blow in fight.events().filter(|event| event.kind == EventKind::Damage) {
            let doer =
                blow.source.and_then(|id| fight.actor(id)).map(|it| it.owner.unwrap_or(it.id));
            if let Some(sum) = doer.and_then(|id| dealt.get_mut(id.slot())) {
                *sum += blow.effective;
            }
        }
    }
    let Victory { encounter, boss, tenures, merits, .. } = victory(&mut delve);
    assert_eq!((encounter, &*boss, tenures), (4, "The Tidewarden", vec![Some(0); 5]));
    assert_eq!((merits[1][0], merits[0][1]), (Merit::KeptStanding, Merit::HeldTheLine));
    for seat in 2..5 {
        let is_first = dealt.iter().max() == Some(&dealt[seat]);
        let merit = if is_first { Merit::StruckHardest } else { Merit::Beside };
        assert_eq!(merits[seat][0], merit, "{dealt:?}");
    }
}

#[test]
fn a_player_is_credited_only_if_they_were_there_for_half_of_the_fight() {
    for (comes_at, credited) in [(Some(90), Some(1)), (Some(20), None), (None, None)] {
        let mut delve = start(plan(Some(1)));
        delve.assign(4, &wire::encode(&player(PARTY[4], 1)));
        if let Some(percent) = comes_at {
            wait_for_boss_at(&mut delve, percent);
            delve.attend(4, true);
        }
        assert_eq!(victory(&mut delve).tenures, [Some(0), Some(0), Some(0), Some(0), credited]);
    }
}

#[test]
fn a_newcomer_inherits_neither_the_deeds_of_a_seat_nor_its_debts() {
    let mut delve = start(plan(Some(4)));
    wait_for_boss_at(&mut delve, 1);
    delve.assign(TANK, &wire::encode(&Brief { tenure: 1, ..companion(PARTY[0]) }));
    let Victory { tenures, merits, .. } = victory(&mut delve);
    assert_eq!((tenures[0], merits[0][1]), (None, Merit::Beside));
    assert!(merits[1][0] < Merit::KeptStanding, "{merits:?}");
}

#[test]
fn a_stored_victory_of_format_1_is_read_and_no_other() {
    let json =
        br#"{"encounter":2,"boss":"Ysolt","tenures":[3,null],"merits":[["beside","raised"]]}"#;
    let (tenures, merits) = (vec![Some(3), None], vec![vec![Merit::Beside, Merit::Raised]]);
    let expected =
        Victory { encounter: 2, boss: "Ysolt".into(), tenures, merits, wipes: 0, seconds: 0 };
    assert_eq!(Victory::read(&[&[1], &json[..]].concat()), Some(expected));
    assert_eq!((Victory::read(&[&[2], &json[..]].concat()), Victory::read(&[])), (None, None));
}
