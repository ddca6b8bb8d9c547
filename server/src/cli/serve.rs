//! `emberwake serve`.

use std::{
    hash::{BuildHasher, RandomState},
    io,
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
    ops::ControlFlow,
};

use clap::Args;
use realm::{Hosting, Served};
use serde_json::json;
use sim::Founding;
use tokio_util::sync::CancellationToken;

use super::{Failure, Output, StoreFlags, output, simulate::Population};
use crate::web::{self, Address, Listening, Origin, Setup};

const MOST_MAIN_CONNECTIONS: usize = 1_024;
/// Visitor connections beyond the streams, so that pages still load when every stream is taken.
const SPARE_VISITOR_CONNECTIONS: usize = 2_048;
const OTHER_FILES: usize = 128;
const TOP_SPEED: f64 = 10_000.0;

#[derive(Args)]
pub struct Flags {
    /// Where the dashboard listens; keep this private
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8787", value_parser = socket_address)]
    listen: SocketAddr,
    /// Where the read-only visitor edition listens; publish this one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8790", value_parser = socket_address)]
    visitor_listen: SocketAddr,
    #[command(flatten)]
    population: Population,
    /// The seed of a new realm [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Realm seconds to each real one, up to 10000; 0 stops the world
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed)]
    speed: u32,
    /// The dashboard's address as browsers see it, when behind a proxy; it may have a path
    #[arg(long, value_name = "URL")]
    public_url: Option<Address>,
    /// The visitor edition's address as browsers see it; it may have a path
    #[arg(long, value_name = "URL")]
    visitor_url: Option<Address>,
    /// A site whose scripts may call the JSON API; may be repeated
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<Origin>,
    /// The most live visitor pages that may be open at once
    #[arg(long, value_name = "N", default_value_t = 8_192, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    visitor_streams: u32,
}

pub async fn run(flags: Flags, store: &StoreFlags, output: Output) -> Result<(), Failure> {
    let stop = stop_signal()
        .map_err(|error| Failure::Failed(format!("Cannot listen for signals: {error}.")))?;
    let closing = CancellationToken::new();
    let on_signal = closing.clone();
    tokio::spawn(async move {
        stop.await;
        on_signal.cancel();
    });
    let main = bind(flags.listen, "--listen")?;
    let visitors = bind(flags.visitor_listen, "--visitor-listen")?;
    let served = host(&flags, store, closing.clone()).await?;

    let (address, visitor_address) =
        (flags.public_url.unwrap_or_default(), flags.visitor_url.unwrap_or_default());
    let url = address.url().unwrap_or_else(|| local_url(main.address));
    let visitor_url = visitor_address.url().unwrap_or_else(|| local_url(visitors.address));

    let most_visitors = visitor_connections(flags.visitor_streams as usize);
    let setup = Setup {
        content: served.content(),
        allowed_origins: flags.allow_origin,
        most_visitor_streams: (flags.visitor_streams as usize)
            .min(most_visitors - SPARE_VISITOR_CONNECTIONS.min(most_visitors / 5)),
        closing: closing.clone(),
    };
    let dashboard =
        web::main(served.backend(), served.public_reader(), address, visitor_url.clone(), &setup);
    let edition = web::visitor(served.public_reader(), visitor_address, &setup);

    let link = served
        .realm()
        .issue_setup_link()
        .await?
        .map(|link| format!("{url}/setup?link={}", link.expose()));
    let mut text =
        format!("Emberwake is running.\n\n  Dashboard  {url}\n  Visitors   {visitor_url}\n");
    if let Some(link) = &link {
        text +=
            &format!("\nCreate the first admin with this link, which works once:\n\n  {link}\n");
    }
    output.print(&json!({ "dashboard": url, "visitor": visitor_url, "setup": link }), &text);

    let listeners = [
        tokio::spawn(main.serve(dashboard, MOST_MAIN_CONNECTIONS, closing.clone())),
        tokio::spawn(visitors.serve(edition, most_visitors, closing.clone())),
    ];
    tokio::select! {
        () = closing.cancelled() => tracing::info!("saving and stopping"),
        () = served.halted() => {}
    }
    closing.cancel();
    futures_util::future::join_all(listeners).await;
    Ok(served.stop().await?)
}

async fn host(
    flags: &Flags,
    store: &StoreFlags,
    closing: CancellationToken,
) -> Result<Served, Failure> {
    let seed = flags.seed.unwrap_or_else(|| RandomState::new().hash_one("seed") >> 32);
    let mut bar = None;
    let hosting = Hosting {
        founding: Founding { seed, residents: flags.population.residents },
        full_memories: flags.population.full_memories,
        speed: flags.speed,
        on_founding: Box::new(move |lived, of| {
            bar.get_or_insert_with(|| output::progress("Living the first hours", of))
                .set_position(lived);
            if closing.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }),
    };
    Ok(store.open().await?.serve(hosting).await?)
}

fn bind(address: SocketAddr, flag: &str) -> Result<Listening, Failure> {
    web::bind(address).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::AddrInUse => {
                "the port is already in use, perhaps by another Emberwake".to_owned()
            }
            _ => error.to_string(),
        };
        Failure::Failed(format!(
            "Cannot listen on {address}: {cause}. Choose another address with {flag}."
        ))
    })
}

/// As many as are wanted, unless visitors would then use up the files that the store needs.
fn visitor_connections(streams: usize) -> usize {
    let (wanted, reserved) =
        (streams + SPARE_VISITOR_CONNECTIONS, MOST_MAIN_CONNECTIONS + OTHER_FILES);
    let files = rlimit::increase_nofile_limit((wanted + reserved) as u64)
        .map_or(usize::MAX, |files| files as usize);
    let allowed = files.saturating_sub(reserved).max(files / 2).min(wanted);
    if allowed < wanted {
        tracing::warn!(files, "the limit on open files allows only {allowed} visitor connections");
    }
    allowed
}

fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("http://{address}")
}

/// Listens from this call on, not from the first poll, so that an early signal is not fatal.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let found =
        text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("expected a host and port, such as 127.0.0.1:8787")
}

/// In thousandths.
fn speed(text: &str) -> Result<u32, &'static str> {
    let speed = text.parse::<f64>().ok().filter(|speed| (0.0..=TOP_SPEED).contains(speed));
    speed
        .map(|speed| (speed * 1000.0).round() as u32)
        .ok_or("expected a number from 0 to 10000, such as 1 or 2.5")
}
