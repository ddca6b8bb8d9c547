//! Namespaces, and a pack's hash and bytes.

use std::sync::Arc;

use emberwake_combat::{
    RestoreError, Seed,
    content::{AuraId, CORE, ContentPack, Effect},
    trial::{Run, Trial},
};
use sha2::{Digest, Sha256};
use terms::{Class, ContentError};

use crate::stage::{BUILT_IN, KIT, KIT_TEXT, ability, source};

const CLOAK: &str = "[auras.hidden]\nname = 'Cloak'\ngroup = 'cloaks'\n";

/// The kit, and then a file in each of these namespaces.
fn with_added(files: &[(&str, &str)]) -> Result<Arc<ContentPack>, ContentError> {
    let added = files.iter().map(|(namespace, text)| source(namespace, "added.toml", text));
    ContentPack::load(
        &[source(CORE, "kit.toml", KIT_TEXT)].into_iter().chain(added).collect::<Vec<_>>(),
    )
}

fn applying(aura: &str) -> String {
    format!("[abilities.veil]\nname = 'Veil'\neffects = [{{ apply = '{aura}' }}]\n")
}

fn aura(content: &ContentPack, id: &str) -> AuraId {
    content.auras.find(id).expect("the pack has the aura")
}

#[test]
fn a_reference_is_sought_in_its_own_namespace_then_in_the_built_in_one_unless_it_names_one() {
    for (own, written, meant) in [
        (CLOAK, "hidden", "moor:hidden"),
        ("", "hidden", "core:hidden"),
        (CLOAK, "core:hidden", "core:hidden"),
        (CLOAK, "fen:hidden", "fen:hidden"),
    ] {
        let content = with_added(&[("moor", &(applying(written) + own)), ("fen", CLOAK)]).unwrap();
        let veil = &content.abilities[ability(&content, "moor:veil")];
        assert_eq!(veil.effects, [Effect::Apply(aura(&content, meant))], "{written}");
    }
}

#[test]
fn a_reference_never_falls_into_another_namespace() {
    let fog = "[auras.fog]\nname = 'Fog'";
    for written in ["fog", "core:fog", "fen:hidden"] {
        let error = with_added(&[("fen", fog), ("moor", &applying(written))]).unwrap_err();
        assert_eq!(error.cause, format!("there is no aura called `{written}`"));
    }
}

#[test]
fn added_content_leaves_what_is_built_in_as_it_was() {
    let content = with_added(&[("Moor", CLOAK), ("fen", CLOAK)]).unwrap();
    let [core, moor, fen] = ["hidden", "MOOR:Hidden", "fen:hidden"].map(|id| aura(&content, id));

    assert_eq!((core, &content.auras[core]), (aura(&KIT, "hidden"), &KIT.auras[core]));
    assert_eq!(content.auras.id(moor), "moor:hidden");
    assert_ne!(content.auras[moor].group, content.auras[fen].group);
}

#[test]
fn a_namespace_must_be_plain_and_cannot_hold_a_class() {
    for namespace in ["", "two words", "a:b"] {
        let error = with_added(&[(namespace, CLOAK)]).unwrap_err();
        assert!(error.cause.contains("cannot be part of an id"), "{error}");
    }
    let error = with_added(&[("moor", KIT_TEXT)]).unwrap_err();
    assert!(error.cause.starts_with("moor:rimeweaver: the classes are fixed"), "{error}");
}

#[test]
fn the_hash_follows_what_the_files_mean() {
    let hash_of = |name, text: &str| {
        ContentPack::load(&[source(CORE, name, text)]).unwrap().hash().to_owned()
    };
    assert_eq!(hash_of("other.toml", &format!("# A remark\n{KIT_TEXT}")), KIT.hash());
    for (from, to) in [("flat = 100 ", "flat = 101 "), ("\"Bolt\"", "\"Dart\""), ("waste", "wild")]
    {
        assert_ne!(hash_of("kit.toml", &KIT_TEXT.replace(from, to)), KIT.hash(), "{to}");
    }
    assert_eq!(KIT.hash(), hex::encode(Sha256::digest(KIT.bytes())));
}

#[test]
fn a_pack_read_from_its_bytes_plays_the_same_run() {
    let fetched = ContentPack::from_bytes(BUILT_IN.hash(), BUILT_IN.bytes()).unwrap();
    assert_eq!((fetched.hash(), fetched.bytes()), (BUILT_IN.hash(), BUILT_IN.bytes()));

    let trial = Trial::of(fetched.dungeons.iter().next().unwrap().0);
    let outcome = |content| Run::start(content, &trial, Seed::numbered(4, 0)).unwrap().finish();
    assert_eq!(outcome(&fetched), outcome(&BUILT_IN));
}

#[test]
fn bytes_that_are_not_the_named_pack_are_refused() {
    let (bytes, cut) = (KIT.bytes(), &KIT.bytes()[..500]);
    let later = [&[bytes[0] + 1], &bytes[1..]].concat();
    let refusal = |hash: &str, bytes| ContentPack::from_bytes(hash, bytes).err();
    let hash_of = |bytes| hex::encode(Sha256::digest(bytes));

    assert_eq!(refusal(BUILT_IN.hash(), bytes), Some(RestoreError::OtherContent));
    assert_eq!(refusal(KIT.hash(), cut), Some(RestoreError::OtherContent));
    assert_eq!(refusal(&hash_of(cut), cut), Some(RestoreError::Damaged));
    assert_eq!(refusal(&hash_of(&later), &later), Some(RestoreError::OtherRules));
}

#[test]
fn a_built_in_entry_can_be_replaced_once_and_keeps_its_place() {
    let own = "[auras.'Core:Hidden']\nname = 'Cloak'\n";
    let content = with_added(&[("moor", own)]).unwrap();
    assert_eq!(content.auras[aura(&KIT, "hidden")].name, "Cloak");
    assert_eq!(content.auras.iter().count(), KIT.auras.iter().count());

    for (second, cause) in [
        (own, "another file already replaces core:hidden"),
        ("[auras.'core:fog']\nname = 'Fog'", "there is no aura called `core:fog` to replace"),
        (
            "[pools.'core:mana']\nname = 'Fog'",
            "only a built-in class, ability or aura can be replaced",
        ),
    ] {
        assert_eq!(with_added(&[("moor", own), ("fen", second)]).unwrap_err().cause, cause);
    }
    let faulty = with_added(&[("moor", "[auras.'core:hidden']\nname = ''")]).unwrap_err();
    assert_eq!(faulty.file, "added.toml");
}

#[test]
fn a_lesson_adds_to_a_class_within_its_limit() {
    let teaching = |class: &str, count: usize| {
        let ids = Vec::from_iter((0..count).map(|it| format!("a{it}")));
        let ability = |id| format!("[abilities.{id}]\nname = 'A'\neffects = ['reveal']\n");
        format!("[lessons.{class}]\nabilities = {ids:?}\n")
            + &String::from_iter(ids.iter().map(ability))
    };
    let known = |content: &ContentPack| content.class(Class::Rimeweaver).unwrap().abilities.clone();

    let content = with_added(&[("moor", &teaching("Rimeweaver", 1))]).unwrap();

    assert_eq!(known(&content), [known(&KIT), vec![ability(&content, "moor:a0")]].concat());
    let refusal = |text: String| with_added(&[("moor", &text)]).unwrap_err().cause;
    assert_eq!(refusal(teaching("bard", 1)), "there is no class called `bard`");
    assert!(refusal(teaching("rimeweaver", 25)).contains("at most 24 abilities"));
}
