//! A page's state at one cursor, with the steps that led to it.

use std::sync::{Arc, OnceLock};

use api::{Refusal, Revision, delta::Delta, views::Snapshot};
use bytes::Bytes;
use serde_json::Value;

use crate::web::{Renditions, content_hash};

/// How far behind a reader may be and still catch up by deltas: about half a minute.
const STEPS_KEPT: usize = 30;

struct Step {
    from: String,
    event: Bytes,
}

pub struct Frame {
    /// The epoch, the commit and a hash of the content. With the hash, a cursor can never be
    /// mistaken for some other state, even across a restart.
    pub cursor: String,
    /// Kept as text: as a tree it would take ten times the memory.
    json: String,
    steps: Vec<Arc<Step>>,
    whole_event: OnceLock<Bytes>,
    /// The responses made from this state. They go when it does.
    pub renditions: Renditions,
}

impl Frame {
    /// `previous` itself, if nothing has changed.
    pub(super) fn after(
        previous: Option<Arc<Self>>,
        revision: Revision,
        snapshot: &Snapshot,
    ) -> Result<Arc<Self>, Refusal> {
        let json = serde_json::to_string(snapshot).map_err(|_| Refusal::internal())?;
        if let Some(same) = previous.as_ref().filter(|previous| previous.json == json) {
            return Ok(same.clone());
        }
        let cursor =
            format!("{:x}-{}-{}", revision.epoch, revision.commit, content_hash(json.as_bytes()));
        let mut frame = Self {
            cursor,
            json,
            steps: Vec::new(),
            whole_event: OnceLock::new(),
            renditions: Renditions::default(),
        };
        if let Some(previous) = previous {
            let delta = Delta::between(&previous.snapshot()?, &frame.snapshot()?);
            let delta = serde_json::to_string(&delta.ok_or_else(Refusal::internal)?)
                .map_err(|_| Refusal::internal())?;
            let step = Step {
                from: previous.cursor.clone(),
                event: event("delta", &frame.cursor, &delta),
            };
            let kept = &previous.steps[previous.steps.len().saturating_sub(STEPS_KEPT - 1)..];
            frame.steps = kept.iter().cloned().chain([Arc::new(step)]).collect();
        }
        Ok(Arc::new(frame))
    }

    pub fn snapshot(&self) -> Result<Value, Refusal> {
        serde_json::from_str(&self.json).map_err(|_| Refusal::internal())
    }

    /// An [`app::boot::Live`] as JSON.
    pub fn live_json(&self) -> String {
        format!(r#"{{"cursor":"{}","snapshot":{}}}"#, self.cursor, self.json)
    }

    /// The events that bring a reader here: deltas if their cursor is known, else the whole state.
    pub(super) fn events_since(&self, cursor: Option<&str>) -> Bytes {
        let start = self.steps.iter().rposition(|step| Some(step.from.as_str()) == cursor);
        match start.map(|start| &self.steps[start..]) {
            Some([step]) => step.event.clone(),
            Some(steps) => steps.iter().flat_map(|step| step.event.iter().copied()).collect(),
            None => {
                self.whole_event.get_or_init(|| event("snapshot", &self.cursor, &self.json)).clone()
            }
        }
    }
}

/// JSON never holds a raw line break, so it is always one `data` line.
pub(super) fn event(name: &str, id: &str, json: &str) -> Bytes {
    format!("event: {name}\nid: {id}\ndata: {json}\n\n").into()
}
