use emberwake_combat::fight::{
    ActorId,
    EventKind::*,
    Intent::{self, Order},
    PackState, Refusal, SummonOrder,
};

use crate::arena::*;

const CONTENT: &str = r#"
creatures.hound = { health = 30, power = 50, attack = "nip" }
abilities.nip = { cooldown = 60, effects = [{ damage = { power = 100 } }] }
abilities.hound = { target = "self", off_global = true, effects = [{ summon = { creature = "hound" } }] }
abilities.loan = { target = "self", off_global = true, effects = [{ summon = { creature = "hound", lasts = 5 } }] }
creatures.flame = { health = 1, group = "fire", stats = { speed = -100 } }
creatures.ember = { health = 1, group = "fire", stats = { speed = -100 } }
creatures.well = { health = 1, group = "water", stats = { speed = -100 }, moves = [{ ability = "mend", every = 60, at = "weakest" }] }
abilities.flame = { target = "self", off_global = true, effects = [{ summon = { creature = "flame" } }] }
abilities.ember = { target = "self", off_global = true, effects = [{ summon = { creature = "ember" } }] }
abilities.well = { target = "self", off_global = true, effects = [{ summon = { creature = "well" } }] }
abilities.mend = { target = "friendly", effects = [{ heal = { flat = 40 } }] }
abilities.hide = { target = "self", effects = [{ apply = "hidden" }] }
auras.hidden = { stealth = true, lasts = 1 }
"#;

fn with(summon: &str) -> (Arena, ActorId) {
    let mut arena =
        Scene::new(CONTENT).foe("dummy", at(2_000, 0)).foe("dummy", at(2_000, 2_000)).start();
    arena.cast(ANA, summon, ANA);
    let summon = arena.summons(ANA)[0];
    (arena, summon)
}

#[test]
fn a_summon_has_a_share_of_its_owners_health_and_power() {
    let (mut arena, hound) = with("hound");
    arena.act(ANA, Order(SummonOrder::Attack(FOE)));
    arena.wait(5_000);
    assert_eq!((arena[hound].health, arena.lost(FOE)), (300, 50));
}

#[test]
fn a_summon_pulls_nothing_by_itself_and_then_assists_its_owner() {
    let (mut arena, hound) = with("hound");
    arena.act(ANA, Intent::Target(Some(FOE_2)));
    arena.wait(5_000);
    assert_eq!((arena[hound].target, arena.fight.progress().in_combat), (None, false));
    [FOE, FOE_2].into_iter().for_each(|foe| arena.cast(BO, "hit", foe));
    arena.wait(5_000);
    assert_eq!((arena.lost(FOE), arena.lost(FOE_2)), (100, 150));
}

#[test]
fn told_to_attack_it_leaves_its_owners_target() {
    let (mut arena, _) = with("hound");
    arena.cast(ANA, "hit", FOE);
    arena.act(ANA, Order(SummonOrder::Attack(FOE_2)));
    arena.wait(5_000);
    assert_eq!((arena.lost(FOE), arena.lost(FOE_2)), (100, 50));
}

#[test]
fn told_to_follow_it_keeps_to_heel_and_out_of_the_fight() {
    let (mut arena, hound) = with("hound");
    arena.cast(ANA, "hit", FOE);
    arena.act(ANA, Order(SummonOrder::Follow));
    arena.place(ANA, at(1_900, 0));
    arena.wait(5_000);
    assert!(arena[hound].position.is_within(300, at(1_900, 0)));
    assert_eq!(arena.lost(FOE), 100);
}

#[test]
fn told_to_stay_it_keeps_its_place() {
    let (mut arena, hound) = with("hound");
    let place = arena[hound].position;
    arena.act(ANA, Order(SummonOrder::Stay));
    arena.place(ANA, at(-2_000, 0));
    arena.wait(2_000);
    arena.cast(ANA, "hit", FOE);
    arena.wait(2_000);
    assert_eq!(arena[hound].position, place);
}

