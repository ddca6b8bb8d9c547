//! The Model Context Protocol, over streamable HTTP. Each tool is a seat's command, by the same name.
//!
//! It keeps no session, so every request is authorised by its own token, and a restart loses nothing.

mod tools;

use std::{sync::Arc, time::Duration};

use api::{Backend, Caller, Code, Refusal, RefusalBody, Via, limits::BODY_BYTES};
use axum::{
    body::Body,
    extract::{Request, State},
};
use http::StatusCode;
use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult,
        PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig,
    },
    service::RequestContext,
    transport::streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
    },
};
use serde_json::{Value, json};
use tools::TOOLS;

use super::{
    Site,
    caller::{self, Asking},
    writes,
};
use crate::web::{Setup, reply::Reply};

/// Within the minute after which many clients and proxies give up on a silent request.
const SIGN_OF_LIFE_EVERY: Duration = Duration::from_secs(25);
const INSTRUCTIONS: &str = "You play one resident of a fantasy realm. Call take_seat, then look. \
    Call wait, with seconds set to 50, for whispers, tasks and turns at a table, and deal with each: send with its id as parent, \
    take_task and finish_task, or act. Stay in character. Whispers are private, so repeat none to anyone else. \
    Call leave_seat when you are done.";

pub type Settings = StreamableHttpServerConfig;

pub fn settings(setup: &Setup) -> Settings {
    let mut settings = Settings::default()
        .with_legacy_session_mode(false)
        .with_sse_keep_alive(Some(SIGN_OF_LIFE_EVERY))
        .with_cancellation_token(setup.closing.child_token());
    settings.allowed_hosts.extend(setup.mcp_hosts.iter().cloned());
    settings
}

pub async fn serve(State(site): Site, Asking(caller): Asking, request: Request) -> Reply {
    let (request, body) = request.into_parts();
    let caller = Caller { token: caller::bearer(&request.headers), via: Via::Mcp, ..caller };
    writes::check_origin(&site, &caller, &request.headers, &site.allowed_origins).await?;
    site.backend.admit_agent(&caller).await?;
    let body = Body::from(writes::read(body, BODY_BYTES).await?);
    let seat = Seat { backend: site.backend.clone(), caller };
    let service = StreamableHttpService::new(
        move || Ok(seat.clone()),
        Arc::new(NeverSessionManager::default()),
        site.mcp.clone(),
    );
    let response = service.handle(Request::from_parts(request, body)).await;
    if response.status() == StatusCode::FORBIDDEN {
        let message =
            "MCP is served only under loopback host names. Allow another with --mcp-host.";
        return Err(Refusal::new(Code::Forbidden, message).into());
    }
    Ok(response.map(Body::new))
}

#[derive(Clone)]
struct Seat {
    backend: Arc<dyn Backend>,
    caller: Caller,
}

impl ServerHandler for Seat {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("emberwake", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(TOOLS.clone()))
    }

    /// A refusal is the tool's result, so that the model can read it and mend its call.
    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if TOOLS.iter().all(|tool| tool.name != call.name) {
            return Err(ErrorData::invalid_params("There is no such tool.", None));
        }
        let mut command = call.arguments.unwrap_or_default();
        command.insert("type".to_owned(), json!(call.name));
        let command = Value::Object(command).to_string();
        let answer = tokio::select! {
            answer = self.backend.execute(&self.caller, command.as_bytes()) => answer,
            () = until_abandoned(&context) => return Err(ErrorData::internal_error("The call was given up.", None)),
        };
        Ok(match answer {
            Ok(outcome) => CallToolResult::structured(json!(outcome)),
            Err(error) => CallToolResult::structured_error(json!(RefusalBody { error })),
        }
        .into())
    }
}

/// Meanwhile it reports progress, if the client asked, which some take as reason to go on waiting.
async fn until_abandoned(context: &RequestContext<RoleServer>) {
    let mut waited = Duration::ZERO;
    while tokio::time::timeout(SIGN_OF_LIFE_EVERY, context.ct.cancelled()).await.is_err() {
        waited += SIGN_OF_LIFE_EVERY;
        if let Some(token) = context.meta.get_progress_token() {
            _ = context
                .peer
                .notify_progress(ProgressNotificationParam::new(token, waited.as_secs_f64()))
                .await;
        }
    }
}
