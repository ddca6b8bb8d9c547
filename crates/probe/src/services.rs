//! Finds out whether a named service is running: as a port, a systemd unit or a process.

use std::{path::Path, process::Stdio, str::FromStr, time::Duration};

use api::{Service, ServiceState, limits::LABEL_CHARACTERS};
use futures_util::future::join_all;
use sysinfo::{ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};
use tokio::{net::TcpStream, process::Command, time::timeout};

const PATIENCE: Duration = Duration::from_secs(5);

/// `NAME`, or `NAME=HOST:PORT` for one that is known by its port.
#[derive(Clone, Debug)]
pub struct ServiceName {
    name: String,
    address: Option<String>,
}

impl FromStr for ServiceName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, address) = match text.split_once('=') {
            Some((name, address)) => (name.trim(), Some(address.trim())),
            None => (text.trim(), None),
        };
        let has_port = |address: &str| {
            address.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok())
        };
        if !(1..=LABEL_CHARACTERS).contains(&name.chars().count())
            || name.contains(char::is_control)
            || !address.is_none_or(has_port)
        {
            return Err(format!(
                "expected NAME or NAME=HOST:PORT, with a name of up to {LABEL_CHARACTERS} characters"
            ));
        }
        Ok(Self { name: name.to_owned(), address: address.map(str::to_owned) })
    }
}

pub async fn look_up(services: &[ServiceName]) -> Vec<Service> {
    join_all(services.iter().map(async |ServiceName { name, address }| {
        let state = match address {
            Some(address) => running_if(matches!(
                timeout(PATIENCE, TcpStream::connect(address)).await,
                Ok(Ok(_))
            )),
            None => match unit_state(name).await {
                Some(state) => state,
                None => running_if(has_process(name.clone()).await),
            },
        };
        Service { name: name.clone(), state }
    }))
    .await
}

fn running_if(is_running: bool) -> ServiceState {
    if is_running { ServiceState::Running } else { ServiceState::Stopped }
}

/// `None` without systemd, or if it has no such unit.
async fn unit_state(name: &str) -> Option<ServiceState> {
    if !Path::new("/run/systemd/system").exists() {
        return None;
    }
    let mut command = Command::new("systemctl");
    command.args(["show", "--property=LoadState,ActiveState", "--", name]);
    let shown = timeout(PATIENCE, command.stdin(Stdio::null()).kill_on_drop(true).output()).await;
    read_unit(&String::from_utf8_lossy(&shown.ok()?.ok()?.stdout))
}

fn read_unit(shown: &str) -> Option<ServiceState> {
    let property = |name| shown.lines().find_map(|line| line.strip_prefix(name));
    property("LoadState=").filter(|state| *state != "not-found")?;
    Some(match property("ActiveState=")? {
        "active" | "reloading" => ServiceState::Running,
        "failed" => ServiceState::Failed,
        _ => ServiceState::Stopped,
    })
}

async fn has_process(name: String) -> bool {
    let search = move || {
        let Ok(mut system) = System::new() else { return false };
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_exe(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        // Linux cuts a process's name at 15 bytes, and hides another user's program file.
        let cut = &name.as_bytes()[..name.len().min(15)];
        system.processes().values().any(|process| {
            let file = process.exe().and_then(Path::file_stem);
            process.status() != ProcessStatus::Zombie
                && (process.name().as_encoded_bytes().eq_ignore_ascii_case(cut)
                    || file.is_some_and(|file| file.eq_ignore_ascii_case(&name)))
        })
    };
    tokio::task::spawn_blocking(search).await.unwrap_or(false)
}

#[cfg(test)]
mod tests {
    use ServiceState::*;
    use tokio::net::{TcpListener, TcpSocket};

    use super::*;

    #[tokio::test]
    async fn ports_and_processes_are_found_or_missed() {
        let listening = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let deaf = TcpSocket::new_v4().unwrap();
        deaf.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let program = std::env::current_exe().unwrap();
        let names = [
            format!("open={}", listening.local_addr().unwrap()),
            format!("shut={}", deaf.local_addr().unwrap()),
            program.file_name().unwrap().to_str().unwrap().to_owned(),
            "no-such-program".to_owned(),
        ];

        let found = look_up(&names.map(|name| name.parse().unwrap())).await;

        let states: Vec<_> = found.iter().map(|service| service.state).collect();
        assert_eq!(states, [Running, Stopped, Running, Stopped]);
        assert!("world=nowhere".parse::<ServiceName>().is_err());
    }

    #[test]
    fn a_unit_that_systemd_does_not_know_is_left_to_the_process_list() {
        let read = |load, active| read_unit(&format!("ActiveState={active}\nLoadState={load}\n"));
        assert_eq!(read("loaded", "active"), Some(Running));
        assert_eq!(read("loaded", "failed"), Some(Failed));
        assert_eq!(read("masked", "inactive"), Some(Stopped));
        assert_eq!(read("not-found", "inactive"), None);
    }
}
