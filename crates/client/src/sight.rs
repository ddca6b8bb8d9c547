//! All that a seat has been shown, and what it can foresee from that.

use std::{collections::VecDeque, sync::Arc};

use combat::{
    Length, Tick, Ticks,
    content::{Ability, AbilityId, ContentPack, Dungeon},
    fight::{Actor, ActorId, Identity, Side},
    map::Map,
    view::{Figure, View},
};
use terms::{Class, Point};
use wire::{
    fight::{Party, Picture, Place},
    room::Seated,
};

use crate::bindings::FIRST_EXTRA_SLOT;

/// Farther than this between two views is a return to the checkpoint, and is not glided through.
const LONGEST_GLIDE: Length = Length::metres(30);
/// Views come at least this often while anyone moves, so no walk took longer.
const LONGEST_STRIDE: Ticks = Ticks(4);
const TRAIL: usize = 24;

/// Two times, in ticks. The player lives in the later, so that a key shows in the next frame.
/// Everyone else is drawn at the earlier, which lies between two views that have come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    pub ahead: f64,
    pub behind: f64,
}

pub struct Sight {
    pub content: Arc<ContentPack>,
    /// Who has each seat. A picture names nobody.
    pub sitters: Vec<Seated>,
    /// The latest, but with the player's own figure as it is foreseen.
    pub view: View,
    pub party: Party,
    pub moment: Moment,
    /// Those who were in the view before and are not in this.
    gone: Vec<Figure>,
    /// Where everyone stood in the last few views, oldest first.
    trail: VecDeque<(Tick, Vec<(ActorId, Point)>)>,
    /// The player's own actor now, and where it will be after the next tick.
    own: Option<(Actor, Point)>,
}

impl Sight {
    pub fn new(content: Arc<ContentPack>, sitters: Vec<Seated>, picture: Picture) -> Self {
        let Picture { view, party } = picture.clone();
        let (moment, gone, trail) = Default::default();
        let mut sight = Self { content, sitters, view, party, moment, gone, trail, own: None };
        sight.observe(picture);
        sight
    }

    /// A picture of the same tick takes the place of the last, and an earlier one of all since.
    pub fn observe(&mut self, Picture { view, party }: Picture) {
        self.trail.retain(|&(tick, _)| tick < view.tick);
        if self.trail.len() == TRAIL {
            self.trail.pop_front();
        }
        let places = view.figures.iter().map(|figure| (figure.id, figure.position));
        self.trail.push_back((view.tick, places.collect()));
        let last = std::mem::replace(&mut self.view, view);
        if last.tick != self.view.tick {
            self.gone.clear();
        }
        let mut present = self.view.figures.iter().peekable();
        self.gone.extend(last.figures.into_iter().filter(|was| {
            while present.next_if(|is| is.id.slot() < was.id.slot()).is_some() {}
            present.next_if(|is| is.id == was.id).is_none()
        }));
        self.party = party;
    }

    pub fn foresee(&mut self, own: Option<&Actor>) {
        self.own = own.map(|me| (me.clone(), me.next_position(self.map())));
        let Some(me) = own else { return };
        if let Some(figure) = self.view.figures.iter_mut().find(|figure| figure.id == me.id) {
            (figure.position, figure.facing, figure.cast) = (me.position, me.facing, me.cast);
            (figure.target, figure.is_resting) = (me.target, me.hands.is_resting);
            figure.pools.clone_from(&me.pools);
        }
    }

    pub fn now(&self) -> Tick {
        Tick(self.moment.ahead as u32).max(self.view.tick)
    }

    /// `None` for anyone but a member.
    pub fn place_of(&self, id: ActorId) -> Option<&Place> {
        self.party.seats.get(id.0 as usize)
    }

    pub fn dungeon(&self) -> &Dungeon {
        &self.content.dungeons[self.view.dungeon]
    }

    pub fn map(&self) -> &Map {
        self.content.map(self.view.dungeon)
    }

    /// `None` for a watcher.
    pub fn me(&self) -> Option<&Actor> {
        self.own.as_ref().map(|(actor, _)| actor)
    }

    pub fn is_me(&self, id: Option<ActorId>) -> bool {
        id.is_some() && id == self.me().map(|me| me.id)
    }

    /// Also one who has just gone, since events may still name them.
    pub fn figure(&self, id: ActorId) -> Option<&Figure> {
        self.view.figure(id).or_else(|| self.gone.iter().find(|figure| figure.id == id))
    }

