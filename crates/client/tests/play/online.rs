use combat::{Tick, fight::ActorId};
use emberwake_client::{
    Game,
    bindings::Command,
    source::{Name, Playback},
};
use terms::Point;
use wire::{
    fight::{self, Input},
    room::Standing,
};

use crate::{
    line::{Line, NAMES, SEAT},
    player::TANK,
};

const ME: ActorId = ActorId(SEAT as u32);

fn drawn(game: &Game, id: ActorId) -> Point {
    let (from, to, share) = game.sight.stride_of(game.sight.view.figure(id).unwrap());
    let along = |from: i32, to: i32| from + (f64::from(to - from) * share) as i32;
    Point { x: along(from.x, to.x), y: along(from.y, to.y) }
}

fn settled() -> (Line, Game) {
    let (mut line, mut game) = Line::open();
    game.give([Input::Order(fight::Command::Wait)]);
    line.play(&mut game, 2_000);
    (line, game)
}

#[test]
fn a_step_and_a_cast_bar_show_in_the_very_next_frame() {
    let (mut line, mut game) = settled();
    let start = drawn(&game, ME);

    game.press(Command::West);
    line.frame(&mut game);
    assert!(drawn(&game, ME).x < start.x);

    game.release(Command::West);
    game.press(Command::Slot(0));
    line.frame(&mut game);
    assert_eq!(game.hud().cast.unwrap().name, "Steady Flame");

    // The room takes the stop before the cast, so it refuses nothing and the bar never blinks.
    for _ in 0..60 {
        line.frame(&mut game);
        assert_eq!((game.hud().cast.is_some(), game.hud().notice), (true, ""));
    }
}

#[test]
fn undisturbed_movement_is_never_corrected() {
    let (mut line, mut game) = settled();
    let start = drawn(&game, ME);

    for turn in 0..90 {
        let key = [Command::West, Command::North, Command::East, Command::South][turn % 4];
        game.press(key);
        line.play(&mut game, 48 + turn as u32 * 37 % 300);
        game.release(key);
        line.play(&mut game, turn as u32 * 53 % 120);
    }
    line.play(&mut game, 1_000);

    let room = game.hud().room.unwrap();
    assert_eq!((room.corrections, room.standing), (0, Some(Standing::Running)));
    assert!((160..260).contains(&room.round_trip_millis.unwrap()));
    assert_ne!(drawn(&game, ME), start);
}

#[test]
fn a_step_that_never_reached_the_room_is_corrected() {
    let (mut line, mut game) = settled();
    let start = drawn(&game, ME);

    game.press(Command::West);
    game.source.as_room_mut().unwrap().take_outgoing();
    line.play(&mut game, 100);
    game.release(Command::West);
    line.play(&mut game, 1_000);

    assert_eq!((drawn(&game, ME), game.hud().room.unwrap().corrections), (start, 1));
}

#[test]
fn others_glide_between_updates_that_are_four_ticks_apart() {
    let (mut line, mut game) = settled();
    game.give([Input::Order(fight::Command::Lead)]);

    let mut steps = Vec::new();
    for _ in 0..150 {
        let before = drawn(&game, TANK);
        line.frame(&mut game);
        steps.push(before.distance(drawn(&game, TANK)));
    }

    // A walk is 11 cm a frame, and an update's worth is 140.
    let walking: Vec<_> = steps.iter().skip_while(|&&step| step == 0).skip(15).take(40).collect();
    assert!(
        walking.len() == 40 && walking.iter().all(|step| (5..=20).contains(*step)),
        "{steps:?}"
    );
}

#[test]
fn a_tab_that_slept_for_fifteen_minutes_is_right_again_within_a_second() {
    let (mut line, mut game) = Line::open();
    line.play(&mut game, 12_000);
    let asleep = game.sight.view.tick;

    line.run_room(15 * 60_000);
    game.source.as_room_mut().unwrap().disconnect();
    line.connect();
    line.play(&mut game, 1_000);

    // The room played on until it noticed the silence, and then waited.
    let (room, lead) = (game.hud().room.unwrap(), game.sight.now().since(game.sight.view.tick));
    assert_eq!((room.standing, room.players), (Some(Standing::Running), 1));
    assert!((90..140).contains(&game.sight.view.tick.since(asleep).0) && lead.0 < 14, "{lead:?}");
}

#[test]
fn a_replay_shows_the_same_run_from_any_moment_and_reports_on_every_seat() {
    let (mut line, mut live) = Line::open();
    live.press(Command::East);
    line.play(&mut live, 3_000);
    live.release(Command::East);
    for _ in 0..14 {
        live.click_frame(TANK, "Left click");
        line.play(&mut live, 3_000);
    }
    live.source.as_room_mut().unwrap().ask_pause(true);
    line.play(&mut live, 1_000);
    let names = (0..).zip(NAMES).map(|(seat, name)| Name { seat, tenure: 0, name: name.into() });
    let playback = Playback::open(&line.close(), names.collect()).unwrap();

    let (report, length) = (playback.report(SEAT), playback.reel().length);
    assert_eq!(report, live.report());
    assert!(report.abilities[0].mana > 0 && playback.report(0).abilities[0].work.damage > 0);

    let mut replay = Game::new(playback).ok().unwrap();
    let mut at = |tick| {
        replay.seek(tick);
        (replay.hud().party, replay.hud().meters, replay.sight.view.clone())
    };
    let (middle, end) = (at(Tick(700)), at(length));
    assert_eq!((at(Tick(100)).2.tick, at(Tick(700))), (Tick(100), middle));
    assert_eq!((end.1, end.0[1].name.as_str()), (live.hud().meters, "Wren"));
}
