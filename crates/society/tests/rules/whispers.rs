use crate::scene::*;

const ADA: Whisperer = Whisperer { account: 1, character: Some(HumanId(1)), is_staff: false };
const BO: Whisperer = Whisperer { account: 2, character: Some(HumanId(2)), is_staff: false };

fn whisper(from: Whisperer) -> Whisper {
    Whisper { from, heard: "Psst".into(), said: "Yes?".into() }
}

fn heard(scene: &Scene, id: ResidentId, from: Whisperer) -> usize {
    scene
        .remembered(id)
        .iter()
        .filter(|it| matches!(it, Recollection::Whisper(it) if it.from == from))
        .count()
}

#[test]
fn each_memory_reaches_only_its_own_audience() {
    let (as_staff, alt) =
        (Whisperer { is_staff: true, ..ADA }, Whisperer { character: Some(HumanId(3)), ..ADA });
    let said = |from| Recollection::Whisper(Box::new(whisper(from)));
    for (memory, audience) in [
        (Recollection::Slew { foe: WOLF }, [true, true, true, true]),
        (Recollection::Party { with: HUMAN }, [true, true, false, false]),
        (said(ADA), [true, true, false, false]),
        (said(as_staff), [false, true, false, false]),
        (Recollection::Operator(Box::new(PrivateText("Hm".into()))), [false, true, false, false]),
    ] {
        assert_eq!(
            [ADA, as_staff, alt, BO].map(|who| who.may_hear(&memory)),
            audience,
            "{memory:?}"
        );
        assert_eq!(memory.is_public(), audience[3]);
    }
}

#[test]
fn endless_whispering_neither_makes_a_friend_nor_crowds_out_a_life() {
    let mut scene = Scene::quiet();
    let [ila] = scene.residents();
    (0..150).for_each(|_| scene.society.answered(ila, whisper(ADA)).unwrap());
    assert_eq!((heard(&scene, ila, ADA), scene.society.trust(ila, HUMAN)), (8, 19));

    (2..150).for_each(|account| {
        scene.society.answered(ila, whisper(Whisperer { account, ..BO })).unwrap()
    });
    assert_eq!(scene.remembered(ila).len(), 25);
    assert_eq!(
        scene.society.memories(ila).unwrap().recent(),
        [Recollection::Arrived { zone: VALE }]
    );
}

#[test]
fn a_player_is_forgotten_by_one_resident_or_by_all_and_nobody_else_is() {
    let mut scene = Scene::quiet();
    let everyone @ [ila, bren, _] = scene.residents();
    for id in everyone {
        [ADA, BO].into_iter().for_each(|from| scene.society.answered(id, whisper(from)).unwrap());
    }
    scene.society.leave_dungeon(vec![HUMAN, ila.into(), bren.into()], "The Cellar", true);
    scene.kill(bren, None);
    let known = |scene: &Scene, who: Whisperer| {
        let of = |id| {
            scene.remembered(id).iter().filter(|it| !it.is_public() && who.may_hear(it)).count()
        };
        everyone
            .map(|id| (of(id), scene.society.trust(id, CharacterId::Human(who.character.unwrap()))))
    };

    scene.society.forget_player(Some(ila), 1, &[HumanId(1)]).unwrap();
    assert_eq!(known(&scene, ADA), [(0, 0), (2, 1), (1, 1)]);
    scene.society.forget_player(None, 1, &[HumanId(1)]).unwrap();
    assert_eq!((known(&scene, ADA), known(&scene, BO)), ([(0, 0); 3], [(1, 1); 3]));
}
