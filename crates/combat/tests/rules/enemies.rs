use emberwake_combat::{
    Heading,
    content::Stat,
    fight::{EventKind::*, Intent, PackState, Refusal},
};
use terms::Point;

use crate::arena::*;

const CONTENT: &str = r#"
auras.hidden = { stealth = true }
abilities.hide = { target = "self", effects = [{ apply = "hidden" }] }
abilities.flare = { range = 30, shape = { ground = {} }, effects = ["reveal"] }
abilities.hex = { range = 30, off_global = true, effects = [{ apply = "hexed" }, { combo = 3 }] }
auras.hexed = { harmful = true, kind = "curse" }
abilities.shot = { range = 200, cooldown = 2, effects = [{ damage = { flat = 1 } }] }
abilities.cleanse = { target = "friendly", effects = [{ dispel = ["curse"] }] }
abilities.kick = { range = 30, effects = [{ interrupt = 1 }] }
creatures.lurker = { health = 100, attack = "bite", passives = ["hidden"] }
abilities.spawn = { target = "self", effects = [{ summon = { creature = "wolf", count = 2 } }] }
abilities.rockfall = { range = 50, shape = { ground = { radius = 3, warning = 2 } }, effects = [{ damage = { power = 300 } }] }
abilities.doom = { range = 50, cast = 2, effects = [{ damage = { power = 300 } }] }
abilities.roar = { target = "self", effects = [{ apply = "furious" }] }
auras.furious = { modifiers = { damage = 100 } }
"#;

fn scene() -> Scene {
    Scene::new(CONTENT)
}

/// A boss of 1,000 health that stands 20 m off, with these keys.
fn boss(keys: &str, moves: &str) -> Scene {
    let boss = format!(
        r#"creatures.king = {{ health = 100, stats = {{ speed = -100 }}, {keys} signature = {{ ability = "bite", advice = "" }}, moves = [{moves} {{ ability = "bite", first = 3600, every = 1 }}] }}"#
    );
    Scene::new(&format!("{CONTENT}{boss}")).foe("king", at(2_000, 0))
}

/// Ana pulls just before the first enemy thinks, so its timers run on whole seconds from 150 ms.
fn pulled(scene: Scene) -> Arena {
    let mut arena = scene.start();
    arena.wait(150);
    arena.cast(ANA, "hit", FOE);
    arena
}

fn state(arena: &Arena) -> PackState {
    arena.fight.pack_state(0).expect("a pack")
}

fn notices(mut arena: Arena) -> bool {
    arena.wait(200);
    state(&arena) == PackState::Fighting
}

