//! Content files as editors save them and as people type them.

use emberwake_combat::content::{CORE, ContentPack, Source};
use terms::ContentError;

use crate::stage::{KIT, KIT_TEXT};

fn hash_of(saved: impl AsRef<[u8]>) -> Result<String, ContentError> {
    let source = Source::read(CORE, "kit.toml", saved.as_ref())?;
    Ok(ContentPack::load(&[source])?.hash().to_owned())
}

#[track_caller]
fn changed(from: &str, to: &str) -> String {
    assert!(KIT_TEXT.contains(from), "the kit has no {from}");
    KIT_TEXT.replace(from, to)
}

fn line_of(text: &str) -> Option<usize> {
    KIT_TEXT.lines().position(|line| line.contains(text)).map(|index| index + 1)
}

#[test]
fn a_byte_order_mark_line_ends_and_spacing_change_nothing() {
    for (form, saved) in [
        ("byte-order mark", format!("\u{feff}{KIT_TEXT}")),
        ("CRLF", changed("\n", "\r\n")),
        ("both", format!("\u{feff}{}", changed("\n", "\r\n"))),
        ("mixed line ends", changed("]\n", "]\r\n")),
        ("trailing blanks", changed("\n", " \t\n")),
        ("indented", changed("\n", "\n\t")),
        ("no last line end", KIT_TEXT.trim_end().to_owned()),
        ("single quotes", changed("\"", "'")),
        ("decimal points", changed("cooldown = 6\n", "cooldown = 6.0\n")),
    ] {
        assert_eq!(hash_of(saved).as_deref(), Ok(KIT.hash()), "{form}");
    }
}

#[test]
fn a_text_of_several_lines_is_the_same_with_either_line_end() {
    let text = changed("\"Knows one ability of each kind.\"", "\"\"\"One.\nTwo.\"\"\"");
    assert_eq!(hash_of(text.replace('\n', "\r\n")).unwrap(), hash_of(text).unwrap());
}

#[test]
fn letter_case_in_ids_and_keywords_changes_nothing() {
    for (from, to) in [
        ("[abilities.bolt]", "[abilities.Bolt]"),
        ("[classes.rimeweaver]", "[classes.RIMEWEAVER]"),
        ("[pools.", "[Pools."),
        ("attack = \"claw\"", "attack = \"Core:CLAW\""),
        ("\"legs\", cooldown = 2", "\"Legs\", cooldown = 2"),
        ("\"frost\"", "\"Frost\""),
        ("\"self\"", "\"SELF\""),
        ("\"charge\"", "\"Charge\""),
        ("\"bone\"", "\"Bone\""),
        ("\"fear\"", "\"Fear\""),
        ("\"random\"", "\"Random\""),
        ("\"cast\"", "\"Cast\""),
        ("\"intellect\"", "\"Intellect\""),
    ] {
        assert_eq!(hash_of(changed(from, to)).as_deref(), Ok(KIT.hash()), "{to}");
    }
}

#[test]
fn a_name_keeps_its_letters() {
    let source = Source::read(CORE, "a.toml", "[auras.x]\nname = \"Œil “de” GIVRE\"".as_bytes());
    let content = ContentPack::load(&[source.unwrap()]).unwrap();
    assert_eq!(content.auras[content.auras.find("x").unwrap()].name, "Œil “de” GIVRE");
}

#[test]
fn what_cannot_be_read_as_meant_is_refused_on_its_line_with_the_remedy() {
    for (from, to, cause) in [
        ("cooldown = 6", "Cooldown = 6", "unknown field `Cooldown`, expected one of"),
        ("name = \"Bolt\"", "name = “Bolt”", "curly quote"),
        ("name = \"Bolt\"", "name = ‘Bolt’", "curly quote"),
        ("cooldown = 6", "cooldown\u{a0}= 6", "no-break space"),
        ("cooldown = 6", "cooldown = \"6 s\"", "expected a number of seconds"),
        ("cast = 1.5", "cast = 1,5", "decimal point"),
    ] {
        let error = hash_of(changed(from, to)).unwrap_err();
        assert!(error.cause.contains(cause) && error.line == line_of(from), "{to}: {error}");
    }
}

#[test]
fn a_fault_is_on_the_same_line_whatever_the_line_ends() {
    let faulty = changed("cooldown = 6", "cooldown = true");
    let saved = format!("\u{feff}{}", faulty.replace('\n', "\r\n"));
    assert_eq!(hash_of(saved).unwrap_err(), hash_of(faulty).unwrap_err());
}

#[test]
fn another_encoding_is_refused_with_the_remedy() {
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        mark.encode_utf16().chain(KIT_TEXT.encode_utf16()).flat_map(bytes).collect()
    };
    let latin1 = changed("\"Bolt\"", "\"Bölt\"").chars().map(|letter| letter as u8).collect();
    for (saved, line) in [
        (utf16("\u{feff}", u16::to_le_bytes), Some(1)),
        (utf16("\u{feff}", u16::to_be_bytes), Some(1)),
        (utf16("", u16::to_le_bytes), Some(1)),
        (latin1, line_of("\"Bolt\"")),
    ] {
        let error = hash_of(saved).unwrap_err();
        assert_eq!((&*error.cause, error.line), ("it is not UTF-8 text; save it as UTF-8", line));
    }
}

#[test]
fn an_empty_file_adds_nothing_and_a_huge_one_is_refused() {
    assert_eq!(hash_of("\u{feff}\r\n").unwrap(), ContentPack::load(&[]).unwrap().hash());
    assert!(hash_of("#".repeat((1 << 20) + 1)).unwrap_err().cause.contains("at most 1 MB"));
}
