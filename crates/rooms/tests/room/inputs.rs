use crate::stage::*;

#[test]
fn an_input_is_held_until_its_step_and_acknowledged_with_the_view_that_shows_it() {
    let (mut stage, [_, bren]) = Stage::playing();
    let at = stage.game().now + 6;
    bren.say(ToRoom::Input { number: 1, at, body: &[4] });
    stage.run(6);
    assert_eq!((stage.game().added, bren.updates()), (vec![], vec![]));
    stage.run(1);
    assert_eq!(stage.game().added, [(at, 1, 4)]);
    let [seen] = bren.updates()[..] else { panic!("one update") };
    assert_eq!((seen.applied, seen.refused, seen.sight.total), (1, None, 4));
}

#[test]
fn inputs_keep_their_order_and_none_is_held_for_more_than_two_seconds() {
    let (mut stage, [ila]) = Stage::playing();
    let latest = stage.game().now + 2 * SECOND;
    ila.say(ToRoom::Input { number: 1, at: u32::MAX, body: &[1] });
    ila.input(2, &[2]);
    stage.run(3 * SECOND);
    assert_eq!(stage.game().added, [(latest, 0, 1), (latest, 0, 2)]);
}

#[test]
fn a_replayed_input_changes_nothing_even_on_a_new_socket() {
    let (mut stage, [ila]) = Stage::playing();
    [5, 5, 4, 0].into_iter().for_each(|number| ila.input(number, &[1]));
    stage.run(1);
    ila.input(5, &[1]);
    stage.run(1);
    let again = stage.sit(0);
    again.input(5, &[1]);
    stage.run(SECOND);
    assert_eq!((stage.game().added.len(), again.welcome().applied), (1, 5));
}

#[test]
fn an_input_that_was_still_held_when_its_socket_went_is_dropped_and_its_number_is_free() {
    let (mut stage, [ila]) = Stage::playing();
    ila.say(ToRoom::Input { number: 1, at: 2 * SECOND, body: &[1] });
    stage.run(1);
    let again = stage.sit(0);
    again.input(1, &[2]);
    stage.run(2 * SECOND);
    assert_eq!((stage.game().added, again.welcome().applied), (vec![(SECOND + 1, 0, 2)], 0));
}

#[test]
fn a_refusal_is_acknowledged_and_told_once() {
    let (mut stage, [ila]) = Stage::playing();
    ila.input(1, b"nonsense");
    ila.input(2, &[1]);
    stage.run(1);
    ila.input(3, &[1]);
    stage.run(1);
    let answers = ila.updates().into_iter().map(|seen| (seen.applied, seen.refused));
    assert_eq!(Vec::from_iter(answers), [(2, Some(REFUSAL)), (3, None)]);
}

#[test]
fn garbage_changes_nothing_and_costs_nobody_their_socket() {
    let (mut stage, [ila]) = Stage::playing();
    let sound = wire::encode(&ToRoom::Input { number: 300, at: 0, body: &[1] });
    let mut frames = Vec::from_iter((0..sound.len()).map(|length| sound[..length].to_vec()));
    frames.extend([[&sound[..], &[0]].concat(), vec![0xff; 64], vec![99], vec![2, 1, 0xff]]);
    frames.into_iter().for_each(|frame| ila.cause(Heard::Frame(frame.into())));
    assert_eq!(stage.steps_in(SECOND), SECOND);
    assert_eq!((stage.game().added, ila.got(), ila.farewell()), (vec![], vec![], None));
}

#[test]
fn nothing_that_a_watcher_sends_changes_anything() {
    for pass in [Pass::Visitor, Pass::SignedIn, Pass::Staff] {
        let (mut stage, [ila]) = Stage::playing();
        let watcher = stage.enter(pass, 0);
        stage.settle();
        watcher.input(1, &[1]);
        for frame in [ToRoom::Pause(true), ToRoom::Chat("Boo"), ToRoom::AskReady] {
            watcher.say(frame);
        }
        assert_eq!(stage.steps_in(SECOND), SECOND);
        assert_eq!((stage.game().added, ila.got()), (vec![], vec![]));
        assert_eq!(watcher.got(), [Got::Alive]);
    }
}
