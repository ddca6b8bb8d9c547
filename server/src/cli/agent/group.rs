//! A command and all that it starts, so that they can be ended together.

use std::io;

use tokio::process::{Child, Command};

pub struct Group {
    pub command: Child,
    /// It leads the process group, and ends it if the watcher dies, which closes its input.
    #[cfg(unix)]
    guard: Child,
}

#[cfg(unix)]
impl Group {
    const GRACE: std::time::Duration = std::time::Duration::from_secs(2);

    pub fn start(command: &mut Command) -> io::Result<Self> {
        use std::process::Stdio;
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "trap '' TERM; read _; kill -KILL 0"]).env_clear().process_group(0);
        let guard =
            guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let leader = guard.id().ok_or(io::ErrorKind::NotFound)?;
        Ok(Self { command: command.process_group(leader.cast_signed()).spawn()?, guard })
    }

    /// The guard is reaped last, so the group's id can be nobody else's.
    pub async fn end(mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        if let Some(group) = self.guard.id().and_then(|id| Pid::from_raw(id.cast_signed())) {
            _ = kill_process_group(group, Signal::TERM);
            _ = tokio::time::timeout(Self::GRACE, self.command.wait()).await;
            _ = kill_process_group(group, Signal::KILL);
        }
        // It may have left the group.
        _ = self.command.kill().await;
        _ = self.guard.wait().await;
    }
}

#[cfg(not(unix))]
impl Group {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self { command: command.spawn()? })
    }

    pub async fn end(mut self) {
        _ = self.command.kill().await;
    }
}
