use crate::scene::*;

fn scene() -> Scene {
    Scene::with(|can| can.parties = true)
}

fn invited_when(change: impl FnOnce(&mut Scene, ResidentId)) -> bool {
    let mut scene = scene();
    let [_, other] = scene.residents();
    change(&mut scene, other);
    !scene.round().is_empty()
}

#[test]
fn candidates_are_within_35_units_on_the_same_map() {
    assert!(invited_when(|scene, id| scene.view(id).spot.point = [21, -28].into()));
    assert!(!invited_when(|scene, id| scene.view(id).spot.point = [22, -28].into()));
    assert!(!invited_when(|scene, id| scene.view(id).spot.map = MapId(2)));
}

#[test]
fn candidates_are_within_10_levels() {
    assert!(invited_when(|scene, id| scene.view(id).level = 20));
    assert!(!invited_when(|scene, id| scene.view(id).level = 21));
}

#[test]
fn candidates_are_online_free_and_of_one_faction() {
    assert!(!invited_when(|scene, id| _ = scene.seen.remove(&id.into())));
    assert!(!invited_when(|scene, id| scene.view(id).in_combat = true));
    assert!(!invited_when(|scene, id| scene.view(id).occupied = true));
    assert!(!invited_when(|scene, id| scene.view(id).faction = Faction::Tidebound));
    assert!(!invited_when(|scene, id| scene.request(id, Lifecycle::Pause)));
}

#[test]
fn nobody_is_invited_while_automatic_parties_are_off() {
    let off = Switches { automatic_parties: false, guild_recruitment: true };
    assert!(!invited_when(|scene, _| scene.society.set_switches(off)));
}

#[test]
fn a_human_is_never_invited() {
    let mut scene = scene();
    scene.residents::<1>();
    scene.show(HUMAN);
    assert_eq!(scene.live(HOUR), []);
}

/// How a sociable resident's approach to this one ends.
fn answer(sociability: u8, trust: i8, activities: &[Activity]) -> Outcome {
    let mut scene = scene();
    let [inviter] = scene.residents();
    let invitee = scene.resident_like(sociability, activities);
    scene.set_trust(invitee, inviter, trust);
    scene.live(ROUND);
    scene.society.proposals().next_back().unwrap().outcome
}

#[test]
fn consent_needs_trust_of_at_least_0() {
    assert_eq!(answer(100, 0, &[Quest]), Outcome::Confirmed);
    assert_eq!(answer(100, -1, &[Quest]), Outcome::Declined(Decline::Distrust));
}

#[test]
fn consent_needs_sociability_of_35_or_trust_of_5() {
    assert_eq!(answer(35, 0, &[Quest]), Outcome::Confirmed);
    assert_eq!(answer(34, 4, &[Quest]), Outcome::Declined(Decline::Reserved));
    assert_eq!(answer(0, 5, &[Quest]), Outcome::Confirmed);
}

#[test]
fn consent_needs_a_liking_for_quests_or_exploring() {
    assert_eq!(answer(100, 0, &[Explore]), Outcome::Confirmed);
    assert_eq!(
        answer(100, 50, &[Trade, Rest, Socialize]),
        Outcome::Declined(Decline::Uninterested)
    );
}

#[test]
fn someone_who_would_say_no_does_not_ask() {
    let mut scene = scene();
    scene.resident_like(34, &[Quest]);
    scene.resident_like(34, &[Quest]);
    assert_eq!(scene.live(HOUR), []);
    assert_eq!(scene.society.tally().invitations_declined, 0);
}

#[test]
fn a_refusal_is_counted_and_told_to_staff_only() {
    let mut scene = scene();
    scene.residents::<1>();
    let loner = scene.resident_like(10, &[Quest]);
    assert_eq!(scene.round(), []);

    let event = scene.events.last().unwrap();
    assert!(
        matches!(event.happening, Happening::Declined { by, reason: Decline::Reserved, .. } if by == loner.into())
    );
    assert!(!event.is_public());
    assert_eq!(scene.society.tally().invitations_declined, 1);
}

#[test]
fn joining_gives_1_trust_both_ways_and_a_memory_with_every_member() {
    let mut scene = scene();
    let [a, b, c] = scene.residents();
    scene.live(11 * MINUTE);

    for (one, other) in [(a, b), (a, c), (b, c)] {
        assert_eq!(scene.trusts(one, other), (1, 1));
        assert!(scene.remembered(one).contains(&Recollection::Party { with: other.into() }));
        assert!(scene.remembered(other).contains(&Recollection::Party { with: one.into() }));
    }
    assert_eq!(scene.society.tally().parties_formed, 1);
}

