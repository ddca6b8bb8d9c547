//! The difference between two JSON values: how every page stays live.
//!
//! JSON Patch would do, but its generators compare lists by position, so one entry at the head of
//! a feed would resend the whole feed. Here list items are matched by their `id`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delta {
    Set(Value),
    /// The fields that changed; `None` removes one.
    Fields(BTreeMap<String, Option<Delta>>),
    /// The new list, piece by piece.
    Items(Vec<Piece>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Piece {
    /// A run of the old list: its start and length.
    Keep(usize, usize),
    Edit(usize, Delta),
    Add(Value),
}

/// The delta was made from some other value. Fetch a fresh snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch;

impl Delta {
    /// `None` if nothing differs.
    pub fn between(old: &Value, new: &Value) -> Option<Self> {
        match (old, new) {
            (Value::Object(old), Value::Object(new)) => {
                let removed =
                    old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), None));
                let changed = new.iter().filter_map(|(key, value)| {
                    let delta = match old.get(key) {
                        Some(before) => Self::between(before, value)?,
                        None => Self::Set(value.clone()),
                    };
                    Some((key.clone(), Some(delta)))
                });
                let fields: BTreeMap<_, _> = removed.chain(changed).collect();
                (!fields.is_empty()).then_some(Self::Fields(fields))
            }
            _ if old == new => None,
            (Value::Array(old), Value::Array(new)) if new.iter().any(|item| id(item).is_some()) => {
                Some(Self::Items(pieces(old, new)))
            }
            _ => Some(Self::Set(new.clone())),
        }
    }

    /// After a mismatch `value` is partly changed, and must be thrown away.
    pub fn apply(self, value: &mut Value) -> Result<(), Mismatch> {
        match self {
            Self::Set(new) => *value = new,
            Self::Fields(fields) => {
                let object = value.as_object_mut().ok_or(Mismatch)?;
                for (key, delta) in fields {
                    match delta {
                        Some(delta) => delta.apply(object.entry(key).or_insert(Value::Null))?,
                        None => drop(object.remove(&key)),
                    }
                }
            }
            Self::Items(pieces) => {
                let list = value.as_array_mut().ok_or(Mismatch)?;
                let mut old = std::mem::take(list);
                for piece in pieces {
                    match piece {
                        Piece::Keep(start, length) => {
                            let run =
                                old.get_mut(start..start.saturating_add(length)).ok_or(Mismatch)?;
                            list.extend(run.iter_mut().map(Value::take));
                        }
                        Piece::Edit(index, delta) => {
                            let mut item = old.get_mut(index).ok_or(Mismatch)?.take();
                            delta.apply(&mut item)?;
                            list.push(item);
                        }
                        Piece::Add(item) => list.push(item),
                    }
                }
            }
        }
        Ok(())
    }
}

fn id(item: &Value) -> Option<u64> {
    item.get("id")?.as_u64()
}

fn pieces(old: &[Value], new: &[Value]) -> Vec<Piece> {
    let mut unused: BTreeMap<u64, usize> =
        old.iter().enumerate().filter_map(|(index, item)| Some((id(item)?, index))).collect();
    let mut pieces = Vec::new();
    for item in new {
        let Some(index) = id(item).and_then(|id| unused.remove(&id)) else {
            pieces.push(Piece::Add(item.clone()));
            continue;
        };
        match (Delta::between(&old[index], item), pieces.last_mut()) {
            (Some(delta), _) => pieces.push(Piece::Edit(index, delta)),
            (None, Some(Piece::Keep(start, length))) if *start + *length == index => *length += 1,
            (None, _) => pieces.push(Piece::Keep(index, 1)),
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::json;

    use super::*;

    #[test]
    fn a_new_entry_at_the_head_of_a_list_sends_only_that_entry() {
        let feed = |ids: [u64; 3]| json!({"feed": ids.map(|id| json!({"id": id, "text": "long"}))});

        let delta = Delta::between(&feed([3, 2, 1]), &feed([4, 3, 2])).unwrap();

        let expected = json!({"fields": {"feed": {"items": [{"add": {"id": 4, "text": "long"}}, {"keep": [0, 2]}]}}});
        assert_eq!(serde_json::to_value(delta).unwrap(), expected);
    }

    #[test]
    fn a_delta_for_another_value_is_a_mismatch() {
        assert_eq!(Delta::Items(vec![Piece::Keep(1, 5)]).apply(&mut json!([1, 2])), Err(Mismatch));
        assert_eq!(Delta::Fields(BTreeMap::new()).apply(&mut json!([])), Err(Mismatch));
    }

    fn values() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![Just(Value::Null), (0..3u8).prop_map(Value::from)];
        leaf.prop_recursive(3, 40, 6, |inner| {
            let item =
                (0..5u8, inner.clone()).prop_map(|(id, value)| json!({"id": id, "a": value}));
            let key = prop::sample::select(vec!["a", "b", "c"]).prop_map(String::from);
            prop_oneof![
                prop::collection::vec(prop_oneof![4 => item, 1 => inner.clone()], 0..6)
                    .prop_map(Value::from),
                prop::collection::btree_map(key, inner, 0..3).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_delta_sent_as_text_turns_the_old_value_into_the_new(mut old in values(), new in values()) {
            if let Some(delta) = Delta::between(&old, &new) {
                let sent: Delta = serde_json::from_str(&serde_json::to_string(&delta).unwrap()).unwrap();
                sent.apply(&mut old).unwrap();
            }
            prop_assert_eq!(old, new);
        }
    }
}
