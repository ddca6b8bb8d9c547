//! Carries out commands about hosts, webhooks, retention and backups. None needs the world's lease.

use std::ops::ControlFlow;

use api::{
    BackupKind, Code, HostId, Refusal, WebhookId,
    commands::{AddWebhook, OperationsCommand, Outcome, SetBackupSchedule},
    limits::{BACKUP_EVERY_HOURS, BACKUPS_KEPT, LABEL_CHARACTERS, RETENTION_DAYS},
    size_in_words,
    views::Delivery,
};
use probe::outbound::SecretUrl;
use terms::{Keyword, name_key};

use super::webhooks;
use crate::{
    BackupError, Realm,
    accounts::secrets,
    commands::{Done, Ticket},
    host::Settings,
    store::Writer,
    text::{self, within},
};

const MOST_HOSTS: usize = 16;
const MOST_WEBHOOKS: usize = 8;

impl Realm {
    pub(crate) async fn change_operations(
        &self,
        ticket: Ticket,
        command: OperationsCommand,
    ) -> Result<Outcome, Refusal> {
        let is_retention = matches!(command, OperationsCommand::SetRetention(_));
        let mut writer = match self.begin(&ticket).await? {
            ControlFlow::Continue(writer) => writer,
            ControlFlow::Break(earlier) => return Ok(earlier),
        };
        // The two slow ones let go of the store's one writer while they work.
        let (result, writer) = match command {
            OperationsCommand::BackUpNow(_) => {
                drop(writer);
                (self.back_up_now().await, None)
            }
            OperationsCommand::TestWebhook(test) => {
                drop(writer);
                (self.test_webhook(test.webhook).await, None)
            }
            other => match apply(&mut writer, other).await {
                Ok(done) => (Ok(done), Some(writer)),
                Err(refusal) => {
                    drop(writer);
                    (Err(refusal), None)
                }
            },
        };
        let mut writer = match writer {
            Some(writer) => writer,
            None => self.store.write().await?,
        };
        // A repeat may have finished while the writer was let go.
        let answer = match ticket.earlier_answer(&mut writer, self.clock.now()).await? {
            Some(answer) => answer,
            None => ticket.settle(&mut writer, result, self.clock.now()).await?,
        };
        writer.signal(crate::store::Signal::Operations);
        writer.commit().await?;
        self.refresh_watch().await;
        if is_retention {
            self.tidy_soon.notify_one();
        }
        answer
    }

    pub(crate) async fn refresh_watch(&self) {
        if let Some(watch) = &self.watch {
            watch.complain("read the hosts and webhooks", watch.refresh().await);
        }
    }

    async fn back_up_now(&self) -> Result<Done, Refusal> {
        let busy =
            |_| Refusal::new(Code::Busy, "A backup is already being taken. Wait for it to finish.");
        let _alone = self.backing_up.try_lock().map_err(busy)?;
        match self.store.back_up_to_folder(BackupKind::Requested, &self.clock).await {
            Ok(backup) => {
                if let Some(watch) = &self.watch {
                    watch.known.lock().backup_failure = None;
                }
                Ok(Done::new(format!("Took a backup of {}.", size_in_words(backup.bytes))))
            }
            Err(BackupError::Store(error)) => Err(error.into()),
            Err(error) => Err(Refusal::new(Code::Unavailable, error.to_string())),
        }
    }

    async fn test_webhook(&self, id: WebhookId) -> Result<Done, Refusal> {
        let mut reader = self.store.read().await?;
        let webhook = reader
            .webhooks()
            .await?
            .into_iter()
            .find(|webhook| webhook.id == id)
            .ok_or_else(no_such_webhook)?;
        let realm = Settings::read(&mut reader).await?.unwrap_or_default().profile.name;
        drop(reader);
        let failure =
            webhooks::send(&webhook, &realm, None).await.err().map(|cause| cause.to_string());
        if let Some(watch) = &self.watch {
            let delivery = Delivery { at: self.clock.now(), failure: failure.clone() };
            watch.alarm.lock().outboxes.entry(id).or_default().last = Some(delivery);
        }
        match failure {
            None => Ok(Done::new(format!("Sent a test to the webhook “{}”.", webhook.label))),
            Some(cause) => {
                Err(Refusal::new(Code::Undelivered, format!("The test did not arrive. {cause}")))
            }
        }
    }
}

