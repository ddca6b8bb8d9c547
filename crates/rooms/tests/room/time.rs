use crate::stage::*;

const HALF_HOUR: u32 = 30 * 60 * SECOND;

#[test]
fn a_room_waits_for_its_players_and_begins_when_the_last_comes() {
    let mut stage = Stage::empty(2);
    stage.watch();
    assert_eq!(stage.steps_in(60 * SECOND), 0);
    let ila = stage.sit(0);
    assert_eq!((stage.steps_in(5 * SECOND), ila.roster().standing), (0, Standing::Waiting));
    stage.sit(1);
    assert_eq!((stage.steps_in(SECOND), ila.roster().standing), (SECOND, Standing::Running));
}

#[test]
fn after_twenty_seconds_those_who_came_begin_without_the_rest() {
    let mut stage = Stage::empty(2);
    stage.sit(0);
    assert_eq!((stage.steps_in(20 * SECOND), stage.steps_in(SECOND)), (0, SECOND));
}

#[test]
fn the_game_goes_on_without_one_player_and_stops_without_any() {
    let (mut stage, [ila, bren]) = Stage::playing();
    bren.cause(Heard::Gone);
    assert_eq!(stage.steps_in(SECOND), SECOND);
    ila.cause(Heard::Gone);
    assert_eq!(stage.steps_in(SECOND), 0);
}

#[test]
fn a_lone_player_can_pause_and_is_still_answered() {
    let (mut stage, [ila]) = Stage::playing();
    ila.say(ToRoom::Pause(true));
    assert_eq!((stage.steps_in(SECOND), ila.roster().standing), (0, Standing::Paused));
    ila.say(ToRoom::Input { number: 1, at: SECOND + 3, body: &[1] });
    assert_eq!((stage.steps_in(1), ila.updates()[0].applied), (0, 1));
    ila.say(ToRoom::Pause(false));
    assert_eq!(stage.steps_in(SECOND), SECOND);
}

#[test]
fn nobody_can_pause_in_company_even_while_the_other_is_away() {
    let (mut stage, [ila, bren]) = Stage::playing();
    ila.say(ToRoom::Pause(true));
    assert_eq!(stage.steps_in(SECOND), SECOND);
    bren.cause(Heard::Gone);
    stage.run(1);
    ila.say(ToRoom::Pause(true));
    assert_eq!(stage.steps_in(SECOND), SECOND);
}

#[test]
fn a_pause_ends_when_a_friend_is_given_a_seat() {
    let (mut stage, [ila]) = Stage::playing();
    ila.say(ToRoom::Pause(true));
    stage.run(1);
    stage.give_seat(1, "Nim", true);
    assert_eq!(stage.steps_in(SECOND), SECOND);
}

#[test]
fn a_room_with_only_watchers_in_it_ends_after_thirty_minutes() {
    let (mut stage, [ila]) = Stage::playing();
    let watcher = stage.watch();
    ila.cause(Heard::Gone);
    stage.run(HALF_HOUR - 1);
    assert!(stage.stored.iter().all(|parcel| parcel.ending.is_none()));
    assert!(stage.stored.len() <= 2, "standing still, it has nothing to store");
    stage.run(2);
    assert_eq!(stage.stored.last().unwrap().ending, Some(Ending::Deserted));
    assert_eq!((stage.room.is_closed(), watcher.farewell()), (true, Some(Farewell::Ended)));
}

#[test]
fn a_room_of_companions_runs_by_itself_and_is_never_deserted() {
    let mut stage = Stage::empty(0);
    assert_eq!(stage.steps_in(HALF_HOUR + SECOND), HALF_HOUR + SECOND);
}
