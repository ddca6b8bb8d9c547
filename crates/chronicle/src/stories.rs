//! Chooses the stories for a front page: weighty, recent, and unlike each other.

use society::Event;
use terms::{EventKind, RealmTime};

use crate::{NOTABLE, Telling};

/// A story this old counts for half its weight; one twice as old, for a third.
const HALF_WEIGHT_AGE: u64 = 4 * RealmTime::HOUR;

/// What ranking needs to know of a told event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate<'a> {
    pub weight: u8,
    pub at: RealmTime,
    pub pattern: u32,
    pub kind: EventKind,
    pub thread: Option<&'a str>,
}

impl<'a> Candidate<'a> {
    pub fn new(event: &Event, telling: &'a Telling) -> Self {
        let Telling { weight, pattern, ref thread, .. } = *telling;
        Self { weight, at: event.at, pattern, kind: event.kind(), thread: thread.as_deref() }
    }

    /// Weight counts twice over, so that a death outlasts lesser news.
    fn score(&self, now: RealmTime) -> u64 {
        u64::from(self.weight).pow(2) * 1000 * HALF_WEIGHT_AGE
            / HALF_WEIGHT_AGE.saturating_add(now.since(self.at))
    }

    fn repeats(&self, other: &Self) -> bool {
        self.pattern == other.pattern || (self.thread.is_some() && self.thread == other.thread)
    }
}

/// Indices of up to `count` candidates, best first. No two share a pattern or a thread, and each
/// story of a kind makes the next of that kind count for less. Routine only fills empty places.
pub fn top_stories(candidates: &[Candidate], now: RealmTime, count: usize) -> Vec<usize> {
    let mut left: Vec<_> = candidates.iter().map(|story| story.score(now)).enumerate().collect();
    let rank = |&&(index, score): &&(usize, u64)| {
        (candidates[index].weight >= NOTABLE, score, candidates[index].at)
    };
    let mut chosen = Vec::new();
    while chosen.len() < count
        && let Some(&(best, _)) = left.iter().max_by_key(rank)
    {
        chosen.push(best);
        left.retain(|&(index, _)| !candidates[index].repeats(&candidates[best]));
        for (index, score) in &mut left {
            if candidates[*index].kind == candidates[best].kind {
                *score /= 3;
            }
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use EventKind::*;

    use super::*;

    const NOW: RealmTime = RealmTime(100 * RealmTime::HOUR);

    fn story(weight: u8, hours_ago: u64, pattern: u32, kind: EventKind) -> Candidate<'static> {
        let at = RealmTime(NOW.0 - hours_ago * RealmTime::HOUR);
        Candidate { weight, at, pattern, kind, thread: None }
    }

    #[test]
    fn an_old_death_outranks_fresh_routine_but_not_fresh_news() {
        let stories = [story(16, 0, 1, Quest), story(98, 90, 2, Life), story(62, 0, 3, Fight)];
        assert_eq!(top_stories(&stories, NOW, 10), [2, 1, 0]);
        assert_eq!(top_stories(&stories, NOW, 1), [2]);
    }

    #[test]
    fn no_pattern_or_thread_comes_twice() {
        let feud = |story| Candidate { thread: Some("pair-3-17"), ..story };
        let stories = [
            feud(story(86, 0, 1, Rivalry)),
            feud(story(80, 0, 2, Fight)),
            story(80, 0, 1, Guild),
            story(10, 0, 3, Talk),
        ];
        assert_eq!(top_stories(&stories, NOW, 10), [0, 3]);
    }

    #[test]
    fn a_lesser_story_of_another_kind_comes_before_more_of_the_same() {
        let stories = [story(62, 0, 1, Fight), story(60, 0, 2, Fight), story(50, 0, 3, Guild)];
        assert_eq!(top_stories(&stories, NOW, 3), [0, 2, 1]);
    }
}
