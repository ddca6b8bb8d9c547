//! Requests to addresses that an owner has given.
//!
//! Such an address often holds a key, and both a library's errors and a server's answers may quote
//! it. So an address never prints, and a failure is told only in this module's own words.

use std::{error::Error, fmt, io, str::FromStr, sync::LazyLock, time::Duration};

use reqwest::{Certificate, Client, Method, RequestBuilder, Response, redirect::Policy};
use url::{Host, Url};

const PATIENCE: Duration = Duration::from_secs(10);
const MOST_CHARACTERS: usize = 2_000;

/// It follows no redirect, which could carry a key to some other site.
static CLIENT: LazyLock<Option<Client>> = LazyLock::new(|| {
    install_tls();
    // Beside the system's own, of which a small container may have none.
    let roots = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter();
    Client::builder()
        .tls_certs_merge(roots.filter_map(|root| Certificate::from_der(root).ok()))
        .user_agent(concat!("Emberwake/", env!("CARGO_PKG_VERSION")))
        .redirect(Policy::none())
        .pool_max_idle_per_host(0)
        .timeout(PATIENCE)
        .build()
        .ok()
});

/// No HTTP client can be built before this.
pub fn install_tls() {
    #[expect(
        deprecated,
        reason = "the store's driver brings ring, and the other is a long C build"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
}

#[derive(Clone, PartialEq, Eq)]
pub struct SecretUrl(Url);

impl FromStr for SecretUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        if text.chars().count() > MOST_CHARACTERS {
            return Err("The address is over 2,000 characters long.");
        }
        let url = Url::parse(text).ok().filter(|_| !text.contains(char::is_whitespace));
        url.filter(|url| matches!(url.scheme(), "http" | "https"))
            .map(Self)
            .ok_or("The address must start with https:// or http://, and hold no space.")
    }
}

impl fmt::Debug for SecretUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("SecretUrl(..)")
    }
}

impl SecretUrl {
    pub fn expose(&self) -> &str {
        self.0.as_str()
    }

    /// The end of its host's name. Some services put the key in a subdomain.
    pub fn site(&self) -> String {
        let host = self.0.host_str().unwrap_or_default();
        let host = match (self.0.host(), host.rmatch_indices('.').nth(1)) {
            (Some(Host::Domain(_)), Some((dot, _))) => format!("…{}", &host[dot..]),
            _ => host.to_owned(),
        };
        self.0.port().map_or(host.clone(), |port| format!("{host}:{port}"))
    }

    pub fn has_path(&self) -> bool {
        self.0.path() != "/"
    }

    /// Whether a key that was meant for one may be sent to the other.
    pub fn is_same_origin(&self, other: &Self) -> bool {
        self.0.origin() == other.0.origin()
    }

    /// The same address without `ending` on its path.
    #[must_use]
    pub fn without_ending(&self, ending: &str) -> Self {
        let (mut url, path) = (self.0.clone(), self.0.path().trim_end_matches('/'));
        url.set_path(path.strip_suffix(ending).unwrap_or(path));
        Self(url)
    }

    /// The same address with `path` added to its own.
    #[must_use]
    pub fn with_path(&self, path: &str) -> Self {
        let mut url = self.0.clone();
        url.set_path(&format!("{}{path}", self.0.path().trim_end_matches('/')));
        Self(url)
    }

    pub async fn get(&self) -> Result<Response, Unreached> {
        self.send(Method::GET, |request| request).await
    }

    /// For a large file. The caller bounds the wait for each piece of it.
    pub async fn get_within(&self, patience: Duration) -> Result<Response, Unreached> {
        self.send(Method::GET, |request| request.timeout(patience)).await
    }

    pub async fn post(
        &self,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response, Unreached> {
        self.send(Method::POST, fill).await
    }

    pub async fn send(
        &self,
        method: Method,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response, Unreached> {
        let request = CLIENT.as_ref().ok_or(Unreached::Untrusted)?.request(method, self.0.clone());
        fill(request).send().await.map_err(|error| Unreached::of(&error))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreached {
    #[error("It did not answer within {} s.", PATIENCE.as_secs())]
    Silent,
    #[error("Nothing is listening at that address.")]
    Refused,
    #[error(
        "A secure connection could not be made: check its certificate, and that it speaks https."
    )]
    Untrusted,
    #[error("Its name was not found, or there is no route to it.")]
    NoRoute,
    #[error("It hung up without an answer.")]
    HungUp,
    #[error("It answered with status {0}.")]
    Status(u16),
}

impl Unreached {
    fn of(error: &reqwest::Error) -> Self {
        // An `io::Error` hides what it wraps from `source`.
        fn beneath<'a>(error: &&'a (dyn Error + 'static)) -> Option<&'a (dyn Error + 'static)> {
            match error.downcast_ref::<io::Error>() {
                Some(wrapper) => wrapper.get_ref().map(|inner| inner as _),
                None => (*error).source(),
            }
        }
        let causes = || std::iter::successors(error.source(), beneath);
        let mut kinds = causes().filter_map(|cause| cause.downcast_ref().map(io::Error::kind));
        if error.is_timeout() {
            Self::Silent
        } else if kinds.any(|kind| kind == io::ErrorKind::ConnectionRefused) {
            Self::Refused
        } else if causes().any(|cause| cause.is::<rustls::Error>()) {
            Self::Untrusted
        } else if error.is_connect() {
            Self::NoRoute
        } else {
            Self::HungUp
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::{TcpListener, TcpSocket},
    };

    use super::*;

    #[test]
    fn only_the_end_of_the_host_is_ever_shown() {
        for (url, site) in [
            ("https://user:KEY@example.org/KEY?key=KEY#KEY", "example.org"),
            (" HTTPS://KEY.hooks.example.org/\r\n", "….example.org"),
            ("http://127.0.0.1:8080/KEY", "127.0.0.1:8080"),
        ] {
            let url: SecretUrl = url.parse().unwrap();
            assert_eq!((url.site().as_str(), format!("{url:?}").as_str()), (site, "SecretUrl(..)"));
        }
        for bad in ["example.org/KEY", "file:///KEY", "https://example.org/a b", ""] {
            assert!(bad.parse::<SecretUrl>().is_err(), "{bad}");
        }
    }

    #[tokio::test]
    async fn each_kind_of_failure_is_told_apart() {
        let failure =
            async |url: String| url.parse::<SecretUrl>().unwrap().get().await.unwrap_err();
        let bound_but_deaf = TcpSocket::new_v4().unwrap();
        bound_but_deaf.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let babbler = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (deaf, babbling) =
            (bound_but_deaf.local_addr().unwrap(), babbler.local_addr().unwrap());
        tokio::spawn(async move {
            while let Ok((mut stream, _)) = babbler.accept().await {
                let _ = stream.read(&mut [0; 4096]).await;
                let _ = stream.write_all(b"neither TLS nor HTTP\r\n\r\n").await;
            }
        });

        assert_eq!(failure(format!("http://{deaf}/")).await, Unreached::Refused);
        assert_eq!(failure(format!("https://{babbling}/")).await, Unreached::Untrusted);
        assert_eq!(failure(format!("http://{babbling}/")).await, Unreached::HungUp);
    }
}
