//! Whose word is taken for where a request came from.

use std::{
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use http::HeaderMap;
use ipnet::{IpNet, Ipv4Net, Ipv6Net};

/// An address or a range, such as `127.0.0.1` or `10.0.0.0/8`.
#[derive(Clone, Debug)]
pub struct Proxy(IpNet);

impl Proxy {
    pub(super) fn anyone() -> Vec<Self> {
        vec![Self(Ipv4Net::default().into()), Self(Ipv6Net::default().into())]
    }
}

impl FromStr for Proxy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let range =
            text.parse().or_else(|_| text.parse::<IpAddr>().map(|one| one.to_canonical().into()));
        range
            .map(Self)
            .map_err(|_| "expected an IP address or a range, such as 127.0.0.1 or 10.0.0.0/8")
    }
}

/// Each proxy adds the address that it saw to the end of the header. So it is read backwards, as far
/// as the first address that is not a listed proxy: all before that, the sender could have made up.
pub fn sender(peer: IpAddr, headers: &HeaderMap, proxies: &[Proxy]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut claims =
        lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b',')).map(address);
    let mut sender = peer;
    while proxies.iter().any(|proxy| proxy.0.contains(&sender))
        && let Some(Some(earlier)) = claims.next()
    {
        sender = earlier;
    }
    sender
}

fn address(claim: &[u8]) -> Option<IpAddr> {
    let claim = str::from_utf8(claim).ok()?.trim();
    let address =
        claim.parse().or_else(|_| claim.parse().map(|with_port: SocketAddr| with_port.ip()));
    address.ok().map(|address| address.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forwarded_address_is_believed_only_as_far_as_listed_proxies_vouch_for_it() {
        let proxies = ["127.0.0.1", " 10.0.0.0/8"].map(|proxy| proxy.parse().unwrap());
        for (peer, lines, expected) in [
            ("192.0.2.9", &["192.0.2.1"][..], "192.0.2.9"),
            ("127.0.0.1", &[], "127.0.0.1"),
            ("127.0.0.1", &["192.0.2.66, 192.0.2.1"], "192.0.2.1"),
            ("127.0.0.1", &["192.0.2.66, 192.0.2.1", "10.1.2.3"], "192.0.2.1"),
            ("127.0.0.1", &["junk, [2001:db8::1]:4711"], "2001:db8::1"),
            ("127.0.0.1", &["192.0.2.66, unknown"], "127.0.0.1"),
        ] {
            let headers = lines
                .iter()
                .map(|line| ("x-forwarded-for".parse().unwrap(), line.parse().unwrap()))
                .collect();
            assert_eq!(
                sender(peer.parse().unwrap(), &headers, &proxies).to_string(),
                expected,
                "{lines:?}"
            );
        }
    }
}
