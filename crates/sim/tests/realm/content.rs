use emberwake_sim::Content;
use world::atlas::Atlas;

const RECIPES: &str = include_str!("../../../../content/recipes.toml");
const NAMES: &str = include_str!("../../../../content/names.toml");

fn load(recipes: &str, names: &str) -> Result<(), String> {
    Content::load(Atlas::built_in().unwrap(), recipes, names)
        .map(drop)
        .map_err(|error| error.to_string())
}

#[test]
fn files_saved_with_a_byte_order_mark_and_crlf_load() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(load(&saved(RECIPES), &saved(NAMES)), Ok(()));
}

#[test]
fn bad_content_is_refused_with_its_file_and_cause() {
    let recipes = |from, to| load(&RECIPES.replacen(from, to, 1), NAMES).unwrap_err();
    let names = |from, to| load(RECIPES, &NAMES.replacen(from, to, 1)).unwrap_err();
    assert_eq!(
        recipes("aggression = 96", "aggression = 101"),
        "recipes.toml: Firebrand: The aggression must be from 0 to 100."
    );
    assert_eq!(recipes("Firebrand", "lone blade"), "recipes.toml: Lone Blade comes twice");
    assert!(recipes("share = 5", "shar = 5").contains("unknown field `shar`"));
    assert!(names("\"Ila\"", "\"Il4\"").starts_with("names.toml: Il4: A name may hold letters"));
    assert_eq!(names("\"Ila\"", "\"BREN\""), "names.toml: BREN comes twice");
    assert_eq!(
        names("See {}", "See"),
        "names.toml: visit needs at least one phrase, each with a {}"
    );
}
