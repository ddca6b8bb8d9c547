use terms::Class;

use crate::player::{Player, TANK};

#[test]
fn frames_keep_their_order_and_every_companion_is_labelled() {
    let mut player = Player::at_boss(Class::Lanternkeeper, 2);
    let seats = |player: &Player| {
        Vec::from_iter(player.game.hud().party.into_iter().map(|it| (it.name, it.is_ai)))
    };
    let before = seats(&player);

    player.follow_until(|player| player.frame(TANK).health == 0);

    assert_eq!(seats(&player), before);
    assert_eq!(before[1], ("You".to_owned(), false));
    assert_eq!(before.iter().filter(|(_, is_ai)| *is_ai).count(), 4);
}

#[test]
fn a_frame_shows_aggro_missing_health_an_incoming_heal_and_a_shield() {
    let mut player = Player::at_boss(Class::Lanternkeeper, 2).fighting();
    player.follow_until(|player| player.frame(TANK).health < 700);
    player.game.hover(Some(TANK));

    player.press("Glass Ward");
    let shielded = player.frame(TANK);
    player.wait(1_500);
    player.press("Steady Flame");

    let (frame, tank) = (player.frame(TANK), player.game.sight.view.figure(TANK).unwrap());
    assert!(shielded.absorb > 0 && shielded.incoming == 0);
    assert_eq!(
        (shielded.auras[0].name.as_str(), shielded.auras[0].seconds),
        ("Glass Ward", Some(15))
    );
    assert_eq!(frame.missing as i32, tank.most_health - tank.health);
    assert_eq!(frame.incoming as i32, 168 * 1_000 / tank.most_health);
    assert!(frame.has_aggro && !player.frame(player.id()).has_aggro);
    assert!(frame.mana.is_none() && player.frame(player.id()).mana < Some(100));
}

#[test]
fn only_someone_who_can_dispel_a_thing_is_shown_that_they_can() {
    for (class, can) in [(Class::Mossmender, true), (Class::Wayhunter, false)] {
        let mut player = Player::of(class, "hollow-orchard", Some(2));
        let graft = |player: &Player| {
            player
                .game
                .hud()
                .party
                .into_iter()
                .flat_map(|frame| frame.auras)
                .find(|chip| chip.name == "Graft")
        };

        player.follow_until(|player| graft(player).is_some());

        assert_eq!(graft(&player).unwrap().can_dispel, can);
        assert!(player.game.hud().warning.unwrap().advice.starts_with("Dispel each Graft"));
    }
}

#[test]
fn a_friend_who_is_far_off_is_out_of_range() {
    let mut player = Player::at_boss(Class::Lanternkeeper, 1);
    player.game.give([wire::fight::Input::Order(wire::fight::Command::Wait)]);
    player.game.hover(Some(TANK));
    player.game.push_stick([-1.0, 0.0]);

    player.wait(5_000);
    let near = (player.frame(TANK).is_in_range, player.slot("Flare").is_in_range);
    player.wait(2_000);

    assert_eq!(near, (true, true));
    assert_eq!((player.frame(TANK).is_in_range, player.slot("Flare").is_in_range), (false, false));
}

#[test]
fn a_slot_shows_its_own_cooldown_and_the_others_the_global_one() {
    let mut player = Player::at_boss(Class::Lanternkeeper, 1);

    player.press("Glass Ward");
    player.wait(1_000);

    let waits = ["Glass Ward", "Flare", "Snuff"].map(|name| player.slot(name));
    assert_eq!(
        waits.map(|slot| (slot.waiting, slot.seconds)),
        [(88, Some(7)), (34, None), (0, None)]
    );
}

#[test]
fn a_death_is_reported_with_the_blows_before_it() {
    let mut player = Player::at_boss(Class::Lanternkeeper, 2);

    player.follow_until(|player| player.frame(TANK).health == 0);

    let report = player.game.report();
    let death = report.deaths.iter().find(|death| death.name == "Bren").unwrap();
    let (before, _, words) = death.moments.last().unwrap();
    assert!(before.0 == 0 && words.contains("→ Bren: −"), "{words}");
    assert!(death.moments.len() > 2 && death.moments.is_sorted_by(|one, next| one.0 >= next.0));
    assert!(player.game.hud().log.iter().any(|line| line.words == "Bren fell"));
}

#[test]
fn a_party_that_falls_is_reminded_of_the_bosses_advice() {
    let mut player = Player::at_boss(Class::Lanternkeeper, 4);

    player.follow_until(|it| {
        it.game.hud().warning.is_some_and(|it| it.title == "The party has fallen")
    });

    let advice = player.game.hud().warning.unwrap().advice;
    assert!(advice.starts_with("Remember Great Toll. ") && advice.contains("pillar"), "{advice}");
}