    pub fn members(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.view.figures.iter().filter(|figure| class_of(figure).is_some())
    }

    pub fn foes(&self) -> impl Iterator<Item = &Figure> {
        self.view.figures.iter().filter(|figure| figure.side == Side::Enemy && figure.health > 0)
    }

    pub fn target(&self) -> Option<&Figure> {
        self.view.figure(self.me()?.target?)
    }

    /// The member whose deed this is: themselves, or a summon's owner.
    pub fn credited(&self, id: Option<ActorId>) -> Option<ActorId> {
        let figure = self.figure(id?).filter(|figure| figure.side == Side::Party)?;
        Some(figure.owner.unwrap_or(figure.id))
    }

    pub fn name_of(&self, id: Option<ActorId>) -> &str {
        match id.and_then(|id| self.figure(id)).map(|figure| (figure.id, figure.identity)) {
            Some((id, Identity::Member(_))) => {
                self.sitters.get(id.0 as usize).map_or("Someone", |sitter| &sitter.name)
            }
            Some((_, Identity::Creature(kind))) => &self.content.creatures[kind].name,
            None => "Something",
        }
    }

    pub fn ability_name(&self, id: Option<AbilityId>) -> &str {
        id.map_or("", |id| &self.content.abilities[id].name)
    }

    pub fn is_boss(&self, figure: &Figure) -> bool {
        matches!(figure.identity, Identity::Creature(kind) if self.content.creatures[kind].is_boss())
    }

    /// By slot: the class's whole list, so that a slot means the same at every level, and then any others.
    pub fn slots(&self) -> impl Iterator<Item = (u8, AbilityId, &Ability)> {
        let class = self.me().and_then(|me| class_of(self.view.figure(me.id)?));
        let all = class
            .and_then(|class| self.content.class(class))
            .map_or(&[][..], |sheet| &sheet.abilities);
        let own = (0..)
            .zip(all.iter().copied())
            .filter(|&(_, id)| self.me().is_some_and(|me| me.known(id).is_some()));
        let known = self.me().into_iter().flat_map(|me| &me.hands.known).map(|known| known.ability);
        let others =
            (FIRST_EXTRA_SLOT.max(all.len() as u8)..).zip(known.filter(|id| !all.contains(id)));
        own.chain(others).map(|(slot, id)| (slot, id, &self.content.abilities[id]))
    }

    pub fn can_reach(&self, figure: &Figure, range: Length) -> bool {
        self.me().is_none_or(|me| {
            (range + figure.bulk).spans(me.position, figure.position)
                && self.map().is_clear(me.position, figure.position)
        })
    }

    /// The points between which a figure is drawn now, and how far it is from the first to the second.
    pub fn stride_of(&self, figure: &Figure) -> (Point, Point, f64) {
        match &self.own {
            Some((me, next)) if me.id == figure.id => {
                (me.position, *next, self.moment.ahead.fract())
            }
            _ => self.glide(figure.id).unwrap_or((figure.position, figure.position, 0.0)),
        }
    }

    fn glide(&self, id: ActorId) -> Option<(Point, Point, f64)> {
        let behind = self.moment.behind;
        let next = self.trail.iter().position(|(tick, _)| f64::from(tick.0) > behind)?;
        let place = |(tick, places): &(Tick, Vec<(ActorId, Point)>)| {
            let index = places.binary_search_by_key(&id.slot(), |(id, _)| id.slot()).ok()?;
            Some((*tick, places[index].1)).filter(|_| places[index].0 == id)
        };
        // Someone who has only just appeared stands where they first did.
        let (ends, to) = self.trail.range(next..).find_map(place)?;
        let last = next.checked_sub(1).and_then(|last| place(&self.trail[last]));
        let Some((began, from)) = last.filter(|&(_, from)| LONGEST_GLIDE.spans(from, to)) else {
            return Some((to, to, 0.0));
        };
        let began = began.max(ends - LONGEST_STRIDE);
        Some((from, to, ((behind - f64::from(began.0)) / f64::from(ends.since(began).0)).max(0.0)))
    }
}

pub fn class_of(figure: &Figure) -> Option<Class> {
    match figure.identity {
        Identity::Member(class) => Some(class),
        Identity::Creature(_) => None,
    }
}
