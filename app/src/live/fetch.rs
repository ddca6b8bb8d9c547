//! One read from the JSON API.

use api::{Code, Refusal};
use gloo_net::http::Request;
use serde_json::Value;

use crate::reading;

/// Anything but an answer or a refusal, such as a proxy's error page, counts as unavailable.
pub async fn fetch(url: &str) -> Result<Value, Refusal> {
    let response = Request::get(url).send().await.map_err(|_| unavailable())?;
    let text = response.text().await.map_err(|_| unavailable())?;
    let body: Value = serde_json::from_str(&text).map_err(|_| unavailable())?;
    if response.ok() { Ok(body) } else { Err(read_refusal(&body["error"])) }
}

pub(super) fn read_refusal(refusal: &Value) -> Refusal {
    reading::read(refusal).unwrap_or_else(unavailable)
}

fn unavailable() -> Refusal {
    Refusal::new(Code::Unavailable, "The realm did not answer. Check the connection.")
}
