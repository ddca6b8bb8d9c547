//! A control on its way to being sent: first its fields, and then what it is aimed at.

use api::{
    Topic,
    views::{Aim, Control},
};
use leptos::{prelude::*, task::spawn_local};
use serde_json::{Value, json};
use terms::TableId;

use super::{Page, controls};
use crate::{
    components::{Overlays, overlays},
    live::{Session, session},
};

pub type Square = [i16; 2];

#[derive(Clone, PartialEq)]
pub struct Aiming {
    /// With its fields filled in. The ruler's command is null.
    pub control: Control,
    pub targets: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Hands {
    pub page: Page,
    pub table: TableId,
    pub aiming: RwSignal<Option<Aiming>>,
    pub is_busy: RwSignal<bool>,
    session: Session,
    overlays: Overlays,
}

impl Hands {
    pub fn at(page: Page) -> Self {
        let (table, aiming, is_busy) =
            (page.read_untracked().card.id, RwSignal::new(None), RwSignal::new(false));
        Self { page, table, aiming, is_busy, session: session(), overlays: overlays() }
    }

    pub fn creature(self) -> Option<u32> {
        self.page.read().view.hand.as_ref().map(|it| it.id)
    }

    pub fn can_move(self) -> bool {
        let is_move =
            |it: &Control| it.command["order"]["type"] == "move" && it.hindrance.is_none();
        self.page.read().view.hand.as_ref().is_some_and(|it| it.controls.iter().any(is_move))
    }

    /// Without one, the hand follows the turn.
    pub fn choose(self, creature: Option<u32>) {
        let wanted = Topic::Table { id: self.table, creature, before: None };
        if *self.session.topic.read_untracked() != wanted {
            self.session.go(&wanted, true);
        }
    }

    /// Adds what a control leaves out. The creature is whichever is shown now, however the turn then moves.
    pub fn completed(self, mut command: Value) -> Value {
        command["table"] = json!(self.table);
        if command.get("type").is_none() {
            (command["type"], command["creature"]) =
                (json!("act_at_table"), json!(untrack(|| self.creature())));
        }
        command
    }

    pub fn send(self, command: Value) {
        let command = self.completed(command);
        let (kind, order) = (command["type"].clone(), command["order"]["type"].clone());
        // A second press while the first is under way would end the next creature's turn too.
        if self.is_busy.try_update(|busy| std::mem::replace(busy, true)) != Some(false)
            && order == "end_turn"
        {
            return;
        }
        spawn_local(async move {
            match controls::send(&command).await {
                Err(refusal) => self.overlays.warn(&refusal.message),
                Ok(_) if kind == "delete_table" || kind == "leave_table" => {
                    self.session.go(&Topic::Tables, false)
                }
                Ok(_) if order == "end_turn" || order == "begin_combat" => self.choose(None),
                Ok(_) => self.overlays.dismiss(),
            }
            self.is_busy.try_set(false);
        });
    }

    pub fn press(self, control: Control) {
        self.aiming.set(None);
        let control = Control { command: self.completed(control.command.clone()), ..control };
        match control.aim {
            _ if let Some(words) = &control.hindrance => self.overlays.warn(words),
            Aim::Nothing if control.fields.is_empty() && control.warning.is_none() => {
                self.send(control.command)
            }
            Aim::Nothing if control.warning.is_some() => controls::ask(
                self.overlays,
                control,
                Some(Callback::new(move |it: Control| self.send(it.command))),
            ),
            Aim::Nothing => controls::ask(self.overlays, control, None),
            _ if control.fields.is_empty() => self.aim(control),
            _ => controls::ask(self.overlays, control, Some(Callback::new(move |it| self.aim(it)))),
        }
    }

    fn aim(self, control: Control) {
        self.overlays.dismiss();
        self.aiming.try_set(Some(Aiming { control, targets: Vec::new() }));
    }

    fn send_aimed(self, mut command: Value, parts: &[(&str, Value)]) {
        let holder =
            if command.get("order").is_some() { &mut command["order"] } else { &mut command };
        parts.iter().for_each(|(key, value)| holder[*key] = value.clone());
        self.send(command);
    }

    /// With as many targets as have been chosen.
    pub fn finish(self) {
        if let Some(Aiming { control, targets }) =
            self.aiming.try_update(Option::take).flatten().filter(|it| !it.targets.is_empty())
        {
            let part = if control.aim == Aim::Creature {
                ("target", json!(targets[0]))
            } else {
                ("targets", json!(targets))
            };
            self.send_aimed(control.command, &[part]);
        }
    }

    pub fn press_token(self, id: u32) {
        let token = self.page.read_untracked().view.tokens.iter().find(|it| it.id == id).cloned();
        let Some(token) = token else { return };
        match self.aiming.get_untracked() {
            Some(Aiming { control, targets })
                if matches!(control.aim, Aim::Creature | Aim::Creatures) =>
            {
                let is_full = targets.len() + 1 >= control.most_targets.into();
                self.aiming.set(Some(Aiming { control, targets: [targets, vec![id]].concat() }));
                is_full.then(|| self.finish());
            }
            Some(_) => self.press_squares(token.at, token.at),
            None => drop(token.is_own.then(|| self.choose(Some(id)))),
        }
    }

    /// With nothing to aim, a press works a door, chooses a creature of one's own, or moves.
    pub fn press_squares(self, from: Square, to: Square) {
        let (token, is_door, has_hand) = self.page.with_untracked(|page| {
            let covers = |it: &&api::views::TableToken| {
                (0..2).all(|axis| (0..it.span).contains(&(to[axis] - it.at[axis])))
            };
            let token = page
                .view
                .tokens
                .iter()
                .filter(covers)
                .min_by_key(|it| (it.is_down, it.span))
                .map(|it| (it.id, it.is_down && !it.is_own));
            let ground = page
                .view
                .rows
                .get(to[1] as usize)
                .and_then(|row| row.as_bytes().get(to[0] as usize).copied());
            (token, ground == Some(b'+'), page.view.hand.is_some())
        });
        match (self.aiming.get_untracked().map(|it| it.control), token) {
            (Some(Control { command: Value::Null, .. }), _) => {}
            (Some(it), _) if it.aim == Aim::Rectangle => {
                self.send_aimed(it.command, &[("from", json!(from)), ("to", json!(to))])
            }
            (Some(it), _) if it.aim == Aim::Square => {
                self.aiming.set(None);
                self.send_aimed(it.command, &[("square", json!(to))]);
            }
            (Some(_), Some((id, _))) | (None, Some((id, false))) => self.press_token(id),
            (None, _) if has_hand => self.send(
                json!({"order": {"type": if is_door { "door" } else { "move" }, "square": to}}),
            ),
            _ => {}
        }
    }
}
