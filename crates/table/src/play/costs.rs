//! The one place that spends actions, reactions and movement.

use super::{Done, Play, refuse, require};
use crate::{ActionCost, CreatureId, Piece, Power, State, state::Turn};

#[derive(Clone, Copy)]
pub(crate) enum Price<'a> {
    /// Nothing, but only on its turn.
    Free,
    Feet(u16),
    /// An action that is nothing outside combat.
    Stance,
    Action,
    /// One attack of the Attack action, as a grapple or a shove is.
    Swing,
    Reaction,
    Power(&'a Power),
    OffHand(&'a Power),
}

const NOT_ITS_TURN: &str = "It is not its turn.";

impl State {
    /// The creature as it would be after paying.
    pub(crate) fn after_paying(&self, id: CreatureId, price: Price<'_>) -> Done<Piece> {
        let (mut piece, sheet) = (self.pieces[&id].clone(), &self.sheets[&id]);
        require(!piece.is_dead, "It is dead.")?;
        require(
            matches!(price, Price::Feet(_) | Price::Free) || !piece.is_incapacitated(),
            "It is incapacitated.",
        )?;
        require(!matches!(price, Price::Feet(_)) || piece.speed(sheet) > 0, "Its speed is 0.")?;
        let Some(combat) = self.combat else {
            require(
                !matches!(price, Price::Stance | Price::OffHand(_)),
                "That is for combat, which the GM begins.",
            )?;
            return Ok(piece);
        };
        let (speed, feet_left, fighting) =
            (piece.speed(sheet), piece.feet_left(sheet), &mut piece.fighting);
        require(!fighting.is_surprised, "It is surprised until its first turn ends.")?;
        let cost = if let Price::Power(power) = price { Some(power.cost) } else { None };
        let is_readied = fighting.is_triggered
            && (matches!(price, Price::Feet(_) | Price::Action | Price::Swing)
                || cost == Some(ActionCost::Action));
        if is_readied || matches!(price, Price::Reaction) || cost == Some(ActionCost::Reaction) {
            require(
                !std::mem::replace(&mut fighting.has_reacted, true),
                "Its reaction is spent until its next turn.",
            )?;
            if let Price::Feet(feet) = price {
                within(feet, speed)?;
            }
            (fighting.is_triggered, fighting.readied) =
                (false, fighting.readied.take().filter(|_| !is_readied));
            return Ok(piece);
        }
        if let Price::Power(power @ Power { cost: ActionCost::Legendary, .. }) = price {
            require(
                combat.marker != Some(id),
                "A legendary action is for another creature's turn.",
            )?;
            require(
                fighting.legendary_in.replace(combat.turns) != Some(combat.turns),
                "It has taken a legendary action in this turn.",
            )?;
            fighting.legendary_spent += power.legendary_cost;
            require(
                fighting.legendary_spent <= sheet.legendary_actions,
                "It has too few legendary actions left.",
            )?;
            return Ok(piece);
        }
        let Some(turn) = &mut fighting.turn else { return refuse(NOT_ITS_TURN) };
        let swings = || match sheet.multiattack.is_empty() {
            true => vec![None; sheet.attacks.into()],
            false => sheet.multiattack.iter().cloned().map(Some).collect(),
        };
        match price {
            Price::Free | Price::Reaction => {}
            Price::Feet(feet) => turn.feet_moved += within(feet, feet_left)?,
            Price::Stance | Price::Action => turn.take_action()?,
            Price::Swing => turn.swing(Option::is_none, swings)?,
            Price::OffHand(power) => {
                require(power.light && power.is_weapon(), "The off hand takes a light weapon.")?;
                self.pieces[&id].lacks(sheet, power).map_or(Ok(()), refuse)?;
                let follows = turn.light_weapons.iter().any(|it| *it != power.name);
                require(
                    follows,
                    "It must first take the Attack action with another light weapon.",
                )?;
                turn.take_bonus()?;
            }
            Price::Power(power) if power.cost == ActionCost::Bonus => {
                turn.take_bonus()?;
                turn.spells[0] |= power.level.is_some();
            }
            Price::Power(power) => {
                let fits = |swing: &Option<String>| {
                    swing
                        .as_ref()
                        .map_or(power.is_weapon(), |name| name.eq_ignore_ascii_case(&power.name))
                };
                turn.swing(fits, swings)?;
                turn.light_weapons
                    .extend((power.light && power.is_weapon()).then(|| power.name.clone()));
                turn.spells[1] |= power.level > Some(0);
            }
        }
        require(
            turn.spells != [true; 2],
            "Beside a bonus-action spell, a turn allows only a cantrip.",
        )?;
        Ok(piece)
    }
}

fn within(feet: u16, left: u16) -> Done<u16> {
    if feet <= left {
        Ok(feet)
    } else {
        refuse(format!("That takes {feet} ft, and it has {left} ft left."))
    }
}

impl Turn {
    fn take_action(&mut self) -> Done {
        require(!std::mem::replace(&mut self.has_acted, true), "Its action is spent.")
    }

    fn take_bonus(&mut self) -> Done {
        require(!std::mem::replace(&mut self.has_used_bonus, true), "Its bonus action is spent.")
    }

    /// Takes one that is left, or else the action. What fits none of `all` is the whole action.
    fn swing(
        &mut self,
        fits: impl Fn(&Option<String>) -> bool,
        all: impl Fn() -> Vec<Option<String>>,
    ) -> Done {
        if !self.swings.iter().any(&fits) {
            self.take_action()?;
            self.swings = all();
        }
        match self.swings.iter().position(fits) {
            Some(index) => drop(self.swings.remove(index)),
            None => self.swings.clear(),
        }
        Ok(())
    }
}

impl Play<'_> {
    pub(super) fn pay(&mut self, id: CreatureId, price: Price<'_>) -> Done {
        *self.piece(id) = self.state.after_paying(id, price)?;
        Ok(())
    }
}
