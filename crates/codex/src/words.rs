//! Numbers and lists, as they are read.

use combat::{Length, Thousandths, Ticks};

/// Without the zeros that would end it.
pub fn decimal(Thousandths(number): Thousandths) -> String {
    let written = format!("{}.{:03}", grouped(number / 1_000), number % 1_000);
    written.trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub fn grouped(number: i32) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1_000), number % 1_000),
    }
}

pub fn time(span: Ticks) -> String {
    match span.as_millis() {
        millis @ 120_000.. if millis.is_multiple_of(60_000) => {
            format!("{}\u{a0}min", millis / 60_000)
        }
        millis => format!("{}\u{a0}s", decimal(Thousandths(millis as i32))),
    }
}

pub fn metres(length: Length) -> String {
    format!("{}\u{a0}m", decimal(Thousandths(length.0 * 10)))
}

pub fn count(number: u8, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// "a, b and c", or with another `last` word.
pub fn listed(items: impl IntoIterator<Item = impl Into<String>>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Makes each clause that is not empty a sentence.
pub fn sentences(clauses: impl IntoIterator<Item = String>) -> String {
    let said = clauses.into_iter().filter(|clause| !clause.is_empty());
    said.map(|clause| capitalised(&clause) + ".").collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_the_zeros_that_matter() {
        let written = [0, 50, 2_500, 10_000, 1_200_000].map(|number| decimal(Thousandths(number)));
        assert_eq!(written, ["0", "0.05", "2.5", "10", "1,200"]);
        assert_eq!(grouped(1_002_030), "1,002,030");
        let times = [90, 120, 150].map(|seconds| time(Ticks::seconds(seconds)));
        assert_eq!(times, ["90\u{a0}s", "2\u{a0}min", "150\u{a0}s"]);
    }
}
