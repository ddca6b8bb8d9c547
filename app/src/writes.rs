//! The server functions: every write that a page can make.
//!
//! They decide nothing. Each passes the request's real caller to the backend, which identifies,
//! authorises and audits. A listener with no backend, as the visitors' is, mounts none of them.

use api::{
    Code, Refusal, RefusalBody, Secret,
    commands::{Command, Outcome},
};
use leptos::{
    prelude::*,
    server_fn::codec::{Json, JsonEncoding},
};
use serde::{Deserialize, Serialize};

/// A refusal, sent in the same shape as the JSON API's.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Refused(RefusalBody);

impl From<Refusal> for Refused {
    fn from(error: Refusal) -> Self {
        Self(RefusalBody { error })
    }
}

impl From<Refused> for Refusal {
    fn from(refused: Refused) -> Self {
        refused.0.error
    }
}

impl FromServerFnError for Refused {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        let refusal = if cfg!(feature = "ssr")
            && matches!(error, ServerFnErrorErr::Deserialization(_))
        {
            Refusal::new(Code::InvalidRequest, "The request was not understood. Reload the page.")
        } else {
            Refusal::new(
                Code::Unavailable,
                "The realm did not answer. Check the connection and try again.",
            )
        };
        #[cfg(feature = "ssr")]
        request::set_status(&refusal);
        refusal.into()
    }
}

/// Gives a command from a page.
pub async fn send(command: Command) -> Result<Outcome, Refusal> {
    let command = serde_json::to_string(&command).map_err(|_| Refusal::internal())?;
    Ok(run_command(command).await?)
}

/// The command travels as text, so that its name is authorised before its fields are parsed.
#[server(prefix = "/fn", endpoint = "command", input = Json)]
pub async fn run_command(command: String) -> Result<Outcome, Refused> {
    request::answer(async |request| {
        request.backend.execute(&request.caller, command.as_bytes()).await
    })
    .await
}

#[server(prefix = "/fn", endpoint = "sign-in", input = Json)]
pub async fn sign_in(name: String, password: Secret) -> Result<(), Refused> {
    request::answer(async |request| {
        request.set_cookie(Some(request.backend.sign_in(&request.caller, &name, password).await?))
    })
    .await
}

#[server(prefix = "/fn", endpoint = "sign-out", input = Json)]
pub async fn sign_out() -> Result<(), Refused> {
    request::answer(async |request| {
        request.backend.sign_out(&request.caller).await?;
        request.set_cookie(None)
    })
    .await
}

#[server(prefix = "/fn", endpoint = "first-admin", input = Json)]
pub async fn create_first_admin(
    link: Secret,
    name: String,
    password: Secret,
) -> Result<(), Refused> {
    request::answer(async |request| {
        let token =
            request.backend.create_first_admin(&request.caller, link, &name, password).await?;
        request.set_cookie(Some(token))
    })
    .await
}

#[server(prefix = "/fn", endpoint = "register", input = Json)]
pub async fn register(
    invitation: Option<Secret>,
    name: String,
    password: Secret,
) -> Result<(), Refused> {
    request::answer(async |request| {
        let token = request.backend.register(&request.caller, invitation, &name, password).await?;
        request.set_cookie(Some(token))
    })
    .await
}

#[server(prefix = "/fn", endpoint = "reset", input = Json)]
pub async fn use_reset_link(link: Secret, password: Secret) -> Result<(), Refused> {
    request::answer(async |request| {
        request.set_cookie(Some(
            request.backend.reset_password(&request.caller, link, password).await?,
        ))
    })
    .await
}

#[cfg(feature = "ssr")]
pub use request::WriteRequest;

#[cfg(feature = "ssr")]
mod request {
    use std::sync::Arc;

    use api::{Backend, Caller, Refusal, Secret};
    use cookie::Cookie;
    use http::{HeaderValue, StatusCode, header::SET_COOKIE};
    use leptos::prelude::use_context;
    use leptos_axum::ResponseOptions;

    use super::Refused;

    /// The context that the server provides to a server function.
    #[derive(Clone)]
    pub struct WriteRequest {
        pub backend: Arc<dyn Backend>,
        pub caller: Caller,
        /// This listener's sign-in cookie, with everything set but its value.
        pub cookie: Cookie<'static>,
    }

    impl WriteRequest {
        pub(super) fn set_cookie(&self, token: Option<Secret>) -> Result<(), Refusal> {
            let mut cookie = self.cookie.clone();
            match token {
                Some(token) => cookie.set_value(token.expose().to_owned()),
                None => cookie.make_removal(),
            }
            let value =
                HeaderValue::try_from(cookie.to_string()).map_err(|_| Refusal::internal())?;
            use_context::<ResponseOptions>()
                .ok_or_else(Refusal::internal)?
                .append_header(SET_COOKIE, value);
            Ok(())
        }
    }

    pub(super) async fn answer<T>(
        write: impl AsyncFnOnce(WriteRequest) -> Result<T, Refusal>,
    ) -> Result<T, Refused> {
        let request = use_context::<WriteRequest>().ok_or_else(Refusal::internal)?;
        Ok(write(request).await.inspect_err(set_status)?)
    }

    /// Left alone, every error of a server function is a 500.
    pub(super) fn set_status(refusal: &Refusal) {
        if let (Some(response), Ok(status)) =
            (use_context::<ResponseOptions>(), StatusCode::from_u16(refusal.code.status()))
        {
            response.set_status(status);
        }
    }
}
