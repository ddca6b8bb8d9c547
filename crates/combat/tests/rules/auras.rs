use emberwake_combat::{
    content::Stat,
    fight::{ActorId, EventKind::*, Intent, PackState},
};

use crate::arena::*;

/// Each aura gets an ability of the same name, which puts it on a friend, or for a `foe-` on a foe.
fn scene(content: &str) -> Scene {
    let auras =
        content.lines().filter_map(|line| line.trim().strip_prefix("auras.")?.split_once(' '));
    let givers = auras.map(|(id, _)| {
        format!(
            r#"abilities.{id} = {{ target = "{}", range = 30, off_global = true, effects = [{{ apply = "{id}" }}] }}"#,
            if id.starts_with("foe-") { "hostile" } else { "friendly" }
        )
    });
    let lines: Vec<String> = givers.chain([content.to_owned()]).collect();
    Scene::new(&lines.join("\n"))
}

fn start(content: &str) -> Arena {
    scene(content).foe("dummy", at(2_000, 0)).start()
}

fn holders(arena: &Arena, aura: &str) -> Vec<ActorId> {
    arena.fight.actors().map(|actor| actor.id).filter(|&id| arena.has(id, aura)).collect()
}

const BURN: &str = r#"
auras.foe-burn = { harmful = true, lasts = 3, periodic = { every = 1, effects = [{ damage = { power = 10 } }] } }
auras.foe-venom = { harmful = true, lasts = 3, stacks = 3, periodic = { every = 1, effects = [{ damage = { power = 10 } }] } }
auras.foe-sunder = { harmful = true, lasts = 3, stacks = 3, shared = true, modifiers = { armour = -10 } }
auras.renew = { lasts = 4, periodic = { every = 2, effects = [{ heal = { power = 30 } }] } }
"#;

#[test]
fn a_passive_is_there_from_the_start_and_again_after_death() {
    let mut arena = scene("auras.hardy = { modifiers = { health = 20 } }").passive("hardy").start();
    assert_eq!(arena[ANA].health, 1_200);
    arena.fell(ANA);
    assert!(!arena.has(ANA, "hardy"));
    arena.wait(6_000);
    assert_eq!((arena[ANA].health, arena[ANA].most_health()), (300, 1_200));
}

#[test]
fn periodic_damage_and_healing_pulse_up_to_the_last_moment() {
    let mut arena = scene(BURN).stat(Stat::Critical, 100).foe("dummy", at(2_000, 0)).start();
    arena.cast(ANA, "foe-burn", FOE);
    arena.cast(ANA, "renew", BO);
    arena.wait(10_000);
    assert_eq!((arena.times(Damage), arena.raws(Damage)), (vec![1_000, 2_000, 3_000], vec![10; 3]));
    assert_eq!((arena.times(Heal), arena.raws(Heal)), (vec![2_000, 4_000], vec![30; 2]));
    assert_eq!(arena.times(AuraLost), [3_000, 4_000]);
}

#[test]
fn a_refresh_renews_the_time_and_keeps_the_beat() {
    let mut arena = start(BURN);
    arena.cast(ANA, "foe-burn", FOE);
    arena.wait(1_500);
    arena.cast(ANA, "foe-burn", FOE);
    arena.wait(10_000);
    assert_eq!(arena.times(Damage), [1_000, 2_000, 3_000, 4_000]);
    assert_eq!((arena.lost(FOE), arena.times(AuraLost)), (40, vec![4_500]));
}

#[test]
fn stacks_add_up_to_their_limit() {
    let mut arena = start(BURN);
    for _ in 0..4 {
        arena.cast(ANA, "foe-venom", FOE);
        arena.wait(1_000);
    }
    assert_eq!(arena.raws(Damage), [10, 20, 30, 30]);
}

#[test]
fn each_source_has_its_own_unless_the_aura_is_shared() {
    let mut arena = start(BURN);
    for member in [ANA, BO] {
        arena.cast(member, "foe-burn", FOE);
        arena.cast(member, "foe-sunder", FOE);
    }
    let held: Vec<_> = arena[FOE].auras.iter().map(|held| (held.source(), held.stacks)).collect();
    assert_eq!((held, arena[FOE].stats[Stat::Armour]), (vec![(ANA, 1), (BO, 2), (BO, 1)], -20));
}

