use crate::scene::*;

const TRADE_AT_THE_ISLE: Pursuit = Pursuit { activity: Trade, zone: ISLE };

fn scene() -> Scene {
    Scene::with(|can| (can.activities, can.talk) = (true, true))
}

fn advice(pursuit: Pursuit) -> Counsel {
    let (reason, model) = ("Salt is dear there.".into(), "small".into());
    Counsel::Given(Advice { pursuit, reason, goal: Some("Corner the salt".into()), model })
}

fn last(scene: &Scene, id: ResidentId) -> Option<Counsel> {
    scene.resident(id).mind.as_ref()?.last.clone()
}

#[test]
fn counsel_waits_for_the_next_decision_and_is_used_once() {
    let mut scene = scene();
    let [ila] = scene.residents();
    let before = scene.decide(ila);

    scene.society.counsel(ila, advice(TRADE_AT_THE_ISLE), false).unwrap();
    scene.restart();
    assert_eq!(scene.resident(ila).decision, Some(before));

    let decision = scene.decide(ila);
    assert_eq!((decision.intent, decision.reason), (TRADE_AT_THE_ISLE.into(), Reason::Counsel));
    assert_eq!(scene.resident(ila).goal.text, "Corner the salt");
    assert_eq!(last(&scene, ila), Some(advice(TRADE_AT_THE_ISLE)));
    assert_ne!(scene.decide(ila).reason, Reason::Counsel);
    assert_eq!(scene.resident(ila).mind, None);
}

#[test]
fn counsel_is_checked_when_it_comes_and_again_when_it_is_used() {
    let mut scene = scene();
    let ([ila, gone], idler) = (scene.residents(), scene.resident_like(50, &[Rest]));
    let refused = Some(Counsel::Failed(Unheeded::NotAllowed.to_string()));
    scene.request(gone, Lifecycle::Despawn);

    assert_eq!(scene.society.counsel(gone, advice(TRADE_AT_THE_ISLE), true), Err(Unheeded::Gone));
    assert_eq!(
        scene.society.counsel(idler, advice(TRADE_AT_THE_ISLE), true),
        Err(Unheeded::NotAllowed)
    );
    assert_eq!(last(&scene, idler), refused);
    assert!(scene.society.pursuits(scene.resident(idler)).iter().all(|it| it.activity == Rest));

    scene.society.counsel(ila, advice(TRADE_AT_THE_ISLE), false).unwrap();
    scene.edit(ila, |update| update.recipe = Some(RecipeId(2)));
    assert!(matches!(scene.decide(ila).intent, Intent::Pursue { activity: Rest, .. }));
    assert_eq!(last(&scene, ila), refused);
}

#[test]
fn counsel_overrules_neither_bedtime_nor_an_operators_goal_and_goes_stale_in_an_hour() {
    let mut scene = scene();
    let [sleeper, ordered, slow] = scene.residents();
    scene.edit(sleeper, |update| update.waking_hours = Some(WakingHours { from: 9, until: 17 }));
    scene.edit(ordered, |update| update.goal = Some("Guard the gate".into()));
    for id in [sleeper, ordered, slow] {
        scene.society.counsel(id, advice(TRADE_AT_THE_ISLE), false).unwrap();
    }

    assert!(scene.society.pursuits(scene.resident(sleeper)).is_empty());
    assert_eq!((scene.decide(sleeper).intent, last(&scene, sleeper)), (Intent::Sleep, None));
    assert_eq!(scene.decide(ordered).reason, Reason::Counsel);
    assert_eq!(scene.resident(ordered).goal.text, "Guard the gate");
    scene.skip(HOUR);
    assert_ne!(scene.decide(slow).reason, Reason::Counsel);
}

#[test]
fn a_voiced_chat_counts_only_once_the_world_confirms_it() {
    let mut scene = scene();
    let pair @ [ila, bren] = scene.residents();
    let chat = scene.society.chat_between(scene.resident(ila), scene.resident(bren));
    let chat = VoicedChat { lines: vec!["Cold out.".into(), "It is.".into()], ..chat };
    let voiced =
        |it: &Happening| matches!(it, Happening::Conversation { lines, .. } if lines.len() == 2);

    for (result, expected) in [(Err(Failure::TooFar), 0), (Ok(()), 1)] {
        scene.society.propose_chat(pair, chat.clone()).unwrap();
        let proposals: Vec<_> = scene.society.take_proposals().collect();
        assert_eq!(scene.trusts(ila, bren), (0, 0));
        scene.answer(&proposals, result);
        scene.answer(&proposals, result);
        assert_eq!(
            (scene.count(voiced), scene.society.trust(ila, bren)),
            (expected, expected as i8)
        );
    }
    scene.request(bren, Lifecycle::Despawn);
    assert_eq!(scene.society.propose_chat(pair, chat), Err(Failure::Offline));
}
