use combat::fight::{ActorId, EventKind};
use emberwake_client::{Device, bindings::Command};
use terms::{Class, Point};

use crate::player::{Player, TANK};

const STRIKER: ActorId = ActorId(3);

#[test]
fn a_key_shows_as_a_step_before_any_tick_has_passed() {
    let mut player = Player::at_boss(Class::Lanternkeeper, 1);
    let start = player.position();
    let stride = |player: &Player| {
        let sight = &player.game.sight;
        let (from, to, _) = sight.stride_of(sight.view.figure(player.id()).unwrap());
        (from, to)
    };

    player.game.press(Command::North);
    let (from, foreseen) = stride(&player);
    player.wait(50);
    player.game.release(Command::North);
    player.wait(500);

    assert_eq!((from, foreseen), (start, Point { y: start.y - 35, ..start }));
    assert_eq!(stride(&player), (foreseen, foreseen));
}

#[test]
fn a_cast_just_after_letting_go_is_not_refused_for_moving() {
    let mut player = Player::at_boss(Class::Lanternkeeper, 1);
    player.game.press(Command::East);
    player.press("Steady Flame");
    assert_eq!(player.game.hud().notice, "Stand still for that.");

    player.game.release(Command::East);
    player.press("Steady Flame");

    assert_eq!(player.game.hud().cast.unwrap().name, "Steady Flame");
}

#[test]
fn a_heal_goes_to_the_mouseover_then_the_chosen_friend_then_oneself_and_keeps_the_enemy() {
    let mut player = Player::at_boss(Class::Mossmender, 2).fighting();
    let boss = player.game.hud().target.unwrap().id;
    let mut heal = |prepare: &dyn Fn(&mut Player)| {
        prepare(&mut player);
        player.press("Creeping Moss");
        player.wait(1_500);
        player.last_mark()
    };

    let marks = [
        heal(&|_| {}),
        heal(&|player| player.game.choose(STRIKER)),
        heal(&|player| player.game.hover(Some(TANK))),
        heal(&|player| player.game.hover(Some(boss))),
    ];

    assert_eq!(marks, [player.id(), STRIKER, TANK, STRIKER].map(Some));
    assert_eq!(player.game.hud().target.unwrap().id, boss);
}

#[test]
fn a_tap_on_a_frame_heals_them_and_the_buttons_then_follow() {
    let mut player = Player::at_boss(Class::Mossmender, 2).fighting();
    player.game.set_device(Device::Touch);

    player.game.click_frame(TANK, "Left click");
    player.wait(1_500);
    player.press("Slow Bloom");

    let own = player.frame(TANK).auras.into_iter().filter(|chip| chip.is_own);
    assert_eq!(Vec::from_iter(own.map(|chip| chip.name)), ["Creeping Moss", "Slow Bloom"]);
}

#[test]
fn an_attack_with_no_target_finds_one_and_turns_to_it() {
    let mut player = Player::of(Class::Rimeweaver, "drowned-bell", None);
    player.game.give([wire::fight::Input::Order(wire::fight::Command::Wait)]);
    player.game.press(Command::East);
    player.wait(1_500);
    player.game.release(Command::East);
    player.game.press(Command::West);
    player.wait(50);
    assert_eq!(player.game.hud().target, None);

    player.press("Icicle");

    assert_eq!(player.game.hud().target.unwrap().name, "Sodden Pilgrim");
    assert!(player.game.sight.view.progress.in_combat);
}

#[test]
fn a_ground_ability_waits_for_a_mouses_spot_and_goes_where_a_finger_drags_it() {
    let mut player = Player::at_boss(Class::Barrowguard, 1);
    let spot = Point { x: player.position().x + 500, ..player.position() };
    player.game.point_at(Some(spot));
    player.press("Ashfall");
    assert!(player.slot("Ashfall").is_aiming && player.game.sight.view.patches.is_empty());
    assert!(player.game.place());
    assert_eq!(player.game.sight.view.patches[0].centre, spot);

    player.wait(15_000);
    player.game.set_device(Device::Touch);
    player.game.drag_aim(player.slot("Ashfall").index, [-400.0, 0.0]);
    assert!(player.game.place());

    let centre = player.game.sight.view.patches[0].centre;
    assert_eq!(player.position().x - centre.x, 2_490, "at the end of its range");
}

#[test]
fn a_long_gap_between_frames_plays_only_half_a_second() {
    let mut player = Player::at_boss(Class::Bulwark, 1);
    player.game.advance(15.0 * 60_000.0);
    assert_eq!(player.game.sight.now().0, 10);
}

#[test]
fn a_healer_who_only_clicks_the_lowest_frame_beats_a_boss_and_the_report_adds_up() {
    let mut player = Player::at_boss(Class::Lanternkeeper, 2).fighting();

    while !player.game.is_won() {
        let (hud, now) = (player.game.hud(), player.game.sight.now());
        let lowest =
            hud.party.iter().filter(|frame| frame.health > 0).min_by_key(|frame| frame.health);
        if let Some(frame) = lowest.filter(|frame| frame.health < 750 && hud.cast.is_none()) {
            player.game.click_frame(
                frame.id,
                if frame.health < 400 { "Right click" } else { "Left click" },
            );
        }
        player.keep_up();
        player.wait(300);
        assert!(now.0 < 3_000, "it took too long");
    }

    let (report, me) = (player.game.report(), player.id());
    let heals = player
        .events
        .iter()
        .filter(|event| event.kind == EventKind::Heal && event.source == Some(me));
    let healed: i32 = heals.map(|event| event.effective).sum();
    let boss = player
        .game
        .sight
        .view
        .figures
        .iter()
        .rfind(|it| it.health == 0 && player.game.sight.is_boss(it));
    assert_eq!(report.wipes, 0);
    assert_eq!(report.members[me.0 as usize].work.healing, healed as u32);
    assert_eq!(report.abilities.iter().map(|row| row.work.healing).sum::<u32>(), healed as u32);
    assert_eq!(
        report.timeline.iter().map(|work| work.damage).sum::<u32>(),
        boss.unwrap().most_health as u32
    );
    assert!(
        report.abilities[0].name == "Steady Flame"
            && report.abilities[0].mana > report.abilities[0].uses
    );
}
