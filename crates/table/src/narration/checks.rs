//! The three things that a draft may not get wrong.

use super::{Facts, lexicon::*};

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty())
}

fn words(text: &str) -> Vec<String> {
    split(text).map(str::to_lowercase).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(',').any(|it| it == word)
}

/// Where each of the list's phrases begins and ends.
fn found(list: &str, said: &[String]) -> Vec<[usize; 2]> {
    let places = |phrase: Vec<String>| {
        (0..said.len()).filter_map(move |at| {
            said[at..].starts_with(&phrase).then_some([at, at + phrase.len()])
        })
    };
    list.split(',').map(words).flat_map(places).collect()
}

fn singular(word: &str) -> String {
    let mut endings =
        [("ves", "f"), ("ies", "y"), ("men", "man"), ("ss", "ss"), ("s", "")].into_iter();
    let single = endings
        .find_map(|(many, one)| Some(format!("{}{one}", word.strip_suffix(many)?)))
        .unwrap_or(word.to_owned());
    single.strip_suffix("ie").map_or(single.clone(), |stem| format!("{stem}y"))
}

impl Facts {
    /// Those who are present and have this word in their name.
    fn called(&self, word: &str) -> Vec<&String> {
        let has = |name: &&String| {
            word.len() > 2 && words(name).iter().any(|it| singular(it) == singular(word))
        };
        self.present.iter().filter(has).collect()
    }

    pub(super) fn kills_the_living(&self, sentence: &str) -> bool {
        let said = words(sentence);
        let means_all = said.iter().any(|it| is_in(EVERYONE, it));
        // Each place where someone is named, and whether they may be dead.
        let mentions = Vec::from_iter(said.iter().enumerate().filter_map(|(at, word)| {
            let (mut named, number) =
                (self.called(word), said.get(at + 1).filter(|it| it.parse::<u32>().is_ok()));
            named.retain(|name| number.is_none_or(|it| words(name).contains(it)));
            let dead = named.iter().filter(|name| self.dead.contains(name)).count();
            (!named.is_empty())
                .then_some((at, if means_all { dead == named.len() } else { dead > 0 }))
        }));
        let killings = found(KILLINGS, &said)
            .into_iter()
            .map(|it| (it, said.get(it[1]).is_none_or(|next| next != "by")));
        killings.chain(found(DEATHS, &said).into_iter().map(|it| (it, false))).any(
            |([start, end], has_object)| {
                let is_hedged = said[start.saturating_sub(2)..said.len().min(end + 2)]
                    .iter()
                    .any(|it| is_in(HEDGES, it));
                let (before, after) = (
                    mentions.iter().rfind(|it| it.0 <= start),
                    mentions.iter().find(|it| it.0 >= end),
                );
                // A name that is far off may be the killer's, with a pronoun for the dead.
                let whose =
                    if has_object { after } else { before }.filter(|it| it.0.abs_diff(start) <= 4);
                !is_hedged && (self.dead.is_empty() || whose.is_some_and(|it| !it.1))
            },
        )
    }

    pub(super) fn has_wrong_number(&self, draft: &str) -> bool {
        let known = words(&[&self.lines[..], &self.present].concat().join(" "));
        // The figures of the lines that have this word.
        let of_kind = |kind: &str| {
            words(
                &Vec::from_iter(self.lines.iter().filter(|it| it.contains(kind)).cloned())
                    .join(" "),
            )
        };
        let (said, mut index) = (words(draft), 0);
        while let Some(word) = said.get(index) {
            let unit = |word: &String| NUMBERS.iter().position(|it| it == word);
            let tens = TENS.iter().position(|it| it == word).map(|it| 20 + 10 * it);
            let ones =
                tens.and(said.get(index + 1)).and_then(unit).filter(|it| (1..10).contains(it));
            let value =
                word.parse().ok().or(tens.map(|it| it + ones.unwrap_or(0))).or_else(|| unit(word));
            let previous = index.checked_sub(1).map(|it| &said[it]);
            index += 1 + usize::from(ones.is_some());
            let next = &said[index.min(said.len())..said.len().min(index + 3)];
            let is_measured = next.iter().take(2).chain(previous).any(|it| is_in(MEASURES, it));
            let is_in_a_name = previous.is_some_and(|it| {
                self.present.iter().any(|name| words(name).ends_with(&[it.clone(), word.clone()]))
            });
            let Some(value) = value.filter(|&it| {
                !is_in_a_name && (word.parse::<u32>().is_ok() || it > 8 || it > 1 && is_measured)
            }) else {
                continue;
            };
            let kinds =
                [("damage", "damage"), ("feet", " ft"), ("ft", " ft"), ("hit points", "point")];
            let kind = kinds
                .into_iter()
                .find(|it| next.join(" ").contains(it.0))
                .map(|it| of_kind(it.1))
                .filter(|it| !it.is_empty());
            if !kind.as_ref().unwrap_or(&known).contains(&value.to_string()) {
                return true;
            }
        }
        false
    }

    pub(super) fn has_stranger(&self, sentence: &str) -> bool {
        let known = Vec::from_iter(
            words(&[&self.lines[..], &self.present].concat().join(" "))
                .iter()
                .map(|it| singular(it)),
        );
        let (absent, said) = (words(&self.absent.join(" ")), words(sentence));
        said.iter().zip(split(sentence)).enumerate().any(|(at, (word, written))| {
            let (one, follows) = (singular(word), |list, within: usize| {
                said[at.saturating_sub(within)..at].iter().any(|it| is_in(list, it))
            });
            if known.contains(&one) {
                let is_numbered = said.get(at + 1).is_some_and(|it| it.parse::<u32>().is_ok());
                return self.called(word).len() == 1 && !is_numbered && follows(ONE_MORE, 1);
            }
            let is_a_name = at > 0
                && written.starts_with(char::is_uppercase)
                && written.chars().skip(1).any(char::is_lowercase);
            let is_a_kind = CREATURES.split(',').any(|it| singular(it) == one)
                || is_in(CALLINGS, &one) && (!follows("the,that", 3) || one != *word);
            is_a_name
                || is_a_kind && (!follows(LIKENESSES, 3) || one != *word)
                || one.len() > 3 && absent.iter().any(|it| singular(it) == one)
        })
    }
}
