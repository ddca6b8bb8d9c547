//! The buttons of the admin's page of parts.

use api::views::{Control, ControlField, FieldKind};
use serde_json::json;
use terms::{Class, Keyword};

use super::{Stock, pieces};
use crate::store::Part;

fn text(key: &str, label: &str, value: &str) -> ControlField {
    ControlField::typed(key, label, FieldKind::Text, value)
}

fn content(value: &str) -> ControlField {
    ControlField::typed("content", "Content", FieldKind::Code, value)
}

fn overwrite() -> ControlField {
    ControlField::typed("overwrite", "Overwrite what was edited here", FieldKind::Flag, false)
}

pub fn for_the_page(stock: &Stock) -> Vec<Control> {
    let control = |label, name: &str| Control::new("", label, json!({"type": name}));
    let offers = pieces::offers(stock).into_iter();
    let pieces =
        offers.map(|it| (json!(it.key), format!("{}: {}", it.piece.role().label(), it.name)));
    vec![
        control("Import spells", "import_spells")
            .about("From your own 3.3.5a files, on this server's machine. They become a part that is never shared.")
            .with([
                text("folder", "Folder of Spell.dbc", ""),
                ControlField::typed("ids", "Spell ids", FieldKind::Numbers, ""),
                ControlField::any::<Class>("class", "Teach them to"),
                overwrite(),
            ]),
        control("Write a part", "write_part")
            .about("Dungeons, creatures, abilities and lessons, as a content file has them. It is in use at once.")
            .with([text("name", "Name", ""), content("")]),
        control("Copy a piece", "copy_to_part")
            .about("Makes a part of it, with all that it needs, to edit or to share. The id is made from its name if you give none.")
            .with([ControlField::choice("piece", "Piece", pieces), text("part", "Id", "")]),
        control("Add a part", "add_part")
            .about("Paste its line from another realm's gallery. All of it is checked before any is stored.")
            .with([text("address", "Address", ""), overwrite()]),
    ]
}

/// Its text can be long, so only the part that `is_chosen` can be edited.
pub fn for_a_part(part: &Part, is_chosen: bool) -> Vec<Control> {
    let (manifest, mut all) = (&part.manifest, Vec::new());
    let control =
        |label, name: &str| Control::new("", label, json!({"type": name, "part": part.id()}));
    let has_versions = part.origin.is_none() && !manifest.is_private();
    if part.origin.is_some() {
        let update =
            control("Update", "update_part").about("To its latest version, unless you name one.");
        all.push(update.with([text("version", "Version", ""), overwrite()]));
    } else if part.is_shared {
        let mut stop = control("Stop sharing", "share_part");
        stop.command["shared"] = json!(false);
        all.push(stop.warning("It leaves the gallery. Realms that have added it keep their copy."));
    } else if has_versions {
        let given = manifest.text("provenance.source");
        let sources = ["original", "generated", "imported"].map(|it| (json!(it), it.to_owned()));
        let fields = [
            text("summary", "Summary", manifest.text("summary")),
            text("license", "Licence (SPDX, such as CC-BY-4.0)", manifest.text("license")),
            text("attribution", "Credit", manifest.text("attribution")),
            ControlField {
                value: json!(given).to_string(),
                ..ControlField::choice("source", "Provenance", sources)
            },
        ];
        let share = control("Share", "share_part")
            .about("Anyone who can reach the visitor address can then take it.");
        all.push(share.with(fields.into_iter().filter(|_| !part.is_frozen())));
    }
    if let Some(written) = &part.texts.content {
        let version = has_versions.then(|| text("version", "Version", &manifest.next_version()));
        let edit = control("Edit", "write_part")
            .about("Runs under way keep the content that they began with.");
        all.extend(is_chosen.then(|| edit.with(version.into_iter().chain([content(written)]))));
        let mut switch =
            control(if part.is_in_use { "Switch off" } else { "Switch on" }, "use_part");
        switch.command["in_use"] = json!(!part.is_in_use);
        all.push(switch.about(
            "While it is on, its content is in fights and in the codex, which visitors can read.",
        ));
    }
    all.push(
        control("Remove", "remove_part")
            .warning("Every version of it is deleted. Runs under way and replays are not touched."),
    );
    all
}
