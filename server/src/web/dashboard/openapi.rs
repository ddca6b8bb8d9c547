//! The OpenAPI document, generated from the routes and their types.

use api::{ResidentOrder, commands::CommandName, limits::IDEMPOTENCY_KEY_CHARACTERS};
use axum::{Json, extract::State};
use serde_json::{Value, json};
use terms::Keyword;
use utoipa::OpenApi;

use super::{Site, json, writes};

#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[expect(dead_code, reason = "it only describes what `Paging` reads")]
pub struct PagingParameters {
    /// The `next` of an earlier answer.
    cursor: Option<String>,
    /// 50 if left out.
    #[param(minimum = 1, maximum = 500)]
    limit: Option<u32>,
}

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Emberwake",
        description = "The visitor listener serves the residents, feed and operations routes too, with no token.",
    ),
    paths(
        json::residents,
        json::resident,
        json::feed,
        json::operations,
        json::settings,
        json::storm,
        json::export,
        json::audit,
        writes::command,
        writes::report
    ),
    components(schemas(ResidentOrder, table::Order, table::Sheet))
)]
struct Routes;

pub async fn document(State(site): Site) -> Json<Value> {
    let mut document = json!(Routes::openapi());
    document["servers"] = json!([{ "url": format!("{}/", site.renderer.address.base) }]);
    document["security"] = json!([{ "token": [] }]);
    document["components"]["securitySchemes"] =
        json!({ "token": { "type": "http", "scheme": "bearer" } });
    describe_envelopes(&mut document["components"]["schemas"]);
    Json(document)
}

/// A command's own type knows only its fields and forbids others, so the envelope's two are added.
fn describe_envelopes(schemas: &mut Value) {
    let mut choices = Vec::new();
    for name in CommandName::ALL {
        let schema = &mut schemas[format!("{name:?}")];
        schema["type"] = json!("object");
        schema["title"] = json!(name.label());
        schema["properties"]["type"] = json!({ "type": "string", "enum": [name.key()] });
        schema["properties"]["idempotency_key"] =
            json!({ "type": "string", "minLength": 1, "maxLength": IDEMPOTENCY_KEY_CHARACTERS });
        let required = schema["required"].as_array().into_iter().flatten().cloned();
        schema["required"] = [json!("type")].into_iter().chain(required).collect();
        choices.push(json!({ "$ref": format!("#/components/schemas/{name:?}") }));
    }
    schemas["Command"] = json!({ "oneOf": choices });
    if let Some(schemas) = schemas.as_object_mut() {
        let is_given = |name: &str| CommandName::ALL.iter().any(|it| format!("{it:?}") == name);
        // The families of commands are no part of the interface.
        schemas.retain(|name, _| name == "Command" || !name.ends_with("Command") || is_given(name));
    }
}