async fn apply(writer: &mut Writer, command: OperationsCommand) -> Result<Done, Refusal> {
    Ok(match command {
        OperationsCommand::SetRetention(set) => {
            let mut settings = writer.operations_settings().await?;
            settings.retention_days = within("days", set.days, RETENTION_DAYS)?;
            writer.set_operations_settings(&settings).await?;
            Done::new(format!("Set the retention to {} days.", set.days))
        }
        OperationsCommand::SetBackupSchedule(set) => set_backup_schedule(writer, set).await?,
        OperationsCommand::AddHost(add) => add_host(writer, &add.name).await?,
        OperationsCommand::RemoveHost(remove) if remove.host == HostId::OWN => {
            return Err(Refusal::new(
                Code::WrongState,
                "The server's own machine cannot be removed.",
            )
            .at("host"));
        }
        OperationsCommand::RemoveHost(remove) => {
            let name = writer.delete_host(remove.host).await?;
            Done::new(format!(
                "Removed the host {}.",
                name.ok_or_else(|| Refusal::not_found("host").at("host"))?
            ))
        }
        OperationsCommand::AddWebhook(add) => add_webhook(writer, add).await?,
        OperationsCommand::RemoveWebhook(remove) => {
            let label = writer.delete_webhook(remove.webhook).await?.ok_or_else(no_such_webhook)?;
            Done::new(format!("Removed the webhook “{label}”."))
        }
        OperationsCommand::BackUpNow(_) | OperationsCommand::TestWebhook(_) => {
            return Err(Refusal::internal());
        }
    })
}

async fn set_backup_schedule(writer: &mut Writer, set: SetBackupSchedule) -> Result<Done, Refusal> {
    let mut settings = writer.operations_settings().await?;
    let hours = within(
        "every_hours",
        set.every_hours.unwrap_or(settings.backup_every_hours),
        BACKUP_EVERY_HOURS,
    )?;
    let keep = within("keep", set.keep.unwrap_or(settings.backups_kept), BACKUPS_KEPT)?;
    (settings.backup_every_hours, settings.backups_kept) = (hours, keep);
    writer.set_operations_settings(&settings).await?;
    Ok(Done::new(match hours {
        0 => "Turned scheduled backups off.".to_owned(),
        _ => format!("Scheduled a backup every {hours} h, keeping {keep}."),
    }))
}

async fn add_host(writer: &mut Writer, name: &str) -> Result<Done, Refusal> {
    let name = text::line("name", name, LABEL_CHARACTERS)?;
    let hosts = writer.hosts().await?;
    if name.is_empty() {
        return Err(Refusal::invalid("name", "A host needs a name."));
    } else if hosts.iter().any(|host| name_key(&host.name) == name_key(&name)) {
        return Err(
            Refusal::new(Code::NameTaken, "There is already a host of that name.").at("name")
        );
    }
    room_for_another(hosts.len(), MOST_HOSTS, "other hosts")?;
    let token = secrets::generate()?;
    let id = writer.insert_host(&name, &secrets::hash(&token)).await?;
    Ok(Done::new(format!("Added the host {name}."))
        .with(Outcome { token: Some(token), ..Outcome::created(id.0) }))
}

async fn add_webhook(writer: &mut Writer, add: AddWebhook) -> Result<Done, Refusal> {
    let url: SecretUrl =
        add.url.expose().parse().map_err(|cause| Refusal::invalid("url", cause))?;
    let format = add.format.unwrap_or_default();
    let label = text::line("label", add.label.as_deref().unwrap_or_default(), LABEL_CHARACTERS)?;
    let label = if label.is_empty() { format.label() } else { &label };
    let webhooks = writer.webhooks().await?;
    if let Some(twin) =
        webhooks.iter().find(|webhook| webhook.url == url && webhook.format == format)
    {
        let message = format!("The webhook “{}” already sends there.", twin.label);
        return Err(Refusal::new(Code::WrongState, message).at("url"));
    }
    room_for_another(webhooks.len(), MOST_WEBHOOKS, "webhooks")?;
    let id = writer.insert_webhook(label, format, &url).await?;
    Ok(Done::new(format!("Added the webhook “{label}”.")).with(Outcome::created(id.0)))
}

fn room_for_another(count: usize, most: usize, things: &str) -> Result<(), Refusal> {
    let refuse = || {
        Refusal::new(
            Code::LimitReached,
            format!("A realm has at most {most} {things}. Remove one first."),
        )
    };
    (count < most).then_some(()).ok_or_else(refuse)
}

fn no_such_webhook() -> Refusal {
    Refusal::not_found("webhook").at("webhook")
}
