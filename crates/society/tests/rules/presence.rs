use crate::scene::*;

#[test]
fn the_scheduler_runs_every_30_seconds() {
    let mut scene = Scene::with(|can| can.parties = true);
    let pair = scene.residents::<2>();
    scene.report(Report::Roster { at: RealmTime(0), online: pair.map(Into::into).to_vec() });
    for seen in scene.seen.clone().into_values() {
        scene.report(Report::Observation(seen));
    }
    scene.skip(29);
    assert_eq!(scene.society.take_proposals().count(), 0);
    scene.skip(1);
    assert_eq!(scene.society.take_proposals().count(), 1);
}

#[test]
fn the_scheduler_uses_observations_under_90_seconds_old() {
    let invitations = |age: u64| {
        let mut scene = Scene::with(|can| can.parties = true);
        let online = scene.residents::<2>().map(Into::into).to_vec();
        let (now, at) = (RealmTime(300), RealmTime(300 - age));
        let seen = scene.seen.values().map(|seen| Report::Observation(Observation { at, ..*seen }));
        let reports: Vec<_> = seen.chain([Report::Roster { at: now, online }]).collect();
        scene.report_at(now, reports);
        scene.society.take_proposals().count()
    };
    assert_eq!((invitations(89), invitations(90)), (1, 0));
}

/// The time of the observation that is kept, when these arrive at second 1,000.
fn kept(times: &[u64]) -> Option<u64> {
    let mut scene = Scene::quiet();
    let [id] = scene.residents();
    let seen = *scene.view(id);
    let reports =
        times.iter().map(|&at| Report::Observation(Observation { at: RealmTime(at), ..seen }));
    scene.report_at(RealmTime(1_000), reports);
    scene.society.last_seen(id.into()).map(|seen| seen.at.0)
}

#[test]
fn an_observation_older_than_the_last_is_ignored() {
    assert_eq!(kept(&[990, 989]), Some(990));
    assert_eq!(kept(&[989, 990]), Some(990));
}

#[test]
fn an_observation_over_120_seconds_from_now_is_ignored() {
    assert_eq!([kept(&[879]), kept(&[880])], [None, Some(880)]);
    assert_eq!([kept(&[1_120]), kept(&[1_121])], [Some(1_120), None]);
}

#[test]
fn a_complete_roster_decides_who_is_online_and_nothing_late_brings_anyone_back() {
    let mut scene = Scene::quiet();
    let [stays, goes] = scene.residents().map(CharacterId::from);
    scene.round();
    let seen = scene.seen.remove(&goes).unwrap();
    scene.round();
    assert!(scene.society.is_online(stays) && !scene.society.is_online(goes));

    scene.report(Report::Login { at: RealmTime(59), who: goes });
    scene.report(Report::Roster { at: RealmTime(59), online: vec![stays, goes] });
    scene.report(Report::Observation(Observation { at: RealmTime(60), ..seen }));
    assert!(!scene.society.is_online(goes));

    scene.restart();
    scene.report(Report::Login { at: RealmTime(59), who: goes });
    assert!(!scene.society.is_online(goes));
    scene.report(Report::Login { at: RealmTime(61), who: goes });
    assert!(scene.society.is_online(goes));
}

#[test]
fn a_logout_outlasts_an_older_login_or_roster() {
    let mut scene = Scene::quiet();
    scene.skip(100);
    scene.report(Report::Logout { at: RealmTime(90), who: HUMAN });
    scene.report(Report::Login { at: RealmTime(80), who: HUMAN });
    scene.report(Report::Roster { at: RealmTime(85), online: vec![HUMAN] });
    assert!(!scene.society.is_online(HUMAN));
    scene.report(Report::Roster { at: RealmTime(95), online: vec![HUMAN] });
    assert!(scene.society.is_online(HUMAN));
}

#[test]
fn reports_about_nobody_change_nothing() {
    let mut scene = Scene::with(|can| *can = Capabilities::ALL);
    for nobody in [ResidentId(0), ResidentId(99)] {
        scene.show(nobody.into());
        scene.report(Report::Idle(nobody));
        scene.report(Report::Ungrouped(nobody));
        scene.kill(nobody, None);
        scene.group(&[nobody.into(), HUMAN]);
        scene.does(&[nobody], quest(1));
    }
    assert_eq!(scene.round(), []);
    assert_eq!(scene.events, []);
}
