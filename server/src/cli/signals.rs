//! Ctrl-C and SIGTERM.

use std::io;

use tokio_util::sync::CancellationToken;

use super::Failure;

/// Cancelled when the process is asked to stop.
pub fn stopping() -> Result<CancellationToken, Failure> {
    let stop = stop_signal()
        .map_err(|error| Failure::Failed(format!("Cannot listen for signals: {error}.")))?;
    let token = CancellationToken::new();
    let on_signal = token.clone();
    tokio::spawn(async move {
        stop.await;
        on_signal.cancel();
    });
    Ok(token)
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
