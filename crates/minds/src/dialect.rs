//! The two APIs: what a request looks like in each, and where a reply keeps its parts.

use api::ProviderKind;
use serde_json::{Value, json};

use crate::{Fault, Prompt};

/// A reply as the provider gave it.
#[derive(Debug, PartialEq)]
pub struct Reply {
    pub content: String,
    pub reasoning: String,
    pub is_cut_off: bool,
    /// Of the prompt and the reply together, if it says.
    pub tokens: Option<u64>,
}

/// The paths for a chat and for the list of models.
pub fn paths(kind: ProviderKind) -> [&'static str; 2] {
    match kind {
        ProviderKind::Ollama => ["/api/chat", "/api/tags"],
        ProviderKind::OpenAi => ["/chat/completions", "/models"],
    }
}

/// `limit` is the name of OpenAI's token limit.
pub fn request(kind: ProviderKind, prompt: &Prompt, limit: &str) -> Value {
    let Prompt { model, messages, schema, most_tokens } = prompt;
    let mut body = json!({ "model": model, "messages": messages, "stream": false });
    match kind {
        ProviderKind::Ollama => {
            body["options"] = json!({ "num_predict": most_tokens });
            body["think"] = false.into();
        }
        ProviderKind::OpenAi => body[limit] = json!(most_tokens),
    }
    match (kind, schema) {
        (_, None) => {}
        (ProviderKind::Ollama, Some(schema)) => body["format"] = schema.clone(),
        // llama-server ignores a schema that is not nested like this.
        (ProviderKind::OpenAi, Some(schema)) => {
            let named = json!({ "name": "reply", "strict": true, "schema": schema });
            body["response_format"] = json!({ "type": "json_schema", "json_schema": named });
        }
    }
    body
}

/// Some gateways put an error in a body whose status is 200.
pub fn reply(kind: ProviderKind, body: &Value) -> Result<Reply, Fault> {
    let (message, ending, tokens) = match kind {
        ProviderKind::Ollama => (
            &body["message"],
            &body["done_reason"],
            [&body["prompt_eval_count"], &body["eval_count"]],
        ),
        ProviderKind::OpenAi => (
            &body["choices"][0]["message"],
            &body["choices"][0]["finish_reason"],
            [&body["usage"]["prompt_tokens"], &body["usage"]["completion_tokens"]],
        ),
    };
    if !message.is_object() || !body["error"].is_null() || ending == "error" {
        return Err(Fault::Unreadable);
    }
    let content = match &message["content"] {
        Value::Array(parts) => {
            let spoken = parts.iter().filter(|part| part["type"] == "text");
            spoken.filter_map(|part| part["text"].as_str()).collect()
        }
        other => other.as_str().unwrap_or_default().to_owned(),
    };
    let fields = ["reasoning_content", "reasoning", "thinking"];
    let reasoning = fields.iter().find_map(|field| message[field].as_str());
    let counted =
        tokens[0].as_u64().zip(tokens[1].as_u64()).map(|(one, other)| one.saturating_add(other));
    Ok(Reply {
        content,
        reasoning: reasoning.unwrap_or_default().to_owned(),
        is_cut_off: ending == "length" || ending == "content_filter",
        tokens: counted.max(body["usage"]["total_tokens"].as_u64()).filter(|tokens| *tokens > 0),
    })
}

pub fn models(kind: ProviderKind, body: &Value) -> Result<Vec<String>, Fault> {
    let (list, name) = match kind {
        ProviderKind::Ollama => (&body["models"], "name"),
        ProviderKind::OpenAi => (&body["data"], "id"),
    };
    let list = list.as_array().ok_or(Fault::Unreadable)?;
    Ok(list.iter().filter_map(|model| Some(model[name].as_str()?.to_owned())).collect())
}
