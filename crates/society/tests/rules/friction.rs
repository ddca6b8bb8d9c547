use crate::scene::*;

fn bond(scene: &Scene, one: ResidentId, other: ResidentId) -> Bond {
    let side = |from, to: ResidentId| {
        scene.society.relationships(from).unwrap().get(to.into()).unwrap().bond
    };
    assert_eq!(side(one, other), side(other, one));
    side(one, other)
}

#[test]
fn a_conversation_gives_1_both_ways_once_it_is_confirmed() {
    let mut scene = Scene::with(|can| can.talk = true);
    let [a, b] = scene.residents();
    let talk = scene.round();
    assert_eq!(scene.trusts(a, b), (0, 0));
    scene.answer(&talk, Ok(()));
    assert_eq!((scene.trusts(a, b), scene.society.tally().conversations), ((1, 1), 1));
}

#[test]
fn talk_is_of_what_the_two_really_did_and_never_of_anything_private() {
    let mut scene = Scene::with(|can| can.talk = true);
    let [a, b] = scene.residents();
    scene.show(HUMAN);
    scene.group(&[a, b]);
    scene.does(&[a, b], quest(1));
    scene.does(&[HUMAN], Deed::Rescued { whom: a.into(), foe: WOLF });
    scene.society.add_memory(a, "a secret", 10).unwrap();
    let mut shared = 0;
    for proposal in scene.live(2 * HOUR) {
        let Action::Talk { speaker, listener, talk: Talk::Chat { topic, .. } } = proposal.action
        else {
            panic!("without friction there are only chats");
        };
        if let Topic::Shared(memory) | Topic::Own(memory) = &topic {
            assert!(memory.is_public() && scene.remembered(speaker).contains(memory));
            assert_eq!(
                matches!(topic, Topic::Shared(_)),
                memory.companion() == Some(listener.into())
            );
            shared += usize::from(matches!(topic, Topic::Shared(_)));
        }
    }
    assert!(shared > 0);
}

#[test]
fn quarrels_lower_trust_make_rivals_and_can_be_mended() {
    let mut scene = Scene::with(|can| (can.talk, can.friction) = (true, true));
    scene.residents::<4>();
    scene.live(3 * DAY);
    let quarrels =
        scene.events.iter().filter(|event| matches!(event.happening, Happening::Quarrel { .. }));
    let changes: Vec<_> = quarrels.flat_map(|event| &event.trust_changes).collect();
    assert!(changes.len() > 10 && changes.iter().all(|change| change.delta < 0));
    assert!(scene.count(|told| matches!(told, Happening::RivalryDeclared { .. })) > 0);
    assert!(scene.count(|told| matches!(told, Happening::Reconciled { .. })) > 0);
}

#[test]
fn being_abandoned_costs_18_and_half_of_all_fondness_and_being_rescued_earns_6() {
    let mut scene = Scene::quiet();
    let [a, b, c] = scene.residents();
    scene.set_mutual_trust(a, b, 10);
    scene.does(&[b], Deed::Abandoned { whom: a.into(), foe: WOLF });
    scene.does(&[c], Deed::Rescued { whom: a.into(), foe: WOLF });
    assert_eq!((scene.trusts(a, b), scene.trusts(a, c)), ((-13, 10), (6, 0)));
    assert_eq!(bond(&scene, a, b), Bond::Acquaintance);

    scene.does(&[b], Deed::Abandoned { whom: a.into(), foe: WOLF });
    let declared = Happening::RivalryDeclared { who: a.into(), rival: b.into() };
    assert_eq!(scene.events.last().unwrap().happening, declared);
}

#[test]
fn bonds_begin_at_their_thresholds_and_do_not_flicker() {
    use Bond::*;
    let mut scene = Scene::quiet();
    let [a, b] = scene.residents();
    scene.set_trust(b, a, 100);
    let rising = [
        (19, Acquaintance),
        (20, Friend),
        (49, Friend),
        (50, CloseFriend),
        (84, CloseFriend),
        (85, SwornFriend),
    ];
    let falling =
        [(70, SwornFriend), (69, CloseFriend), (5, Friend), (4, Acquaintance), (-19, Acquaintance)];
    let feuding = [(-20, Rival), (-1, Rival), (0, Acquaintance)];
    for (trust, expected) in [&rising[..], &falling, &feuding].concat() {
        scene.set_trust(a, b, trust);
        assert_eq!(bond(&scene, a, b), expected, "at trust {trust}");
    }
}

#[test]
fn trust_stays_within_100_either_way() {
    let mut scene = Scene::quiet();
    let [a, b] = scene.residents();
    scene.set_trust(a, b, 98);
    scene.set_trust(b, a, -95);
    scene.does(&[b], Deed::Rescued { whom: a.into(), foe: WOLF });
    scene.does(&[a], Deed::Abandoned { whom: b.into(), foe: WOLF });
    assert_eq!(scene.trusts(a, b), (100, -100));
}

#[test]
fn unused_trust_fades_to_0_but_only_where_the_world_has_friction() {
    let over_time = |friction| {
        let mut scene = Scene::with(|can| can.friction = friction);
        let [a, b, c] = scene.residents();
        scene.set_trust(a, c, 40);
        scene.does(&[b], Deed::Rescued { whom: a.into(), foe: WOLF });
        scene.does(&[a], Deed::Abandoned { whom: b.into(), foe: WOLF });
        let trust = [6 * HOUR - ROUND, 6 * HOUR, 6 * DAY].map(|seconds| {
            scene.live(seconds);
            scene.trusts(a, b)
        });
        assert_eq!(scene.society.trust(a, c), 40, "an operator's figure holds");
        trust
    };
    assert_eq!(over_time(true), [(6, -18), (5, -17), (0, 0)]);
    assert_eq!(over_time(false), [(6, -18); 3]);
}
