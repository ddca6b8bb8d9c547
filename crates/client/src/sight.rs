//! All that a seat has been shown, and what it can foresee from that.

use std::sync::Arc;

use combat::{
    Length, Tick, Ticks,
    content::{Ability, AbilityId, ContentPack, Dungeon},
    fight::{Actor, ActorId, Identity, Side},
    map::Map,
    view::{Figure, Prediction, View},
};
use terms::{Class, Point};

/// Farther than this in one tick is a leap or a return to the checkpoint, and is not glided through.
const LONGEST_GLIDE: Length = Length::metres(30);

/// Who has a seat. A view names only seats.
#[derive(Clone, Debug, PartialEq)]
pub struct Sitter {
    pub name: String,
    pub is_ai: bool,
}

pub struct Sight {
    pub content: Arc<ContentPack>,
    pub sitters: Vec<Sitter>,
    pub view: View,
    /// Of the tick before.
    previous: View,
    /// The player's own actor at the view's tick, and where it will be at the next.
    own: Option<(Actor, Point)>,
}

impl Sight {
    pub fn new(content: Arc<ContentPack>, sitters: Vec<Sitter>, view: View) -> Self {
        let mut sight =
            Self { content, sitters, previous: view.clone(), view: view.clone(), own: None };
        sight.observe(view);
        sight
    }

    /// A view of the same tick takes the place of the last.
    pub fn observe(&mut self, view: View) {
        self.own = Prediction::from_view(self.content.clone(), &view).map(|mut prediction| {
            let actor = prediction.actor().clone();
            prediction.run_until(view.tick + Ticks(1));
            (actor, prediction.actor().position)
        });
        let last = std::mem::replace(&mut self.view, view);
        if last.tick != self.view.tick {
            self.previous = last;
        }
    }

    pub fn now(&self) -> Tick {
        self.view.tick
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

    /// Also one who went in the last tick, since events may still name them.
    pub fn figure(&self, id: ActorId) -> Option<&Figure> {
        self.view.figure(id).or_else(|| self.previous.figure(id))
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

    /// By slot: the class's whole list, so that a slot means the same at every level.
    pub fn slots(&self) -> impl Iterator<Item = (u8, AbilityId, &Ability)> {
        let class = self.me().and_then(|me| class_of(self.view.figure(me.id)?));
        let all = class
            .and_then(|class| self.content.class(class))
            .map_or(&[][..], |sheet| &sheet.abilities);
        let known =
            (0..).zip(all).filter(|&(_, &id)| self.me().is_some_and(|me| me.known(id).is_some()));
        known.map(|(slot, &id)| (slot, id, &self.content.abilities[id]))
    }

    pub fn can_reach(&self, figure: &Figure, range: Length) -> bool {
        self.me().is_none_or(|me| {
            (range + figure.bulk).spans(me.position, figure.position)
                && self.map().is_clear(me.position, figure.position)
        })
    }

    /// The points between which a figure is drawn during this tick. Everyone else is a tick behind,
    /// and the player is a tick ahead, so that a key shows in the next frame.
    pub fn stride_of(&self, figure: &Figure) -> (Point, Point) {
        match &self.own {
            Some((me, next)) if me.id == figure.id => (me.position, *next),
            _ => {
                let before = self.previous.figure(figure.id).map(|before| before.position);
                let before = before.filter(|&before| LONGEST_GLIDE.spans(before, figure.position));
                (before.unwrap_or(figure.position), figure.position)
            }
        }
    }
}

pub fn class_of(figure: &Figure) -> Option<Class> {
    match figure.identity {
        Identity::Member(class) => Some(class),
        Identity::Creature(_) => None,
    }
}
