use crate::scene::*;

/// Two companions, who trust each other 1 for having joined.
fn companions() -> (Scene, ResidentId, ResidentId) {
    let mut scene = Scene::quiet();
    let [a, b] = scene.residents();
    scene.group(&[a, b]);
    (scene, a, b)
}

fn trust_after(deeds: impl FnOnce(&mut Scene, ResidentId, ResidentId)) -> (i8, i8) {
    let (mut scene, a, b) = companions();
    deeds(&mut scene, a, b);
    scene.trusts(a, b)
}

#[test]
fn a_shared_quest_gives_3_both_ways_and_a_memory_with_both() {
    let (mut scene, a, b) = companions();
    scene.does(&[a, b], quest(1));
    assert_eq!(scene.trusts(a, b), (4, 4));
    for (one, other) in [(a, b), (b, a)] {
        let memory = Recollection::SharedQuest { quest: QuestId(1), with: other.into() };
        assert!(scene.remembered(one).contains(&memory));
    }
    let change = TrustChange { from: a.into(), to: b.into(), delta: 3, now: 4 };
    assert!(scene.events.iter().any(|event| event.trust_changes.contains(&change)));
    let last = *scene.society.relationships(a).unwrap().get(b.into()).unwrap();
    assert_eq!((last.cause, last.delta), (TrustCause::SharedQuest(QuestId(1)), 3));
}

#[test]
fn a_quest_is_shared_if_it_is_the_same_one_within_5_minutes() {
    let one_by_one = |gap, second| {
        trust_after(|scene, a, b| {
            scene.does(&[a], quest(1));
            scene.skip(gap);
            scene.does(&[b], quest(second));
        })
    };
    assert_eq!(one_by_one(300, 1), (4, 4));
    assert_eq!(one_by_one(301, 1), (1, 1));
    assert_eq!(one_by_one(0, 2), (1, 1));
}

#[test]
fn a_deed_is_shared_only_while_grouped_and_near() {
    for (deed, shared) in [(quest(1), (4, 4)), (fight(1), (2, 2))] {
        let apart = |x| {
            trust_after(|scene, a, b| {
                scene.view(b).spot.point.x = x;
                scene.does(&[a, b], deed);
            })
        };
        assert_eq!((apart(35), apart(36)), (shared, (1, 1)));
        let ungrouped = trust_after(|scene, a, b| {
            scene.report(Report::Ungrouped(b));
            scene.does(&[a, b], deed);
        });
        assert_eq!(ungrouped, (1, 1));
    }
}

#[test]
fn a_shared_quest_counts_once_per_pair_quest_and_day() {
    let (mut scene, a, b) = companions();
    scene.does(&[a, b], quest(1));
    scene.skip(DAY - 1);
    scene.restart();
    scene.does(&[b, a], quest(1));
    assert_eq!(scene.trusts(a, b), (4, 4));
    scene.does(&[a, b], quest(2));
    assert_eq!(scene.trusts(a, b), (7, 7));
    scene.skip(1);
    scene.does(&[a, b], quest(1));
    assert_eq!(scene.trusts(a, b), (10, 10));
}

#[test]
fn fighting_the_same_enemy_gives_1_once_per_pair_per_5_minutes() {
    let (mut scene, a, b) = companions();
    scene.does(&[a], fight(1));
    scene.does(&[b], fight(2));
    assert_eq!(scene.trusts(a, b), (1, 1));
    scene.does(&[b], fight(1));
    assert_eq!(scene.trusts(a, b), (2, 2));
    assert_eq!(scene.remembered(a)[0], Recollection::SharedFight { foe: WOLF, with: b.into() });
    assert_eq!(scene.remembered(b)[0], Recollection::SharedFight { foe: WOLF, with: a.into() });

    scene.skip(299);
    scene.does(&[a, b], fight(3));
    assert_eq!(scene.trusts(a, b), (2, 2));
    scene.skip(1);
    scene.does(&[a, b], fight(4));
    assert_eq!(scene.trusts(a, b), (3, 3));
}

