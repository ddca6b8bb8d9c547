use std::{collections::BTreeSet, fs, path::Path};

use combat::content::ContentPack;
use terms::{Class, Keyword};

/// The names of a folder's drawings, each of which is checked to be a strip of this width.
fn drawings(folder: &str, width: u32) -> BTreeSet<String> {
    let files =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../public").join(folder));
    let name = |path: &Path| {
        let size = format!(r#"width="{width}" height="128""#);
        assert!(fs::read_to_string(path).unwrap().contains(&size), "{path:?}");
        format!("core:{}", path.file_stem().unwrap().display())
    };
    files.unwrap().map(|file| name(&file.unwrap().path())).collect()
}

#[test]
fn every_class_creature_and_dungeon_has_a_drawing_and_none_is_left_over() {
    let content = ContentPack::built_in().unwrap();
    let creatures = content.creatures.iter().map(|(id, _)| content.creatures.id(id).to_owned());
    let others = Class::ALL.iter().map(|class| class.key()).chain(["unknown"]);
    let dungeons = content.dungeons.iter().map(|(id, _)| content.dungeons.id(id).to_owned());

    assert_eq!(
        drawings("figures", 512),
        creatures.chain(others.map(|key| format!("core:{key}"))).collect()
    );
    assert_eq!(drawings("tiles", 1_536), dungeons.collect());
}
