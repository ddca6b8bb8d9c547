use crate::stage::*;

fn invite(inviter: ResidentId, invitee: ResidentId) -> Action {
    Action::Invite { inviter, invitee, party: None }
}

#[test]
fn an_invitation_is_checked_again_on_delivery() {
    let answer = |change: fn(&mut NewResident)| {
        let mut stage = Stage::new();
        let (inviter, invitee) = (stage.spawn("Ila", |_| {}), stage.spawn("Bren", change));
        stage.deliver(invite(inviter, invitee))
    };
    assert_eq!(answer(|new| new.level = Some(15)), Ok(()));
    assert_eq!(answer(|new| new.level = Some(16)), Err(Failure::LevelGap));
    assert_eq!(answer(|new| new.faction = Some(Faction::Tidebound)), Err(Failure::OtherFaction));
    assert_eq!(answer(|new| new.zone = Some(ZoneId(4))), Err(Failure::TooFar));
    assert_eq!(answer(|new| new.spawn = Some(false)), Err(Failure::Offline));
}

#[test]
fn someone_paused_or_despawned_in_the_same_tick_cannot_be_invited() {
    for (change, failure) in
        [(Lifecycle::Pause, Failure::Unavailable), (Lifecycle::Despawn, Failure::Offline)]
    {
        let mut stage = Stage::new();
        let [inviter, invitee] = ["Ila", "Bren"].map(|name| stage.spawn(name, |_| {}));
        stage.society.request(invitee, change).unwrap();
        stage.society.take_proposals().for_each(|proposal| stage.world.submit(proposal));
        assert_eq!(stage.deliver(invite(inviter, invitee)), Err(failure));
    }
}

#[test]
fn someone_in_a_fight_takes_no_orders_and_no_invitations() {
    let mut stage = Stage::new();
    let [fighter, other] = ["Ila", "Bren"].map(|name| stage.spawn(name, |_| {}));
    while !stage.of(fighter).in_combat() {
        stage.send(fighter, Activity::Quest, stage.home());
        stage
            .until(|stage| stage.of(fighter).in_combat() || stage.of(fighter).doing == Doing::Idle);
    }
    assert_eq!(stage.deliver(invite(other, fighter)), Err(Failure::InCombat));
    assert_eq!(
        stage.deliver(Action::Act { resident: fighter, intent: Intent::Sleep }),
        Err(Failure::InCombat)
    );
}

#[test]
fn leaving_fails_once_the_companions_are_together_again() {
    let mut stage = Stage::new();
    let [a, b] = ["Ila", "Bren"].map(|name| stage.spawn(name, |_| {}));
    let grouped = Report::Grouped { members: vec![a.into(), b.into()], raid: false };
    stage.society.advance(stage.society.now(), [grouped]);
    let leave = Action::Leave { resident: a, party: PartyId(1) };
    assert_eq!(stage.deliver(leave.clone()), Err(Failure::Reunited));

    stage.send(b, Activity::Rest, ZoneId(4));
    stage.until_idle(b);
    assert_eq!(stage.deliver(leave), Ok(()));
    assert_eq!(
        stage.deliver(Action::Leave { resident: a, party: PartyId(2) }),
        Err(Failure::PartyChanged)
    );
}
