//! What a viewer can order, as data. A page draws these and adds no rule of its own.

use api::views::{Aim, Control, ControlField, FieldKind};
use serde_json::{Value, json};
use terms::Keyword;

use super::{Names, sheets::summary};
use crate::{
    Ability, ActionCost, AreaShape, Brush, Condition, CreatureId, DamageType, Edge, Power,
    RollKind, Skill, State, TableSide, play::Price,
};

fn control(group: &str, label: &str, order: Value) -> Control {
    Control::new(group, label, json!({"order": order}))
}

fn plain(group: &str, label: &str, kind: &str) -> Control {
    control(group, label, json!({"type": kind}))
}

fn typed(key: &str, label: &str, kind: FieldKind, value: impl ToString) -> ControlField {
    ControlField::typed(&format!("order.{key}"), label, kind, value)
}

fn choice<K: Keyword>(
    key: &str,
    label: &str,
    choices: impl IntoIterator<Item = K>,
) -> ControlField {
    ControlField::of(&format!("order.{key}"), label, choices)
}

fn any<K: Keyword>(key: &str, label: &str) -> ControlField {
    choice(key, label, K::ALL.iter().copied())
}

fn of_power(state: &State, id: CreatureId, power: &Power) -> Control {
    let (piece, sheet) = (&state.pieces[&id], &state.sheets[&id]);
    let group = match power {
        Power { level: Some(_), .. } => "Spells",
        Power { cost: ActionCost::Legendary, .. } => "Legendary actions",
        _ => "Attacks and powers",
    };
    let aim = match power.area {
        _ if !power.is_automated() => Aim::Nothing,
        Some(area) if area.shape != AreaShape::Burst => Aim::Square,
        None if power.farthest() > 0 => Aim::Creatures,
        _ => Aim::Nothing,
    };
    let slots = power
        .level
        .filter(|&it| it > 0)
        .map(|level| piece.slots_for(sheet, level))
        .unwrap_or_default();
    let has_choice = slots.len() > 1 && power.extra_dice + power.extra_targets > 0;
    let above = slots.last().map_or(0, |highest| highest - power.level.unwrap_or(0));
    let slot = ControlField::choice(
        "order.slot",
        "Slot",
        slots.iter().map(|it| (json!(it), format!("Level {it}"))),
    );
    let unpaid = || state.after_paying(id, Price::Power(power)).err().map(|it| it.message);
    Control {
        aim,
        most_targets: power.targets + above * power.extra_targets,
        about: summary(sheet, power),
        hindrance: piece.lacks(sheet, power).map(str::to_owned).or_else(unpaid),
        fields: Vec::from_iter(has_choice.then_some(slot)),
        ..control(group, &power.name, json!({"type": "use", "power": power.name}))
    }
}

