//! Tells what a model said from what it only thought, and cuts text to a length.

/// In lower case.
const THINKING: [(&str, &str); 5] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("[think]", "[/think]"),
];

/// Whatever follows the last closing tag, since a template may have supplied the opening one, and
/// nothing of a thought that never closes.
pub fn without_reasoning(reply: &str) -> &str {
    let folded = reply.to_ascii_lowercase();
    let closings = THINKING.iter().filter_map(|(_, tag)| Some(folded.rfind(tag)? + tag.len()));
    let start = closings.max().unwrap_or(0);
    let openings = THINKING.iter().filter_map(|(tag, _)| folded[start..].find(tag));
    reply[start..openings.min().map_or(reply.len(), |at| start + at)].trim()
}

pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

const STOPS: &str = ".!?。！？";

/// A server that enforces a schema's length does so in the middle of a word.
pub fn rounded_off(text: &str, asked_for: usize) -> String {
    let met_the_limit = text.chars().count() >= asked_for && !text.ends_with(|c| STOPS.contains(c));
    if met_the_limit { cut(&format!("{text}…"), text.chars().count()) } else { text.to_owned() }
}

/// At the end of a sentence or else of a word, if one ends in the second half.
pub fn cut(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    let kept: Vec<char> = text.chars().take(most).collect();
    let last = |ends: fn(&char) -> bool| kept.iter().rposition(ends).filter(|end| *end >= most / 2);
    match last(|c| STOPS.contains(*c)) {
        Some(end) => kept[..=end].iter().collect(),
        None => kept[..last(|c| *c == ' ').unwrap_or(most - 1)].iter().chain(&['…']).collect(),
    }
}

/// Without the speaker's name before it, or quotation marks around it.
pub fn speech<'a>(text: &'a str, names: &[&str]) -> &'a str {
    let mut called = names.iter().flat_map(|name| [*name, name.split(' ').next().unwrap_or(name)]);
    let text =
        called.find_map(|name| text.strip_prefix(name)?.strip_prefix(':')).unwrap_or(text).trim();
    let marks = ['"', '“', '”'];
    let inner = text.strip_prefix(marks).and_then(|rest| rest.strip_suffix(marks));
    inner.filter(|inner| !inner.contains(marks)).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_reasoning_is_left_however_it_is_marked() {
        for (reply, said) in [
            ("<think>SECRET</think>Hi", "Hi"),
            ("<THINK>\nİ SECRET\n</Think>\n\n你好", "你好"),
            ("SECRET, as the template opened it</think> Hi", "Hi"),
            ("<think>SECRET</think>one<think>SECRET</think>Hi", "Hi"),
            ("Hi <think>SECRET, and then the limit", "Hi"),
            ("[THINK]SECRET[/THINK]Hi", "Hi"),
            ("<reasoning>SECRET", ""),
            ("I think so.", "I think so."),
        ] {
            assert_eq!(without_reasoning(reply), said);
        }
    }

    #[test]
    fn text_is_cut_at_characters_and_at_a_sentence_if_it_can_be() {
        assert_eq!(cut("你好你好", 4), "你好你好");
        assert_eq!(cut("你好你好你", 4), "你好你…");
        assert_eq!(cut("Well met. And then", 12), "Well met.");
        assert_eq!(rounded_off("We talked about th", 18), "We talked about…");
        assert_eq!(rounded_off("We talked about it", 19), "We talked about it");
    }

    #[test]
    fn speech_loses_its_label_and_its_outer_quotation_marks() {
        assert_eq!(speech("Ila: \"Well met.\"", &["Ila Reed"]), "Well met.");
        assert_eq!(speech("\"Run,\" I said, \"now\"", &["Ila"]), "\"Run,\" I said, \"now\"");
    }
}
