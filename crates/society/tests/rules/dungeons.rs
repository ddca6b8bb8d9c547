use crate::scene::*;

const BELL: &str = "The Drowned Bell";
const BOSS: &str = "The Tidewarden";

fn of_class<const N: usize>(scene: &mut Scene, class: Class) -> [ResidentId; N] {
    std::array::from_fn(|_| {
        let letter = char::from(b'a' + scene.society.residents().len() as u8);
        let new = NewResident {
            class: Some(class),
            waking_hours: Some(WakingHours { from: 0, until: 0 }),
            ..NewResident::named(format!("Bren{letter}"))
        };
        let id = scene.society.create_resident(new).unwrap();
        scene.confirm();
        id
    })
}

fn healer_for(scene: &Scene, party: &[CharacterId]) -> Option<ResidentId> {
    scene.society.companion_for(CombatRole::Healer, party).map(|resident| resident.id)
}

fn state(scene: &Scene, id: ResidentId) -> (Status, Option<Delve>, Option<Lifecycle>) {
    let Resident { status, delve, pending, .. } = *scene.resident(id);
    (status, delve, pending)
}

fn boss_memories(scene: &Scene, id: ResidentId) -> Vec<(CharacterId, Merit)> {
    let of_boss = |what| match what {
        Recollection::Boss(memory) if memory.boss == BOSS => Some((memory.with, memory.merit)),
        _ => None,
    };
    scene.remembered(id).into_iter().filter_map(of_boss).collect()
}

#[test]
fn companions_are_of_the_role_and_friends_first_and_nobody_comes_who_distrusts_the_party() {
    let mut scene = Scene::quiet();
    let [tank] = of_class(&mut scene, Class::Bulwark);
    let [stranger, friend, wary, close] = of_class(&mut scene, Class::Mossmender);
    for (id, trust) in [(tank, 90), (friend, 3), (wary, -1), (close, 30)] {
        scene.society.adjust_relationship(id, HUMAN, trust, None).unwrap();
    }
    // What a resident thinks of another resident counts for less than what one thinks of a player.
    scene.set_trust(stranger, tank, 100);
    let mut party = vec![HUMAN, tank.into()];
    for expected in [close, friend, stranger] {
        assert_eq!(healer_for(&scene, &party), Some(expected));
        party.push(expected.into());
    }
    assert_eq!(healer_for(&scene, &party), None);
}

#[test]
fn only_someone_who_is_active_and_not_spoken_for_is_asked_along() {
    let mut scene = Scene::quiet();
    let [paused, away, leaving, reserved] = of_class(&mut scene, Class::Mossmender);
    scene.request(paused, Lifecycle::Pause);
    scene.request(away, Lifecycle::Despawn);
    scene.society.request(leaving, Lifecycle::Despawn).unwrap();
    assert_eq!(healer_for(&scene, &[HUMAN]), Some(reserved));
    scene.society.enter_dungeon(vec![reserved.into()], BELL);
    assert_eq!(healer_for(&scene, &[HUMAN]), None);
}

#[test]
fn residents_go_by_themselves_only_while_fifteen_are_free() {
    let mut scene = Scene::quiet();
    scene.residents::<15>();
    let leader = scene.society.dungeon_leader().unwrap().id;
    scene.society.enter_dungeon(vec![leader.into()], BELL);
    assert_eq!(scene.society.dungeon_leader(), None);
}

#[test]
fn a_companion_leaves_and_comes_back_as_the_world_confirms_it_with_no_talk_of_parting() {
    let mut scene = Scene::quiet();
    let [ila, bren] = scene.residents();
    scene.group(&[ila, bren]);
    scene.events.clear();
    scene.society.enter_dungeon(vec![ila.into()], BELL);
    let (reserved, released) = (Some(Delve::Reserved), Some(Delve::Released));
    assert_eq!(state(&scene, ila), (Status::Active, reserved, Some(Lifecycle::Descend)));
    scene.confirm();
    assert_eq!(state(&scene, ila), (Status::Away, reserved, None));
    assert_eq!(scene.society.parties().len(), 0);

    scene.society.leave_dungeon(vec![ila.into()], BELL, true);
    assert_eq!(state(&scene, ila), (Status::Away, released, Some(Lifecycle::Emerge)));
    scene.confirm();
    assert_eq!(state(&scene, ila), (Status::Active, None, None));
    let told = Vec::from_iter(scene.events.iter().map(|event| &event.happening));
    let [Happening::DungeonEntered { .. }, Happening::DungeonLeft { is_won: true, .. }] = told[..]
    else {
        panic!("{told:?}")
    };
}

#[test]
fn someone_released_before_the_world_has_answered_ends_up_free_whatever_it_answers() {
    for answer in [Ok(()), Err(Failure::Unavailable)] {
        let mut scene = Scene::quiet();
        let [ila] = scene.residents();
        scene.society.enter_dungeon(vec![ila.into()], BELL);
        scene.society.release(ila);
        scene.restart();
        let asked = Vec::from_iter(scene.society.take_proposals());
        scene.answer(&asked, answer);
        scene.confirm();
        assert_eq!((asked.len(), state(&scene, ila)), (1, (Status::Active, None, None)));
    }
}

