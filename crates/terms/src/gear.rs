//! Equipment, as far as it shows on a figure.

use serde::{Deserialize, Serialize};

use crate::Keyword;

crate::keywords! {
    "openapi";

    pub enum GearSlot {
        Weapon = "weapon", "Weapon";
        Crown = "crown", "Crown";
        Mantle = "mantle", "Mantle";
        Boots = "boots", "Boots";
        Charm = "charm", "Charm";
    }

    pub enum Rarity {
        Common = "common", "Common";
        Fine = "fine", "Fine";
        Rare = "rare", "Rare";
        Fabled = "fabled", "Fabled";
    }
}

/// A shape in a figure's cell of 128 pixels, and the layer of the drawing that it moves with.
pub type Trim = (u8, &'static [[u8; 2]]);

impl GearSlot {
    /// The same for every class, and for the canvas and the pages alike.
    pub fn trims(self) -> &'static [Trim] {
        match self {
            Self::Weapon => &[(
                3,
                &[
                    [98, 42],
                    [101, 53],
                    [112, 56],
                    [101, 59],
                    [98, 70],
                    [95, 59],
                    [84, 56],
                    [95, 53],
                ],
            )],
            Self::Crown => {
                &[(2, &[[52, 26], [49, 9], [59, 17], [66, 4], [73, 17], [83, 9], [80, 26]])]
            }
            Self::Mantle => &[(3, &[[46, 70], [47, 60], [41, 51], [56, 55], [69, 59], [71, 68]])],
            Self::Boots => &[
                (0, &[[64, 101], [79, 101], [79, 111], [87, 114], [87, 120], [65, 120]]),
                (1, &[[49, 101], [64, 101], [64, 111], [72, 114], [72, 120], [50, 120]]),
            ],
            Self::Charm => &[(2, &[[52, 80], [58, 88], [52, 97], [46, 88]])],
        }
    }
}

impl Rarity {
    pub fn colour(self) -> &'static str {
        match self {
            Self::Common => "#b4bac4",
            Self::Fine => "#62c46f",
            Self::Rare => "#55a4f2",
            Self::Fabled => "#f4b13d",
        }
    }
}

/// The rarity of what is worn in each slot, in three bits apiece. Replays hold this number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Look(pub u16);

impl Look {
    pub fn of(worn: impl IntoIterator<Item = (GearSlot, Rarity)>) -> Self {
        let bits = |(slot, rarity): (GearSlot, Rarity)| (rarity as u16 + 1) << (3 * slot as u16);
        Self(worn.into_iter().map(bits).sum())
    }

    pub fn worn(self) -> impl Iterator<Item = (GearSlot, Rarity)> {
        GearSlot::ALL.iter().filter_map(move |&slot| {
            let index = usize::from(self.0 >> (3 * slot as u16) & 7).checked_sub(1)?;
            Some((slot, *Rarity::ALL.get(index)?))
        })
    }

    /// Each with its colour.
    pub fn trims(self) -> impl Iterator<Item = (Trim, &'static str)> {
        self.worn()
            .flat_map(|(slot, rarity)| slot.trims().iter().map(move |&it| (it, rarity.colour())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_look_gives_back_what_is_worn() {
        let worn = [(GearSlot::Weapon, Rarity::Common), (GearSlot::Charm, Rarity::Fabled)];
        assert_eq!(Look::of(worn), Look(0o40001));
        assert_eq!(Vec::from_iter(Look(0o40071).worn()), worn);
    }
}