#[test]
fn an_effect_on_expiry_comes_only_if_the_aura_runs_out() {
    let mut arena = start(
        r#"auras.bomb = { lasts = 2, on_expiry = [{ damage = { flat = 70 } }] }
        abilities.defuse = { target = "friendly", effects = [{ remove = "bomb" }] }"#,
    );
    [BO, CY].into_iter().for_each(|member| arena.cast(ANA, "bomb", member));
    arena.cast(ANA, "defuse", CY);
    arena.wait(3_000);
    assert_eq!((arena.lost(BO), arena.lost(CY), arena.times(Damage)), (70, 0, vec![2_000]));
}

#[test]
fn absorbs_are_used_up_oldest_first() {
    let mut arena = start("auras.shield = { absorb = { power = 15 } }");
    [BO, CY].into_iter().for_each(|giver| arena.cast(giver, "shield", ANA));
    arena.hurt(ANA, 40);
    let taken: Vec<_> = arena.events(Absorbed).iter().map(|it| (it.source, it.raw)).collect();
    assert_eq!(taken, [(Some(BO), 10), (Some(BO), 5), (Some(CY), 5), (Some(CY), 10)]);
    assert_eq!((arena.lost(ANA), arena.has(ANA, "shield")), (10, false));
}

#[test]
fn modifiers_hold_for_as_long_as_their_aura() {
    let mut arena = start("auras.might = { lasts = 2, modifiers = { power = 50, damage = 10 } }");
    arena.cast(ANA, "might", ANA);
    arena.wait(1_950);
    assert_eq!([Stat::Power, Stat::Damage].map(|stat| arena[ANA].stats[stat]), [150, 10]);
    arena.step();
    assert_eq!([Stat::Power, Stat::Damage].map(|stat| arena[ANA].stats[stat]), [100, 0]);
}

#[test]
fn armour_wards_off_blows_and_resistance_magic_but_never_all_of_it() {
    let mut arena = start(
        r#"auras.foe-plated = { modifiers = { armour = 500, resistance = 20, damage_taken = 50 } }
        abilities.flame = { school = "fire", range = 30, effects = [{ damage = { flat = 100 } }] }"#,
    );
    ["foe-plated", "hit", "flame"].into_iter().for_each(|ability| arena.cast(ANA, ability, FOE));
    assert_eq!(arena.raws(Damage), [15, 120]);
}

#[test]
fn changing_maximum_health_back_and_forth_heals_nothing() {
    let mut arena = start(
        r#"auras.bear = { group = "form", modifiers = { health = 30 } }
        auras.cat = { group = "form", modifiers = { health = -20 } }
        auras.plain = { group = "form" }"#,
    );
    arena.hurt(ANA, 500);
    let health = ["bear", "plain", "bear", "cat", "plain"].map(|form| {
        arena.cast(ANA, form, ANA);
        arena[ANA].health
    });
    assert_eq!(health, [800, 500, 800, 300, 500]);
}

#[test]
fn losing_maximum_health_never_kills() {
    let mut arena = start("auras.stand = { lasts = 1, modifiers = { health = 30 } }");
    arena.cast(ANA, "stand", ANA);
    arena.hurt(ANA, 1_200);
    arena.wait(1_000);
    assert_eq!((arena[ANA].health, arena[ANA].most_health()), (1, 1_000));
}

#[test]
fn an_aura_replaces_any_other_of_its_exclusive_group() {
    let mut arena = start(
        r#"auras.sun = { group = "sky" }
        auras.moon = { group = "sky" }
        auras.stone = { group = "earth" }"#,
    );
    [(BO, "sun"), (BO, "stone"), (CY, "moon")]
        .into_iter()
        .for_each(|(by, id)| arena.cast(by, id, ANA));
    assert_eq!(["sun", "moon", "stone"].map(|id| arena.has(ANA, id)), [false, true, true]);
}

const BANNER: &str = r#"
auras.banner = { party = true, modifiers = { damage = 10 } }
creatures.bearer = { health = 10, passives = ["banner"], stats = { speed = -100 } }
creatures.caller = { health = 10, passives = ["banner"], moves = [{ ability = "call", every = 60, at = "self" }] }
abilities.call = { target = "self", effects = [{ summon = { creature = "dummy" } }] }
abilities.plant = { target = "self", effects = [{ summon = { creature = "bearer" } }] }
abilities.raise = { target = "fallen", off_global = true, effects = [{ raise = 50 }] }
"#;

