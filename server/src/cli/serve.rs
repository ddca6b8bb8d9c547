//! `emberwake serve`.

use std::{
    hash::{BuildHasher, RandomState},
    num::NonZeroU32,
    ops::ControlFlow,
    sync::Arc,
    time::Duration,
};

use clap::Args;
use probe::{Machine, Probes};
use realm::{Clock, Hosting, NodeName, Realm, Replica, Served, Traffic, Watching};
use serde_json::json;
use sim::{Content, Founding};
use tokio_util::sync::CancellationToken;

use super::{
    Failure, Output, StoreFlags,
    addresses::{Addresses, bind, local_url},
    cluster, game,
    logging::{FILE_ONLY, LogFile},
    output, probes, signals,
    simulate::Population,
};
use crate::web::{self, Address, Count, Listening, Origin, Service, Setup};

const MOST_MAIN_CONNECTIONS: usize = 1_024;
/// Visitor connections beyond the streams, so that pages still load when every stream is taken.
const SPARE_VISITOR_CONNECTIONS: usize = 2_048;
/// The store, and the sockets of rooms.
const OTHER_FILES: usize = 128 + 3_072;
const TOP_SPEED: f64 = 10_000.0;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    addresses: Addresses,
    #[command(flatten)]
    population: Population,
    /// The seed of a new realm [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Realm seconds to each real one, up to 10000; 0 stops the world
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed)]
    speed: u32,
    /// The most dungeon runs that residents may have under way by themselves, up to 16
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=16))]
    resident_runs: u32,
    /// For tests: runs every fight this many times as fast, up to 16
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=16))]
    fight_pace: u32,
    /// A site whose scripts may call the JSON API; may be repeated
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<Origin>,
    /// A host name under which agents may reach /mcp, besides loopback's; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = host_name)]
    mcp_host: Vec<String>,
    /// The most live visitor pages that may be open at once
    #[arg(long, value_name = "N", default_value_t = 8_192, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    visitor_streams: u32,
    #[command(flatten)]
    probes: probes::Flags,
    /// Seconds between health checks, up to 60; three failures in a row raise an alert
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=60))]
    check_every: u64,
    #[command(flatten)]
    game: game::Flags,
    #[command(flatten)]
    cluster: cluster::Flags,
}

impl Flags {
    /// And the most connections that the visitor listener may have.
    fn setup(&self, content: Arc<Content>, closing: &CancellationToken) -> (Setup, usize) {
        let most_visitors = visitor_connections(self.visitor_streams as usize);
        let setup = Setup {
            content,
            allowed_origins: self.allow_origin.clone(),
            mcp_hosts: self.mcp_host.clone(),
            most_visitor_streams: (self.visitor_streams as usize)
                .min(most_visitors - SPARE_VISITOR_CONNECTIONS.min(most_visitors / 5)),
            closing: closing.clone(),
        };
        (setup, most_visitors)
    }
}

pub async fn run(
    flags: Flags,
    store: &StoreFlags,
    log_file: LogFile,
    output: Output,
) -> Result<(), Failure> {
    let (closing, addresses) = (signals::stopping()?, &flags.addresses);
    if flags.cluster.visitor_only {
        return replicate(&flags, store, closing, output).await;
    }
    let logs = log_file.clone().unwrap_or_default();
    let machine = Machine::new(Probes { disk: store.folder()?, logs, ..flags.probes.read()? });
    let main = bind(addresses.listen, "--listen")?;
    let visitors = bind(addresses.visitor_listen, "--visitor-listen")?;
    let players =
        addresses.play_listen.map(|address| bind(address, "--play-listen")).transpose()?;
    let is_shared = store.location()?.is_shared();
    let (nodes, known_as) =
        is_shared.then(|| flags.cluster.listen(main.address)).transpose()?.unzip();
    let mut served = host(&flags, store, known_as.unwrap_or_default(), closing.clone()).await?;
    served.set_fight_pace(NonZeroU32::new(flags.fight_pace).unwrap_or(NonZeroU32::MIN));
    served.allow_resident_runs(if flags.speed == 0 { 0 } else { flags.resident_runs });
    for warning in [log_file.err(), addresses.exposure()].into_iter().flatten() {
        tracing::warn!("{warning}");
    }

    let address = addresses.public_url.clone().unwrap_or_default();
    let visitor_address = addresses.visitor_url.clone().unwrap_or_default();
    let url = address.url().unwrap_or_else(|| local_url(main.address));
    let visitor_url = visitor_address.url().unwrap_or_else(|| local_url(visitors.address));
    let play_address = addresses.play_url.clone().unwrap_or_default();
    let play_url =
        players.as_ref().map(|it| play_address.url().unwrap_or_else(|| local_url(it.address)));
    let [address, visitor_address] =
        [address, visitor_address].map(|it| it.playing_at(play_url.clone()));

    let (setup, most_visitors) = flags.setup(served.content(), &closing);
    let (backend, reader) = (served.backend(), served.public_reader());
    let dashboard =
        web::main(backend.clone(), reader.clone(), address, visitor_url.clone(), &setup);
    let mut listeners = vec![
        (main, dashboard, MOST_MAIN_CONNECTIONS),
        (visitors, web::visitor(reader.clone(), visitor_address, &setup), most_visitors),
    ];
    listeners.extend(players.map(|it| {
        (
            it,
            web::play(backend.clone(), reader.clone(), play_address, &setup),
            MOST_MAIN_CONNECTIONS,
        )
    }));
    let (sockets, streams): (Vec<_>, Vec<_>) = listeners
        .iter()
        .map(|(listening, service, _)| (listening.connections(), service.visitors()))
        .unzip();
    let (total, rooms) = (
        |counts: &[Count]| counts.iter().map(|count| count() as u32).sum::<u32>(),
        served.room_count(),
    );
    let models = served.model_traffic();
    let traffic = Box::new(move || Traffic {
        sockets: total(&sockets) + web::open_sockets() as u32,
        visitors: total(&streams),
        rooms: rooms(),
        ..models()
    });
    served
        .keep_watch(Watching {
            machine,
            check_every: Duration::from_secs(flags.check_every),
            traffic,
        })
        .await;

    let link = served
        .realm()
        .issue_setup_link()
        .await?
        .map(|link| format!("{url}/setup?link={}", link.expose()));
    let mut text =
        format!("Emberwake is running.\n\n  Dashboard  {url}\n  Visitors   {visitor_url}\n");
    if let Some(url) = &play_url {
        text += &format!("  Players    {url}\n");
    }
    if let Some(link) = &link {
        text +=
            &format!("\nCreate the first admin with this link, which works once:\n\n  {link}\n");
    }
    output.print(
        &json!({ "dashboard": url, "visitor": visitor_url, "play": play_url, "setup": link }),
        &text,
    );

    tracing::info!(target: FILE_ONLY, version = env!("CARGO_PKG_VERSION"), dashboard = url, visitor = visitor_url, "serving");

    let listen = |(listening, service, most_connections): (Listening, Service, _)| {
        let service = service.behind(addresses.trusted_proxy.clone());
        tokio::spawn(listening.serve(service, most_connections, closing.clone()))
    };
    let mut listeners: Vec<_> = listeners.into_iter().map(listen).collect();
    listeners.extend(nodes.map(|it| {
        tokio::spawn(it.serve(web::node(backend, reader), MOST_MAIN_CONNECTIONS, closing.clone()))
    }));
    tokio::select! {
        () = closing.cancelled() => tracing::info!("saving and stopping"),
        () = served.halted() => {}
    }
    closing.cancel();
    served.hand_rooms_over().await;
    futures_util::future::join_all(listeners).await;
    Ok(served.stop().await?)
}

