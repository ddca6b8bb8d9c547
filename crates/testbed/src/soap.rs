//! A worldserver's SOAP port on loopback. It knows `server info` and `announce`, and faults on the rest.

use std::{
    io::{self, Write},
    net::TcpStream,
    sync::{Arc, Mutex},
};

use crate::{Received, loopback};

/// "gm:SECRET soap" and "player:SECRET", as Basic authentication has them.
const ADMINISTRATOR: &str = "authorization: Basic Z206U0VDUkVUIHNvYXA=\r\n";
const PLAYER: &str = "authorization: Basic cGxheWVyOlNFQ1JFVA==\r\n";

#[derive(Clone)]
pub struct SoapConsole {
    port: u16,
    commands: Arc<Mutex<Vec<String>>>,
}

impl SoapConsole {
    pub const ADMINISTRATOR: &str = "gm:SECRET%20soap";
    pub const PLAYER: &str = "player:SECRET";

    pub fn start() -> Self {
        loopback::serve(
            |address| Self { port: address.port(), commands: Arc::default() },
            |console: &Self, stream| drop(console.answer(stream)),
        )
    }

    pub fn url_as(&self, credentials: &str) -> String {
        format!("http://{credentials}@127.0.0.1:{}", self.port)
    }

    /// Those that an administrator has sent.
    pub fn commands(&self) -> Vec<String> {
        self.commands.lock().expect("no holder panics").clone()
    }

    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let Received { head, body } = Received::read(&stream)?;
        let (status, content) = match command_in(&body) {
            _ if head.contains(PLAYER) => (403, fault("HTTP Error: 403 Forbidden")),
            _ if !head.contains(ADMINISTRATOR) => (401, fault("HTTP Error: 401 Unauthorized")),
            None => (500, fault("Method not implemented")),
            Some(command) => {
                self.commands.lock().expect("no holder panics").push(command.clone());
                run(&command)
            }
        };
        let body = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SOAP-ENV:Envelope \
             xmlns:SOAP-ENV=\"http://schemas.xmlsoap.org/soap/envelope/\" xmlns:ns1=\"urn:AC\">\
             <SOAP-ENV:Body>{content}</SOAP-ENV:Body></SOAP-ENV:Envelope>"
        );
        write!(stream, "HTTP/1.1 {status} Noted\r\ncontent-length: {}\r\n\r\n{body}", body.len())
    }
}

fn command_in(body: &str) -> Option<String> {
    let document = roxmltree::Document::parse(body).ok()?;
    let call =
        document.descendants().find(|node| node.has_tag_name(("urn:AC", "executeCommand")))?;
    Some(call.children().find(|node| node.has_tag_name("command"))?.text()?.to_owned())
}

fn run(command: &str) -> (u16, String) {
    let printed = match command.strip_prefix("announce ") {
        Some(text) => text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
        None if command == "server info" => {
            "Stand-in rev. 1&#xD;\nConnected players: 0.&#xD;\n".to_owned()
        }
        None => return (500, fault("There is no such command.&#xD;\n")),
    };
    (
        200,
        format!(
            "<ns1:executeCommandResponse><result>{printed}</result></ns1:executeCommandResponse>"
        ),
    )
}

fn fault(words: &str) -> String {
    format!(
        "<SOAP-ENV:Fault><faultcode>SOAP-ENV:Client</faultcode><faultstring>{words}</faultstring></SOAP-ENV:Fault>"
    )
}
