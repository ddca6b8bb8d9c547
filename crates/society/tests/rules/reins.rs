use crate::scene::*;

const ALL: Reins = Reins { travel: true, company: true };
const TRADE_AT_THE_ISLE: Pursuit = Pursuit { activity: Trade, zone: ISLE };

#[test]
fn between_orders_they_rest_and_one_given_in_a_fight_is_given_again() {
    let mut scene = Scene::with(|can| can.activities = true);
    let [ila] = scene.residents();
    scene.society.hand_over([(ila, ALL)].into());

    scene.society.steer(ila, TRADE_AT_THE_ISLE).unwrap();
    let proposals = Vec::from_iter(scene.society.take_proposals());
    scene.answer(&proposals, Err(Failure::InCombat));

    assert_eq!(scene.decide(ila).intent, TRADE_AT_THE_ISLE.into());
    scene.confirm();
    assert_eq!(scene.decide(ila).intent, Intent::Pursue { activity: Rest, zone: VALE });
    scene.society.hand_over([(ila, Reins { travel: false, ..ALL })].into());
    assert_ne!(scene.decide(ila).reason, Reason::AwaitingAgent);
}

#[test]
fn an_order_for_someone_who_is_already_in_a_dungeon_says_so() {
    let mut scene = Scene::with(|can| can.activities = true);
    let [ila] = scene.residents();
    scene.society.enter_dungeon(vec![ila.into()], "The Drowned Bell");
    scene.society.hand_over([(ila, ALL)].into());

    let balk = scene.society.steer(ila, TRADE_AT_THE_ISLE).unwrap_err();

    assert!(balk.to_string().starts_with("They are in a dungeon"), "{balk}");
}

#[test]
fn the_rules_neither_group_them_nor_speak_for_them_nor_send_them_to_a_dungeon() {
    let mut scene = Scene::with(|can| (can.parties, can.talk) = (true, true));
    let [ila, _] = scene.residents();
    let role = scene.resident(ila).class.role();
    let is_called =
        |scene: &Scene| scene.society.companion_for(role, &[ResidentId(2).into()]).is_some();

    scene.society.hand_over([(ila, ALL)].into());
    assert_eq!((scene.live(HOUR), is_called(&scene)), (Vec::new(), false));

    scene.society.hand_over([].into());
    assert!(!scene.live(HOUR).is_empty() && is_called(&scene));
}

#[test]
fn joining_takes_nearness_and_consent_and_is_paced() {
    let mut scene = Scene::with(|can| (can.parties, can.recruiting) = (true, true));
    let [ila, osk, far] = scene.residents();
    scene.view(far).spot.map = MapId(2);
    scene.society.hand_over([(ila, ALL), (osk, ALL)].into());
    scene.round();

    assert_eq!(scene.society.ask_to_join(ila, far), Err(Failure::TooFar.into()));
    scene.set_trust(osk, ila, -1);
    assert_eq!(scene.society.ask_to_join(ila, osk), Err(Decline::Distrust.into()));
    scene.set_trust(osk, ila, 0);
    let guild = scene.society.found_guild(osk);
    assert!(scene.society.ask_to_enlist(ila, osk).is_err());
    scene.society.ask_to_join(ila, osk).unwrap();
    scene.confirm();
    assert!(scene.resident(ila).party.is_some());

    scene.set_trust(osk, ila, 3);
    assert_eq!(scene.society.ask_to_enlist(ila, osk), Err(Balk::TooSoon(10)));
    scene.live(10 * MINUTE);
    scene.society.ask_to_enlist(ila, osk).unwrap();
    scene.confirm();
    assert_eq!(scene.resident(ila).guild, guild);
}
