use crate::scene::*;

fn scene() -> Scene {
    Scene::with(|can| can.activities = true)
}

impl Scene {
    fn set_rules(&mut self, change: impl FnOnce(&mut PopulationRules)) {
        let mut rules = PopulationRules { enabled: true, ..self.society.population().rules };
        change(&mut rules);
        self.society.set_population_rules(rules).unwrap();
        self.confirm();
    }

    fn set_quota(&mut self, zone: ZoneId, target: u8, cap: u8) {
        self.society.set_zone_quota(ZoneQuota { zone, target, cap }).unwrap();
        self.confirm();
    }

    fn plan(&self) -> &Plan {
        self.society.population().plan.as_ref().unwrap()
    }

    fn passed_over(&self, why: Obstacle) -> Vec<ResidentId> {
        self.plan()
            .passed_over
            .iter()
            .filter(|it| it.why == why)
            .flat_map(|it| it.examples.clone())
            .collect()
    }

    fn active(&self) -> Vec<ResidentId> {
        self.society
            .residents()
            .iter()
            .filter(|it| it.status == Status::Active)
            .map(|it| it.id)
            .collect()
    }
}

#[test]
fn a_target_is_met_by_whoever_is_free_and_the_plan_says_why_not_the_others() {
    let mut scene = scene();
    let [ordered, asleep, paused, away, chosen, spare, there] = scene.residents();
    scene.edit(ordered, |update| update.goal = Some("Guard the gate".into()));
    scene.edit(asleep, |update| update.waking_hours = Some(WakingHours { from: 9, until: 17 }));
    scene.request(paused, Lifecycle::Pause);
    scene.request(away, Lifecycle::Despawn);
    scene.walk(there, FEN);

    scene.set_quota(FEN, 2, 9);
    assert_eq!(scene.plan().moves, [(chosen, Move::ToTarget, FEN)]);
    assert_eq!(scene.resident(chosen).posting, None, "it is not switched on");
    let reasons = [Obstacle::HasOrders, Obstacle::Asleep, Obstacle::Paused, Obstacle::Despawned];
    assert_eq!(
        reasons.map(|why| scene.passed_over(why)),
        [ordered, asleep, paused, away].map(|id| vec![id])
    );

    scene.set_rules(|_| {});
    scene.society.plan_population(Trigger::Button);
    let posted = Some(Posting::Zone(FEN));
    assert_eq!([chosen, there, spare].map(|id| scene.resident(id).posting), [posted, posted, None]);
    for _ in 0..20 {
        scene.skip(1);
        assert!(matches!(scene.decide(chosen).intent, Intent::Pursue { zone: FEN, .. }));
    }
}

#[test]
fn each_cap_benches_the_weakest_claims_and_lifting_it_brings_back_only_them() {
    let caps: [(fn(&mut PopulationRules), _); 3] = [
        (|rules| rules.realm_cap = 3, Obstacle::RealmCap),
        (|rules| rules.faction_caps[0] = 3, Obstacle::FactionCap),
        (|rules| rules.background_cap = 1, Obstacle::BackgroundCap),
    ];
    for (cap, why) in caps {
        let mut scene = scene();
        let [extra, plain, last, hero, met, away] = scene.residents();
        scene.edit(extra, |update| update.tier = Some(Tier::Background));
        scene.edit(hero, |update| update.tier = Some(Tier::Hero));
        scene.request(away, Lifecycle::Despawn);
        scene.walk(met, ISLE);
        scene.society.note_encounters([met]);

        scene.set_rules(cap);
        scene.restart();
        scene.live(10 * MINUTE);
        assert_eq!(
            (scene.active(), scene.passed_over(why)),
            (vec![plain, hero, met], vec![extra, last])
        );
        assert_eq!(scene.count(|it| matches!(it, Happening::Departed { .. })), 3, "plans agree");

        scene.set_rules(|rules| rules.enabled = false);
        assert_eq!(scene.active(), [extra, plain, last, hero, met]);
        assert!(scene.society.residents().iter().all(|it| it.posting.is_none()));
    }
}

#[test]
fn a_crowd_is_sent_on_or_benched_and_nobody_chooses_a_full_zone() {
    let mut scene = scene();
    let [one, two, three, four] = scene.residents();
    [VALE, FEN, ISLE].into_iter().for_each(|zone| scene.set_quota(zone, 0, 1));

    scene.set_rules(|_| {});

    assert_eq!(scene.plan().moves, [(three, Move::FromCrowd, ISLE), (four, Move::FromCrowd, FEN)]);
    assert_eq!(scene.passed_over(Obstacle::ZoneCap), [two]);
    assert!(scene.society.pursuits(scene.resident(one)).iter().all(|it| it.zone == VALE));
    let over = ZoneQuota { zone: FEN, target: 2, cap: 1 };
    assert_eq!(scene.society.set_zone_quota(over), Err(Rejection::TargetOverCap(1)));
}

#[test]
fn the_foreground_follows_players_and_each_trigger_makes_a_plan() {
    let mut scene = scene();
    let [near, hero, met, yonder] = scene.residents();
    scene.edit(hero, |update| update.tier = Some(Tier::Hero));
    [hero, yonder].into_iter().for_each(|id| scene.walk(id, FEN));
    scene.set_rules(|rules| rules.foreground_cap = 2);
    let chosen = |scene: &Scene| (scene.plan().trigger, scene.plan().foreground.clone());

    scene.society.note_encounters([met]);
    let with = (met, Standing::WithPlayer);
    assert_eq!(chosen(&scene), (Trigger::Interaction, vec![with, (near, Standing::NearPlayer)]));
    assert_eq!(scene.passed_over(Obstacle::ForegroundCap), [hero]);

    scene.walk(met, FEN);
    scene.round();
    assert_eq!(chosen(&scene), (Trigger::ZoneChange, vec![with, (hero, Standing::NearPlayer)]));
    scene.live(20 * MINUTE);
    assert_eq!(chosen(&scene), (Trigger::Timer, vec![(hero, Standing::Hero)]));
}