#[test]
fn evidence_counts_once_across_restarts_and_however_much_else_arrives() {
    let (mut scene, a, _) = companions();
    let evidence = scene.evidence(&[a], quest(1));
    scene.report(Report::Evidence(evidence.clone()));
    for _ in 0..20_000 {
        scene.does(&[a], Deed::EnteredZone);
    }
    for _ in 0..30 {
        scene.report(Report::Evidence(evidence.clone()));
        scene.skip(MINUTE);
        scene.restart();
    }
    assert_eq!(scene.society.tally().quests_completed, 1);
}

#[test]
fn evidence_over_10_minutes_old_or_2_minutes_early_is_refused() {
    let counted = |at| {
        let (mut scene, a, _) = companions();
        scene.skip(1_000);
        let evidence = Evidence { at: RealmTime(at), ..scene.evidence(&[a], quest(1)) };
        scene.report(Report::Evidence(evidence));
        scene.society.tally().quests_completed
    };
    assert_eq!([399, 400, 1_120, 1_121].map(counted), [0, 1, 1, 0]);
}

#[test]
fn ids_and_cooldowns_are_pruned_once_they_cannot_matter() {
    let (mut scene, a, b) = companions();
    let pages = |scene: &Scene| {
        scene.society.all_parts().iter().filter(|part| matches!(part, Part::LedgerPage(_))).count()
    };
    scene.does(&[a, b], quest(1));
    scene.does(&[a, b], fight(1));
    assert_eq!(pages(&scene), 2);
    scene.skip(HOUR);
    assert_eq!(pages(&scene), 1);
    scene.skip(DAY);
    assert_eq!(pages(&scene), 0);
}

#[test]
fn the_dead_get_no_evidence() {
    let (mut scene, a, b) = companions();
    scene.kill(b, None);
    let memories = scene.remembered(b);
    scene.does(&[a, b], quest(1));
    scene.does(&[a], Deed::Rescued { whom: b.into(), foe: WOLF });
    scene.does(&[b], Deed::ReachedLevel(11));
    assert_eq!((scene.trusts(a, b), scene.resident(b).level), ((1, 1), 10));
    assert_eq!(scene.remembered(b), memories);
    assert_eq!(scene.society.tally().quests_completed, 1);
}

#[test]
fn whatever_involves_a_human_earns_trust_but_is_never_public() {
    let mut scene = Scene::quiet();
    let [a] = scene.residents();
    scene.show(HUMAN);
    scene.events.clear();
    scene.group(&[HUMAN, a.into()]);
    scene.does(&[HUMAN, a.into()], quest(1));
    assert_eq!(scene.society.trust(a, HUMAN), 4);
    assert_eq!(scene.society.memories(a).unwrap().recent(), [Recollection::Arrived { zone: VALE }]);

    scene.kill(a, Some(HUMAN));
    assert_eq!(scene.events.len(), 4);
    assert!(scene.events.iter().all(|event| !event.is_public()));
}

#[test]
fn only_the_first_to_do_something_is_a_realm_first() {
    let mut scene = Scene::quiet();
    let [a, b] = scene.residents();
    let slain = Deed::WonFight { foe: WOLF, enemy: 1, named: true, close: false };
    for id in [a, b] {
        for deed in [quest(1), slain, Deed::ReachedLevel(11), Deed::EnteredZone] {
            let evidence = Evidence { zone: FEN, ..scene.evidence(&[id], deed) };
            scene.report(Report::Evidence(evidence));
        }
    }
    let firsts = scene.events.iter().filter_map(|event| match &event.happening {
        Happening::RealmFirst { who, feat } => Some((who[0], *feat)),
        _ => None,
    });
    let feats = [Feat::Quest(QuestId(1)), Feat::Foe(WOLF), Feat::Level(11), Feat::Zone(FEN)];
    assert_eq!(firsts.collect::<Vec<_>>(), feats.map(|feat| (a.into(), feat)));
}

#[test]
fn routine_stays_out_of_the_feed() {
    let mut scene = Scene::quiet();
    let [a] = scene.residents();
    scene.does(&[a], quest(1));
    scene.events.clear();
    scene.does(&[a], quest(1));
    scene.does(&[a], fight(1));
    scene.does(&[a], Deed::EnteredZone);
    assert_eq!(scene.events, []);
    assert_eq!(scene.society.tally().quests_completed, 2);
}
