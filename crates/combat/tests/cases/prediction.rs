//! A client's guess at its own actor, against what the server then does.

use std::cell::Cell;

use emberwake_combat::{
    Heading, Seed, Tick, Ticks,
    fight::{Actor, ActorId, Aim, EventKind, Fight, Hands, Intent, Refusal, Seat},
    trial::{Run, Trial},
    view::{Prediction, View},
};
use proptest::{prelude::*, sample::select};

use crate::{
    stage::{
        BUILT_IN, KIT, ME, cast, creature, for_all, kit_fight, kit_member, kit_with, start, wait,
    },
    whims::whims,
};

/// A server, and a client that has heard nothing from it since `view`.
struct Lag {
    server: Fight,
    view: View,
    unacknowledged: Vec<(Tick, Intent)>,
}

impl Lag {
    fn from_now(server: Fight) -> Self {
        let view = View::from_bytes(&server.view(Some(ME)).to_bytes()).expect("it reads back");
        Self { server, view, unacknowledged: Vec::new() }
    }

    /// Once the fight there has begun.
    fn in_the_yard() -> Self {
        let mut server = kit_fight("yard", 0);
        wait(&mut server, 8);
        Self::from_now(server)
    }

    fn give(&mut self, intent: Intent) -> Result<(), Refusal> {
        self.unacknowledged.push((self.server.now(), intent));
        self.server.submit(ME, intent)
    }

    fn cast_at(&mut self, id: &str, target: &str) -> Result<(), Refusal> {
        self.give(cast(&self.server, id, Aim::Actor(creature(&self.server, target))))
    }

    fn walk(&mut self, heading: Option<Heading>, ahead: u32) {
        let at = self.server.now() + Ticks(ahead);
        self.give(Intent::Move { heading, facing: None, at }).expect("it is not too far ahead");
    }

    fn guess(&self) -> Prediction {
        let content = self.server.content().clone();
        Prediction::replay(content, &self.view, &self.unacknowledged, self.server.now())
            .expect("it is a seat's view")
    }

    /// Lets time pass, comparing at each tick, and returns the actor as it was guessed.
    #[track_caller]
    fn agree_for(&mut self, ticks: u32) -> Actor {
        let mut guess = self.guess();
        assert_agree(&guess, &self.server);
        for _ in 0..ticks {
            self.server.step();
            guess.run_until(self.server.now());
            assert_agree(&guess, &self.server);
        }
        guess.actor().clone()
    }
}

#[track_caller]
fn assert_agree(guess: &Prediction, server: &Fight) {
    let foreseen = |actor: &Actor| {
        // A view drops the aim of a queued ability that has no use for it.
        let queued = actor.hands.queued.map(|(ability, _)| (ability, Aim::Current));
        (
            (actor.position, actor.facing),
            actor.cast,
            Hands { queued, ..actor.hands.clone() },
            actor.pools.clone(),
            actor.stats,
        )
    };
    assert_eq!(foreseen(guess.actor()), foreseen(&server.members()[0]), "at {:?}", server.now());
}

#[test]
fn a_walk_is_foreseen_with_its_planned_turn_and_the_wall_that_ends_it() {
    let mut lag = Lag::in_the_yard();
    lag.walk(Some(Heading::EAST), 0);
    lag.walk(Some(Heading::NORTH), 5);

    let me = lag.agree_for(60);

    assert_eq!(me.position.x, 600 + 4 * 35);
    assert!((0..35).contains(&me.position.y), "{:?}", me.position);
}

#[test]
fn a_cast_is_foreseen_with_its_cost_and_cooldown() {
    let mut lag = Lag::in_the_yard();
    lag.cast_at("bolt", "post").unwrap();

    let casting = lag.agree_for(39);
    let done = lag.agree_for(1);

    assert_eq!((casting.cast.unwrap().ends, casting.pools[0].amount()), (Tick(48), 300));
    assert_eq!((done.cast, done.pools[0].amount()), (None, 250));
    assert_eq!(done.hands.known[0].ready_at, Tick(48 + 120));
}

#[test]
fn a_cast_that_a_step_cancels_is_foreseen_to_cost_nothing() {
    let mut lag = Lag::in_the_yard();
    lag.cast_at("bolt", "post").unwrap();
    lag.walk(Some(Heading::SOUTH), 10);

    let me = lag.agree_for(50);

    assert_eq!((me.cast, me.pools[0].amount()), (None, 300));
}

#[test]
fn a_queued_cast_is_foreseen_from_a_view_taken_in_the_middle_of_the_one_before() {
    let mut lag = Lag::in_the_yard();
    lag.cast_at("bolt", "post").unwrap();
    lag.agree_for(35);
    let mut lag = Lag::from_now(lag.server);
    lag.cast_at("drain", "post").unwrap();

    assert_eq!(lag.agree_for(10).cast.unwrap().started, Tick(48));
}

#[test]
fn the_pulses_and_the_proc_cooldowns_of_auras_already_held_are_foreseen() {
    let mut lag = Lag::in_the_yard();
    lag.give(cast(&lag.server, "meditate", Aim::Current)).unwrap();
    lag.agree_for(30);
    let mut lag = Lag::from_now(lag.server);
    lag.cast_at("jab", "post").unwrap();

    // One beat for the first cast, none for the second, and five pulses.
    assert_eq!(lag.agree_for(80).pools[1].amount(), 7 + 5 * 6);
}

