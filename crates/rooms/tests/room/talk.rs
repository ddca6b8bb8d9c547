use crate::stage::*;

#[test]
fn chat_reaches_the_party_and_no_watcher_or_ledger() {
    let (mut stage, [ila, bren]) = Stage::playing();
    let watchers = [Pass::Visitor, Pass::SignedIn, Pass::Staff].map(|pass| stage.enter(pass, 9));
    bren.say(ToRoom::Chat("  <b>marker</b> "));
    stage.run(SECOND);
    assert_eq!([ila.lines(), bren.lines()], [["1: <b>marker</b>"]; 2]);
    assert!(watchers.iter().all(|watcher| watcher.lines().is_empty()));
    assert!(!stage.leaves().concat().windows(6).any(|bytes| bytes == b"marker"));
}

#[test]
fn five_lines_may_come_at_once_and_then_one_in_two_seconds_on_any_socket() {
    let (mut stage, [ila, bren]) = Stage::playing();
    (0..6).for_each(|_| ila.say(ToRoom::Chat("Hey")));
    stage.run(1);
    assert_eq!(bren.lines().len(), 5);
    assert!(ila.lines()[5].starts_with("The limit is five"));
    let ila = stage.sit(0);
    ila.say(ToRoom::Chat("Again"));
    stage.run(2 * SECOND);
    (0..2).for_each(|_| ila.say(ToRoom::Chat("Later")));
    stage.run(1);
    assert_eq!(bren.lines(), ["0: Later"]);
}

#[test]
fn a_message_is_one_line_of_at_most_two_hundred_characters() {
    let (mut stage, [ila, bren]) = Stage::playing();
    let longest = "ß".repeat(CHAT_CHARACTERS);
    for text in [&format!("{longest}!"), "Two\nlines", " ", &longest] {
        ila.say(ToRoom::Chat(text));
    }
    stage.run(1);
    assert_eq!((bren.lines(), ila.lines().len()), (vec![format!("0: {longest}")], 3));
}

#[test]
fn a_mute_holds_at_once_and_only_the_muted_are_told() {
    let (mut stage, [ila, bren]) = Stage::playing();
    for is_muted in [true, false] {
        stage.reseat(|seating| seating.sitters[0].is_muted = is_muted);
        ila.say(ToRoom::Chat("Hey"));
        stage.run(1);
    }
    assert_eq!(ila.lines(), ["Staff have muted you, so nobody saw that.", "0: Hey"]);
    assert_eq!(bren.lines(), ["0: Hey"]);
}

#[test]
fn a_block_spares_only_whoever_made_it() {
    let (mut stage, [ila, bren, oss]) = Stage::playing();
    stage.reseat(|seating| seating.sitters[1].blocks = vec![0]);
    [&ila, &bren].into_iter().for_each(|player| player.say(ToRoom::Chat("Hey")));
    stage.run(1);
    assert_eq!([ila.lines(), oss.lines()], [["0: Hey", "1: Hey"]; 2]);
    assert_eq!(bren.lines(), ["1: Hey"]);
}

#[test]
fn a_ready_check_ends_when_the_last_player_answers() {
    use Readiness::*;
    let (mut stage, [ila, bren]) = Stage::playing();
    let readiness = || Vec::from_iter(ila.roster().seats.iter().map(|seat| seat.readiness));
    ila.say(ToRoom::AskReady);
    stage.run(SECOND);
    assert_eq!(readiness(), [Ready, Asked, Ready, Ready, Ready].map(Some));
    bren.say(ToRoom::Ready(true));
    stage.run(1);
    assert_eq!(readiness(), [None; 5]);
    assert_eq!(bren.lines(), ["Ila asks whether everyone is ready.", "Everyone is ready."]);

    bren.say(ToRoom::Ready(false));
    stage.run(1);
    assert_eq!(ila.got(), [], "an answer to no question is nothing");
}

#[test]
fn a_ready_check_names_whoever_said_no_or_nothing_for_thirty_seconds() {
    let (mut stage, [ila, bren, oss]) = Stage::playing();
    ila.say(ToRoom::AskReady);
    bren.say(ToRoom::Ready(false));
    oss.say(ToRoom::AskReady);
    stage.run(30 * SECOND);
    assert_eq!(ila.lines().len(), 1);
    stage.run(1);
    assert_eq!(ila.lines(), ["Not ready: Bren, Oss."]);
}
