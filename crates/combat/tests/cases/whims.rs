//! Random intents of every kind, from the sensible to the absurd.
//!
//! A whim becomes an intent by what its seat can see, and names ticks only relative to the present.

use std::ops::Range;

use emberwake_combat::{
    Heading, Tick,
    content::AbilityId,
    fight::{Actor, ActorId, Aim, Fight, Intent, Seat, Side, SummonOrder},
};
use proptest::{collection::vec, option, prelude::*, sample::Index};
use terms::Point;

#[derive(Clone, Copy, Debug)]
pub enum Whom {
    NearestFoe,
    Guess(u32),
}

#[derive(Clone, Copy, Debug)]
pub enum Whither {
    Current,
    At(Whom),
    Beside(i32, i32),
    Anywhere(i32, i32),
}

#[derive(Clone, Copy, Debug)]
pub enum Wish {
    Walk {
        heading: Option<u8>,
        facing: Option<u8>,
        ahead: i32,
    },
    Approach,
    /// Stop, facing the nearest foe.
    Stand,
    Target(Option<Whom>),
    Cast(Index, Whither),
    CastUnlearned(u16),
    Sic(Whom),
    Plain(Intent),
}

#[derive(Clone, Copy, Debug)]
pub struct Whim {
    pub seat: Seat,
    pub wish: Wish,
    /// Ticks that pass before the next.
    pub pause: u32,
}

fn whom() -> impl Strategy<Value = Whom> {
    prop_oneof![
        8 => Just(Whom::NearestFoe),
        3 => (0..6u32).prop_map(Whom::Guess),
        1 => (0..80u32).prop_map(Whom::Guess),
        1 => any::<u32>().prop_map(Whom::Guess),
    ]
}

fn whither() -> impl Strategy<Value = Whither> {
    let far = || prop_oneof![Just(i32::MIN), Just(i32::MAX), any::<i32>()];
    prop_oneof![
        3 => Just(Whither::Current),
        8 => whom().prop_map(Whither::At),
        2 => (-1_500..1_500, -1_500..1_500).prop_map(|(x, y)| Whither::Beside(x, y)),
        1 => (far(), far()).prop_map(|(x, y)| Whither::Anywhere(x, y)),
    ]
}

fn wish() -> impl Strategy<Value = Wish> {
    let turn = || option::of(any::<u8>());
    let ahead = prop_oneof![9 => -5..45, 1 => any::<i32>()];
    let orders = vec![SummonOrder::Assist, SummonOrder::Follow, SummonOrder::Stay];
    let plain = prop_oneof![
        any::<u8>().prop_map(|turn| Intent::Face(Heading(turn))),
        any::<bool>().prop_map(Intent::Attack),
        prop::sample::select(orders).prop_map(Intent::Order),
        Just(Intent::Cancel),
        Just(Intent::Rest),
    ];
    prop_oneof![
        2 => (turn(), turn(), ahead).prop_map(|(heading, facing, ahead)| Wish::Walk { heading, facing, ahead }),
        2 => Just(Wish::Approach),
        5 => Just(Wish::Stand),
        2 => option::of(whom()).prop_map(Wish::Target),
        20 => (any::<Index>(), whither()).prop_map(|(which, aim)| Wish::Cast(which, aim)),
        1 => prop_oneof![0..300u16, any::<u16>()].prop_map(Wish::CastUnlearned),
        1 => whom().prop_map(Wish::Sic),
        3 => plain.prop_map(Wish::Plain),
    ]
}

pub fn whims(
    seats: u8,
    pauses: Range<u32>,
    count: Range<usize>,
) -> impl Strategy<Value = Vec<Whim>> {
    let whim = |(seat, wish, pause)| Whim { seat: Seat(seat), wish, pause };
    vec((0..seats, wish(), pauses).prop_map(whim), count)
}

fn nearest_foe<'a>(fight: &'a Fight, me: &Actor) -> Option<&'a Actor> {
    let foes = fight.actors().filter(|actor| actor.side == Side::Enemy && actor.is_alive());
    foes.filter(|foe| foe.is_seen_by(Side::Party))
        .min_by_key(|foe| foe.position.distance_squared(me.position))
}

impl Wish {
    pub fn intent(self, fight: &Fight, seat: Seat) -> Intent {
        // An empty seat asks for what the first would, and is refused.
        let me = fight.member(seat).unwrap_or(&fight.members()[0]);
        let (foe, now) = (nearest_foe(fight, me).unwrap_or(me), fight.now());
        let id = |whom| match whom {
            Whom::NearestFoe => foe.id,
            Whom::Guess(number) => ActorId(number),
        };
        let toward = |point| Heading::between(me.position, point);
        match self {
            Self::Walk { heading, facing, ahead } => Intent::Move {
                heading: heading.map(Heading),
                facing: facing.map(Heading),
                at: Tick(now.0.saturating_add_signed(ahead)),
            },
            Self::Approach => {
                let heading = fight.map().next_stop(me.position, foe.position).and_then(toward);
                Intent::Move { heading, facing: None, at: now }
            }
            Self::Stand if me.hands.heading.is_some() => {
                Intent::Move { heading: None, facing: None, at: now }
            }
            Self::Stand => Intent::Face(toward(foe.position).unwrap_or_default()),
            Self::Target(whom) => Intent::Target(whom.map(id)),
            Self::Cast(which, whither) => Intent::Cast {
                ability: which.get(&me.hands.known).ability,
                aim: match whither {
                    Whither::Current => Aim::Current,
                    Whither::At(whom) => Aim::Actor(id(whom)),
                    Whither::Beside(x, y) => {
                        Aim::Point(Point { x: me.position.x + x, y: me.position.y + y })
                    }
                    Whither::Anywhere(x, y) => Aim::Point(Point { x, y }),
                },
            },
            Self::CastUnlearned(index) => {
                Intent::Cast { ability: AbilityId(index), aim: Aim::Actor(foe.id) }
            }
            Self::Sic(whom) => Intent::Order(SummonOrder::Attack(id(whom))),
            Self::Plain(intent) => intent,
        }
    }
}

impl Whim {
    pub fn intent(self, fight: &Fight) -> Intent {
        self.wish.intent(fight, self.seat)
    }
}
