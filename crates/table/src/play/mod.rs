//! One step in the making, on a copy of the state. A refusal throws the copy away.

mod contests;
mod costs;
mod harm;
mod instinct;
mod movement;
mod overruling;
mod powers;
mod rolls;
mod setting;
mod talk;
mod targets;
mod turns;

use std::sync::Arc;

use api::{Code, Refusal, views::LineKind};
pub(crate) use costs::Price;

use crate::{
    Condition, CreatureId, Order, Piece, Roller, Sender, Sheet, State,
    ledger::{Audience, Line},
};

type Done<T = ()> = Result<T, Refusal>;

pub(crate) struct Play<'a> {
    pub state: State,
    pub lines: Vec<Line>,
    pub roller: &'a mut dyn Roller,
    pub by: Sender,
}

fn refuse<T>(words: impl Into<String>) -> Done<T> {
    Err(Refusal::new(Code::WrongState, words))
}

fn require(holds: bool, words: &str) -> Done {
    if holds { Ok(()) } else { refuse(words) }
}

impl Play<'_> {
    pub fn obey(&mut self, creature: Option<CreatureId>, order: &Order) -> Done {
        if order.is_for_the_gm() && self.by != Sender::Gm {
            return Err(Refusal::new(Code::Forbidden, "Only this table's GM can do that."));
        }
        match order {
            Order::Say { text } => self.talk(text),
            Order::Door { square } => self.work_door(creature, *square),
            Order::BeginCombat {} => self.begin_combat(),
            Order::EndCombat {} => self.end_combat(),
            Order::PlayOn {} => require(
                self.state.next_to_play_itself().is_some(),
                "No creature that plays itself has a turn.",
            ),
            Order::ShortRest {} => self.rest(false),
            Order::LongRest {} => self.rest(true),
            &Order::Paint { brush, from, to } => self.paint(brush, from, to),
            &Order::Resize { width, height } => self.resize([width, height]),
            Order::Add(arrival) => self.add(arrival),
            _ => {
                let id = self.own(creature)?;
                self.act(id, order)
            }
        }
    }

    fn act(&mut self, id: CreatureId, order: &Order) -> Done {
        match *order {
            Order::Move { square } => self.walk(id, square),
            Order::Use { ref power, ref targets, square, slot } => {
                self.use_power(id, power, targets, square, slot)
            }
            Order::OffHand { ref power, target } => self.strike_off_hand(id, power, target),
            Order::Dash {} => self.take_stance(id, "dashes", |it| {
                it.turn.iter_mut().for_each(|turn| turn.dashes += 1)
            }),
            Order::Dodge {} => self.take_stance(id, "dodges", |it| it.is_dodging = true),
            Order::Disengage {} => self.take_stance(id, "disengages", |it| {
                it.turn.iter_mut().for_each(|turn| turn.has_disengaged = true)
            }),
            Order::Help { target } => self.help(id, target),
            Order::Ready { ref trigger } => self.ready(id, trigger),
            Order::Trigger {} => self.trigger(id),
            Order::Delay {} => self.delay(id),
            Order::Resume {} => self.resume(id),
            Order::EndTurn {} => self.finish_turn(id),
            Order::Grapple { target } => self.grapple(id, target),
            Order::Shove { target, push } => self.shove(id, target, push),
            Order::Escape {} => self.escape(id),
            Order::LetGo {} => self.let_go(id),
            Order::Stand {} => self.stand(id),
            Order::DropProne {} => self.drop_prone(id),
            Order::Check { skill, ability, dc } => self.plain_check(id, skill, ability, dc),
            Order::Save { ability, dc } => Ok(_ = self.save(id, ability, dc, false)),
            Order::DeathSave {} => self.death_save(id),
            Order::Stabilise { target } => self.stabilise(id, target),
            Order::Inspire { on } => self.inspire(id, on),
            Order::SpendHitDie {} => self.spend_hit_die(id),
            Order::EndConcentration {} => {
                require(
                    self.state.pieces[&id].concentration.is_some(),
                    "It is concentrating on nothing.",
                )?;
                self.end_concentration(id);
                Ok(())
            }
            Order::SetOpportunityAttacks { on } => {
                self.piece(id).spares_fleers = !on;
                self.confide(
                    id,
                    if on { "takes opportunity attacks" } else { "lets enemies leave" },
                );
                Ok(())
            }
            Order::Overrule(ref overrule) => self.overrule(id, overrule),
            Order::Rewrite { ref sheet } => self.rewrite(id, sheet),
            Order::Remove {} => {
                self.remove(id);
                Ok(())
            }
            _ => Err(Refusal::internal()),
        }
    }

    /// What is not yours answers like what does not exist.
    fn own(&self, creature: Option<CreatureId>) -> Done<CreatureId> {
        let id = creature.ok_or_else(|| Refusal::invalid("creature", "`creature` is required."))?;
        let found = self.state.pieces.get(&id).filter(|piece| self.by.commands(piece));
        found.map(|_| id).ok_or_else(|| Refusal::not_found("creature of yours").at("creature"))
    }

    fn piece(&mut self, id: CreatureId) -> &mut Piece {
        self.state.pieces.entry(id).or_default()
    }

    fn sheet(&self, id: CreatureId) -> Arc<Sheet> {
        self.state.sheets[&id].clone()
    }

    fn name(&mut self, id: CreatureId) -> String {
        if self.state.pieces[&id].number == 0 && !self.state.is_veiled(id) {
            let namesakes =
                self.state.sheets.iter().filter(|(_, it)| it.name == self.state.sheets[&id].name);
            let highest = namesakes.map(|(other, _)| self.state.pieces[other].number).max();
            self.piece(id).number = highest.unwrap_or(0).saturating_add(1);
        }
        self.state.name(id)
    }

    fn audience(&self, about: &[CreatureId]) -> Audience {
        let mut owners = about
            .iter()
            .filter(|&&id| self.state.is_veiled(id))
            .map(|id| self.state.pieces[id].owner);
        match owners.next() {
            None => Audience::All,
            Some(Some(owner)) if owners.all(|it| it == Some(owner)) => Audience::GmAnd(owner),
            Some(_) => Audience::Gm,
        }
    }

    /// `words` follow the name of the first of `about`, and may name no creature that it does not list.
    /// `bare` is the same without amounts.
    fn record(&mut self, kind: LineKind, about: &[CreatureId], words: &str, bare: Option<&str>) {
        let name = about.first().map(|&id| self.name(id) + " ").unwrap_or_default();
        let sentence = |words: &str| format!("{name}{words}.");
        self.lines.push(Line {
            kind,
            text: sentence(words),
            bare: bare.map(sentence),
            audience: self.audience(about),
        });
    }

    fn say(&mut self, about: &[CreatureId], words: &str) {
        self.record(LineKind::Event, about, words, None);
    }

    fn say_amount(&mut self, about: &[CreatureId], words: &str, bare: &str) {
        self.record(LineKind::Event, about, words, Some(bare));
    }

    /// For the GM and its owner alone.
    fn confide(&mut self, id: CreatureId, words: &str) {
        let audience = self.state.pieces[&id].owner.map_or(Audience::Gm, Audience::GmAnd);
        let text = format!("{} {words}.", self.name(id));
        self.lines.push(Line { kind: LineKind::Event, text, bare: None, audience });
    }

    /// Outside combat, how the GM arranges their own creatures is nobody's news.
    fn is_arranging(&self, id: CreatureId) -> bool {
        self.by == Sender::Gm
            && self.state.combat.is_none()
            && self.state.pieces[&id].owner.is_none()
    }

    fn say_unless_arranging(&mut self, id: CreatureId, words: &str) {
        if self.is_arranging(id) { self.confide(id, words) } else { self.say(&[id], words) }
    }

    /// Its namesakes close the gap, which would tell of it.
    fn give_up_number(&mut self, id: CreatureId) {
        let (number, name) =
            (std::mem::take(&mut self.piece(id).number), self.sheet(id).name.clone());
        for (other, piece) in &mut self.state.pieces {
            piece.number -= u16::from(
                number > 0 && piece.number > number && self.state.sheets[other].name == name,
            );
        }
    }

    fn note_for_gm(&mut self, text: String) {
        self.lines.push(Line { kind: LineKind::Event, text, bare: None, audience: Audience::Gm });
    }

    /// What follows from however things now stand.
    pub fn settle(&mut self) {
        let mut ids = Vec::from_iter(self.state.pieces.keys().copied());
        ids.sort_by_key(|id| self.state.pieces[id].at);
        for &id in &ids {
            if self.state.pieces[&id].number == 0 {
                self.name(id);
            } else if self.is_arranging(id) && self.state.is_veiled(id) {
                self.give_up_number(id);
            }
            if self.state.pieces[&id].is_incapacitated() {
                self.end_concentration(id);
            }
        }
        for id in ids {
            let has_lapsed = |holder: &CreatureId| {
                self.state.pieces[holder].is_incapacitated()
                    || self.state.feet_between(*holder, id) > self.longest_reach(*holder)
            };
            let holders = self.state.pieces[&id].sources_of(Condition::Grappled).flatten();
            for holder in Vec::from_iter(holders.filter(has_lapsed)) {
                self.release(holder, id);
            }
        }
        self.move_marker_if_stuck();
    }

    fn longest_reach(&self, id: CreatureId) -> u16 {
        self.state.sheets[&id].powers.iter().map(|it| it.reach).fold(5, u16::max)
    }
}