pub(super) fn for_creature(state: &State, id: CreatureId) -> Vec<Control> {
    let (piece, powers) = (&state.pieces[&id], state.sheets[&id].all_powers());
    let priced = |control: Control, price| Control {
        hindrance: state.after_paying(id, price).err().map(|it| it.message),
        ..control
    };
    let (fighting, is_prone) = (&piece.fighting, piece.has(Condition::Prone));
    let (turn, action, dice) = ("Turn", "Actions", "Rolls");
    let dc = || typed("dc", "DC, if there is one", FieldKind::Number, "");
    let shove = |label, push| {
        control(action, label, json!({"type": "shove", "push": push})).aimed(Aim::Creature)
    };
    let reactions = json!({"type": "set_opportunity_attacks", "on": piece.spares_fleers});
    let always = [
        (true, priced(plain(turn, "Move", "move").aimed(Aim::Square), Price::Feet(0))),
        (is_prone, priced(plain(turn, "Stand up", "stand"), Price::Feet(0))),
        (!is_prone, priced(plain(turn, "Drop prone", "drop_prone"), Price::Free)),
        (true, plain(turn, "Open or shut a door", "door").aimed(Aim::Square)),
        (piece.is_dying(), plain(turn, "Death save", "death_save")),
        (fighting.turn.is_some(), priced(plain(turn, "Delay", "delay"), Price::Stance)),
        (fighting.is_delaying, plain(turn, "Resume", "resume")),
        (fighting.turn.is_some(), plain(turn, "End turn", "end_turn")),
        (piece.is_resting, plain(turn, "Spend a hit die", "spend_hit_die")),
    ];
    let off_hand =
        powers.iter().filter(|it| it.light && it.is_weapon() && state.combat.is_some()).map(|it| {
            let strike = control(
                "Attacks and powers",
                &format!("Off hand: {}", it.name),
                json!({"type": "off_hand", "power": it.name}),
            );
            priced(strike.aimed(Aim::Creature), Price::OffHand(it))
        });
    let others = [
        (true, priced(plain(action, "Dash", "dash"), Price::Stance)),
        (true, priced(plain(action, "Dodge", "dodge"), Price::Stance)),
        (true, priced(plain(action, "Disengage", "disengage"), Price::Stance)),
        (true, priced(plain(action, "Help against", "help").aimed(Aim::Creature), Price::Stance)),
        (
            true,
            priced(
                plain(action, "Ready", "ready").with([typed(
                    "trigger",
                    "Trigger, and what you will do",
                    FieldKind::Text,
                    "",
                )]),
                Price::Stance,
            ),
        ),
        (true, priced(plain(action, "Grapple", "grapple").aimed(Aim::Creature), Price::Swing)),
        (true, priced(shove("Shove prone", false), Price::Swing)),
        (true, priced(shove("Shove away", true), Price::Swing)),
        (piece.has(Condition::Grappled), priced(plain(action, "Escape", "escape"), Price::Action)),
        (state.held_by(id).next().is_some(), plain(action, "Let go", "let_go")),
        (true, priced(plain(action, "Stabilise", "stabilise").aimed(Aim::Creature), Price::Action)),
        (piece.concentration.is_some(), plain(action, "End concentration", "end_concentration")),
        (true, plain(dice, "Skill check", "check").with([any::<Skill>("skill", "Skill"), dc()])),
        (
            true,
            plain(dice, "Ability check", "check")
                .with([any::<Ability>("ability", "Ability"), dc()]),
        ),
        (true, plain(dice, "Save", "save").with([any::<Ability>("ability", "Ability"), dc()])),
        (
            piece.is_inspired,
            plain(dice, "Use inspiration", "inspire").with([any::<RollKind>("on", "On the next")]),
        ),
        (
            true,
            control(
                dice,
                if piece.spares_fleers {
                    "Take opportunity attacks"
                } else {
                    "Forgo opportunity attacks"
                },
                reactions,
            ),
        ),
    ];
    let (spells, own): (Vec<_>, Vec<_>) =
        powers.iter().partition(|it| it.level.is_some() || it.cost == ActionCost::Legendary);
    let of =
        |powers: Vec<&Power>| Vec::from_iter(powers.into_iter().map(|it| of_power(state, id, it)));
    offered(always)
        .chain(of(own))
        .chain(off_hand)
        .chain(of(spells))
        .chain(offered(others))
        .collect()
}

fn offered<const N: usize>(all: [(bool, Control); N]) -> impl Iterator<Item = Control> {
    all.into_iter().filter(|it| it.0).map(|it| it.1)
}

