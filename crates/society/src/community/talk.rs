//! Decides what two residents who meet talk about, and whether it ends in a quarrel.
//!
//! Talk is public, so it must not draw on anything that an operator wrote or a human did.

use terms::{CharacterId, ProposalId, RealmTime, ResidentId};

use crate::{
    Action, Bond, Dice, Failure, Happening, Mood, QuarrelCause, Recollection, Relationship,
    Resident, Society, Step, Talk, Topic, TrustCause, VoicedChat, society::slot,
};

/// Where amends leave trust, however low it was.
const FORGIVEN: i16 = 2;

fn mood(least_trust: i8) -> Mood {
    match least_trust {
        ..=-15 => Mood::Cold,
        -14..=-1 => Mood::Wary,
        0..=7 => Mood::Polite,
        8..=34 => Mood::Friendly,
        35.. => Mood::Warm,
    }
}

impl Society {
    pub(super) fn strike_up(&mut self, speaker: ResidentId, listener: ResidentId) {
        let mut dice = self.dice(b"converse", speaker.0);
        let talk = self.choose_talk(self.at(speaker), self.at(listener), &mut dice);
        for id in [speaker, listener] {
            let reserve =
                100 - u64::from(self.personality(self.at(id)).traits.sociability.min(100));
            let pause = reserve * 10 + dice.seconds(5 * RealmTime::MINUTE..=10 * RealmTime::MINUTE);
            self.edit(id).inclinations.next_talk = self.now() + pause;
        }
        self.propose(Action::Talk { speaker, listener, talk });
    }

    /// What two would chat about if they met now, for a model to give the words.
    pub fn chat_between(&self, speaker: &Resident, listener: &Resident) -> VoicedChat {
        let known = self.relationship(speaker.id.into(), listener.id.into());
        let least = self.trust(speaker.id, listener.id).min(self.trust(listener.id, speaker.id));
        let topic = self.topic(speaker, listener, known, &mut self.dice(b"converse", speaker.id.0));
        VoicedChat { topic, mood: mood(least), lines: Vec::new(), is_composed: false }
    }

    /// Like any talk, it changes nothing until the world confirms that they are still together.
    pub fn propose_chat(
        &mut self,
        [speaker, listener]: [ResidentId; 2],
        chat: VoicedChat,
    ) -> Result<(), Failure> {
        let action = Action::Talk { speaker, listener, talk: Talk::Voiced(Box::new(chat)) };
        self.check(&action)?;
        self.propose(action);
        Ok(())
    }

    fn choose_talk(&self, speaker: &Resident, listener: &Resident, dice: &mut Dice) -> Talk {
        let known = self.relationship(speaker.id.into(), listener.id.into());
        let least = known.map_or(0, |known| known.trust).min(self.trust(listener.id, speaker.id));
        if self.capabilities.friction {
            let [temper, other_temper] =
                [speaker, listener].map(|one| i32::from(self.personality(one).traits.aggression));
            let rivals = known.is_some_and(|known| known.bond == Bond::Rival);
            if rivals && dice.chance((200 - temper - other_temper) / 8) {
                return Talk::Amends;
            }
            let tension = (temper + other_temper) / 20
                + if speaker.faction == listener.faction { 0 } else { 4 }
                + if least < 0 { 20 } else { 0 };
            if dice.chance(tension) {
                return Talk::Quarrel(self.quarrel_cause(speaker, listener, known, dice));
            }
        }
        Talk::Chat { topic: self.topic(speaker, listener, known, dice), mood: mood(least) }
    }

    fn quarrel_cause(
        &self,
        speaker: &Resident,
        listener: &Resident,
        known: Option<&Relationship>,
        dice: &mut Dice,
    ) -> QuarrelCause {
        let companions = speaker.party.is_some() && speaker.party == listener.party;
        let guilds = speaker.guild.zip(listener.guild).is_some_and(|(one, other)| one != other);
        let abandoned =
            known.is_some_and(|known| matches!(known.cause, TrustCause::AbandonedBy(_)));
        let causes = [
            (abandoned, 40, QuarrelCause::Abandonment),
            (known.is_some_and(|known| known.trust < 0), 6, QuarrelCause::OldGrudge),
            (companions, 5, QuarrelCause::Spoils),
            (companions, 5, QuarrelCause::Route),
            (speaker.faction != listener.faction, 5, QuarrelCause::Factions),
            (guilds, 3, QuarrelCause::Guilds),
            (self.personality(speaker).traits.economy >= 50, 3, QuarrelCause::Prices),
            (true, 2, QuarrelCause::Boasting),
        ];
        let weights = causes.iter().map(|&(fits, weight, cause)| (u32::from(fits) * weight, cause));
        dice.weighted(weights).unwrap_or(QuarrelCause::Boasting)
    }

