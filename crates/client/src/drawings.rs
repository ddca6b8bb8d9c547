//! Which drawing under `public/` a creature or a dungeon has.
//!
//! Added content brings none. It gets that of whatever is built in under the same key, so a copy looks like its original.

const FIGURES: &str = "barrow-watchman bisque-soldier candle-drowner codling-swarm dame-bellows font-eel \
    glaze-painter goodman-pell grandmother-russet greenware-guard lamprey-clutch leaf-mantis \
    master-celadon mother-lamprey mould-wife night-stoker old-scrumper pew-crab \
    precentor-ysolt road-hound scarecrow sexton-marl slip-crawler sodden-pilgrim \
    spark-boy spring-cairn storm-herald tidewarden unfired-king wasp-courtier \
    wasp-dowager well-cairn";
const TILES: &str = "drowned-bell hollow-orchard last-kiln";

fn among(names: &'static str, id: &str) -> Option<&'static str> {
    let key = id.rsplit(':').next()?;
    names.split(' ').find(|name| *name == key)
}

pub fn figure_name(creature: &str) -> &'static str {
    among(FIGURES, creature).unwrap_or("unknown")
}

pub fn tiles_name(dungeon: &str) -> &'static str {
    among(TILES, dungeon).unwrap_or("drowned-bell")
}

#[cfg(test)]
mod tests {
    use combat::content::ContentPack;

    use super::*;

    #[test]
    fn all_that_is_built_in_has_its_own_drawing_and_so_has_a_copy() {
        let content = ContentPack::built_in().unwrap();
        for id in content.creatures.iter().map(|(id, _)| content.creatures.id(id)) {
            assert_eq!(format!("core:{}", figure_name(&id.replace("core:", "copy:"))), id);
        }
        for id in content.dungeons.iter().map(|(id, _)| content.dungeons.id(id)) {
            assert_eq!(format!("core:{}", tiles_name(id)), id);
        }
        assert_eq!(figure_name("cellar:old-brine"), "unknown");
    }
}