#[test]
fn a_party_aura_is_on_every_living_member_until_its_source_dies() {
    let mut arena = start(BANNER);
    arena.fell(ED);
    arena.cast(ANA, "banner", ANA);
    assert_eq!(holders(&arena, "banner"), [ANA, BO, CY, DI]);
    arena.cast(ANA, "raise", ED);
    assert_eq!(holders(&arena, "banner"), PARTY);
    arena.fell(ANA);
    assert_eq!(holders(&arena, "banner"), []);
}

#[test]
fn the_raised_get_a_totems_party_aura_back() {
    let mut arena = start(BANNER);
    arena.cast(ANA, "plant", ANA);
    arena.fell(ED);
    arena.cast(ANA, "raise", ED);
    assert_eq!(arena[ED].stats[Stat::Damage], 10);
}

#[test]
fn an_enemys_party_aura_is_on_its_own_pack_and_no_other() {
    let scene = scene(BANNER).foe("dummy", at(2_000, 0));
    let mut arena = scene.pack(at(3_000, 0), r#"creatures = ["dummy", "bearer"]"#).start();
    [FOE, FOE_2].into_iter().for_each(|foe| arena.cast(ANA, "hit", foe));
    assert_eq!(holders(&arena, "banner"), [FOE_2, FOE_3]);
    arena.cast(ANA, "slay", FOE_3);
    assert_eq!(holders(&arena, "banner"), []);
}

#[test]
fn an_add_gets_its_packs_party_aura() {
    let mut arena = scene(BANNER).foe("caller", at(300, 0)).start();
    arena.wait_until(|arena| !arena.summons(FOE).is_empty());
    assert_eq!(holders(&arena, "banner"), [FOE, arena.summons(FOE)[0]]);
}

const DISPELS: &str = r#"
auras.hex = { harmful = true, kind = "curse" }
auras.venom = { harmful = true, kind = "poison" }
auras.rot = { harmful = true, kind = "disease" }
auras.chill = { harmful = true, kind = "magic" }
auras.wound = { harmful = true }
auras.blessing = { kind = "magic" }
auras.foe-ward = { kind = "magic" }
auras.foe-chill = { harmful = true, kind = "magic" }
abilities.cleanse = { target = "either", range = 30, off_global = true, effects = [{ dispel = ["magic", "poison"] }] }
"#;

#[test]
fn a_dispel_takes_from_a_friend_the_latest_harmful_aura_of_its_kinds() {
    let mut arena = start(DISPELS);
    for aura in ["venom", "chill", "hex", "rot", "wound", "blessing"] {
        arena.cast(ANA, aura, BO);
    }
    let left = [(); 3].map(|()| {
        arena.cast(ANA, "cleanse", BO);
        arena[BO].auras.len()
    });
    let taken: Vec<_> = arena.events(Dispelled).iter().filter_map(|event| event.aura).collect();
    assert_eq!((left, taken), ([5, 4, 4], vec![arena.aura("chill"), arena.aura("venom")]));
}

#[test]
fn a_dispel_takes_from_a_foe_only_what_helps_it() {
    let mut arena = start(DISPELS);
    for ability in ["foe-ward", "foe-chill", "cleanse", "cleanse"] {
        arena.cast(ANA, ability, FOE);
    }
    assert_eq!(["foe-ward", "foe-chill"].map(|aura| arena.has(FOE, aura)), [false, true]);
}

const FREEDOM: &str = r#"
auras.root = { harmful = true, lasts = 9, control = "root" }
auras.hush = { harmful = true, lasts = 9, control = "silence" }
auras.unbound = { lasts = 1, immune_to = ["root"] }
abilities.free = { target = "friendly", effects = [{ free = ["root"] }] }
"#;

#[test]
fn freeing_and_immunity_end_the_controls_that_they_name() {
    for ability in ["free", "unbound"] {
        let mut arena = start(FREEDOM);
        ["root", "hush", ability].into_iter().for_each(|ability| arena.cast(ANA, ability, BO));
        assert_eq!(["root", "hush"].map(|aura| arena.has(BO, aura)), [false, true]);
    }
}

#[test]
fn immunity_keeps_a_control_off_and_does_not_count_as_a_repeat() {
    let mut arena = start(FREEDOM);
    ["unbound", "root"].into_iter().for_each(|ability| arena.cast(ANA, ability, BO));
    assert_eq!((arena.has(BO, "root"), arena.events(Immune).len()), (false, 1));
    arena.wait(1_000);
    arena.cast(ANA, "root", BO);
    assert_eq!(arena.last(AuraGained).raw, 9_000);
}

const WARDS: &str = r#"
auras.foe-fireproof = { immune_schools = ["fire"] }
auras.foe-mirror = { reflects = true, charges = 1 }
auras.foe-burn = { harmful = true, lasts = 2, periodic = { every = 1, effects = [{ damage = { flat = 5 } }] } }
abilities.flame = { school = "fire", range = 30, off_global = true, effects = [{ damage = { flat = 40 } }, { apply = "foe-burn" }] }
abilities.blast = { school = "fire", range = 30, shape = { circle = { radius = 2 } }, effects = [{ damage = { flat = 7 } }] }
creatures.glass = { health = 100, passives = ["foe-mirror"] }
"#;

#[test]
fn immunity_to_a_school_stops_its_hits_its_auras_and_its_pulses() {
    let mut arena = start(WARDS);
    arena.cast(ANA, "flame", FOE);
    arena.cast(ANA, "foe-fireproof", FOE);
    arena.cast(BO, "flame", FOE);
    assert_eq!(arena[FOE].auras.len(), 2);
    arena.wait(2_000);
    arena.cast(BO, "hit", FOE);
    assert_eq!((arena.raws(Damage), arena.times(Immune)), (vec![40, 100], vec![0, 1_000, 2_000]));
}

#[test]
fn reflection_sends_back_only_magic_aimed_at_its_holder_alone_while_it_has_charges() {
    let mut arena = start(WARDS);
    for ability in ["foe-mirror", "hit", "blast", "flame"] {
        arena.cast(ANA, ability, FOE);
    }
    assert_eq!((arena.lost(FOE), arena.lost(ANA), arena.has(ANA, "foe-burn")), (107, 40, true));
    arena.cast(ANA, "flame", FOE);
    assert_eq!((arena.lost(FOE), arena.events(Reflected).len()), (147, 1));
}

#[test]
fn a_reflected_spell_still_pulls() {
    let mut arena = scene(WARDS).foe("glass", at(2_000, 0)).start();
    arena.cast(ANA, "flame", FOE);
    assert_eq!((arena.lost(ANA), arena.fight.pack_state(0)), (40, Some(PackState::Fighting)));
}

const GUARD: &str = r#"
auras.guard = { redirect = 30 }
auras.untouchable = { immune_schools = ["physical"] }
"#;

#[test]
fn a_share_of_damage_goes_to_the_guardian_and_no_further_while_they_live() {
    let mut arena = start(GUARD);
    arena.cast(BO, "guard", ANA);
    arena.cast(ANA, "guard", BO);
    arena.hurt(ANA, 100);
    assert_eq!((arena.lost(ANA), arena.lost(BO)), (70, 30));
    arena.cast(CY, "guard", DI);
    arena.fell(CY);
    arena.hurt(DI, 100);
    assert_eq!((arena.lost(DI), arena.has(DI, "guard")), (100, false));
}

#[test]
fn a_guardian_who_is_immune_to_the_school_takes_nothing() {
    let mut arena = start(GUARD);
    arena.cast(BO, "guard", ANA);
    arena.cast(BO, "untouchable", BO);
    arena.hurt(ANA, 100);
    assert_eq!((arena.lost(ANA), arena.lost(BO)), (70, 0));
}

/// Everyone holds a proc with these keys, which tells of itself by a change of threat.
fn with_proc(proc: &str, charges: u8) -> Scene {
    let content = format!(
        r#"auras.spark = {{ charges = {charges}, proc = {{ {proc}, trigger = "zap" }} }}
        abilities.zap = {{ effects = [{{ threat = {{ flat = 1 }} }}] }}
        abilities.mend = {{ target = "self", off_global = true, effects = [{{ heal = {{ flat = 1 }} }}] }}
        abilities.chant = {{ target = "self", effects = [{{ combo = 1 }}] }}
        {BURN}"#
    );
    scene(&content).passive("spark").foe("dummy", at(2_000, 0))
}

#[test]
fn a_proc_answers_its_own_occasion_and_no_other() {
    let causes = [("hit", FOE), ("scratch", ANA), ("mend", ANA), ("foe-burn", FOE), ("chant", ANA)];
    for (occasion, critical, expected) in [
        ("hit", 0, [1, 1, 0, 0, 0]),
        ("critical", 0, [0, 0, 0, 0, 0]),
        ("critical", 100, [1, 1, 1, 0, 0]),
        ("struck", 0, [0, 1, 0, 0, 0]),
        ("heal", 0, [0, 0, 1, 0, 0]),
        ("pulse", 0, [0, 0, 0, 3, 0]),
        ("cast", 0, [0, 0, 0, 0, 1]),
    ] {
        let fired = causes.map(|(ability, on)| {
            let scene = with_proc(&format!("on = \"{occasion}\""), 0);
            let mut arena = scene.stat(Stat::Critical, critical).start();
            arena.act(ANA, Intent::Target(Some(FOE)));
            arena.cast(ANA, ability, on);
            arena.wait(3_000);
            arena.events(ThreatChanged).len()
        });
        assert_eq!(fired, expected, "{occasion}");
    }
}

#[test]
fn a_proc_fires_about_as_often_as_its_chance() {
    let mut arena = with_proc(r#"on = "heal", chance = 30"#, 0).start();
    arena.cast(ANA, "hit", FOE);
    for _ in 0..2_000 {
        arena.cast(ANA, "mend", ANA);
        arena.step();
    }
    let fired = arena.events(ThreatChanged).len();
    assert!((540..=660).contains(&fired), "{fired}");
}

#[test]
fn a_proc_waits_for_its_cooldown_and_ends_with_its_charges() {
    let mut arena = with_proc(r#"on = "hit", cooldown = 1"#, 3).start();
    for _ in 0..80 {
        arena.cast(ANA, "hit", FOE);
        arena.step();
    }
    assert_eq!(arena.times(ThreatChanged), [0, 1_000, 2_000]);
    assert_eq!(arena.times(AuraLost), [2_000]);
}

#[test]
fn a_proc_on_someone_else_works_to_the_credit_of_its_giver() {
    let mut arena = start(
        r#"auras.balm = { proc = { on = "struck", trigger = "soothe" } }
        abilities.soothe = { target = "friendly", effects = [{ heal = { power = 4 } }] }"#,
    );
    arena.cast(BO, "balm", ANA);
    arena.hurt(ANA, 10);
    assert_eq!((arena.lost(ANA), arena.last(Heal).source), (6, Some(BO)));
}

#[test]
fn triggers_go_four_deep() {
    let mut arena = start(
        r#"auras.echo = { proc = { on = "hit", trigger = "hit" } }
        abilities.again = { range = 30, effects = [{ damage = { flat = 1 } }, { trigger = "again" }] }"#,
    );
    arena.cast(ANA, "again", FOE);
    arena.cast(BO, "echo", BO);
    arena.cast(BO, "hit", FOE);
    assert_eq!(arena.lost(FOE), 505);
}

#[test]
fn a_shield_adds_up_as_far_as_it_stacks() {
    let mut arena = scene("auras.scale = { stacks = 2, absorb = { flat = 100 } }").start();
    let give = |arena: &mut Arena| {
        arena.cast(ANA, "scale", BO);
        arena.held(BO, "scale").expect("the shield").absorb
    };
    assert_eq!(give(&mut arena), 100);
    arena.hurt(BO, 30);
    assert_eq!([give(&mut arena), give(&mut arena)], [170, 200]);
}

#[test]
fn a_shield_weakens_along_a_chain() {
    let content = r#"auras.film = { absorb = { flat = 100 } }
        abilities.pass = { target = "friendly", shape = { chain = { falloff = 50 } }, effects = [{ apply = "film" }] }"#;
    let mut arena = scene(content).start();
    arena.cast(ANA, "pass", ANA);
    let shields = PARTY.into_iter().filter_map(|id| Some(arena.held(id, "film")?.absorb));
    assert_eq!(shields.collect::<Vec<_>>(), [100, 50, 25]);
}
