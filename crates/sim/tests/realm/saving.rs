use std::collections::BTreeMap;

use emberwake_sim::*;
use society::{Dice, Recollection};
use terms::{RealmTime, ResidentId};

use crate::{content, direction::direct, found, life::assert_consistent, live, steering::meddle};

#[derive(Default)]
struct Store(BTreeMap<RecordKey, Record>);

impl Store {
    fn save(&mut self, realm: &mut Simulation) -> Vec<society::Event> {
        let Changes { records, removed, events } = realm.take_changes();
        self.0.extend(records.into_iter().map(|record| (record.key(), record)));
        self.0.retain(|key, _| !removed.contains(key));
        events
    }

    fn restore(&self) -> Result<Simulation, RestoreError> {
        Simulation::restore(content(), self.0.values().rev().cloned())
    }

    fn data(&mut self, kind: RecordKind, id: u64) -> &mut Vec<u8> {
        &mut self.0.get_mut(&RecordKey { kind, id }).unwrap().data
    }
}

fn stored(seconds: u64) -> (Simulation, Store) {
    let (mut realm, mut store) = (found(1, 20), Store::default());
    (0..seconds).for_each(|_| realm.tick());
    direct(&mut realm);
    store.save(&mut realm);
    (realm, store)
}

#[test]
fn a_realm_restored_at_any_moment_has_the_future_of_one_that_never_stopped() {
    for (seed, longest_run, meddling) in [(1, 40, true), (2, 400, true), (3, 2_000, false)] {
        let (mut steady, mut stopped, mut store) =
            (found(seed, 40), found(seed, 40), Store::default());
        for cut in 0..300u32 {
            let seconds = Dice::new(seed, b"cutpoint", cut, RealmTime(0)).seconds(0..=longest_run);
            for realm in [&mut steady, &mut stopped] {
                (0..seconds).for_each(|_| realm.tick());
                if seed > 1 && cut == 20 {
                    direct(realm);
                }
                if meddling {
                    meddle(realm);
                }
            }
            assert_eq!(store.save(&mut stopped), steady.drain_unsaved().collect::<Vec<_>>());
            stopped = store.restore().unwrap();
            assert_eq!(stopped.digest(), steady.digest(), "seed {seed}, {}", steady.now());
        }
        assert_eq!(store.0.len(), steady.all_records().count());
    }
}

#[test]
fn a_write_costs_what_changed() {
    let mut realm = found(1, 1_000);
    realm.run_headless(RealmTime::HOUR + 10);
    let kinds =
        |changes: Changes| changes.records.iter().map(|record| record.kind).collect::<Vec<_>>();
    assert_eq!(kinds(realm.take_changes()), [RecordKind::Realm]);
    realm.society_mut().add_memory(ResidentId(7), "A note", 5).unwrap();
    assert_eq!(kinds(realm.take_changes()), [RecordKind::Realm, RecordKind::Memories]);
    (0..5).for_each(|_| realm.tick());
    assert!((2..150).contains(&realm.take_changes().records.len()));
}

#[test]
fn one_record_can_be_read_on_its_own() {
    let ((realm, mut store), id) = (stored(RealmTime::HOUR), ResidentId(3));
    let society = realm.society();
    assert_eq!(
        decode_resident(store.data(RecordKind::Resident, 3)).ok().as_ref(),
        society.resident(id)
    );
    let memories = decode_memories(store.data(RecordKind::Memories, 3)).unwrap();
    assert_eq!(memories.newest_first(), society.memories(id).unwrap().newest_first());
    let known = decode_relationships(store.data(RecordKind::Relationships, 3)).unwrap();
    assert_eq!(known.all(), society.relationships(id).unwrap().all());
    let proposal = society.proposals().next_back().unwrap();
    assert_eq!(
        &decode_proposal(store.data(RecordKind::Proposal, proposal.id.0)).unwrap(),
        proposal
    );
    let body = decode_body(store.data(RecordKind::Body, 3)).unwrap();
    assert_eq!(body.whereabouts(&content().atlas), realm.whereabouts(id));
}

#[test]
fn a_record_of_a_later_format_is_a_clear_error() {
    let (_, mut store) = stored(0);
    store.data(RecordKind::Memories, 2)[0] = 2;
    let error = store.restore().err().unwrap();
    assert_eq!(error, RestoreError::UnknownFormat { kind: RecordKind::Memories, found: 2 });
    assert!(error.to_string().contains("Use the version that saved it"));
}

#[test]
fn a_cut_off_record_of_any_kind_is_an_error() {
    let (_, store) = stored(RealmTime::HOUR);
    for kind in RecordKind::ALL {
        let mut records: Vec<_> = store.0.values().cloned().collect();
        if kind == RecordKind::Linked {
            records.push(Record { kind, id: 0, data: b"\x01{\"link\":{}}".to_vec() });
        }
        let data = &mut records.iter_mut().find(|record| record.kind == kind).unwrap().data;
        data.truncate(data.len() / 2);
        let error = Simulation::restore(content(), records).err().unwrap();
        assert!(
            matches!(error, RestoreError::Damaged { kind: named, .. } if named == kind),
            "{error}"
        );
    }
}

#[test]
fn a_missing_record_that_others_need_is_an_error() {
    use RecordKind::*;
    let (_, store) = stored(RealmTime::HOUR);
    let needed = [Realm, Recipe, Resident, Body, Memories, Relationships, Party, Guild, Home];
    for missing in store
        .0
        .keys()
        .filter(|key| needed.contains(&key.kind) && (key.kind != Recipe || key.id < 8))
    {
        let records = store.0.values().filter(|record| record.key() != *missing).cloned();
        let error = Simulation::restore(content(), records).err();
        assert!(matches!(error, Some(RestoreError::Incomplete(_))), "without {missing:?}");
    }
}

#[test]
fn every_event_survives_being_stored() {
    for event in live(&mut found(1, 50), 6 * RealmTime::HOUR) {
        let json = serde_json::to_string(&event).unwrap();
        assert_eq!(serde_json::from_str::<society::Event>(&json).unwrap(), event);
    }
}

/// Each line is a kind, an id and the record in hex. The file must never be written again.
#[test]
fn a_realm_saved_in_format_1_opens_and_lives_on() {
    let records: Vec<_> = (include_str!("format-1.txt").lines())
        .map(|line| {
            let [kind, id, data] = line.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let kind = RecordKind::from_key(kind).unwrap();
            Record { kind, id: id.parse().unwrap(), data: hex::decode(data).unwrap() }
        })
        .collect();
    assert!(
        RecordKind::ALL[..11].iter().all(|&kind| records.iter().any(|record| record.kind == kind))
    );
    let mut realm = Simulation::restore(content(), records).unwrap();
    let (society, first) = (realm.society(), ResidentId(1));
    assert_eq!((society.residents().len(), society.now().hour()), (8, 1));
    let newest = &society.memories(first).unwrap().newest_first()[0].what;
    assert!(matches!(newest, Recollection::Operator(text) if text.0 == "Owes the miller a hat"));
    let known = society.relationships(first).unwrap();
    assert_eq!(known.trust(ResidentId(2).into()), -42);
    assert_eq!(known.note(ResidentId(2).into()).unwrap().0, "An old debt");

    assert!(live(&mut realm, 6 * RealmTime::HOUR).len() > 50);
    assert_consistent(&realm);
}
