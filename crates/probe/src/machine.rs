//! Takes one sample of the machine that this process is on.

use std::{
    fs,
    path::{Path, PathBuf},
};

use api::HostReport;
use sysinfo::{MINIMUM_CPU_UPDATE_INTERVAL, System};
use terms::WallTime;
use tokio::time::Instant;

use crate::{
    ServiceName,
    outbound::{SecretUrl, Unreached},
    services,
};

/// So that a folder that was named by mistake is not walked for ever.
const MOST_FILES: usize = 100_000;

/// What to look at besides the processor and memory.
#[derive(Clone, Debug, Default)]
pub struct Probes {
    /// Any path on the disk to watch.
    pub disk: PathBuf,
    /// A file or a folder.
    pub database: Option<PathBuf>,
    pub logs: Option<PathBuf>,
    pub model: Option<SecretUrl>,
    pub services: Vec<ServiceName>,
    pub note: String,
}

pub struct Machine {
    probes: Probes,
    /// It remembers the processor's counters, so a sample covers all the time since the last.
    system: Option<System>,
    counted_at: Instant,
}

impl Machine {
    pub fn new(probes: Probes) -> Self {
        let mut system = System::new().ok();
        system.iter_mut().for_each(System::refresh_cpu_usage);
        Self { probes, system, counted_at: Instant::now() }
    }

    /// It is dated by `now` once it is complete. On a system that cannot be read, memory is 0 of 0.
    pub async fn sample(&mut self, now: impl FnOnce() -> WallTime) -> HostReport {
        tokio::time::sleep_until(self.counted_at + MINIMUM_CPU_UPDATE_INTERVAL * 5 / 4).await;
        let (mut system, probes) = (self.system.take(), self.probes.clone());
        let measuring = tokio::task::spawn_blocking(move || {
            let report =
                measure_files(&probes, system.as_mut().map(measure_load).unwrap_or_default());
            (system, report)
        });
        let model = async { Some(reach_model(self.probes.model.as_ref()?).await.is_ok()) };
        let (measured, model_reachable, services) =
            tokio::join!(measuring, model, services::look_up(&self.probes.services));
        let (system, report) =
            measured.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()));
        (self.system, self.counted_at) = (system, Instant::now());
        HostReport {
            at: now(),
            model_reachable,
            services,
            note: self.probes.note.clone(),
            ..report
        }
    }
}

fn measure_load(system: &mut System) -> HostReport {
    system.refresh_cpu_usage();
    system.refresh_memory();
    let (mut available, mut total) = (system.available_memory(), system.total_memory());
    // In a container. Its own `free_memory` counts the file cache as used, though that gives way.
    if let Some(limits) = system.cgroup_limits().filter(|limits| limits.total_memory < total) {
        total = limits.total_memory;
        available = available.min(total.saturating_sub(limits.rss));
    }
    HostReport {
        cpu_permille: ((system.global_cpu_usage() * 10.0) as u16).min(1_000),
        memory_available_bytes: available,
        memory_total_bytes: total,
        ..HostReport::default()
    }
}

fn measure_files(probes: &Probes, load: HostReport) -> HostReport {
    let disk = disk_space(&probes.disk);
    HostReport {
        disk_free_bytes: disk.map(|(free, _)| free),
        disk_total_bytes: disk.map(|(_, total)| total),
        database_bytes: probes.database.as_deref().and_then(size_of_files),
        log_bytes: probes.logs.as_deref().and_then(size_of_files),
        ..load
    }
}

/// The free and total bytes of the disk that `path` is on, or would be made on.
pub fn disk_space(path: &Path) -> Option<(u64, u64)> {
    let path = std::path::absolute(Path::new(".").join(path)).ok()?;
    let disk = path.ancestors().find_map(|folder| fs4::statvfs(folder).ok())?;
    Some((disk.available_space(), disk.total_space()))
}

pub fn host_name() -> Option<String> {
    System::host_name().ok()
}

/// Model servers differ in their routes, so any answer but a server error will do.
pub async fn reach_model(url: &SecretUrl) -> Result<(), Unreached> {
    let status = url.get().await?.status();
    if status.is_server_error() { Err(Unreached::Status(status.as_u16())) } else { Ok(()) }
}

/// Of a folder's files, or of a file and those named after it: `x.log.1`, `x.sqlite3-wal`.
fn size_of_files(path: &Path) -> Option<u64> {
    let path = fs::canonicalize(path).ok()?;
    let list = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let (mut bytes, mut waiting) = (0, Vec::new());
    if path.is_dir() {
        waiting.extend(list(&path).take(MOST_FILES));
    } else {
        let name = path.file_name()?.as_encoded_bytes();
        let is_companion =
            |other: &[u8]| matches!(other.strip_prefix(name), Some([b'.' | b'-', ..]));
        bytes = path.metadata().ok()?.len();
        waiting.extend(
            list(path.parent()?).filter(|entry| is_companion(entry.file_name().as_encoded_bytes())),
        );
    }
    let mut room = MOST_FILES.saturating_sub(waiting.len());
    while let Some(entry) = waiting.pop() {
        match entry.metadata() {
            Ok(folder) if folder.is_dir() => {
                waiting.extend(list(&entry.path()).take(room).inspect(|_| room -= 1));
            }
            Ok(file) => bytes += file.len(),
            Err(_) => {}
        }
    }
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_sample_measures_this_machine_and_the_named_files() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir_all(at("tables/inner")).unwrap();
        let files = [
            ("a.log", 1),
            ("a.log.1", 20),
            ("a.logo", 300),
            ("tables/one", 5),
            ("tables/inner/two", 60),
        ];
        for (name, bytes) in files {
            fs::write(at(name), vec![0; bytes]).unwrap();
        }
        let probes = Probes {
            disk: at("not/made/yet"),
            database: Some(at("tables")),
            logs: Some(at("a.log")),
            ..Probes::default()
        };

        let report = Machine::new(probes).sample(|| WallTime(7)).await;

        assert_eq!((report.database_bytes, report.log_bytes), (Some(65), Some(21)));
        assert_eq!((report.at, report.model_reachable), (WallTime(7), None));
        assert!((1..report.memory_total_bytes).contains(&report.memory_available_bytes));
        assert!(
            Some(0) < report.disk_free_bytes && report.disk_free_bytes < report.disk_total_bytes
        );
    }
}
