//! The game master's console, over the worldserver's SOAP port.

use linked::ConsoleError;
use probe::outbound::Unreached;

use crate::ConsoleUrl;

const LARGEST_ANSWER: usize = 1 << 20;
const CHARACTERS_SHOWN: usize = 16_000;

fn undelivered(cause: impl Into<String>) -> ConsoleError {
    ConsoleError::Undelivered(cause.into())
}

pub async fn run(url: Option<&ConsoleUrl>, command: &str) -> Result<String, ConsoleError> {
    let ConsoleUrl(url) =
        url.ok_or_else(|| undelivered("Start the server with --azerothcore-soap-url."))?;
    let site = url.site();
    let unreached = |cause| match cause {
        Unreached::Silent | Unreached::HungUp => undelivered(format!(
            "The console at {site} gave no answer, so the command may or may not have run."
        )),
        cause => undelivered(format!(
            "The console at {site} was not reached. {cause} Check SOAP.Enabled, SOAP.IP and SOAP.Port in worldserver.conf."
        )),
    };
    // The client sends the address's account and password as Basic authentication.
    let sending = url.post(|request| {
        request.header("content-type", "text/xml; charset=utf-8").body(envelope(command))
    });
    let mut response = sending.await.map_err(unreached)?;
    match response.status().as_u16() {
        401 => {
            return Err(undelivered(format!(
                "The console at {site} does not know that account and password."
            )));
        }
        403 => {
            return Err(undelivered(format!(
                "The console at {site} needs an account of GM level 3."
            )));
        }
        _ => {}
    }
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|_| unreached(Unreached::HungUp))? {
        body.extend(chunk);
        if body.len() > LARGEST_ANSWER {
            return Ok("The game's answer was over 1 MB, and is not shown.".to_owned());
        }
    }
    read(&String::from_utf8_lossy(&body)).unwrap_or_else(|| {
        Err(undelivered(format!("What answers at {site} is not an AzerothCore console.")))
    })
}

fn envelope(command: &str) -> String {
    let command = command.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\
         <SOAP-ENV:Envelope xmlns:SOAP-ENV=\"http://schemas.xmlsoap.org/soap/envelope/\" xmlns:ns1=\"urn:AC\">\
         <SOAP-ENV:Body><ns1:executeCommand><command>{command}</command></ns1:executeCommand></SOAP-ENV:Body>\
         </SOAP-ENV:Envelope>"
    )
}

fn read(answer: &str) -> Option<Result<String, ConsoleError>> {
    let document = roxmltree::Document::parse(answer).ok()?;
    let find = |name| document.descendants().find(|node| node.tag_name().name() == name);
    let text = |name| {
        let text = find(name).and_then(|node| node.text()).unwrap_or_default();
        text.trim_end().chars().filter(|it| *it != '\r').take(CHARACTERS_SHOWN).collect()
    };
    match find("Fault") {
        Some(_) => Some(Err(ConsoleError::Fault(text("faultstring")))),
        None => find("executeCommandResponse").map(|_| Ok(text("result"))),
    }
}
