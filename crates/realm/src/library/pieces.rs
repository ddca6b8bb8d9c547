//! The pieces of the realm that can be copied into a part: what is built in, and what is its own.

use api::{Refusal, commands::CopyToPart};
use combat::content::CORE;
use parts::{Manifest, Piece, id_from};
use terms::{Class, Keyword, name_key};

use super::{
    Change, Stock,
    adding::name_taken,
    authoring::{add_version, own},
    packed, recipes,
};
use crate::{
    public::game_of,
    store::{Part, RecipeLink},
};

const SUMMARY_CHARACTERS: usize = 300;

pub struct Offer<'a> {
    /// Such as `boss/sexton-marl`.
    pub key: String,
    pub name: String,
    about: String,
    pub piece: Piece,
    /// The part that it is in, unless it is built in or a recipe.
    home: Option<&'a Part>,
    recipe: Option<RecipeLink>,
}

pub fn offers(stock: &Stock) -> Vec<Offer<'_>> {
    let (content, mut all) = (stock.storm.content(), Vec::new());
    let mut offer = |id: &str, name: &str, about: &str, piece: Piece| {
        let (namespace, key) = id.split_once(':').unwrap_or((CORE, id));
        let home = stock.find(namespace);
        if home.is_none_or(|part| part.origin.is_none() && !part.manifest.is_private()) {
            let key = format!("{}/{}", piece.role().key(), if home.is_some() { id } else { key });
            all.push(Offer {
                key,
                name: name.to_owned(),
                about: about.to_owned(),
                piece,
                home,
                recipe: None,
            });
        }
    };
    for (index, dungeon) in content.dungeons.iter() {
        let id = content.dungeons.id(index);
        offer(id, &dungeon.name, &dungeon.about, Piece::Dungeon(id.to_owned()));
        for (pack, boss) in dungeon.bosses(content) {
            let (creature, key) = (&content.creatures[boss], content.creatures.id(boss));
            // One that another dungeon has borrowed is offered from its own.
            if key.split(':').next() == id.split(':').next() {
                let piece =
                    Piece::Boss { dungeon: id.to_owned(), pack, name: creature.name.clone() };
                offer(key, &creature.name, &creature.about, piece);
            }
        }
    }
    for (class, sheet) in Class::ALL.iter().filter_map(|&it| Some((it, content.class(it)?))) {
        offer(class.key(), class.label(), &sheet.about, Piece::Class(class));
    }
    for (on, aura) in stock.storm.affixes() {
        let Some(index) = content.auras.find(&aura) else { continue };
        let (id, name) = (content.auras.id(index), &content.auras[index].name);
        let about = format!("An affix for the Storm, borne by {}.", on.label().to_lowercase());
        offer(id, name, &about, Piece::Affix { aura: id.to_owned(), on });
    }
    let is_added = |id| {
        stock
            .parts
            .iter()
            .any(|it| it.origin.is_some() && it.recipe.is_some_and(|link| link.id == id))
    };
    all.extend(stock.recipes.iter().filter(|it| !is_added(it.id)).map(|it| Offer {
        key: format!("recipe/{}", it.latest.name),
        name: it.latest.name.clone(),
        about: it.latest.description.clone(),
        piece: Piece::Recipe(recipes::file_of(&it.latest)),
        home: None,
        recipe: Some(RecipeLink { id: it.id, version: it.version }),
    }));
    all.sort_by_key(|it| it.piece.role());
    all
}

/// A copy starts switched off, since the realm has the original. Copying a recipe again makes a new version.
pub fn copy(stock: &Stock, CopyToPart { piece, part }: &CopyToPart) -> Result<Change, Refusal> {
    let (offers, wanted) = (offers(stock), name_key(&piece.trim().replace("/core:", "/")));
    let missing = || {
        Refusal::invalid(
            "piece",
            "There is no such piece. Write it like dungeon/drowned-bell, boss/sexton-marl, class/bulwark, affix/squall or recipe/Firebrand.",
        )
    };
    let offer = offers.iter().find(|it| name_key(&it.key) == wanted).ok_or_else(missing)?;
    let id = part.as_ref().map_or_else(|| id_from(&offer.name), |it| it.trim().to_lowercase());
    let source = offer.home.and_then(|part| part.texts.source(part.id()));
    let files = offer.piece.copy(source).ok_or_else(missing)?;

    let mut manifest = Manifest::new(&id, &offer.name, offer.piece.role().kind());
    match (own(stock, &id)?, offer.recipe) {
        (Some(part), Some(link)) if part.recipe.is_some_and(|it| it.id == link.id) => {
            manifest = part.manifest.clone();
            manifest.set("version", manifest.next_version());
            manifest.set("name", &*offer.name);
        }
        (Some(part), _) => return Err(name_taken(part)),
        (None, _) => {}
    }
    if !offer.about.is_empty() {
        let words = Vec::from_iter(offer.about.split_whitespace()).join(" ");
        manifest.set("summary", String::from_iter(words.chars().take(SUMMARY_CHARACTERS)));
    }
    let credit = match offer.home {
        Some(part) => ["license", "attribution"].map(|key| part.manifest.text(key)),
        None if offer.recipe.is_none() => ["MIT", "The Emberwake project"],
        None => ["", ""],
    };
    for (key, text) in
        ["license", "attribution"].into_iter().zip(credit).filter(|it| !it.1.is_empty())
    {
        manifest.set(key, text);
    }
    if let Some(home) = offer.home {
        manifest.set("provenance", home.manifest.get("provenance").clone());
    }
    if let Piece::Dungeon(dungeon) | Piece::Boss { dungeon, .. } = &offer.piece {
        manifest.set("from.game", game_of(dungeon));
    }
    let mut change = add_version(stock, packed(stock, (manifest, files))?)?;
    (change.part.is_in_use, change.part.recipe, change.part.awaits_world) =
        (offer.recipe.is_some(), offer.recipe, false);
    change.summary = format!(
        "Copied {} to the part {id}, version {}.",
        offer.name,
        change.part.manifest.version()
    );
    Ok(change)
}
