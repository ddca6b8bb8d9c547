use crate::scene::*;

const FIRST: RecipeId = RecipeId(1);

#[test]
fn editing_makes_a_version_and_residents_keep_theirs_until_updated() {
    let mut scene = Scene::quiet();
    let [a, b] = scene.residents();
    let sociability = |scene: &Scene| {
        [a, b].map(|id| scene.society.personality(scene.resident(id)).traits.sociability)
    };
    let versions_kept = |scene: &Scene| {
        scene.society.recipe(FIRST).unwrap().earlier.iter().map(|old| old.0).collect::<Vec<_>>()
    };

    assert_eq!(scene.society.update_recipe(FIRST, 1, draft("Anyone", 20, &[Quest])), Ok(2));
    assert_eq!(scene.society.update_recipe(FIRST, 2, draft("Anyone", 30, &[Quest])), Ok(3));
    assert_eq!((sociability(&scene), versions_kept(&scene)), ([100, 100], vec![1]));

    scene
        .society
        .update_resident(a, ResidentUpdate { recipe: Some(FIRST), ..Default::default() })
        .unwrap();
    assert_eq!(sociability(&scene), [30, 100]);
    assert_eq!(scene.society.apply_recipe(FIRST), Ok(1));
    assert_eq!((sociability(&scene), versions_kept(&scene)), ([30, 30], vec![]));
}

#[test]
fn the_second_of_two_editors_gets_a_conflict() {
    let mut society = Scene::quiet().society;
    society.update_recipe(FIRST, 1, draft("Mine", 20, &[Quest])).unwrap();
    let second = society.update_recipe(FIRST, 1, draft("Yours", 30, &[Rest]));
    assert_eq!(second, Err(Rejection::VersionConflict { expected: 1, current: 2 }));
    assert_eq!(society.recipe(FIRST).unwrap().latest.name, "Mine");
}

#[test]
fn a_bad_recipe_is_refused_with_the_field_at_fault() {
    let fault = |spoil: fn(&mut RecipeDraft)| {
        let mut recipe = draft("New", 100, &[Quest]);
        spoil(&mut recipe);
        Scene::quiet().society.create_recipe(recipe).unwrap_err().field().unwrap()
    };
    assert_eq!(fault(|recipe| recipe.name = " ".into()), "name");
    assert_eq!(fault(|recipe| recipe.name = "ANYONE".into()), "name");
    assert_eq!(fault(|recipe| recipe.name = "Two\nlines".into()), "name");
    assert_eq!(fault(|recipe| recipe.description = "a".repeat(501)), "description");
    assert_eq!(fault(|recipe| recipe.tags = (0..9).map(|tag| tag.to_string()).collect()), "tags");
    assert_eq!(fault(|recipe| recipe.traits.sociability = 101), "sociability");
    assert_eq!(fault(|recipe| recipe.traits.aggression = 101), "aggression");
    assert_eq!(fault(|recipe| recipe.traits.curiosity = 101), "curiosity");
    assert_eq!(fault(|recipe| recipe.traits.economy = 101), "economy");
    assert_eq!(fault(|recipe| recipe.activities.clear()), "activities");
}

#[test]
fn repeated_tags_and_activities_are_kept_once() {
    let tags = ["Bold", " bold", "", "kind"].map(String::from).to_vec();
    let kept = RecipeDraft { tags, ..draft("New", 1, &[Rest, Quest, Rest]) }.checked().unwrap();
    assert_eq!(
        (kept.tags, kept.activities),
        (vec!["Bold".into(), "kind".into()], vec![Quest, Rest])
    );
}

#[test]
fn a_realm_holds_200_recipes() {
    let mut society = Scene::quiet().society;
    let refusal = (2..=300)
        .find_map(|number| society.create_recipe(draft(&number.to_string(), 1, &[Rest])).err());
    assert_eq!(refusal, Some(Rejection::RealmFull { what: "recipes", most: 200 }));
    assert_eq!(society.recipes().len(), 200);
}
