//! What an aura does to its holder.

use std::collections::BTreeMap;

use combat::{
    Ticks,
    content::{Aura, Control, Occasion, Proc, Stat},
};
use terms::Keyword;

use crate::{
    effects::{Named, Object, Teller},
    words::{count, listed, sentences, time},
};

/// "+3% armour and −10% haste".
pub fn modifiers(modifiers: &BTreeMap<Stat, i16>) -> String {
    let each = modifiers.iter().map(|(stat, points)| {
        format!(
            "{}{}% {}",
            if *points < 0 { '−' } else { '+' },
            points.unsigned_abs(),
            stat.label()
        )
    });
    listed(each, "and")
}

impl Teller<'_> {
    pub fn aura(self, aura: &Aura, named: &mut Vec<Named>) -> String {
        let holder = || Object { words: "its holder".into(), again: "them", is_foe: aura.harmful };
        let control = aura.control.map_or("", |control| match control {
            Control::Stun => "stuns",
            Control::Root => "roots",
            Control::Fear => "puts to flight",
            Control::Sleep => "sends to sleep until damaged",
            Control::Silence => "silences all magic",
            Control::Slow => "slows",
        });
        let controls = aura.immune_to.iter().map(|control| control.label());
        let schools = aura.immune_schools.iter().map(|school| school.key());
        let immunities = listed(controls.chain(schools), "and");
        let clauses = [
            Some(control.to_owned()),
            aura.stealth.then(|| "hides its holder until they strike or are hurt".into()),
            Some(modifiers(&aura.modifiers)),
            aura.absorb.map(|amount| format!("absorbs {}", self.amount(amount))),
            (!immunities.is_empty()).then(|| format!("gives immunity to {immunities}")),
            aura.reflects.then(|| "sends back a spell aimed at its holder alone".into()),
            (aura.redirect > 0)
                .then(|| format!("{}% of its holder's damage goes to its giver", aura.redirect)),
            aura.periodic.as_ref().map(|periodic| {
                let pulse = self.clauses(&periodic.effects, holder(), named);
                format!("every {}, {pulse}", time(periodic.every))
            }),
            aura.proc.and_then(|proc| self.proc(proc, named)),
            aura.on_expiry.first().map(|_| {
                format!("if it runs out, {}", self.clauses(&aura.on_expiry, holder(), named))
            }),
            Some(self.life(aura)),
            aura.kind.map(|kind| format!("can be dispelled as {}", kind.label())),
        ];
        sentences(clauses.into_iter().flatten())
    }

    fn proc(self, proc: Proc, named: &mut Vec<Named>) -> Option<String> {
        let trigger = proc.trigger?;
        named.push(Named::Ability(trigger));
        let (occasion, name) = (proc.on.label(), &self.content.abilities[trigger].name);
        let mut words = match proc.chance {
            100.. => format!("{occasion} sets off {name}"),
            chance => format!("{occasion} sets off {name} {chance}% of the time"),
        };
        if proc.cooldown > Ticks::ZERO {
            words += &format!(", at most once in {}", time(proc.cooldown));
        }
        Some(words)
    }

    fn life(self, aura: &Aura) -> String {
        let spent_by = match aura.proc {
            Some(Proc { on: Occasion::Cast, .. }) => "cast",
            Some(Proc { on: Occasion::Struck, .. }) => "blow",
            None if aura.reflects => "spell",
            _ => "use",
        };
        let uses = (aura.charges > 0).then(|| count(aura.charges, spent_by));
        let limits = listed(aura.lasts.map(time).into_iter().chain(uses), "or");
        let is_rival =
            |other: &&Aura| other.group.is_some() && other.group == aura.group && *other != aura;
        let rivals = self.content.auras.iter().map(|(_, other)| other).filter(is_rival);
        let rivals = listed(rivals.map(|rival| rival.name.as_str()), "or");
        let clauses = [
            (!limits.is_empty()).then(|| format!("lasts {limits}")),
            (aura.stacks > 1).then(|| format!("stacks {} times", aura.stacks)),
            (!rivals.is_empty()).then(|| format!("replaces {rivals}")),
        ];
        listed(clauses.into_iter().flatten(), "and")
    }
}
