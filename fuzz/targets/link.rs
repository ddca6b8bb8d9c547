//! A page's URL, or a shared part's address. Each must read back from how it is written. Nothing is fetched.

#![no_main]

use api::Topic;
use emberwake_fuzz::{fixture, lines, target};
use parts::Address;

target!(read, seeds, text);

fn read(input: &[u8]) -> Option<()> {
    let text = str::from_utf8(input).ok()?;
    if let Ok(topic) = Topic::from_href(text) {
        assert_eq!(Topic::from_href(&topic.href()), Ok(topic));
        return Some(());
    }
    let address: Address = text.parse().ok()?;
    let again: Address = address.to_string().parse().ok()?;
    assert_eq!(again.index_url(), address.index_url());
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    lines(fixture!("fuzz/seeds/links.txt"))
}
