use emberwake_combat::{
    Heading,
    fight::{ActorId, EventKind::*, Intent, Refusal},
};

use crate::arena::*;

const CONTROLS: [&str; 6] = ["stun", "root", "fear", "sleep", "silence", "slow"];

const CONTENT: &str = r#"
abilities.swing = { target = "self", cast = 2, effects = [{ heal = { flat = 1 } }] }
abilities.spell = { target = "self", school = "holy", cast = 2, effects = [{ heal = { flat = 1 } }] }
abilities.endure = { target = "self", cast = 2, while_controlled = true, effects = [{ heal = { flat = 1 } }] }
abilities.leap = { target = "self", effects = [{ leap = 5 }] }
abilities.daze = { range = 30, off_global = true, effects = [{ apply = "dazed" }] }
auras.dazed = { harmful = true, lasts = 2, control = "stun" }
"#;

/// Each control lasts 8 s. `stun` puts it on a foe, and `stun-friend` on a friend.
fn scene() -> Scene {
    let controls = CONTROLS.map(|id| {
        let speed = if id == "slow" { -40 } else { 0 };
        format!(
            r#"auras.{id} = {{ harmful = true, lasts = 8, control = "{id}", modifiers = {{ speed = {speed} }} }}
            abilities.{id} = {{ range = 30, off_global = true, effects = [{{ apply = "{id}" }}] }}
            abilities.{id}-friend = {{ target = "friendly", off_global = true, effects = [{{ apply = "{id}" }}] }}"#
        )
    });
    Scene::new(&(controls.join("\n") + CONTENT))
}

/// Ana is under a control from Bo, who stands to her north.
fn under(control: &str) -> Arena {
    let mut arena = scene().start();
    arena.place(BO, at(0, -100));
    arena.cast(BO, &format!("{control}-friend"), ANA);
    arena
}

/// In milliseconds, or `None` for immunity.
fn lasts(arena: &mut Arena, ability: &str, on: ActorId) -> Option<i32> {
    arena.cast(ANA, ability, on);
    arena.log().last().filter(|event| event.kind != Immune).map(|event| event.raw)
}

#[test]
fn each_control_bars_its_own_kinds_of_ability() {
    let barred = CONTROLS.map(|control| {
        ["swing", "spell", "leap", "endure"]
            .map(|ability| under(control).try_cast(ANA, ability, ANA) == Err(Refusal::Controlled))
    });
    let helpless = [true, true, true, false];
    let (root, silence) = ([false, false, true, false], [false, true, false, false]);
    assert_eq!(barred, [helpless, root, helpless, helpless, silence, [false; 4]]);
}

#[test]
fn each_control_has_its_own_effect_on_a_second_of_walking() {
    let ends = CONTROLS.map(|control| {
        let mut arena = under(control);
        arena.walk(ANA, Some(Heading::EAST));
        arena.wait(1_000);
        arena[ANA].position
    });
    assert_eq!(ends, [at(0, 0), at(0, 0), at(0, 700), at(0, 0), at(700, 0), at(420, 0)]);
}

#[test]
fn a_control_ends_a_cast_that_it_would_have_barred() {
    let cancelled = |ability| {
        CONTROLS.map(|control| {
            let mut arena = scene().start();
            arena.cast(ANA, ability, ANA);
            arena.cast(BO, &format!("{control}-friend"), ANA);
            arena.events(CastCancelled).len()
        })
    };
    assert_eq!(cancelled("swing"), [1, 0, 1, 1, 0, 0]);
    assert_eq!(cancelled("spell"), [1, 0, 1, 1, 1, 0]);
    assert_eq!(cancelled("endure"), [0; 6]);
}

#[test]
fn a_cast_that_is_allowed_under_control_runs_to_its_end() {
    let mut arena = under("stun");
    arena.cast(ANA, "endure", ANA);
    arena.wait(2_000);
    assert_eq!(arena.times(Heal), [2_000]);
}

#[test]
fn the_helpless_can_neither_turn_nor_rest() {
    let answers =
        [Intent::Face(Heading::WEST), Intent::Rest].map(|it| under("stun").submit(ANA, it));
    assert_eq!(answers, [Err(Refusal::Controlled); 2]);
}

#[test]
fn damage_breaks_sleep_and_no_other_control() {
    let still_under = CONTROLS.map(|control| {
        let mut arena = under(control);
        arena.hurt(ANA, 10);
        arena.has(ANA, control)
    });
    assert_eq!(still_under, [true, true, true, false, true, true]);
}

#[test]
fn putting_ones_target_to_sleep_stops_ones_own_attack() {
    let mut arena = scene().attack("bite").foe("dummy", at(300, 0)).start();
    arena.cast(ANA, "sleep", FOE);
    assert_eq!(arena.wait_until(|arena| !arena.has(FOE, "sleep")), 8_000);
}

#[test]
fn a_stunned_enemy_strikes_again_only_when_the_stun_ends() {
    let mut arena = scene().foe("wolf", at(200, 0)).start();
    arena.cast(ANA, "stun", FOE);
    assert_eq!(arena.wait_until(|arena| arena.lost(ANA) > 0), 8_000);
}

#[test]
fn repeats_last_100_50_and_25_percent_and_then_not_at_all() {
    for control in CONTROLS {
        let mut arena = scene().foe("dummy", at(2_000, 0)).start();
        let on_foe = [(); 4].map(|()| lasts(&mut arena, control, FOE));
        let on_member = [(); 4].map(|()| lasts(&mut arena, &format!("{control}-friend"), BO));
        assert_eq!([on_foe, on_member], [[Some(8_000), Some(4_000), Some(2_000), None]; 2]);
        assert_eq!(arena.wait_until(|arena| !arena.has(FOE, control)), 2_000);
    }
}

#[test]
fn repeats_are_counted_for_each_control_and_victim_whatever_the_ability() {
    let mut arena = scene().foe("dummy", at(2_000, 0)).foe("dummy", at(2_500, 0)).start();
    let casts = [("stun", FOE), ("root", FOE), ("stun", FOE_2), ("daze", FOE)];
    let times = casts.map(|(ability, on)| lasts(&mut arena, ability, on));
    assert_eq!(times, [8_000, 8_000, 8_000, 1_000].map(Some));
}

#[test]
fn repeats_are_forgotten_15_seconds_after_the_last_landing() {
    let mut arena = scene().foe("dummy", at(2_000, 0)).start();
    let times = [0, 14_950, 14_950, 14_950, 50].map(|millis| {
        arena.wait(millis);
        lasts(&mut arena, "stun", FOE)
    });
    assert_eq!(times, [Some(8_000), Some(4_000), Some(2_000), None, Some(8_000)]);
}

#[test]
fn on_a_boss_control_lasts_3000_1500_and_750_ms_and_then_not_at_all() {
    for control in CONTROLS {
        let mut arena = scene().foe("boss", at(2_000, 0)).start();
        let times = [(); 4].map(|()| lasts(&mut arena, control, FOE));
        assert_eq!(times, [Some(3_000), Some(1_500), Some(750), None]);
    }
}

#[test]
fn a_control_shorter_than_three_seconds_is_no_longer_on_a_boss() {
    let mut arena = scene().foe("boss", at(2_000, 0)).start();
    assert_eq!(lasts(&mut arena, "daze", FOE), Some(2_000));
}
