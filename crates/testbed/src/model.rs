//! A model's provider on loopback, which speaks both APIs and says what it is told to.

use std::{
    collections::VecDeque,
    io::{self, Write},
    net::TcpStream,
    sync::{Arc, Condvar, Mutex, MutexGuard},
    time::Duration,
};

use serde_json::{Value, json};

use crate::{Received, loopback};

/// What an echo looks for, to repeat where a field is too short for the whole prompt.
const MARKER: &str = "SECRET";

#[derive(Clone, Debug)]
pub enum Line {
    /// Fills in the schema, with the last of any choices. Without one it says "Scripted words."
    Obeys,
    Says(String),
    /// Stops at the token limit.
    CutOff(&'static str),
    /// In the reasoning's own field, and then what it says.
    Thinks(&'static str, &'static str),
    /// A status, and the seconds of a `Retry-After`.
    Fails(u16, Option<u32>),
    /// A status and a whole body.
    Answers(u16, &'static str),
    /// Repeats its prompt, in whatever shape was asked for.
    Echoes,
    EchoesItsKey,
}

struct Script {
    next: VecDeque<Line>,
    usual: Line,
    delay: Duration,
    is_held: bool,
    calls: Vec<Received>,
}

#[derive(Clone)]
pub struct ScriptedModel {
    /// Its root, which is Ollama's. OpenAI's API is under `/v1`.
    pub url: String,
    shared: Arc<(Mutex<Script>, Condvar)>,
}

impl ScriptedModel {
    pub const ERROR_TEXT: &str = "UPSTREAM-ERROR";
    /// What it says that each call took.
    pub const TOKENS: u64 = 110;

    pub fn start() -> Self {
        let script = Script {
            next: VecDeque::new(),
            usual: Line::Obeys,
            delay: Duration::ZERO,
            is_held: false,
            calls: Vec::new(),
        };
        let shared = Arc::new((Mutex::new(script), Condvar::new()));
        loopback::serve(
            |address| Self { url: format!("http://{address}"), shared },
            |model: &Self, stream| {
                let model = model.clone();
                std::thread::spawn(move || model.answer(stream));
            },
        )
    }

    fn script(&self) -> MutexGuard<'_, Script> {
        self.shared.0.lock().expect("no holder panics")
    }

    pub fn always(&self, line: Line) {
        self.script().usual = line;
    }

    pub fn once(&self, line: Line) {
        self.script().next.push_back(line);
    }

    pub fn take(&self, delay: Duration) {
        self.script().delay = delay;
    }

    /// While it is held, calls arrive and get no answer.
    pub fn hold(&self, is_held: bool) {
        self.script().is_held = is_held;
        self.shared.1.notify_all();
    }

    /// The chats, in order of arrival.
    pub fn calls(&self) -> Vec<Received> {
        self.script().calls.clone()
    }

    fn answer(&self, mut stream: TcpStream) -> io::Result<()> {
        let call = Received::read(&stream)?;
        let (status, retry_after, body) = match call.head.split(' ').nth(1).unwrap_or_default() {
            "/v1/models" => {
                (200, None, json!({"data": [{"id": "small"}, {"id": "large"}]}).to_string())
            }
            "/api/tags" => (200, None, json!({"models": [{"name": "small:latest"}]}).to_string()),
            path @ ("/v1/chat/completions" | "/api/chat") => {
                reply(self.next_line(&call), &call, path == "/api/chat")
            }
            _ => (404, None, String::new()),
        };
        let wait =
            retry_after.map(|seconds| format!("retry-after: {seconds}\r\n")).unwrap_or_default();
        let head =
            format!("HTTP/1.1 {status} Scripted\r\n{wait}content-length: {}\r\n\r\n", body.len());
        stream.write_all((head + &body).as_bytes())
    }

    fn next_line(&self, call: &Received) -> Line {
        let mut script = self.script();
        script.calls.push(call.clone());
        let (line, delay) = (script.next.pop_front().unwrap_or(script.usual.clone()), script.delay);
        drop(self.shared.1.wait_while(script, |script| script.is_held));
        std::thread::sleep(delay);
        line
    }
}

fn reply(line: Line, call: &Received, is_ollama: bool) -> (u16, Option<u32>, String) {
    let request = call.json();
    let schema = if is_ollama {
        &request["format"]
    } else {
        &request["response_format"]["json_schema"]["schema"]
    };
    let shaped = |whole: &str, part: &str| {
        if schema.is_null() { whole.to_owned() } else { fill(schema, part).to_string() }
    };
    let marked =
        |text: &str| String::from_iter(text[text.find(MARKER).unwrap_or(0)..].chars().take(70));
    let (content, reasoning, ending) = match line {
        Line::Fails(status, wait) => {
            return (
                status,
                wait,
                json!({"error": {"message": ScriptedModel::ERROR_TEXT}}).to_string(),
            );
        }
        Line::Answers(status, body) => return (status, None, body.to_owned()),
        Line::Obeys => (shaped("Scripted words.", "Scripted words."), "", "stop"),
        Line::Says(words) => (words, "", "stop"),
        Line::CutOff(words) => (words.to_owned(), "", "length"),
        Line::Thinks(thought, words) => (words.to_owned(), thought, "stop"),
        Line::Echoes => {
            let messages = request["messages"].as_array().into_iter().flatten();
            let prompt =
                Vec::from_iter(messages.filter_map(|it| it["content"].as_str())).join("\n");
            (shaped(&format!("{} {prompt}", marked(&prompt)), &marked(&prompt)), "", "stop")
        }
        Line::EchoesItsKey => (shaped(&call.head, &marked(&call.head)), "", "stop"),
    };
    let (asked, replied) = (ScriptedModel::TOKENS - 10, 10);
    let body = if is_ollama {
        let message = json!({"role": "assistant", "content": content, "thinking": reasoning});
        json!({"message": message, "done": true, "done_reason": ending, "prompt_eval_count": asked, "eval_count": replied})
    } else {
        let message =
            json!({"role": "assistant", "content": content, "reasoning_content": reasoning});
        let usage = json!({"prompt_tokens": asked, "completion_tokens": replied});
        json!({"choices": [{"message": message, "finish_reason": ending}], "usage": usage})
    };
    (200, None, body.to_string())
}

fn fill(schema: &Value, words: &str) -> Value {
    if let Some(choice) = schema["enum"].as_array().and_then(|choices| choices.last()) {
        return choice.clone();
    }
    match schema["type"].as_str() {
        Some("object") => {
            let fields = schema["properties"].as_object().into_iter().flatten();
            fields.map(|(name, field)| (name.clone(), fill(field, words))).collect()
        }
        Some("array") => (0..schema["minItems"].as_u64().unwrap_or(1))
            .map(|_| fill(&schema["items"], words))
            .collect(),
        Some("boolean") => true.into(),
        _ => words.into(),
    }
}
