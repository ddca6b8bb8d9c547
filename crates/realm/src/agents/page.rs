//! The admin's page: seats, grants, tasks, rooms, runs and messages.

use std::{collections::BTreeSet, time::Duration};

use api::{
    Refusal, Scope, duration_in_words,
    views::{AgentsPage, DescribedRow},
};
use terms::{Keyword, ResidentId, WallTime};

use super::{controls, rooms, sitting::stored_resident};
use crate::{
    Realm,
    public::Pages,
    staff::wording,
    store::{Agent, AgentRun, Allowance, Grant, Message, Reader, Room, Task},
};

const AGENTS_ON_A_PAGE: u32 = 20;
const LATEST: u32 = 20;

struct Desk<'a> {
    realm: &'a Realm,
    pages: &'a Pages,
    reader: Reader,
    allowance: Allowance,
    tasks: Vec<Task>,
    now: WallTime,
}

fn state(keyword: impl Keyword) -> Option<[String; 2]> {
    Some([keyword.key(), keyword.label()].map(str::to_owned))
}

fn so_many(count: u32, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn seconds(count: u32) -> String {
    duration_in_words(Duration::from_secs(count.into()))
}

impl Realm {
    pub(crate) async fn agents_page(&self, page: u32) -> Result<AgentsPage, Refusal> {
        let mut reader = self.store.read().await?;
        let pages = (reader.count_agents().await? as u32).div_ceil(AGENTS_ON_A_PAGE).max(1);
        let page = page.min(pages);
        let listed = reader.agents((page - 1) * AGENTS_ON_A_PAGE, AGENTS_ON_A_PAGE).await?;
        let (allowance, tasks) = (reader.allowance().await?, reader.open_tasks().await?);
        let mut desk = Desk {
            realm: self,
            pages: self.served_pages()?,
            reader,
            allowance,
            tasks,
            now: self.clock.now(),
        };

        let (mut agents, mut grants, mut joined) = (Vec::new(), Vec::new(), BTreeSet::new());
        for agent in &listed {
            let own = desk.reader.grants(agent.id).await?;
            let rooms = Room::of(&stored_resident(&mut desk.reader, agent.resident).await?);
            agents.push(desk.agent(agent, rooms, &own).await?);
            grants.extend(own.into_iter().map(|it| (it, agent)));
            joined.extend(rooms.into_iter().flatten());
        }
        grants.sort_by_key(|(it, _)| std::cmp::Reverse((it.is_live(), it.id)));
        let (mut rooms, mut runs) = (Vec::new(), Vec::new());
        for room in joined {
            rooms.push(desk.room(room).await?);
        }
        for run in desk.reader.latest_agent_runs(LATEST).await? {
            runs.push(desk.run(run).await?);
        }
        let (ended, messages) =
            (desk.reader.ended_tasks(LATEST).await?, desk.reader.latest_messages(LATEST).await?);
        Ok(AgentsPage {
            controls: controls::for_the_page(allowance),
            allowance: format!(
                "With no grant, a watcher has {} of {} in {}.",
                so_many(allowance.runs, "run"),
                seconds(allowance.seconds),
                so_many(allowance.hours, "hour")
            ),
            place: [page, pages],
            agents,
            grants: grants.iter().map(|(it, agent)| grant(it, agent)).collect(),
            tasks: desk.tasks.iter().rev().chain(&ended).map(|it| desk.task(it)).collect(),
            rooms,
            runs,
            messages: messages.into_iter().map(|it| desk.message(it)).collect(),
        })
    }
}

fn grant(grant: &Grant, agent: &Agent) -> DescribedRow {
    let standing = match grant {
        Grant { is_revoked: true, .. } => ["stopped", "Revoked"],
        _ if grant.is_live() => ["active", "Live"],
        _ => ["quiet", "Spent"],
    };
    let terms = [format!("{} a run", seconds(grant.seconds)), format!("{} at once", grant.at_once)];
    DescribedRow {
        title: format!("Grant {} to {}", grant.id, agent.name),
        state: Some(standing.map(str::to_owned)),
        at: Some(grant.created_at),
        facts: [format!("{} of {} used", grant.used, so_many(grant.runs, "run"))]
            .into_iter()
            .chain(terms)
            .chain(grant.task.map(|id| format!("For task {id}")))
            .collect(),
        text: None,
        href: None,
        used: Some([grant.used, grant.runs]),
        controls: controls::for_a_grant(grant),
    }
}

impl Desk<'_> {
    fn name(&self, id: ResidentId) -> String {
        wording::name(&self.pages.mirror.read(), id)
    }

    fn title(&self, room: Room) -> String {
        rooms::title(room, &self.pages.mirror.read())
    }

    async fn agent(
        &mut self,
        agent: &Agent,
        rooms: [Option<Room>; 2],
        grants: &[Grant],
    ) -> Result<DescribedRow, Refusal> {
        let holder = self.reader.holder(agent.resident).await?.filter(|it| it.agent.id == agent.id);
        let unseated =
            if agent.is_stopped { ["stopped", "Stopped"] } else { ["quiet", "Not seated"] };
        let scope =
            Vec::from_iter(agent.scope.iter().filter(|it| **it != Scope::Look).map(|it| it.key()));
        let mut facts = vec![
            format!("Plays {}", self.name(agent.resident)),
            if scope.is_empty() {
                "May only look".to_owned()
            } else {
                format!("Scope: {}", scope.join(", "))
            },
        ];
        facts.extend(self.realm.is_listening(agent.id).then(|| "Listening".to_owned()));
        let unread = self.reader.count_unread(agent.resident).await?;
        facts.extend((unread > 0).then(|| format!("{unread} unread")));
        let used = self.reader.allowance_used(agent.id, self.allowance, self.now).await?;
        let used = grants.iter().all(|it| it.task.is_some()).then_some([used, self.allowance.runs]);
        facts.extend(used.map(|[used, runs]| {
            format!("{used} of the allowance's {} used", so_many(runs, "run"))
        }));
        let tasks = self
            .tasks
            .iter()
            .filter(|it| it.resident.map_or(rooms.contains(&it.room), |id| id == agent.resident));
        Ok(DescribedRow {
            title: agent.name.clone(),
            state: holder.map_or(Some(unseated.map(str::to_owned)), |it| state(it.state(self.now))),
            facts,
            used,
            controls: controls::for_an_agent(agent, tasks),
            ..DescribedRow::default()
        })
    }

    async fn room(&mut self, room: Room) -> Result<DescribedRow, Refusal> {
        let members =
            rooms::members(&mut self.reader, room).await?.unwrap_or_default().len() as u32;
        let seated = rooms::seated(&mut self.reader, room).await?.len() as u32;
        let quorum =
            self.reader.quorums().await?.into_iter().find(|it| it.0 == room).map(|it| it.1);
        Ok(DescribedRow {
            title: self.title(room),
            state: quorum.map(|quorum| ["waiting".to_owned(), format!("Waiting for {quorum}")]),
            facts: vec![
                room.to_string(),
                so_many(members, "member"),
                format!("{seated} with an agent"),
            ],
            controls: controls::for_a_room(room, quorum.unwrap_or(0)),
            ..DescribedRow::default()
        })
    }

    async fn run(&mut self, run: AgentRun) -> Result<DescribedRow, Refusal> {
        let name = self.reader.agent(run.agent).await?.map(|it| it.name).unwrap_or_default();
        let payer =
            run.grant.map_or_else(|| "The allowance".to_owned(), |id| format!("Grant {id}"));
        let took = run
            .started_at
            .filter(|_| !run.state.is_open())
            .map(|at| duration_in_words(run.ends_at.since(at)));
        Ok(DescribedRow {
            title: format!("Run {} of {name}", run.id),
            state: state(run.state),
            at: Some(run.reserved_at),
            facts: [payer, so_many(run.messages, "message")].into_iter().chain(took).collect(),
            ..DescribedRow::default()
        })
    }

    fn task(&self, task: &Task) -> DescribedRow {
        let result =
            task.result.as_ref().map(|result| format!("\n\nResult: {result}")).unwrap_or_default();
        DescribedRow {
            title: format!("Task {}", task.id),
            state: state(task.state),
            at: Some(task.changed_at),
            facts: task
                .resident
                .map(|id| self.name(id))
                .into_iter()
                .chain(task.room.map(|room| self.title(room)))
                .collect(),
            text: Some(format!("{}{result}", task.text)),
            controls: controls::for_a_task(task),
            ..DescribedRow::default()
        }
    }

    fn message(&self, message: Message) -> DescribedRow {
        let to = Vec::from_iter(message.to.iter().map(|it| self.name(it.0))).join(", ");
        let facts = [
            (!to.is_empty()).then(|| format!("To {to}")),
            message.room.map(|room| format!("In {}", self.title(room))),
            message.parent.map(|id| format!("Answers message {id}")),
            (message.hops > 1).then(|| so_many(message.hops.into(), "hop")),
        ];
        DescribedRow {
            title: format!("{}. {}", message.id, message.from.name),
            state: if message.from.resident.is_some() {
                Some(["model", "Outside AI"].map(str::to_owned))
            } else {
                state(message.kind)
            },
            at: Some(message.at),
            facts: facts.into_iter().flatten().collect(),
            text: Some(message.text),
            ..DescribedRow::default()
        }
    }
}
