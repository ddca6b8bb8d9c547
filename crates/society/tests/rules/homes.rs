use crate::scene::*;

const MOVE_IN: [Option<bool>; 2] = [None, Some(true)];

fn house(name: &str, zone: ZoneId, capacity: u8) -> HomeDraft {
    HomeDraft { name: name.into(), zone, kind: HomeKind::Inn, capacity, storage: 20, safety: 50 }
}

#[test]
fn a_resident_lives_in_one_home_and_no_home_holds_more_than_its_capacity() {
    let mut scene = Scene::quiet();
    let [ila, bren, oss] = scene.residents();
    let [inn, hut] = [house("Inn", FEN, 2), house("Hut", ISLE, 1)]
        .map(|it| scene.society.create_home(it).unwrap());
    [ila, bren, bren]
        .into_iter()
        .for_each(|id| scene.society.assign_home(inn, id, MOVE_IN).unwrap());

    assert_eq!(
        scene.society.assign_home(inn, oss, [Some(true); 2]),
        Err(Rejection::HomeFull("Inn".into()))
    );
    assert_eq!(scene.society.update_home(inn, house("Inn", FEN, 1)), Err(Rejection::TooSmall(2)));
    assert_eq!(
        scene.society.create_home(house(" INN", FEN, 1)),
        Err(Rejection::NameTaken("INN".into()))
    );
    scene.society.assign_home(hut, bren, MOVE_IN).unwrap();
    scene.restart();

    let Home { owners, occupants, .. } = scene.society.remove_home(inn).unwrap();
    assert_eq!((owners, occupants), (vec![], vec![ila]));
    assert_eq!([ila, bren].map(|id| scene.resident(id).dwelling), [None, Some(hut)]);
    assert_eq!(scene.resident(bren).home, ISLE);
}

#[test]
fn the_home_of_the_dead_passes_to_whoever_has_lived_there_longest() {
    let mut scene = Scene::quiet();
    let [ila, bren, oss] = scene.residents();
    let inn = scene.society.create_home(house("Inn", FEN, 3)).unwrap();
    scene.society.assign_home(inn, ila, [Some(true); 2]).unwrap();
    [oss, bren].into_iter().for_each(|id| scene.society.assign_home(inn, id, MOVE_IN).unwrap());

    scene.kill(ila, None);

    let home = scene.society.home(inn).unwrap();
    assert_eq!((&home.owners[..], &home.occupants[..]), (&[oss][..], &[oss, bren][..]));
}