pub(super) fn for_overruling(state: &State, id: CreatureId, players: &Names) -> Vec<Control> {
    let (piece, group) = (&state.pieces[&id], "Overrule");
    let ruling = |label: &str| plain(group, label, "overrule");
    let flip = |key: &str, is_on: bool, [off, on]: [&str; 2]| {
        control(group, if is_on { off } else { on }, json!({"type": "overrule", key: !is_on}))
    };
    let number = |key, label, value: i32| typed(key, label, FieldKind::Number, value);
    let held = Vec::from_iter(
        Condition::ALL
            .iter()
            .copied()
            .filter(|&it| piece.effects.iter().any(|effect| effect.condition == it)),
    );
    let owners = players
        .iter()
        .map(|(id, name)| (json!(id), name.clone()))
        .chain([(json!(0), "Nobody".to_owned())]);
    let (initiative, other_side) = (
        piece.fighting.initiative.as_ref(),
        if piece.is_foe { TableSide::Party } else { TableSide::Foe },
    );
    let health = [
        number("hit_points", "Hit points", piece.hit_points.into()),
        number("temporary", "Temporary", piece.temporary.into()),
    ];
    let all = [
        (piece.fighting.readied.is_some(), plain(group, "Its trigger has come", "trigger")),
        (true, flip("hidden", piece.is_hidden, ["Reveal", "Hide"])),
        (true, ruling("Place").aimed(Aim::Square)),
        (true, ruling("Set hit points").with(health)),
        (
            true,
            ruling("Damage").with([
                typed("damage", "Amount or dice", FieldKind::Text, ""),
                any::<DamageType>("damage_type", "Type"),
            ]),
        ),
        (true, ruling("Heal").with([typed("healing", "Amount or dice", FieldKind::Text, "")])),
        (true, ruling("Add a condition").with([any::<Condition>("add_condition", "Condition")])),
        (
            !held.is_empty(),
            ruling("End a condition").with([choice("remove_condition", "Condition", held)]),
        ),
        (true, ruling("Exhaustion").with([number("exhaustion", "Level", piece.exhaustion.into())])),
        (
            initiative.is_some(),
            ruling("Set initiative").with([number(
                "initiative",
                "Initiative",
                initiative.map_or(0, |it| it.total.into()),
            )]),
        ),
        (
            state.combat.is_none_or(|it| it.round <= 1),
            flip("surprised", piece.fighting.is_surprised, ["Not surprised", "Surprise"]),
        ),
        (true, flip("inspired", piece.is_inspired, ["Revoke inspiration", "Grant inspiration"])),
        (
            true,
            ruling("Next roll").with([
                choice("edge", "It has", [Edge::Advantage, Edge::Disadvantage, Edge::Even]),
                any::<RollKind>("edge_on", "On its next"),
            ]),
        ),
        (true, flip("refresh", false, ["", "Give back its actions"])),
        (true, flip("plays_itself", piece.plays_itself, ["Play it myself", "Let it play itself"])),
        (
            true,
            ruling("Give to a player").with([ControlField::choice(
                "order.owner",
                "Player",
                owners,
            )]),
        ),
        (true, control(group, "Change sides", json!({"type": "overrule", "side": other_side}))),
        (true, plain(group, "Remove", "remove")),
    ];
    offered(all).collect()
}

pub(super) fn for_the_table(state: &State) -> Vec<Control> {
    let (is_fighting, [width, height]) = (state.combat.is_some(), state.grid.size);
    let size = [
        typed("width", "Width", FieldKind::Number, width),
        typed("height", "Height", FieldKind::Number, height),
    ];
    let play = [
        (!is_fighting, plain("Play", "Begin combat", "begin_combat")),
        (state.next_to_play_itself().is_some(), plain("Play", "Play on", "play_on")),
        (is_fighting, plain("Play", "End combat", "end_combat")),
        (!is_fighting, plain("Play", "Short rest", "short_rest")),
        (!is_fighting, plain("Play", "Long rest", "long_rest")),
    ];
    let brushes = Brush::ALL.iter().map(|it| {
        control("Map", it.label(), json!({"type": "paint", "brush": it})).aimed(Aim::Rectangle)
    });
    offered(play).chain(brushes).chain([plain("Map", "Resize", "resize").with(size)]).collect()
}
