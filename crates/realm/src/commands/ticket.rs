//! An authorised command on its way to the store: what makes it happen once, and be audited.

use api::{
    Code, Refusal, Role, Secret,
    commands::{Command, CommandName, Envelope, Outcome},
    views::Verdict,
};
use serde_json::Value;
use sha2::{Digest, Sha256};
use terms::{Keyword, WallTime};

use crate::{
    access::{Actor, Permit},
    accounts::Passwords,
    store::{AuditRow, StoreError, Writer},
};

/// A command that was carried out: its answer, and a sentence for the audit log.
pub struct Done {
    outcome: Outcome,
    summary: Option<String>,
}

impl Done {
    pub fn new(summary: impl Into<String>) -> Self {
        Self { outcome: Outcome::default(), summary: Some(summary.into()) }
    }

    /// For what is recorded elsewhere.
    pub fn unaudited() -> Self {
        Self { outcome: Outcome::default(), summary: None }
    }

    pub fn with(self, outcome: Outcome) -> Self {
        Self { outcome, ..self }
    }
}

pub struct Ticket {
    permit: Permit,
    /// The idempotency key, and a fingerprint of the command that it came with.
    once: Option<(String, String)>,
}

impl Ticket {
    pub fn issue(actor: &Actor, body: &[u8]) -> Result<(Self, Command), Refusal> {
        let envelope = Envelope::open(body)?;
        let permit = actor.authorise(envelope.name)?;
        let (command, key) = envelope.parse()?;
        let key = key.filter(|_| command.name().takes_idempotency_key());
        Ok((Self { permit, once: key.map(|key| (key, fingerprint(&command))) }, command))
    }

    pub fn actor(&self) -> &Actor {
        self.permit.actor()
    }

    /// Makes the password that a command sets part of its fingerprint, by a hash as slow as the stored one.
    pub async fn cover_password(
        &mut self,
        passwords: &Passwords,
        password: &Secret,
    ) -> Result<(), Refusal> {
        if let Some((key, fingerprint)) = &mut self.once {
            let salt = Sha256::digest(format!("{key}\n{fingerprint}"));
            *fingerprint = passwords.hash_with_salt(password, salt.to_vec()).await?;
        }
        Ok(())
    }

    /// What to answer instead of carrying the command out, if its key has been used.
    pub async fn earlier_answer(
        &self,
        writer: &mut Writer,
        now: WallTime,
    ) -> Result<Option<Result<Outcome, Refusal>>, StoreError> {
        let Some((key, fingerprint)) = &self.once else { return Ok(None) };
        match writer.earlier_result(self.actor().key_scope(), key).await? {
            None => Ok(None),
            Some((earlier, outcome)) if earlier == *fingerprint => Ok(Some(Ok(outcome))),
            Some(_) => {
                let message =
                    "That idempotency key was used for a different command. Use a new key.";
                let refusal =
                    Refusal::new(Code::IdempotencyMismatch, message).at("idempotency_key");
                self.settle(writer, Err(refusal), now).await.map(Some)
            }
        }
    }

    /// Stores the audit row and the result in the transaction that holds the change itself.
    pub async fn settle(
        &self,
        writer: &mut Writer,
        result: Result<Done, Refusal>,
        now: WallTime,
    ) -> Result<Result<Outcome, Refusal>, StoreError> {
        let (verdict, summary) = match &result {
            Ok(done) => (Verdict::Done, done.summary.clone()),
            Err(refusal) => (Verdict::Refused, Some(attempt(Some(self.permit.command()), refusal))),
        };
        if let Some(summary) = summary {
            writer.insert_audit(self.audit_row(verdict, &summary, now)).await?;
        }
        if let (Ok(done), Some((key, fingerprint))) = (&result, &self.once) {
            writer
                .keep_result(self.actor().key_scope(), key, fingerprint, &done.outcome, now)
                .await?;
        }
        Ok(result.map(|done| done.outcome))
    }

    /// Audits a step of a command that is not over yet.
    pub async fn remark(
        &self,
        writer: &mut Writer,
        summary: &str,
        now: WallTime,
    ) -> Result<(), StoreError> {
        writer.insert_audit(self.audit_row(Verdict::Done, summary, now)).await
    }

    fn audit_row<'a>(&'a self, verdict: Verdict, summary: &'a str, at: WallTime) -> AuditRow<'a> {
        let actor = self.actor();
        AuditRow {
            at,
            account: actor.account(),
            actor: actor.name(),
            by_admin: actor.role() == Role::Admin,
            via: actor.via(),
            command: Some(self.permit.command().key()),
            verdict,
            summary,
        }
    }
}

/// Leaves the refusal's message out, since that may quote what was sent.
pub(super) fn attempt(name: Option<CommandName>, refusal: &Refusal) -> String {
    let attempted = name.map_or("Send a command", Keyword::label);
    let (first, rest) = attempted.split_at(1);
    format!("Tried to {}{rest}. {}.", first.to_lowercase(), refusal.code.label())
}

/// Passwords are left out: a fast hash of one would undo the slow hash that guards it. So are
/// absent fields, so that a retry still matches after an upgrade that adds one.
fn fingerprint(command: &Command) -> String {
    let mut fields = serde_json::to_value(command).unwrap_or_default();
    if let Value::Object(fields) = &mut fields {
        fields.retain(|name, value| !name.ends_with("password") && !value.is_null());
    }
    hex::encode(Sha256::digest(fields.to_string()))
}
