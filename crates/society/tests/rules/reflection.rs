use crate::scene::*;

fn reflections(scene: &Scene, id: ResidentId) -> Vec<Reflection> {
    let reflection = |what| if let Recollection::Reflection(it) = what { Some(*it) } else { None };
    scene.remembered(id).into_iter().filter_map(reflection).collect()
}

/// Each is worth 5, and arriving was worth 9.
fn rescue(scene: &mut Scene, [rescuer, whom]: [CharacterId; 2], times: usize) {
    (0..times).for_each(|_| scene.does(&[rescuer], Deed::Rescued { whom, foe: WOLF }));
}

#[test]
fn enough_public_importance_leads_to_a_reflection_that_cites_it() {
    let mut scene = Scene::quiet();
    let [ila, bren] = scene.residents();
    scene.show(HUMAN);
    scene.society.add_memory(ila, "A secret", 10).unwrap();
    rescue(&mut scene, [HUMAN, ila.into()], 9);
    rescue(&mut scene, [bren.into(), ila.into()], 6);
    scene.live(6 * HOUR);
    assert_eq!(reflections(&scene, ila), []);

    rescue(&mut scene, [bren.into(), ila.into()], 1);
    scene.live(12 * HOUR);

    let [Reflection { insight, cites }] = &reflections(&scene, ila)[..] else { panic!() };
    assert_eq!((insight, cites.len()), (&Insight::Ally(bren.into()), MAX_CITATIONS));
    assert!(cites.iter().all(|cited| cited.what.companion() == Some(bren.into())));
    assert!(!scene.society.memories(ila).unwrap().recent().iter().any(Recollection::is_reflection));
}

#[test]
fn a_models_reflection_must_cite_something_fresh_and_only_five_are_kept() {
    let mut scene = Scene::quiet();
    let [ila, bren] = scene.residents();
    let secret = scene.society.add_memory(ila, "A secret", 10).unwrap();
    for round in 0..7 {
        rescue(&mut scene, [bren.into(), ila.into()], 8);
        let cited = scene.society.unreflected(ila).unwrap()[0].id;
        let mut reflect = |cited| scene.society.reflect(ila, round.to_string(), &[cited]);

        assert_eq!(
            [secret, cited, cited].map(&mut reflect),
            [Err(Unheeded::Reflected), Ok(()), Err(Unheeded::Reflected)]
        );
    }
    let insights: Vec<_> = reflections(&scene, ila).into_iter().map(|it| it.insight).collect();
    assert_eq!(insights, ["6", "5", "4", "3", "2"].map(|words| Insight::Words(words.into())));
}
