use std::{num::NonZeroU32, sync::mpsc, time::Duration};

use crate::stage::*;

/// Only a test that fails ever waits for this long.
const PATIENCE: Duration = Duration::from_secs(30);

#[test]
fn a_room_that_panics_touches_no_other_on_its_thread_and_a_stop_writes_the_rest_down() {
    let (herald, news) = mpsc::channel();
    let (hall, threads) = Hall::start(1, move |item| drop(herald.send(item))).unwrap();
    hall.set_pace(NonZeroU32::new(20).unwrap());
    let enter = |id| {
        let (guest, client) = guest(Pass::Seat { seat: 0, tenure: 0 }, 0);
        hall.tell(id, Word::Enter(guest));
        client
    };
    let [doomed, sound] = [1, 2].map(|id| {
        let rules = Box::new(Toy::default());
        let room = Room::open(Opening { id, epoch: 3, rules, seating: seating(1), notice: None });
        hall.tell(id, Word::Open(Box::new(room)));
        enter(id)
    });
    let wait_for = |is_wanted: &dyn Fn(&News) -> bool| {
        loop {
            let item = news.recv_timeout(PATIENCE).unwrap();
            if let News::Parcels(parcels) = &item {
                parcels.iter().for_each(|parcel| parcel.receipt.sign());
            }
            if is_wanted(&item) {
                break item;
            }
        }
    };
    let is_closing = |item: &News| matches!(item, News::Closed { .. });

    doomed.input(1, PANIC);
    assert!(matches!(wait_for(&is_closing), News::Closed { room: 1, epoch: 3, has_failed: true }));
    let late = enter(1);
    sound.input(1, BOSS);
    wait_for(&|item| matches!(item, News::Parcels(all) if !all[0].milestones.is_empty()));
    let farewells = [&doomed, &late, &sound].map(Client::farewell);
    assert_eq!(farewells, [Some(Farewell::Unavailable), Some(Farewell::Unavailable), None]);

    hall.stop();
    threads.into_iter().for_each(|thread| thread.join().unwrap());
    let rest = Vec::from_iter(news.try_iter());
    let [.., News::Parcels(last), News::Closed { room: 2, has_failed: false, .. }] = &rest[..]
    else {
        panic!("the other room was not closed in good order")
    };
    assert_eq!(recover(&[last[0].leaf.clone()], Toy::restore).unwrap().game.get().bosses, 1);
    assert_eq!(sound.farewell(), Some(Farewell::Unavailable));
}
