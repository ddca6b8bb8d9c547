//! Changes whole numbers, strings and lines, since a changed byte seldom gets past the syntax.
//!
//! Each way returns `None` to leave this change to libFuzzer.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
};

const EDGES: &str = "0 1 -1 2 3 5 20 30 60 99 100 127 -128 255 256 400 1000 3600 9999 10000 32767 -32768 65535 \
    65536 2147483647 -2147483648 4294967295 9223372036854775807 -9223372036854775808 18446744073709551615 \
    0.001 0.5 1e30 nan inf";
/// Blank, wide, or of another length in the other letter case.
const ODD_TEXTS: [&str; 8] = ["", " ", "İ", "ß", "語", "\\n", "\\u0000", "a:b/c.d"];

fn numbers(text: &[u8]) -> Vec<Range<usize>> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
    let mut end = 0;
    let runs = text.chunk_by(|one, next| is_numeric(one) == is_numeric(next)).map(|run| {
        end += run.len();
        end - run.len()..end
    });
    runs.filter(|run| text[run.clone()].iter().any(u8::is_ascii_digit)).collect()
}

/// What lies between each of these bytes and the next.
fn between(text: &[u8], mark: u8) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    text.split(move |&byte| byte == mark).map(move |part| {
        start += part.len() + 1;
        start - part.len() - 1..start - 1
    })
}

/// The same numbers for the same seed, each below the bound that it is asked for.
fn dice(seed: u32) -> impl FnMut(usize) -> usize {
    let mut hasher = DefaultHasher::new();
    move |bound| {
        seed.hash(&mut hasher);
        hasher.finish() as usize % bound.max(1)
    }
}

/// Puts a number from beside a power of two in place of a varint, or of a little-endian word.
pub fn binary(bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut below = dice(seed);
    let (before, rest) = bytes.split_at(below(bytes.len()));
    let number = (u64::MAX >> [0, 1, 32, 33, 48, 56, below(64)][below(7)]) - below(2) as u64;
    let (new, length) = match below(5) {
        0 => (wire::encode(&number), rest.iter().position(|byte| byte & 0x80 == 0)? + 1),
        1 => ((number as u32).to_le_bytes().into(), 4),
        _ => return None,
    };
    Some([before, &new, rest.get(length..)?].concat())
}

/// For JSON and TOML.
pub fn text(text: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut below = dice(seed);
    let kind = below(12);
    let places = match kind {
        0..4 => numbers(text),
        4..7 => between(text, b'"').skip(1).step_by(2).collect(),
        7..9 => between(text, b'\n').collect(),
        _ => return None,
    };
    let place = places.get(below(places.len()))?.clone();
    let (own, other) = (&text[place.clone()], &text[places[below(places.len())].clone()]);
    let new = match kind {
        0..3 => EDGES.split(' ').nth(below(EDGES.split(' ').count()))?.into(),
        3..6 => other.to_vec(),
        6 => {
            let kept = [0, below(own.len() + 1)][below(2)];
            [&own[..kept], ODD_TEXTS[below(ODD_TEXTS.len())].as_bytes()].concat()
        }
        7 => [own, b"\n", other].concat(),
        _ => Vec::new(),
    };
    Some([&text[..place.start], &new, &text[place.end..]].concat())
}
