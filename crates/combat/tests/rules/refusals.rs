use emberwake_combat::{
    Heading, Tick,
    content::AbilityId,
    fight::{
        ActorId, Aim, Intent,
        Refusal::{self, *},
        SummonOrder,
    },
};
use terms::Keyword;

use crate::arena::*;

const CONTENT: &str = r#"
abilities.jab = { effects = [{ damage = { flat = 1 } }] }
abilities.bolt = { cast = 2, effects = [{ damage = { flat = 1 } }] }
abilities.dear = { cost = { pool = "mana", amount = 1 }, effects = [{ damage = { flat = 1 } }] }
abilities.shot = { range = 30, least_range = 8, effects = [{ damage = { flat = 1 } }] }
abilities.stab = { from_behind = true, effects = [{ damage = { flat = 1 } }] }
abilities.ambush = { from_stealth = true, effects = [{ damage = { flat = 1 } }] }
abilities.finish = { below_health = 20, effects = [{ damage = { flat = 1 } }] }
abilities.sap = { out_of_combat = true, effects = [{ damage = { flat = 1 } }] }
abilities.rain = { range = 30, shape = { ground = {} }, effects = [{ damage = { flat = 1 } }] }
abilities.jostle = { target = "friendly", effects = [{ interrupt = 9 }] }
abilities.stun = { target = "friendly", effects = [{ apply = "stunned" }] }
auras.stunned = { harmful = true, lasts = 9, control = "stun" }
"#;

const CODES: [(Refusal, &str); 22] = [
    (Cooldown, "cooldown"),
    (Cost, "cost"),
    (Range, "range"),
    (TooClose, "too_close"),
    (Sight, "sight"),
    (Facing, "facing"),
    (NotBehind, "not_behind"),
    (Moving, "moving"),
    (Controlled, "controlled"),
    (LockedSchool, "locked_school"),
    (WrongTarget, "wrong_target"),
    (DeadTarget, "dead_target"),
    (Busy, "busy"),
    (Dead, "dead"),
    (Unknown, "unknown_ability"),
    (NotStealthed, "not_stealthed"),
    (TooHealthy, "too_healthy"),
    (InCombat, "in_combat"),
    (NotFloor, "not_floor"),
    (NoSummon, "no_summon"),
    (TooFarAhead, "too_far_ahead"),
    (NoSeat, "no_seat"),
];

/// Brings a refusal about, and returns the intent that will meet with it.
fn provoke(arena: &mut Arena, refusal: Refusal) -> Intent {
    match refusal {
        Cooldown => arena.cast(ANA, "jab", FOE),
        Facing => arena.act(ANA, Intent::Face(Heading::WEST)),
        Moving => arena.walk(ANA, Some(Heading::EAST)),
        Controlled => arena.cast(BO, "stun", ANA),
        LockedSchool => {
            arena.cast(ANA, "bolt", FOE);
            arena.cast(BO, "jostle", ANA);
            arena.wait(1_500);
        }
        DeadTarget => arena.cast(BO, "slay", FOE),
        Busy => arena.cast(ANA, "bolt", FOE),
        Dead => arena.fell(ANA),
        InCombat => arena.cast(BO, "hit", FOE),
        _ => {}
    }
    let cast = |id, on| Intent::Cast { ability: arena.ability(id), aim: Aim::Actor(on) };
    match refusal {
        Cooldown | Facing | Moving | Controlled | LockedSchool | DeadTarget | Busy | Dead
        | NoSeat => cast("bolt", FOE),
        Cost => cast("dear", FOE),
        Range => cast("jab", FOE_2),
        TooClose => cast("shot", FOE),
        Sight => cast("shot", FOE_2),
        NotBehind => cast("stab", FOE),
        WrongTarget => cast("jab", ActorId(u32::MAX)),
        NotStealthed => cast("ambush", FOE),
        TooHealthy => cast("finish", FOE),
        InCombat => cast("sap", FOE),
        Unknown => Intent::Cast { ability: AbilityId(u16::MAX), aim: Aim::Current },
        NotFloor => Intent::Cast { ability: arena.ability("rain"), aim: Aim::Point(at(0, -1_050)) },
        NoSummon => Intent::Order(SummonOrder::Follow),
        TooFarAhead => Intent::Move { heading: None, facing: None, at: Tick::NEVER },
    }
}

#[test]
fn every_refusal_keeps_its_code() {
    let codes: Vec<_> = Refusal::ALL.iter().map(|&refusal| (refusal, refusal.key())).collect();
    assert_eq!(codes, CODES);
}

#[test]
fn every_refusal_can_be_met_with_and_changes_nothing() {
    for &refusal in Refusal::ALL {
        let mut arena =
            Scene::new(CONTENT).foe("dummy", at(300, 0)).foe("dummy", at(0, -2_000)).start();
        let intent = provoke(&mut arena, refusal);
        let before = (arena.fight.digest(), arena.log().count());
        let seat = if refusal == NoSeat { FOE } else { ANA };
        assert_eq!(arena.submit(seat, intent), Err(refusal));
        assert_eq!((arena.fight.digest(), arena.log().count()), before, "{refusal:?}");
    }
}

#[test]
fn the_dead_may_only_look_around_and_let_go_of_a_key() {
    let mut arena = Scene::new(CONTENT).start();
    arena.fell(ANA);
    let order = Intent::Order(SummonOrder::Stay);
    let barred = [Intent::Face(Heading::WEST), Intent::Attack(true), Intent::Rest, order];
    assert_eq!(barred.map(|intent| arena.submit(ANA, intent)), [Err(Dead); 4]);
    arena.act(ANA, Intent::Target(Some(BO)));
    arena.walk(ANA, Some(Heading::EAST));
    arena.wait(1_000);
    assert_eq!((arena[ANA].target, arena[ANA].position), (Some(BO), at(0, 0)));
}
