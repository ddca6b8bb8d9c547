use crate::scene::*;

fn alone() -> (Scene, ResidentId) {
    let mut scene = Scene::quiet();
    let [id] = scene.residents();
    (scene, id)
}

fn private(text: &str) -> Recollection {
    Recollection::Operator(Box::new(PrivateText(text.to_owned())))
}

#[test]
fn of_100_memories_the_least_important_and_then_the_oldest_goes_first() {
    let mut memories = Memories::default();
    let mut add =
        |importance| memories.add(RealmTime(0), importance, Recollection::Slew { foe: WOLF });
    let ids: Vec<_> =
        (0..100).map(|index| add(if index % 40 == 20 { 2 } else { 5 }).unwrap()).collect();
    add(9);
    let kept: Vec<_> = memories.newest_first().iter().map(|memory| memory.id).collect();
    assert_eq!(kept.len(), 100);
    assert_eq!(ids.into_iter().filter(|id| !kept.contains(id)).collect::<Vec<_>>(), [MemoryId(21)]);
}

#[test]
fn an_operators_memory_is_never_forgotten() {
    let (mut scene, id) = alone();
    scene.society.add_memory(id, "Owes the miller a hat", 1).unwrap();
    (0..300).for_each(|number| scene.does(&[id], quest(number)));
    assert_eq!(scene.remembered(id).len(), 100);
    assert!(scene.remembered(id).contains(&private("Owes the miller a hat")));
}

#[test]
fn a_full_set_of_operator_memories_refuses_more_until_one_is_removed() {
    let (mut scene, id) = alone();
    let ids: Vec<_> = (0..100).map(|_| scene.society.add_memory(id, "Note", 1).unwrap()).collect();
    assert_eq!(scene.society.add_memory(id, "One more", 10), Err(Rejection::MemoriesFull));
    scene.does(&[id], quest(1));
    assert_eq!(scene.remembered(id), vec![private("Note"); 100]);

    scene.society.remove_memory(id, ids[50]).unwrap();
    assert_eq!(scene.society.remove_memory(id, ids[50]), Err(Rejection::UnknownMemory(ids[50])));
    assert!(!ids.contains(&scene.society.add_memory(id, "One more", 10).unwrap()));
}

#[test]
fn a_memory_has_1_to_500_characters_and_an_importance_from_1_to_10() {
    let (mut scene, id) = alone();
    let mut fault =
        |text: &str, importance| scene.society.add_memory(id, text, importance).err()?.field();
    assert_eq!([fault(&"你".repeat(500), 1), fault("a", 10)], [None, None]);
    assert_eq!(
        [fault(&"你".repeat(501), 1), fault(" \r\n", 1), fault("a\0b", 1)],
        [Some("text"); 3]
    );
    assert_eq!([fault("a", 0), fault("a", 11)], [Some("importance"); 2]);
}

#[test]
fn text_is_kept_as_typed_apart_from_its_ends_and_line_breaks() {
    let (mut scene, id) = alone();
    scene.society.add_memory(id, "\u{feff} </textarea><script>\r\n'{}' ", 5).unwrap();
    assert_eq!(scene.remembered(id)[0], private("</textarea><script>\n'{}'"));
}

#[test]
fn a_removed_memory_is_no_longer_talked_about() {
    let (mut scene, id) = alone();
    scene.society.remove_memory(id, MemoryId(1)).unwrap();
    assert_eq!(scene.society.memories(id).unwrap().recent(), []);
}

#[test]
fn of_100_relationships_the_weakest_feeling_goes_first_with_its_note() {
    let (mut scene, id) = alone();
    let human = |number| CharacterId::Human(HumanId(number));
    for number in 1..=101 {
        let trust = match number {
            30 => -90,
            40 => 2,
            _ => 10,
        };
        scene.society.adjust_relationship(id, human(number), trust, Some("Met once")).unwrap();
    }
    let known = scene.society.relationships(id).unwrap();
    assert_eq!(known.all().len(), 100);
    assert_eq!((known.get(human(40)), known.note(human(40))), (None, None));
    assert_eq!((known.trust(human(30)), known.trust(human(101))), (-90, 10));
}

#[test]
fn an_adjustment_is_directed_and_private_and_its_note_lasts_until_the_next_change() {
    let (mut scene, a) = alone();
    let [b] = scene.residents();
    scene.society.adjust_relationship(a, b.into(), -100, Some("An old debt")).unwrap();
    let note = |scene: &Scene| scene.society.relationships(a).unwrap().note(b.into()).cloned();
    assert_eq!((scene.trusts(a, b), note(&scene).unwrap().0.as_str()), ((-100, 0), "An old debt"));
    assert_eq!(
        scene.society.drain_events().map(|event| event.is_public()).collect::<Vec<_>>(),
        [false]
    );

    scene.group(&[a, b]);
    assert_eq!(note(&scene), None);
}

#[test]
fn a_bad_adjustment_is_refused() {
    let (mut scene, a) = alone();
    let mut adjust = |other, trust, note: &str| {
        scene.society.adjust_relationship(a, other, trust, Some(note)).unwrap_err()
    };
    assert_eq!(adjust(a.into(), 5, ""), Rejection::SelfRelationship);
    assert_eq!(adjust(ResidentId(9).into(), 5, ""), Rejection::UnknownResident(ResidentId(9)));
    assert_eq!(adjust(HUMAN, 101, "").to_string(), "The trust must be from -100 to 100.");
    assert_eq!(adjust(HUMAN, 5, &"a".repeat(201)).field(), Some("note"));
    assert_eq!(scene.society.relationships(a).unwrap().all(), []);
}