#[test]
fn no_roll_is_foreseen() {
    let content = kit_with(
        "[auras.luck]\nname = \"Luck\"\nproc = { on = \"cast\", chance = 99, trigger = \"beat\" }",
    );
    let mut member = kit_member(&content);
    member.passives = content.auras.find("luck").into_iter().collect();
    let mut lag = Lag::from_now(start(&content, "yard", vec![member], 0));
    lag.give(cast(&lag.server, "bleed", Aim::Current)).unwrap();
    wait(&mut lag.server, 30);
    lag.give(cast(&lag.server, "mend", Aim::Current)).unwrap();
    wait(&mut lag.server, 30);

    let (guess, real) = (lag.guess(), &lag.server.members()[0]);

    assert!(real.pools[1].amount() > 0 && real.health == 1_000);
    assert_eq!((guess.actor().pools[1].amount(), guess.actor().health), (0, 980));
}

#[test]
fn an_enemys_death_is_not_foreseen() {
    let mut lag = Lag::in_the_yard();
    lag.cast_at("gamble", "straw").unwrap();
    wait(&mut lag.server, 30);
    let again = cast(&lag.server, "jab", Aim::Actor(creature(&lag.server, "straw")));

    assert_eq!(lag.guess().submit(again), Ok(()));
    assert_eq!(lag.server.submit(ME, again), Err(Refusal::DeadTarget));
}

#[test]
fn the_players_own_death_is_not_foreseen_even_from_an_aura_that_it_holds() {
    let content = kit_with(
        "[auras.doom]\nname = \"Doom\"\nperiodic = { every = 1, effects = [{ damage = { health = 60 } }] }",
    );
    let mut member = kit_member(&content);
    member.passives = content.auras.find("doom").into_iter().collect();
    let mut lag = Lag::from_now(start(&content, "yard", vec![member], 0));
    wait(&mut lag.server, 50);

    assert!(!lag.server.members()[0].is_alive());
    assert_eq!(lag.guess().actor().health, 1_000);
    assert_eq!(Lag::from_now(lag.server).guess().submit(Intent::Rest), Err(Refusal::Dead));
}

#[test]
fn a_watcher_has_nothing_to_predict() {
    assert!(Prediction::from_view(KIT.clone(), &kit_fight("yard", 0).view(None)).is_none());
}

#[test]
fn while_nobody_interferes_any_intents_are_foreseen_exactly_from_a_view_of_any_age() {
    let casts = Cell::new(0);
    let plays =
        (select(vec!["yard", "waste"]), whims(1, 0..12, 1..60), any::<prop::sample::Index>());
    for_all(300, plays, |(dungeon, whims, acknowledged)| {
        let mut server = kit_fight(dungeon, 0);
        wait(&mut server, 8);
        if dungeon == "yard" {
            // Its death would be news to the client.
            let kill = cast(&server, "gamble", Aim::Actor(creature(&server, "straw")));
            server
                .submit(Seat(1), Intent::Face(Heading::EAST))
                .and(server.submit(Seat(1), kill))
                .unwrap();
        }
        let (mut lag, acknowledged) = (Lag::from_now(server), acknowledged.index(whims.len()));
        let mut guess = lag.guess();
        for (index, whim) in whims.iter().enumerate() {
            if index == acknowledged {
                lag = Lag::from_now(lag.server);
                guess = lag.guess();
            }
            let intent = whim.intent(&lag.server);
            assert_eq!(guess.submit(intent), lag.give(intent), "{intent:?}");
            casts.set(
                casts.get()
                    + lag.server.events().filter(|event| event.kind == EventKind::Cast).count(),
            );
            for _ in 0..whim.pause {
                lag.server.step();
                guess.run_until(lag.server.now());
                assert_agree(&guess, &lag.server);
            }
        }
        assert_agree(&lag.guess(), &lag.server);
    });
    assert!(casts.get() > 500, "{casts:?}");
}

#[test]
fn in_real_runs_every_seat_foresees_where_it_will_be_unless_something_is_done_to_it() {
    let mut walks = 0;
    for (dungeon, _) in BUILT_IN.dungeons.iter() {
        let mut run = Run::start(&BUILT_IN, &Trial::of(dungeon), Seed::numbered(3, 0)).unwrap();
        while !run.is_over() {
            (0..23).for_each(|_| run.step());
            let (mut server, mut touched) = (run.fight().clone(), Vec::new());
            for _ in 0..4 {
                server.step();
                let moving = [
                    EventKind::AuraGained,
                    EventKind::AuraLost,
                    EventKind::Dispelled,
                    EventKind::Displaced,
                    EventKind::Died,
                    EventKind::Raised,
                ];
                touched.extend(
                    server
                        .events()
                        .filter(|event| moving.contains(&event.kind))
                        .map(|event| event.target),
                );
            }
            for seat in
                (0..5).map(Seat).filter(|&seat| !touched.contains(&Some(ActorId::from(seat))))
            {
                let view = run.fight().view(Some(seat));
                let guess = Prediction::replay(BUILT_IN.clone(), &view, &[], server.now()).unwrap();
                let real = server.member(seat).unwrap().position;
                assert_eq!(guess.actor().position, real, "{seat:?} at {:?}", view.tick);
                walks += u32::from(real != view.figures[usize::from(seat.0)].position);
            }
        }
    }
    assert!(walks > 100);
}

#[test]
fn an_actors_next_position_is_where_the_next_tick_puts_it_also_along_a_wall() {
    for heading in [None, Some(Heading::NORTH), Some(Heading(150))] {
        let party = Vec::from_iter(BUILT_IN.loadout(terms::Class::Bulwark, 10));
        let mut fight = start(&BUILT_IN, "drowned-bell", party, 0);
        fight.submit(ME, Intent::Move { heading, facing: None, at: fight.now() }).unwrap();
        for _ in 0..60 {
            let foreseen = fight.members()[0].next_position(fight.map());
            fight.step();
            assert_eq!(fight.members()[0].position, foreseen);
        }
    }
}
