//! The controls for what lies outside a table's rules: its guests, its setting, and who is put on it.

use api::{
    commands::Hardness,
    views::{Aim, Ambience, BestiaryEntry, Control, ControlField, FieldKind, TableCard, TableRole},
};
use serde_json::{Value, json};

use super::Seat;

fn text(key: &str, label: &str, value: &str) -> ControlField {
    ControlField::typed(key, label, FieldKind::Text, value)
}

fn nothing(words: &str) -> (Value, String) {
    (Value::Null, words.to_owned())
}

pub fn new_table() -> Control {
    Control::new("", "New table", json!({"type": "create_table"})).with([text("name", "Name", "")])
}

pub fn encounter_builder(tables: &[TableCard]) -> Control {
    let own = tables
        .iter()
        .filter(|it| it.role == TableRole::Gm)
        .map(|it| (json!(it.id), it.name.clone()));
    Control::new("", "Build an encounter", json!({"type": "build_encounter"})).with([
        ControlField::typed("levels", "The characters' levels", FieldKind::Numbers, "3, 3, 3, 3"),
        ControlField {
            value: json!(Hardness::Moderate).to_string(),
            ..ControlField::any::<Hardness>("difficulty", "Difficulty")
        },
        ControlField::typed("count", "Creatures", FieldKind::Number, 4),
        text("search", "Only those that match", ""),
        ControlField::choice(
            "table",
            "Put them, hidden, on",
            [nothing("No table")].into_iter().chain(own),
        ),
    ])
}

/// `sheets` are those that the viewer may put on it now.
pub fn at_a_table(seat: &Seat, sheets: &[(BestiaryEntry, u32)]) -> Vec<Control> {
    let (setting, add) = (&seat.row.setting, json!({"type": "add_to_table"}));
    let sheet = ControlField::choice(
        "sheet",
        "Sheet",
        sheets.iter().map(|(it, _)| (json!(it.key), format!("{} ({})", it.name, it.about))),
    );
    if seat.role != TableRole::Gm {
        let bring = (!sheets.is_empty())
            .then(|| Control::new("Play", "Bring a character", add).with([sheet]));
        return bring
            .into_iter()
            .chain([Control::new("Table", "Leave the table", json!({"type": "leave_table"}))
                .warning("Only the GM can invite you back.")])
            .collect();
    }
    let flag = |key, label| ControlField::typed(key, label, FieldKind::Flag, "");
    let players = seat.players().into_iter().map(|(id, name)| (json!(id), name));
    let guests = seat.guests.iter().map(|it| (json!(it.id), it.name.clone()));
    let set = |label: &str, key: &str, value: bool| {
        Control::new("Table", label, json!({"type": "set_table", key: value}))
    };
    let all = [
        (
            setting.is_paused,
            Control { group: "Play".to_owned(), ..set("Resume play", "resume", true) },
        ),
        (
            true,
            Control::new("Play", "Add creatures", add.clone()).aimed(Aim::Square).with([
                sheet,
                ControlField::typed("count", "How many", FieldKind::Number, 1),
                ControlField::choice(
                    "player",
                    "Played by",
                    [nothing("The GM")].into_iter().chain(players),
                ),
                flag("hidden", "Hidden"),
                flag("plays_itself", "Plays itself"),
            ]),
        ),
        (
            true,
            Control::new("Play", "Seat a resident", add).with([text(
                "resident",
                "The resident's name",
                "",
            )]),
        ),
        (
            true,
            Control::new("Table", "Invite", json!({"type": "invite_to_table"})).with([
                text("name", "Their character or account", ""),
                ControlField::of("role", "As", [TableRole::Player, TableRole::Spectator]),
                text("shown_as", "Shown to the others as, if not their character", ""),
            ]),
        ),
        (
            !seat.guests.is_empty(),
            Control::new("Table", "Send away", json!({"type": "leave_table"}))
                .with([ControlField::choice("player", "Guest", guests)]),
        ),
        (
            true,
            set("Ambience", "silence", false)
                .with([ControlField::any::<Ambience>("ambience", "Sound")]),
        ),
        (setting.ambience.is_some(), set("Silence", "silence", true)),
        (
            true,
            set(
                if setting.is_narrated { "Stop narrating" } else { "Have the model narrate" },
                "narrated",
                !setting.is_narrated,
            ),
        ),
        (
            setting.has_picture,
            Control::new("Map", "Remove the picture", json!({"type": "set_table_picture"})),
        ),
        (true, set("Rename", "silence", false).with([text("name", "Name", &setting.name)])),
        (
            true,
            Control::new("Table", "Delete the table", json!({"type": "delete_table"}))
                .warning("Its map, its creatures and all that happened on it are gone for good."),
        ),
    ];
    all.into_iter().filter(|it| it.0).map(|it| it.1).collect()
}
