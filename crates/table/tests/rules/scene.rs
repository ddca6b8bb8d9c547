//! A table whose dice come up as a test says.

use std::collections::VecDeque;

use api::{AccountId, Refusal};
use emberwake_table::{
    Arrival, CreatureId, Names, Order, Piece, Roller, Sender, Sheet, Table, Viewer,
};
use serde_json::{Value, json};

pub const ADA: AccountId = AccountId(1);

#[derive(Default)]
pub struct Scene {
    pub table: Table,
    dice: Loaded,
    pub clock: u64,
}

/// With nothing queued, a die comes up at half its sides.
#[derive(Default)]
struct Loaded(VecDeque<u32>);

impl Roller for Loaded {
    fn roll(&mut self, _: CreatureId, sides: u32) -> u32 {
        self.0
            .pop_front()
            .inspect(|&it| assert!(it <= sides, "{it} on a d{sides}"))
            .unwrap_or(sides.div_ceil(2))
    }
}

pub fn names() -> Names {
    [(ADA, "Ada".to_owned())].into()
}

/// 30 hit points, armour class 12, no modifiers, and a Sword of +4 and 1d8+2.
pub fn sheet(name: &str, changes: Value) -> Sheet {
    let sword = json!({"name": "Sword", "reach": 5, "attack": 4, "damage": [{"dice": "1d8+2", "kind": "slashing"}]});
    let mut all = json!({"name": name, "hit_points": 30, "armor_class": 12, "powers": [sword]});
    all.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    serde_json::from_value(all).unwrap()
}

impl Scene {
    /// Ila, a character, is at [2, 2], and Orc beside her. Combat has not begun.
    pub fn with(ila: Value, orc: Value) -> Self {
        let mut scene = Self::default();
        scene.hero("Ila", [2, 2], ila).monster("Orc", [3, 2], orc);
        scene
    }

    /// The same, at Ila's first turn.
    pub fn duel(ila: Value, orc: Value) -> Self {
        let mut scene = Self::with(ila, orc);
        scene.begin(&["Ila", "Orc"]);
        scene
    }

    pub fn add(&mut self, arrival: Arrival) -> &mut Self {
        self.table.give((Sender::Gm, 0), None, &Order::Add(arrival), &mut self.dice).unwrap();
        self
    }

    pub fn hero(&mut self, name: &str, at: [i16; 2], changes: Value) -> &mut Self {
        let sheet = sheet(name, changes);
        self.add(Arrival {
            sheets: vec![Sheet { level: sheet.level.max(1), ..sheet }],
            near: Some(at),
            owner: Some(ADA),
            ..Arrival::default()
        })
    }

    pub fn monster(&mut self, name: &str, at: [i16; 2], changes: Value) -> &mut Self {
        self.add(Arrival {
            sheets: vec![sheet(name, changes)],
            near: Some(at),
            ..Arrival::default()
        })
    }

    /// In this order, which names everyone.
    pub fn begin(&mut self, order: &[&str]) -> &mut Self {
        let place =
            |id: &CreatureId| order.iter().position(|it| self.id(it) == *id).unwrap() as u32;
        let rolls = Vec::from_iter(self.table.state().pieces.keys().map(|id| 20 - 6 * place(id)));
        self.roll(&rolls).gm(json!({"type": "begin_combat"}))
    }

    pub fn roll(&mut self, results: &[u32]) -> &mut Self {
        self.dice.0.extend(results);
        self
    }

    pub fn id(&self, name: &str) -> CreatureId {
        let state = self.table.state();
        state
            .pieces
            .keys()
            .copied()
            .find(|&id| state.name(id) == name)
            .unwrap_or_else(|| panic!("no {name}"))
    }

    pub fn piece(&self, name: &str) -> &Piece {
        &self.table.state().pieces[&self.id(name)]
    }

    pub fn health(&self, name: &str) -> u16 {
        self.piece(name).hit_points
    }

    pub fn turn(&self) -> String {
        self.table.state().name(self.table.state().combat.unwrap().marker.unwrap())
    }

    /// Targets are given by name. Every queued die must be rolled.
    pub fn attempt(&mut self, by: Sender, who: &str, mut order: Value) -> Result<(), Refusal> {
        let id = |it: &mut Value| *it = it.as_str().map_or(it.clone(), |name| json!(self.id(name)));
        order.get_mut("target").map(id);
        order.get_mut("targets").into_iter().flat_map(|it| it.as_array_mut().unwrap()).for_each(id);
        let (creature, before) =
            (Some(who).filter(|it| !it.is_empty()).map(|it| self.id(it)), self.table.clone());
        let result = self.table.give(
            (by, self.clock),
            creature,
            &serde_json::from_value(order).unwrap(),
            &mut self.dice,
        );
        assert_eq!(self.dice.0, [0; 0], "dice were left after {:?}", self.last(3));
        assert!(result.is_ok() || self.table == before, "a refusal changed the table");
        result
    }

    pub fn act(&mut self, who: &str, order: Value) -> &mut Self {
        self.attempt(Sender::Gm, who, order).unwrap();
        self
    }

    pub fn gm(&mut self, order: Value) -> &mut Self {
        self.act("", order)
    }

    pub fn does(&mut self, who: &str, kind: &str) -> &mut Self {
        self.act(who, json!({"type": kind}))
    }

    pub fn uses(&mut self, who: &str, power: &str, targets: &[&str]) -> &mut Self {
        self.act(who, used(power, targets))
    }

    pub fn rule(&mut self, who: &str, mut ruling: Value) -> &mut Self {
        ruling["type"] = json!("overrule");
        self.act(who, ruling)
    }

    /// Ends so many turns.
    pub fn pass(&mut self, turns: usize) -> &mut Self {
        (0..turns).for_each(|_| _ = self.does(&self.turn(), "end_turn"));
        self
    }

    #[track_caller]
    pub fn refuses(&mut self, who: &str, order: Value, words: &str) -> &mut Self {
        let message = self.attempt(Sender::Gm, who, order).unwrap_err().message;
        assert!(message.contains(words), "{message}");
        self
    }

    /// What the GM was last told, the oldest first.
    pub fn last(&self, count: usize) -> Vec<String> {
        self.table
            .view(Viewer::Gm, &names(), None, None)
            .lines
            .into_iter()
            .take(count)
            .rev()
            .map(|it| it.text)
            .collect()
    }

    /// That the last step said this.
    #[track_caller]
    pub fn said(&mut self, words: &str) -> &mut Self {
        let lines = self.table.view(Viewer::Gm, &names(), None, None).lines;
        let told =
            self.last(lines.iter().position(|it| it.rewinds_to.is_some()).unwrap() + 1).join(" ");
        assert!(told.contains(words), "{told}");
        self
    }
}

pub fn used(power: &str, targets: &[&str]) -> Value {
    json!({"type": "use", "power": power, "targets": targets})
}

pub fn to(x: i16, y: i16) -> Value {
    json!({"type": "move", "square": [x, y]})
}

pub fn plain(kind: &str) -> Value {
    json!({"type": kind})
}

pub fn paint(brush: &str, from: [i16; 2], to: [i16; 2]) -> Value {
    json!({"type": "paint", "brush": brush, "from": from, "to": to})
}
