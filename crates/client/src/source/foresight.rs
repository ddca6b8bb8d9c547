//! The player's own actor ahead of the room: the last view, and every intent that it does not show yet.

use std::sync::Arc;

use combat::{
    Tick,
    content::ContentPack,
    fight::{Actor, Intent, Refusal},
    view::{Prediction, View},
};

#[derive(Default)]
pub struct Foresight {
    prediction: Option<Prediction>,
    /// Each with its number, and the tick at which it was given.
    unacknowledged: Vec<(u32, Tick, Intent)>,
    /// How often the room has put the player somewhere other than foreseen.
    pub corrections: u32,
}

impl Foresight {
    pub fn actor(&self) -> Option<&Actor> {
        self.prediction.as_ref().map(Prediction::actor)
    }

    pub fn now(&self) -> Option<Tick> {
        self.prediction.as_ref().map(Prediction::now)
    }

    pub fn run_until(&mut self, tick: Tick) {
        self.prediction.iter_mut().for_each(|prediction| prediction.run_until(tick));
    }

    /// Returns the tick at which the room must apply it for the two to agree.
    pub fn submit(&mut self, number: u32, intent: Intent) -> Result<Tick, Refusal> {
        let prediction = self.prediction.as_mut().ok_or(Refusal::NoSeat)?;
        prediction.submit(intent)?;
        self.unacknowledged.push((number, prediction.now(), intent));
        Ok(prediction.now())
    }

    /// For a new socket, which starts with nothing owed.
    pub fn start_again(&mut self) {
        (self.prediction, self.unacknowledged) = Default::default();
    }

    pub fn rebuild(&mut self, content: &Arc<ContentPack>, view: &View, applied: u32, until: Tick) {
        self.unacknowledged.retain(|&(number, ..)| number > applied);
        let intents: Vec<_> = self.unacknowledged.iter().map(|&(_, at, it)| (at, it)).collect();
        let last = self.prediction.take();
        self.prediction = Prediction::replay(content.clone(), view, &intents, until);
        let place = |it: &Prediction| (it.now(), it.actor().position);
        if let Some(((then, was), (now, is))) =
            last.as_ref().map(place).zip(self.prediction.as_ref().map(place))
        {
            self.corrections += u32::from(then == now && was != is);
        }
    }
}