#[test]
fn a_return_that_the_world_never_answers_is_asked_for_again() {
    let mut scene = Scene::quiet();
    let [ila] = scene.residents();
    scene.society.enter_dungeon(vec![ila.into()], BELL);
    scene.confirm();
    scene.society.release(ila);
    assert_eq!(scene.society.take_proposals().count(), 1);
    scene.live(3 * MINUTE);
    assert_eq!(state(&scene, ila), (Status::Active, None, None));
}

#[test]
fn releasing_someone_who_is_on_no_run_does_not_bring_them_back() {
    let mut scene = Scene::quiet();
    let [ila] = scene.residents();
    scene.request(ila, Lifecycle::Despawn);
    scene.society.leave_dungeon(vec![ila.into(), ResidentId(99).into()], BELL, false);
    assert_eq!(state(&scene, ila), (Status::Away, None, None));
}

#[test]
fn an_operator_cannot_move_someone_who_is_on_a_run() {
    use Lifecycle::*;
    let mut scene = Scene::quiet();
    let [ila] = scene.residents();
    let assert_refused = |society: &mut Society| {
        for change in [Spawn, Pause, Resume, Despawn, Retire] {
            assert!(matches!(society.request(ila, change), Err(Rejection::InDungeon(_))));
        }
        assert!(matches!(society.decide_now(ila), Err(Rejection::InDungeon(_))));
    };
    scene.society.enter_dungeon(vec![ila.into()], BELL);
    assert_refused(&mut scene.society);
    scene.confirm();
    assert_refused(&mut scene.society);
    scene.society.release(ila);
    assert_refused(&mut scene.society);
    scene.confirm();
    scene.request(ila, Pause);
}

#[test]
fn after_a_boss_a_resident_trusts_each_by_their_deed_and_remembers_the_player() {
    let mut scene = Scene::quiet();
    let [ila, bren] = scene.residents();
    let [one, other] = [ila, bren].map(CharacterId::from);
    let deeds = [
        (HUMAN, one, Merit::KeptStanding),
        (HUMAN, other, Merit::Beside),
        (one, other, Merit::HeldTheLine),
        (other, one, Merit::Beside),
        (one, HUMAN, Merit::HeldTheLine),
    ];
    let deeds = deeds.map(|(by, to, merit)| BossDeed { by, to, merit });
    scene.society.beat_boss(vec![one, HUMAN, other], BELL, BOSS, &deeds);
    scene.restart();
    assert_eq!([ila, bren].map(|id| scene.society.trust(id, HUMAN)), [5, 2]);
    assert_eq!(scene.trusts(ila, bren), (2, 3));
    assert_eq!(boss_memories(&scene, ila), [(HUMAN, Merit::KeptStanding)]);
    assert_eq!(boss_memories(&scene, bren), [(HUMAN, Merit::Beside)]);
}

#[test]
fn among_themselves_residents_remember_whoever_did_most_and_can_become_friends() {
    let mut scene = Scene::quiet();
    let [ila, bren, oss] = scene.residents();
    scene.set_mutual_trust(ila, oss, 18);
    let deeds =
        [(bren, ila, Merit::StruckHardest), (oss, ila, Merit::Raised), (ila, oss, Merit::Beside)]
            .map(|(by, to, merit)| BossDeed { by: by.into(), to: to.into(), merit });
    scene.society.beat_boss([ila, bren, oss].map(CharacterId::from).to_vec(), BELL, BOSS, &deeds);
    scene.skip(0);
    assert_eq!(boss_memories(&scene, ila), [(oss.into(), Merit::Raised)]);
    assert_eq!(scene.count(|it| matches!(it, Happening::Friendship { .. })), 1);
}

#[test]
fn a_run_is_public_only_with_no_human_in_it_and_untold_with_no_resident() {
    let mut scene = Scene::quiet();
    let [ila] = scene.residents().map(CharacterId::from);
    let cases =
        [(vec![ila], vec![true; 3]), (vec![ila, HUMAN], vec![false; 3]), (vec![HUMAN], vec![])];
    for (who, expected) in cases {
        scene.society.enter_dungeon(who.clone(), BELL);
        scene.society.beat_boss(who.clone(), BELL, BOSS, &[]);
        scene.society.leave_dungeon(who, BELL, true);
        assert_eq!(Vec::from_iter(scene.society.drain_events().map(|it| it.is_public())), expected);
    }
}

#[test]
fn of_strangers_one_comes_whose_class_the_party_lacks() {
    let mut scene = Scene::quiet();
    let [first, ..] = of_class::<6>(&mut scene, Class::Mossmender);
    let [other] = of_class(&mut scene, Class::Brinespeaker);

    assert_eq!(healer_for(&scene, &[first.into()]), Some(other));
}
