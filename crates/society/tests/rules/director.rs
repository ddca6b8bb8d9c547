use crate::scene::*;

fn scene() -> Scene {
    Scene::with(|can| can.activities = true)
}

fn market(player: Option<HumanId>) -> Brief {
    Brief {
        experience: Experience::Market,
        zone: FEN,
        player,
        text: "The salt is cursed".into(),
        is_published: false,
    }
}

fn cast(scene: &Scene, id: DirectionId) -> Vec<ResidentId> {
    scene.society.direction(id).unwrap().cast.iter().map(|member| member.resident).collect()
}

#[test]
fn the_cast_are_living_willing_and_free_with_the_players_friends_first() {
    let mut scene = scene();
    let [plain, friend, foe, ordered, away, dead] = scene.residents();
    scene.resident_like(50, &[Rest]);
    scene.society.adjust_relationship(friend, HUMAN, 5, None).unwrap();
    scene.society.adjust_relationship(foe, HUMAN, -5, None).unwrap();
    scene.edit(ordered, |update| update.goal = Some("Guard the gate".into()));
    scene.request(away, Lifecycle::Despawn);
    scene.kill(dead, None);
    let before = scene.society.residents().to_vec();

    let first = scene.society.preview_direction(market(None), 20).unwrap();
    assert_eq!(cast(&scene, first), [plain, friend, foe]);
    let second = scene.society.preview_direction(market(Some(HumanId(1))), 20).unwrap();

    assert_eq!(cast(&scene, second), [friend, plain]);
    assert_eq!(scene.society.start_direction(first), Err(Rejection::UnknownDirection(first)));
    assert_eq!(scene.society.residents(), before);
}

#[test]
fn a_direction_steers_its_cast_and_undoing_it_spares_a_goal_that_was_edited_since() {
    let mut scene = scene();
    let [ila, bren, oss] = scene.residents();
    let own = scene.resident(ila).goal.clone();
    let id = scene.society.preview_direction(market(None), 3).unwrap();
    scene.request(oss, Lifecycle::Retire);

    assert_eq!(scene.society.start_direction(id), Ok(2));
    assert_eq!(scene.society.preview_direction(market(None), 3), Err(Rejection::NoCast));
    let there = |_: &_| {
        scene.skip(1);
        scene.decide(ila).intent == Intent::Pursue { activity: Trade, zone: FEN }
    };
    assert!((0..100).filter(there).count() > 40);
    scene.edit(bren, |update| update.goal = Some("Guard the gate".into()));
    scene.restart();

    assert_eq!(scene.society.undo_direction(id), Ok(1));
    assert_eq!(
        (&scene.resident(ila).goal, &*scene.resident(bren).goal.text),
        (&own, "Guard the gate")
    );
    assert!(
        scene.society.undo_direction(id).is_err() && scene.society.start_direction(id).is_err()
    );
}

#[test]
fn the_brief_is_a_goal_only_while_it_is_published_even_for_the_dead() {
    let mut scene = scene();
    let [ila] = scene.residents();
    let id = scene.society.preview_direction(market(None), 1).unwrap();
    scene.society.start_direction(id).unwrap();
    let private = "Bring goods to the market in Grey Fen";
    assert_eq!(scene.resident(ila).goal.text, private);

    scene.society.publish_direction(id, true).unwrap();
    assert_eq!(scene.resident(ila).goal.text, "The salt is cursed");
    scene.kill(ila, None);
    scene.society.publish_direction(id, false).unwrap();
    assert_eq!(scene.resident(ila).goal.text, private);
}