#[test]
fn a_party_holds_at_most_5() {
    let mut scene = scene();
    let [a, b, c, d] = scene.residents();
    scene.group(&[a, b, c, d]);
    let [e] = scene.residents();
    scene.live(ROUND);
    let party = scene.resident(e).party;
    assert_eq!(party, scene.resident(a).party);

    let [sixth] = scene.residents();
    assert_eq!(scene.live(HOUR), []);
    let invitation = Action::Invite { inviter: a, invitee: sixth, party };
    assert_eq!(scene.society.check(&invitation), Err(Failure::PartyFull));
}

#[test]
fn ten_minutes_pass_between_one_residents_proposals() {
    let mut scene = scene();
    scene.residents::<2>();
    let mut times = Vec::new();
    while times.len() < 3 {
        let proposals = scene.round();
        scene.answer(&proposals, Err(Failure::TooFar));
        times.extend(proposals.iter().map(|proposal| proposal.at.0));
    }
    assert_eq!(times, [30, 630, 1230]);
}

/// A party of three, one of whom has wandered off, with a stranger standing by.
fn straying(protect: impl FnOnce(&mut Scene, [ResidentId; 3])) -> Vec<Proposal> {
    let mut scene = scene();
    let [a, b, stray, _stranger] = scene.residents();
    scene.group(&[a, b, stray]);
    scene.view(stray).spot.point.x = 500;
    protect(&mut scene, [a, b, stray]);
    scene.live(HOUR)
}

#[test]
fn a_raid_or_a_party_with_a_human_or_an_offline_member_is_never_changed() {
    assert_eq!(straying(|_, _| {}).len(), 2);
    assert_eq!(straying(|scene, [_, b, _]| _ = scene.seen.remove(&b.into())), []);
    let with_human = |scene: &mut Scene, [a, b, c]: [ResidentId; 3]| {
        scene.show(HUMAN);
        scene.group(&[a.into(), b.into(), c.into(), HUMAN]);
    };
    assert_eq!(straying(with_human), []);
    let raid = |scene: &mut Scene, members: [ResidentId; 3]| {
        scene.report(Report::Grouped { members: members.map(Into::into).to_vec(), raid: true });
    };
    assert_eq!(straying(raid), []);
}

fn trio_with_a_stray() -> (Scene, [ResidentId; 3]) {
    let mut scene = scene();
    let members = scene.residents();
    scene.group(&members);
    scene.view(members[2]).spot.point.x = 36;
    scene.round();
    (scene, members)
}

#[test]
fn a_member_leaves_after_10_minutes_apart_from_every_companion() {
    let (mut scene, [a, _, stray]) = trio_with_a_stray();
    let party = scene.resident(a).party.unwrap();
    assert_eq!(scene.live(10 * MINUTE - ROUND), []);
    assert_eq!(scene.live(ROUND)[0].action, Action::Leave { resident: stray, party });
    assert_eq!(scene.resident(stray).party, None);
    assert_eq!(scene.society.party(party).unwrap().members.len(), 2);
}

#[test]
fn being_near_any_one_companion_starts_the_10_minutes_again() {
    let (mut scene, [_, b, _]) = trio_with_a_stray();
    scene.live(9 * MINUTE);
    scene.view(b).spot.point.x = 20;
    scene.round();
    scene.view(b).spot.point.x = 0;
    assert_eq!(scene.live(10 * MINUTE), []);
    assert_eq!(scene.live(ROUND).len(), 1);
}

#[test]
fn leaving_fails_if_it_is_no_longer_the_same_party() {
    let (mut scene, [_, _, stray]) = trio_with_a_stray();
    scene.live(10 * MINUTE - ROUND);
    let [friend] = scene.residents();
    scene.seen.remove(&friend.into());
    let leaving = scene.round();
    scene.report(Report::Ungrouped(stray));
    scene.group(&[friend, stray]);
    scene.answer(&leaving, Ok(()));

    let outcome = scene.society.proposal(leaving[0].id).unwrap().outcome;
    assert_eq!(outcome, Outcome::Failed(Failure::PartyChanged));
    assert!(scene.resident(stray).party.is_some());
}

#[test]
fn the_longest_standing_member_leads_and_the_last_two_disband() {
    let mut scene = Scene::quiet();
    let [a, b, c] = scene.residents();
    scene.group(&[a, b, c]);
    scene.request(a, Lifecycle::Despawn);
    assert_eq!(scene.society.parties().next().unwrap().leader(), b.into());

    scene.report(Report::Ungrouped(c));
    assert_eq!((scene.society.parties().len(), scene.resident(b).party), (0, None));
    assert_eq!(scene.count(|told| matches!(told, Happening::PartyDisbanded { .. })), 1);
}
