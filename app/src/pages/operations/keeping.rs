//! What is kept, and for how long: backups and retention.

use api::{
    commands::{BackUpNow, SetBackupSchedule, SetRetention},
    size_in_words,
    views::{AdminOperations, BackupView},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use crate::components::{
    Date, Empty, Folded, Panel, each_fixed,
    forms::{CommandButton, Form, NumberField, Submit},
    part,
};

#[component]
pub fn Backups(admin: Memo<AdminOperations>) -> impl IntoView {
    let AdminOperations { settings, backup_folder, .. } = admin.get_untracked();
    let command = || (BackUpNow {}.into(), "The backup is written.");
    let now =
        view! { <CommandButton label="Back up now" glyph=lu::LuArchive look="small" command /> };
    let submit = Submit::command("Saved.", |entries| {
        Ok(SetBackupSchedule {
            every_hours: Some(entries.number("every_hours")?),
            keep: Some(entries.number("keep")?),
        })
    });
    view! {
        <Panel title="Backups" for_admins=true actions=Some(now.into_any())>
            <p class="hint">
                "They are in "<code>{backup_folder}</code>
                ". Copy that folder to another machine, or losing this one loses them too. To go back to one, stop the server and run "
                <code>"emberwake restore FILE --force"</code>"."
            </p>
            <Empty when_true=move || admin.read().backups.is_empty() words="There is none in the folder yet." />
            <Folded id="backups" length=move || admin.read().backups.len()>
                <ol class="rows">{each_fixed(part!(admin.backups), row)}</ol>
            </Folded>
            <Form id="backups" submit button="Save schedule">
                <div class="field-row">
                    <NumberField
                        name="every_hours"
                        label="Hours between backups"
                        value=settings.backup_every_hours
                        hint="0 turns them off."
                    />
                    <NumberField
                        name="keep"
                        label="Backups to keep"
                        value=settings.backups_kept
                        hint="Older ones are deleted."
                    />
                </div>
            </Form>
        </Panel>
    }
    .into_any()
}

fn row(BackupView { file, kind, at, bytes }: BackupView) -> AnyView {
    view! {
        <li>
            <div>
                <p class="now">
                    <b>{kind.label()}</b>
                    <Date at />
                </p>
                <p class="meta"><code>{file}</code></p>
            </div>
            <span class="hint when">{size_in_words(bytes)}</span>
        </li>
    }
    .into_any()
}

#[component]
pub fn Retention(admin: Memo<AdminOperations>) -> impl IntoView {
    let submit =
        Submit::command("Saved.", |entries| Ok(SetRetention { days: entries.number("days")? }));
    let value = admin.read_untracked().settings.retention_days;
    view! {
        <Panel title="Retention" for_admins=true>
            <Form id="retention" submit button="Save retention">
                <NumberField
                    name="days"
                    label="Days to keep"
                    value
                    hint="From 3 to 30. Routine events, samples and finished commands that are older are deleted at once, for good. Residents, their memories and notable stories never are."
                />
            </Form>
        </Panel>
    }
    .into_any()
}
