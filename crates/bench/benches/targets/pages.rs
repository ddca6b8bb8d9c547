//! Visitor pages from a running realm, beside nginx serving the same bytes from a file.

use std::{
    fs,
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Child, Command},
    time::Duration,
};

use crate::{
    Result,
    program::{Server, get},
    report::{Report, Target, median},
};

/// Many short turns, since a shared machine's speed drifts within seconds.
const ROUNDS: usize = 11;
const CASES: [(&str, &str, &str); 5] = [
    ("Visitor overview, brotli", "/", "br"),
    ("Visitor overview, uncompressed", "/", "identity"),
    ("Visitor resident list, brotli", "/residents", "br"),
    ("Visitor resident list, uncompressed", "/residents", "identity"),
    ("Visitor resident list as JSON, brotli", "/api/v1/residents", "br"),
];

pub fn measure_client(report: &mut Report) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let server = Server::start(folder.path(), 0)?;
    let page = String::from_utf8(server.get("/", "identity")?)?;
    let build = page
        .split("/assets/")
        .nth(1)
        .and_then(|rest| rest.split('/').next())
        .ok_or("the page has no assets")?;
    let kilobytes = |encoding| -> Result<f64> {
        let sizes = ["client_bg.wasm", "client.js", "start.js"]
            .map(|name| server.get(&format!("/assets/{build}/{name}"), encoding));
        sizes.into_iter().map(|body| Ok(body?.len() as f64 / 1e3)).sum()
    };
    let alongside = format!("{:.0} KB uncompressed", kilobytes("identity")?);
    report.row(
        "The client (wasm and JavaScript), brotli",
        (kilobytes("br")?, "KB"),
        Target::AtMost(900.0),
        &alongside,
    );
    Ok(())
}

pub fn measure_rates(report: &mut Report, server: &Server) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let nginx = Nginx::start(folder.path())?;
    for (index, (what, path, encoding)) in CASES.into_iter().enumerate() {
        let (body, file) = (server.get(path, encoding)?, format!("/{index}"));
        fs::write(folder.path().join(&file[1..]), &body)?;
        if get(&nginx.address, &file, encoding)? != body {
            return Err("nginx did not serve the same bytes".into());
        }
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            ours.push(requests_per_second(&server.address, path, encoding)?);
            theirs.push(requests_per_second(&nginx.address, &file, encoding)?);
        }
        let share = median(ours.iter().zip(&theirs).map(|(ours, theirs)| ours / theirs).collect());
        let (ours, theirs) = (median(ours), median(theirs));
        let alongside = format!(
            "{ours:.0} against {theirs:.0} requests a second; {:.1} KB",
            body.len() as f64 / 1e3
        );
        report.row(what, (share, "of nginx's rate"), Target::AtLeast(0.5), &alongside);
    }
    Ok(())
}

fn requests_per_second(address: &str, path: &str, encoding: &str) -> Result<f64> {
    let mut wrk = Command::new("wrk");
    wrk.args([
        "--threads",
        "1",
        "--connections",
        "64",
        "--duration",
        "1s",
        "--header",
        &format!("Accept-Encoding: {encoding}"),
    ]);
    let output = String::from_utf8(wrk.arg(format!("http://{address}{path}")).output()?.stdout)?;
    let rate = output.lines().find_map(|line| line.strip_prefix("Requests/sec:"));
    let rate = rate.filter(|_| !output.contains("Non-2xx") && !output.contains("Socket errors"));
    Ok(rate.ok_or(format!("wrk met errors:\n{output}"))?.trim().parse()?)
}

struct Nginx {
    process: Child,
    address: String,
}

impl Nginx {
    /// At its best for small files: a worker for each core, sendfile, open files cached, no log.
    fn start(folder: &Path) -> Result<Self> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?.to_string();
        let spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path spool;"))
            .concat();
        let settings = format!(
            "daemon off; worker_processes auto; pid pid; error_log stderr; events {{}}
             http {{ {spools} access_log off; sendfile on; tcp_nopush on; open_file_cache max=16;
                     keepalive_requests 100000000; server {{ listen {address} reuseport; root .; }} }}"
        );
        fs::write(folder.join("nginx.conf"), settings)?;
        // Started as root, its workers run as nobody.
        fs::set_permissions(folder, fs::Permissions::from_mode(0o755))?;
        let process = Command::new("nginx")
            .arg("-p")
            .arg(folder)
            .args(["-c", "nginx.conf", "-e", "stderr"])
            .spawn()?;
        std::thread::sleep(Duration::from_millis(500));
        Ok(Self { process, address })
    }
}

impl Drop for Nginx {
    /// With SIGTERM, since killing it outright would leave its workers behind.
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.process.id())]).status();
        let _ = self.process.wait();
    }
}
