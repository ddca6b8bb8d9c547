use crate::scene::*;

fn invitation() -> (Scene, Vec<Proposal>) {
    let mut scene = Scene::with(|can| can.parties = true);
    scene.residents::<2>();
    let proposals = scene.round();
    (scene, proposals)
}

fn outcome(scene: &Scene, proposals: &[Proposal]) -> Outcome {
    scene.society.proposal(proposals[0].id).unwrap().outcome
}

#[test]
fn nothing_is_done_until_the_receipt_and_a_second_receipt_does_nothing() {
    let (mut scene, proposals) = invitation();
    assert_eq!((outcome(&scene, &proposals), scene.society.parties().len()), (Outcome::Pending, 0));

    scene.answer(&proposals, Ok(()));
    scene.answer(&proposals, Ok(()));
    scene.answer(&proposals, Err(Failure::TooFar));
    assert_eq!(
        (outcome(&scene, &proposals), scene.society.parties().len()),
        (Outcome::Confirmed, 1)
    );
    assert_eq!(scene.trusts(ResidentId(1), ResidentId(2)), (1, 1));
}

#[test]
fn a_failure_keeps_its_reason_and_is_told_to_staff_only() {
    let (mut scene, proposals) = invitation();
    scene.answer(&proposals, Err(Failure::InCombat));
    assert_eq!(outcome(&scene, &proposals).reason().unwrap(), "One of them was in a fight.");
    assert_eq!(scene.society.parties().len(), 0);
    let event = scene.events.last().unwrap();
    assert_eq!((event.kind(), event.is_public()), (EventKind::Party, false));
}

#[test]
fn a_proposal_that_the_world_ignores_fails_after_two_minutes() {
    let (mut scene, proposals) = invitation();
    scene.skip(90);
    assert_eq!(outcome(&scene, &proposals), Outcome::Pending);
    scene.skip(30);
    scene.answer(&proposals, Ok(()));
    assert_eq!(outcome(&scene, &proposals), Outcome::Failed(Failure::Expired));
    assert_eq!(scene.society.parties().len(), 0);
}

#[test]
fn pending_proposals_are_handed_out_once_and_again_after_a_restart() {
    let (mut scene, proposals) = invitation();
    assert_eq!(scene.society.take_proposals().count(), 0);
    scene.restart();
    assert_eq!(scene.society.take_proposals().collect::<Vec<_>>(), proposals);
}

#[test]
fn only_the_last_200_settled_proposals_are_kept() {
    let mut scene = Scene::quiet();
    scene.residents::<230>();
    let ids: Vec<_> = scene.society.proposals().map(|proposal| proposal.id.0).collect();
    assert_eq!(ids, (31..=230).collect::<Vec<_>>());
}

#[test]
fn nothing_is_proposed_that_the_world_cannot_do() {
    let mut scene = Scene::quiet();
    let [a, b, _] = scene.residents();
    scene.society.found_guild(a).unwrap();
    scene.set_mutual_trust(a, b, 30);
    scene.report(Report::Idle(a));
    assert_eq!(scene.live(3 * DAY), []);
    assert_eq!(scene.society.decide_now(a), Err(Rejection::Unsupported));

    let mut watched = Scene::with(|can| can.lifecycle = false);
    assert_eq!(
        watched.society.create_resident(NewResident::named("Ila")),
        Err(Rejection::Unsupported)
    );
}