/// Two wolves, one of them slain, which Ana has led to `east`.
fn lured(scene: Scene, east: i32) -> Arena {
    let mut arena = scene.pack(at(2_000, 0), r#"creatures = ["wolf", "wolf"]"#).start();
    arena.cast(ANA, "hit", FOE);
    arena.cast(ANA, "hex", FOE);
    arena.cast(ANA, "slay", FOE_2);
    arena.place(ANA, at(east, 0));
    arena
}

#[test]
fn an_unpulled_pack_sleeps() {
    let mut arena = boss("", r#"{ ability = "spawn", every = 1, at = "self" },"#).start();
    arena.wait(10_000);
    assert_eq!((state(&arena), arena.log().count()), (PackState::Asleep, 0));
}

#[test]
fn a_pack_is_pulled_together_and_its_neighbour_sleeps_on() {
    let scene = scene().pack(at(2_000, 0), r#"creatures = ["dummy", "dummy"]"#);
    let mut arena = scene.foe("dummy", at(2_100, 0)).start();
    arena.cast(BO, "hit", FOE_2);
    arena.wait(1_000);
    assert_eq!([FOE, FOE_2, FOE_3].map(|foe| arena[foe].target), [Some(BO), Some(BO), None]);
    assert!(arena.fight.progress().in_combat);
}

#[test]
fn a_pack_notices_the_party_within_12_metres_and_in_sight() {
    let places = [at(1_200, 0), at(1_201, 0), at(0, -1_150)];
    assert_eq!(places.map(|it| notices(scene().foe("wolf", it).start())), [true, false, false]);
}

#[test]
fn a_pack_notices_the_hidden_within_one_metre() {
    let noticed =
        [100, 101].map(|east| notices(scene().passive("hidden").foe("wolf", at(east, 0)).start()));
    assert_eq!(noticed, [true, false]);
}

#[test]
fn a_patrol_walks_its_round_together_over_and_over() {
    let keys = r#"creatures = ["wolf", "wolf"], patrol = [[90, 50], [90, 60]]"#;
    let mut arena = scene().pack(at(3_000, 0), keys).start();
    for stop in [at(4_000, 0), at(4_000, 1_000), at(3_000, 0), at(4_000, 0)] {
        arena.wait_until(|arena| arena[FOE].position.is_within(50, stop));
        assert!(arena[FOE_2].position.is_within(251, arena[FOE].position));
    }
    assert_eq!(state(&arena), PackState::Asleep);
}

#[test]
fn an_enemy_paths_around_a_wall() {
    let mut arena = scene().foe("wolf", at(0, -2_500)).start();
    arena.place(ANA, at(-3_000, 0));
    arena.cast(ANA, "hit", FOE);
    arena.place(ANA, at(0, 0));
    let mut way: Vec<Point> = Vec::new();
    for _ in 0..120 {
        way.push(arena[FOE].position);
        arena.step();
    }
    assert!(way.windows(2).all(|step| arena.fight.map().is_clear(step[0], step[1])));
    assert_eq!(arena.lost(ANA), 10);
}

#[test]
fn a_pack_leashes_50_metres_from_where_it_was_pulled() {
    // A wolf stops within 3 m of its victim, and thinks every 1.4 m.
    let leashed = [7_100, 7_350].map(|east| {
        let mut arena = lured(scene(), east);
        arena.wait(20_000);
        state(&arena) != PackState::Fighting
    });
    assert_eq!(leashed, [false, true]);
}

#[test]
fn nothing_touches_a_pack_on_its_way_home() {
    let mut arena = lured(scene(), 9_000);
    arena.wait_until(|arena| state(arena) == PackState::Returning);
    assert_eq!(arena.try_cast(BO, "hit", FOE), Err(Refusal::WrongTarget));
    assert!(!arena.fight.progress().in_combat);
}

#[test]
fn a_pack_that_resets_is_as_it_was_with_its_dead() {
    let mut arena = lured(scene(), 9_000);
    arena.wait_until(|arena| state(arena) == PackState::Asleep);
    let wolf = &arena[FOE];
    assert_eq!((wolf.position, wolf.auras.len(), wolf.threat_of(ANA)), (at(2_000, 0), 0, 0));
    assert_eq!((arena.lost(FOE), arena.lost(FOE_2), arena.events(Reset).len()), (0, 0, 2));
}

#[test]
fn neither_combo_points_nor_a_repeating_attack_outlast_a_reset() {
    let mut arena = lured(scene().attack("shot"), 9_000);
    arena.act(ANA, Intent::Face(Heading::WEST));
    arena.wait(30_000);
    assert_eq!((arena[ANA].combo_on(FOE), arena.events(Pulled).len()), (0, 2));
}

#[test]
fn a_pack_gives_up_when_it_can_see_nobody() {
    let mut arena = pulled(scene().foe("dummy", at(2_000, 0)));
    [ANA, BO, CY, DI].into_iter().for_each(|member| arena.cast(member, "hide", member));
    arena.wait(1_000);
    assert_eq!(state(&arena), PackState::Fighting);
    arena.cast(ED, "hide", ED);
    arena.wait(400);
    assert_eq!((state(&arena), arena.lost(FOE)), (PackState::Asleep, 0));
}

#[test]
fn a_hidden_enemy_cannot_be_targeted_until_it_is_revealed() {
    let mut arena = scene().foe("lurker", at(2_000, 0)).start();
    assert_eq!(arena.submit(ANA, Intent::Target(Some(FOE))), Err(Refusal::WrongTarget));
    assert_eq!(arena.try_cast(ANA, "hit", FOE), Err(Refusal::WrongTarget));
    arena.cast_at(BO, "flare", at(2_000, 0));
    arena.step();
    assert_eq!((arena.times(Revealed), arena.try_cast(ANA, "hit", FOE)), (vec![50], Ok(())));
}

#[test]
fn a_hidden_enemy_springs_within_five_metres() {
    let sprung = [500, 501].map(|east| {
        let mut arena = scene().foe("lurker", at(east, 0)).start();
        arena.wait(200);
        (state(&arena), arena[FOE].condition.is_hidden)
    });
    assert_eq!(sprung, [(PackState::Fighting, false), (PackState::Asleep, true)]);
}

#[test]
fn a_phase_begins_at_its_health_with_its_trigger_and_its_moves() {
    let mut arena = pulled(boss(
        r#"phases = [{ name = "Two", below = 70, trigger = "roar" }],"#,
        r#"{ ability = "shot", first = 1, every = 3, phase = 2 },"#,
    ));
    arena.cast(ANA, "hit", FOE);
    arena.wait(5_000);
    assert_eq!((arena.times(PhaseBegan), arena.lost(ANA)), (vec![], 0));
    arena.cast(ANA, "hit", FOE);
    arena.wait(5_000);
    assert_eq!((arena.times(PhaseBegan), arena.raws(PhaseBegan)), (vec![5_350], vec![2]));
    assert_eq!(arena.times(Damage)[3..], [6_350, 9_350]);
    assert!(arena.has(FOE, "furious"));
}

#[test]
fn adds_join_the_fight_and_go_with_their_boss() {
    let mut arena = pulled(boss("", r#"{ ability = "spawn", every = 60, at = "self" },"#));
    arena.wait_until(|arena| arena.lost(ANA) == 20);
    assert_eq!(arena.summons(FOE).len(), 2);
    arena.cast(ANA, "slay", FOE);
    arena.step();
    assert_eq!((arena.summons(FOE), state(&arena)), (vec![], PackState::Cleared));
}

#[test]
fn a_warned_ground_attack_strikes_those_who_stay() {
    let mut arena = pulled(boss("", r#"{ ability = "rockfall", first = 1, every = 60 },"#));
    arena.wait(2_950);
    arena.place(ANA, at(301, 0));
    arena.place(BO, at(300, 0));
    assert_eq!((arena.times(GroundPlaced), arena.lost(CY)), (vec![1_150], 0));
    arena.step();
    assert_eq!([ANA, BO, CY].map(|member| arena.lost(member)), [0, 300, 300]);
    arena.wait(5_000);
    assert_eq!(arena.lost(CY), 300);
}

#[test]
fn a_bosses_cast_can_be_interrupted() {
    let mut arena = pulled(boss("", r#"{ ability = "doom", first = 1, every = 5 },"#));
    arena.wait(2_950);
    arena.cast(BO, "kick", FOE);
    arena.wait(6_000);
    assert_eq!((arena.times(CastStarted), arena.lost(ANA)), (vec![1_150, 6_150], 300));
}

#[test]
fn a_bosses_aura_can_be_dispelled() {
    let mut arena = pulled(boss("", r#"{ ability = "hex", every = 60 },"#));
    arena.wait_until(|arena| arena.has(ANA, "hexed"));
    arena.cast(BO, "cleanse", ANA);
    assert!(!arena.has(ANA, "hexed"));
}

#[test]
fn a_boss_enrages_once_counting_from_the_pull() {
    let mut arena = boss(r#"enrage = { after = 30, aura = "furious" },"#, "").start();
    arena.wait(10_150);
    arena.cast(ANA, "hit", FOE);
    arena.wait(70_000);
    assert_eq!((arena.times(Enraged), arena[FOE].stats[Stat::Damage]), (vec![40_150], 100));
}

#[test]
fn a_move_goes_at_the_victim_that_it_names() {
    let struck = |victim: &str| {
        let step = format!(r#"{{ ability = "shot", every = 1, at = "{victim}" }},"#);
        let mut arena = pulled(boss("", &step));
        arena.place(DI, at(-100, 0));
        arena.wait(60_000);
        PARTY.map(|member| arena.lost(member) > 0)
    };
    assert_eq!(struck("target"), [true, false, false, false, false]);
    assert_eq!(struck("farthest"), [false, false, false, true, false]);
    assert_eq!(struck("random"), [false, true, true, true, true]);
}

#[test]
fn heroic_scales_enemies_and_adds_its_own_moves() {
    let scene = || boss("", r#"{ ability = "doom", every = 60, heroic_only = true },"#);
    let outcomes = [scene(), scene().heroic()].map(|scene| {
        let mut arena = pulled(scene);
        arena.wait(5_000);
        (arena[FOE].most_health(), arena.lost(ANA))
    });
    assert_eq!(outcomes, [(1_000, 0), (2_000, 600)]);
}

#[test]
fn an_enemy_that_stays_hidden_shows_itself_ten_seconds_after_the_last_of_its_pack_was_in_view() {
    let trap =
        r#"creatures.trap = { health = 1, stats = { speed = -100 }, passives = ["lurking"] }"#;
    let mut arena = Scene::new(trap).pack(at(3_000, 0), r#"creatures = ["dummy", "trap"]"#).start();
    arena.cast(ANA, "hit", FOE);
    arena.wait(20_000);
    arena.cast(ANA, "slay", FOE);
    assert_eq!(arena.wait_until(|arena| !arena[FOE_2].condition.is_hidden), 10_000);
}