    fn topic(
        &self,
        speaker: &Resident,
        listener: &Resident,
        known: Option<&Relationship>,
        dice: &mut Dice,
    ) -> Topic {
        let mut topics = Vec::with_capacity(11);
        topics.push(match known {
            None if self.relationship(listener.id.into(), speaker.id.into()).is_none() => {
                (12, Topic::Introductions)
            }
            _ => (1, Topic::Place(speaker.zone)),
        });
        for memory in self.memories[slot(speaker.id.0)].recent() {
            let weight = u32::from(memory.usual_importance());
            topics.push(if memory.companion() == Some(listener.id.into()) {
                (2 * weight, Topic::Shared(memory.clone()))
            } else {
                (weight, Topic::Own(memory.clone()))
            });
        }
        let third = |id: &ResidentId| *id != listener.id;
        let is_friend = |id: &ResidentId| {
            let theirs = self.relationship(listener.id.into(), (*id).into());
            theirs.is_some_and(|theirs| theirs.bond >= Bond::Friend)
        };
        let friend = speaker.inclinations.best_friend.filter(third).filter(is_friend);
        topics.extend(friend.map(|friend| (6, Topic::MutualFriend(friend))));
        let rival = speaker.inclinations.worst_rival.filter(third);
        topics.extend(rival.map(|rival| (4, Topic::Rival(rival))));
        if speaker.guild == listener.guild
            && let Some(guild) = speaker.guild.and_then(|id| self.guild(id))
        {
            let (goal, progress) = (guild.goal, guild.progress);
            topics.push((6, Topic::GuildGoal { guild: guild.named(), goal, progress }));
        }
        let chosen = dice.weighted(topics.iter().map(|(weight, topic)| (*weight, topic)));
        chosen.cloned().unwrap_or(Topic::Place(speaker.zone))
    }

    /// A world that must have the words before they are spoken has chosen them.
    pub(crate) fn word_chat(&mut self, id: ProposalId, lines: Vec<String>) {
        if let Some(Action::Talk { talk, .. }) = self.pending.get_mut(&id).map(|it| &mut it.action)
            && let Talk::Chat { topic, mood } = talk.clone()
        {
            *talk = Talk::Voiced(Box::new(VoicedChat { topic, mood, lines, is_composed: true }));
        }
    }

    fn chatted(&mut self, ids: [ResidentId; 2], chat: VoicedChat) {
        let VoicedChat { topic, mood, lines, is_composed } = chat;
        let (pair @ [speaker, listener], mut changes) = (ids.map(CharacterId::from), Vec::new());
        self.common.tally.conversations += 1;
        self.trust_both_ways(pair, 1, TrustCause::Conversation, &mut changes);
        let happening =
            Happening::Conversation { speaker, listener, topic, mood, lines, is_composed };
        self.tell_with_trust(self.at(ids[0]).zone, happening, changes);
        ids.into_iter().for_each(|id| self.advance_goal(id, Step::Conversation));
    }

    pub(super) fn talked(&mut self, speaker: ResidentId, listener: ResidentId, talk: &Talk) {
        let zone = self.at(speaker).zone;
        let pair @ [one, other] = [speaker, listener].map(CharacterId::from);
        let mut changes = Vec::new();
        match *talk {
            Talk::Chat { ref topic, mood } => {
                let chat = VoicedChat {
                    topic: topic.clone(),
                    mood,
                    lines: Vec::new(),
                    is_composed: false,
                };
                self.chatted([speaker, listener], chat);
            }
            Talk::Voiced(ref chat) => self.chatted([speaker, listener], (**chat).clone()),
            Talk::Quarrel(cause) => {
                let mut dice = self.dice(b"quarrels", speaker.0);
                for (id, with) in [(speaker, other), (listener, one)] {
                    let temper = i16::from(self.personality(self.at(id)).traits.aggression);
                    let hurt = dice.within(4..=12) as i16 + temper / 10;
                    let after = |trust: i16| trust - hurt - trust.max(0) / 3;
                    changes.extend(self.set_trust(
                        [id.into(), with],
                        after,
                        TrustCause::Quarrel(cause),
                        None,
                    ));
                }
                self.remember_both(pair, |with| Recollection::Quarrel { with, cause });
                self.tell_with_trust(
                    zone,
                    Happening::Quarrel { instigator: one, other, cause },
                    changes,
                );
            }
            Talk::Amends => {
                for pair in [pair, [other, one]] {
                    changes.extend(self.set_trust(
                        pair,
                        |trust| trust.max(FORGIVEN),
                        TrustCause::Amends,
                        None,
                    ));
                }
                self.settle_bond(pair);
                self.remember_both(pair, |with| Recollection::Reconciled { with });
                self.record(zone, Happening::Reconciled { who: one, with: other }, changes);
            }
        }
    }
}