async fn replicate(
    flags: &Flags,
    store: &StoreFlags,
    closing: CancellationToken,
    output: Output,
) -> Result<(), Failure> {
    let addresses = &flags.addresses;
    let listening = bind(addresses.visitor_listen, "--visitor-listen")?;
    let replica = Replica::open(store.location()?, Clock::default()).await?;
    if let [table, ..] = &replica.excess_rights[..] {
        tracing::warn!(
            "this replica's role can do more than read the public tables, as with {table}; give it a role of its own"
        );
    }
    let address = addresses.visitor_url.clone().unwrap_or_default();
    let url = address.url().unwrap_or_else(|| local_url(listening.address));
    let play_url = addresses.play_url.as_ref().and_then(Address::url);
    let (setup, most_visitors) = flags.setup(replica.content(), &closing);
    let service = web::visitor(replica.public_reader(), address.playing_at(play_url), &setup);
    output.print(
        &json!({ "dashboard": null, "visitor": url, "play": null, "setup": null }),
        &format!("Emberwake is running, for visitors only.\n\n  Visitors   {url}\n"),
    );
    listening.serve(service.behind(addresses.trusted_proxy.clone()), most_visitors, closing).await;
    Ok(())
}

async fn host(
    flags: &Flags,
    store: &StoreFlags,
    known_as: NodeName,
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
    let connector = flags.game.connector()?;
    if connector.is_some() && flags.speed != 1_000 {
        return Err(Failure::Usage("The game runs in real time, so leave out --speed.".to_owned()));
    }
    let mut realm =
        Realm::open_to_serve(store.location()?, Clock::default()).await?.known_as(known_as);
    if let Some(role) = &flags.cluster.visitor_role {
        realm.grant_to_visitors(role).await?;
    }
    if let Some(connector) = connector {
        realm = realm.linked_by(Arc::new(connector));
    }
    let served = realm.serve(hosting).await?;
    // So that the first page is not empty. If the store has failed, that is told elsewhere.
    drop(served.poll_game().await);
    served.keep_polling_game();
    Ok(served)
}

/// As many as are wanted, unless visitors would then use up the files that the store needs.
fn visitor_connections(streams: usize) -> usize {
    let (wanted, reserved) =
        (streams + SPARE_VISITOR_CONNECTIONS, 2 * MOST_MAIN_CONNECTIONS + OTHER_FILES);
    let files = rlimit::increase_nofile_limit((wanted + reserved) as u64)
        .map_or(usize::MAX, |files| files as usize);
    let allowed = files.saturating_sub(reserved).max(files / 2).min(wanted);
    if allowed < wanted {
        tracing::warn!(files, "the limit on open files allows only {allowed} visitor connections");
    }
    allowed
}

fn host_name(text: &str) -> Result<String, &'static str> {
    let name =
        text.trim().parse::<http::uri::Authority>().ok().filter(|it| !it.as_str().contains('@'));
    name.map(|it| it.to_string())
        .ok_or("expected a host name such as realm.example, with no https:// or path")
}

/// In thousandths.
fn speed(text: &str) -> Result<u32, &'static str> {
    let speed = text.parse::<f64>().ok().filter(|speed| (0.0..=TOP_SPEED).contains(speed));
    speed
        .map(|speed| (speed * 1000.0).round() as u32)
        .ok_or("expected a number from 0 to 10000, such as 1 or 2.5")
}