#[test]
fn an_order_needs_a_summon_of_ones_own_and_an_attack_a_living_foe() {
    let (mut arena, _) = with("hound");
    arena.cast(ANA, "slay", FOE);
    assert_eq!(arena.submit(BO, Order(SummonOrder::Stay)), Err(Refusal::NoSummon));
    let answers = [BO, FOE].map(|on| arena.submit(ANA, Order(SummonOrder::Attack(on))));
    assert_eq!(answers, [Err(Refusal::WrongTarget), Err(Refusal::DeadTarget)]);
}

#[test]
fn an_order_to_attack_ends_when_the_pack_gives_up() {
    let (mut arena, _) = with("hound");
    arena.act(ANA, Order(SummonOrder::Attack(FOE)));
    arena.wait_until(|arena| arena.lost(FOE) > 0);
    PARTY.into_iter().for_each(|member| arena.cast(member, "hide", member));
    arena.wait(70_000);
    assert_eq!(arena.fight.pack_state(0), Some(PackState::Asleep));
    assert_eq!(arena.events(Pulled).len(), 1);
}

#[test]
fn a_summon_can_be_targeted_and_healed() {
    let (mut arena, hound) = with("hound");
    arena.hurt(hound, 100);
    arena.act(BO, Intent::Target(Some(hound)));
    arena.cast(BO, "mend", hound);
    assert_eq!((arena[BO].target, arena.lost(hound)), (Some(hound), 60));
}

#[test]
fn a_summons_threat_goes_to_its_owner() {
    let (mut arena, hound) = with("hound");
    arena.cast(BO, "hit", FOE);
    arena.wait(5_000);
    assert_eq!([ANA, hound].map(|who| arena[FOE].threat_of(who)), [50, 0]);
}

#[test]
fn a_summon_expires_and_its_id_never_names_another() {
    let (mut arena, hound) = with("loan");
    arena.act(BO, Intent::Target(Some(hound)));
    assert_eq!(arena.wait_until(|arena| arena.fight.actor(hound).is_none()), 5_000);
    assert_eq!((arena.times(Dismissed), arena[BO].target), (vec![5_000], None));
    arena.cast(ANA, "hound", ANA);
    assert_eq!(arena.try_cast(BO, "mend", hound), Err(Refusal::WrongTarget));
}

#[test]
fn a_summon_goes_when_its_owner_dies() {
    let (mut arena, hound) = with("hound");
    arena.fell(ANA);
    assert_eq!((arena.summons(ANA), arena.last(Dismissed).target), (vec![], Some(hound)));
}

#[test]
fn a_totem_replaces_its_owners_last_of_the_same_group() {
    let (mut arena, flame) = with("flame");
    [(BO, "flame"), (ANA, "well"), (ANA, "ember")]
        .into_iter()
        .for_each(|(by, it)| arena.cast(by, it, by));
    assert_eq!([ANA, BO].map(|owner| arena.summons(owner).len()), [2, 1]);
    assert_eq!(
        arena.events(Dismissed).iter().map(|it| it.target).collect::<Vec<_>>(),
        [Some(flame)]
    );
}

#[test]
fn a_totem_acts_by_itself() {
    let (mut arena, _) = with("well");
    arena.hurt(BO, 100);
    arena.hurt(CY, 200);
    arena.wait(200);
    assert_eq!((arena.lost(BO), arena.lost(CY)), (100, 160));
}

#[test]
fn a_summon_mends_in_15_seconds_out_of_combat_only() {
    let (mut arena, hound) = with("hound");
    arena.hurt(hound, 290);
    arena.wait(5_000);
    assert_eq!(arena[hound].health, 110);
    arena.cast(ANA, "hit", FOE);
    arena.wait(5_000);
    assert_eq!(arena[hound].health, 110);
}

#[test]
fn a_side_has_at_most_24_summons() {
    let (mut arena, _) = with("hound");
    (0..30).for_each(|_| arena.cast(BO, "hound", BO));
    assert_eq!(arena.summons(BO).len(), 23);
}
