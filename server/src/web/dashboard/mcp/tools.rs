//! The tools' descriptions and schemas, made from the commands' own types.

use std::sync::LazyLock;

use api::commands::{
    Act, CommandName as Name, FinishTask, LeaveSeat, Look, PauseSeat, Ping, ReadInbox, ResumeSeat,
    SendMessage, TakeSeat, TakeTask, Wait,
};
use rmcp::model::{Tool, ToolAnnotations};
use serde_json::{Map, Value, json};
use terms::Keyword;
use utoipa::ToSchema;

/// Runs are a watcher's business, and no model's.
pub static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(|| {
    vec![
        tool::<TakeSeat>(Name::TakeSeat),
        tool::<Look>(Name::Look),
        tool::<Wait>(Name::Wait),
        tool::<ReadInbox>(Name::ReadInbox),
        tool::<SendMessage>(Name::SendMessage),
        tool::<Act>(Name::Act),
        tool::<TakeTask>(Name::TakeTask),
        tool::<FinishTask>(Name::FinishTask),
        tool::<Ping>(Name::Ping),
        tool::<PauseSeat>(Name::PauseSeat),
        tool::<ResumeSeat>(Name::ResumeSeat),
        tool::<LeaveSeat>(Name::LeaveSeat),
    ]
});

fn tool<Fields: ToSchema>(name: Name) -> Tool {
    let (mut schema, mut named) = (json!(Fields::schema()), Vec::new());
    Fields::schemas(&mut named);
    if let Some(fields) = schema.get_mut("properties").and_then(Value::as_object_mut) {
        fields.remove("for_run");
    }
    simplify(&mut schema, &named.into_iter().map(|(name, schema)| (name, json!(schema))).collect());
    let Value::Object(mut schema) = schema else {
        return Tool::new(name.key(), name.label(), Map::new());
    };
    let about = schema.remove("description").and_then(|it| Some(it.as_str()?.replace('\n', " ")));
    schema.entry("properties").or_insert(json!({}));
    let hints = ToolAnnotations::new()
        .read_only(matches!(name, Name::Look | Name::Wait))
        .destructive(false)
        .open_world(false);
    Tool::new(name.key(), about.unwrap_or_default(), schema)
        .with_title(name.label())
        .annotate(hints)
}

/// Many clients follow no reference, and take no choice of types. A field that may be null may as well be left out.
fn simplify(schema: &mut Value, named: &Map<String, Value>) {
    let Value::Object(fields) = schema else { return };
    if let Some(Value::Array(choices)) = fields.remove("oneOf") {
        fields.extend(
            choices
                .into_iter()
                .filter(|it| it["type"] != "null")
                .flat_map(|it| it.as_object().cloned())
                .flatten(),
        );
    }
    if let Some(Value::String(path)) = fields.remove("$ref") {
        let found = path.rsplit('/').next().and_then(|name| named.get(name)?.as_object().cloned());
        for (key, value) in found.into_iter().flatten() {
            fields.entry(key).or_insert(value);
        }
    }
    if let Some(Value::Array(types)) = fields.get("type") {
        fields.insert("type".to_owned(), types[0].clone());
    }
    fields.remove("format");
    fields.values_mut().for_each(|inner| simplify(inner, named));
}
