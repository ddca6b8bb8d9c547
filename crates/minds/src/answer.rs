//! Checks what a model said against what it was asked. A schema is a request, and no guarantee.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use society::{MAX_GOAL_CHARACTERS, Pursuit};
use terms::MemoryId;

use crate::{
    Fault, Question,
    questions::{GOAL_CHARACTERS, SENTENCE_CHARACTERS},
    spoken::{cut, one_line, rounded_off, speech},
};

const ANSWER_CHARACTERS: usize = 600;
const LONGEST_SENTENCE: usize = 300;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Speech(String),
    Decision { pursuit: Pursuit, reason: String, goal: Option<String> },
    Lines(Vec<String>),
    Reflection { insight: String, cites: Vec<MemoryId> },
    Ready,
}

#[derive(Deserialize)]
struct Choice {
    action: String,
    goal: String,
    reason: String,
}

#[derive(Deserialize)]
struct Lines {
    lines: Vec<String>,
}

#[derive(Deserialize)]
struct Insight {
    cites: Vec<usize>,
    insight: String,
}

fn unfenced(said: &str) -> &str {
    let fenced = said.strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.map_or(said, |inner| inner.strip_prefix("json").unwrap_or(inner).trim())
}

fn json<T: DeserializeOwned>(said: &str) -> Result<T, Fault> {
    let object = Some(unfenced(said)).filter(|text| text.starts_with('{'));
    object.and_then(|text| serde_json::from_str(text).ok()).ok_or(Fault::NotAsAsked)
}

/// `most` is what is taken, which is more than was asked for.
fn sentence(text: &str, asked_for: usize, most: usize) -> Result<String, Fault> {
    Some(one_line(&rounded_off(text, asked_for)))
        .filter(|it| (1..=most).contains(&it.chars().count()))
        .ok_or(Fault::NotAsAsked)
}

impl Question {
    /// `said` has no reasoning in it.
    pub fn read(&self, said: &str) -> Result<Answer, Fault> {
        match self {
            Self::Whisper { .. } if unfenced(said).starts_with('{') => Err(Fault::NotSpeech),
            Self::Whisper { name, .. } => match speech(&one_line(said), &[name]) {
                "" => Err(Fault::Empty),
                words => Ok(Answer::Speech(cut(words, ANSWER_CHARACTERS))),
            },
            Self::Decision { options, may_set_goal, .. } => {
                let Choice { action, goal, reason } = json(said)?;
                let action = action.trim().trim_end_matches('.');
                let chosen = options.iter().find(|(words, _)| words.eq_ignore_ascii_case(action));
                Ok(Answer::Decision {
                    pursuit: chosen.ok_or(Fault::NotOnOffer)?.1,
                    reason: cut(
                        &sentence(&reason, SENTENCE_CHARACTERS, usize::MAX)?,
                        LONGEST_SENTENCE,
                    ),
                    goal: Some(sentence(&goal, GOAL_CHARACTERS, MAX_GOAL_CHARACTERS)?)
                        .filter(|_| *may_set_goal),
                })
            }
            Self::Talk { names: [one, other], .. } => {
                let Lines { lines } = json(said)?;
                if !(2..=4).contains(&lines.len()) {
                    return Err(Fault::NotAsAsked);
                }
                let line = |line: &String| {
                    sentence(
                        speech(&rounded_off(line, SENTENCE_CHARACTERS), &[one, other]),
                        usize::MAX,
                        LONGEST_SENTENCE,
                    )
                };
                lines.iter().map(line).collect::<Result<_, _>>().map(Answer::Lines)
            }
            Self::Reflection { offered } => {
                let Insight { cites, insight } = json(said)?;
                let cited = cites.iter().map(|number| offered.get(number.checked_sub(1)?).copied());
                let cites = cited.collect::<Option<Vec<_>>>().filter(|cites| !cites.is_empty());
                let insight = sentence(&insight, SENTENCE_CHARACTERS, LONGEST_SENTENCE)?;
                Ok(Answer::Reflection { insight, cites: cites.ok_or(Fault::NotOnOffer)? })
            }
            Self::Narration => {
                let (reply, most) =
                    (json::<serde_json::Value>(said)?, crate::questions::NARRATION_CHARACTERS);
                sentence(reply["narration"].as_str().unwrap_or_default(), most, 2 * most)
                    .map(Answer::Speech)
            }
            Self::Test => match json::<serde_json::Value>(said)?["ready"].is_boolean() {
                true => Ok(Answer::Ready),
                false => Err(Fault::NotAsAsked),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use terms::{Activity, ZoneId};

    use super::*;

    const REST: Pursuit = Pursuit { activity: Activity::Rest, zone: ZoneId(1) };

    fn decide(may_set_goal: bool, said: &str) -> Result<Answer, Fault> {
        let options = vec![("Rest in Eelstow".to_owned(), REST)];
        Question::Decision { options, may_set_goal, at_once: false }.read(said)
    }

    #[test]
    fn a_decision_is_one_of_the_options_with_a_reason_and_a_goal() {
        let fenced = "```json\n{\"action\": \"rest in eelstow.\", \"goal\": \"Mend\\nup\", \"reason\": \"Tired.\"}\n```";
        let decision = |goal: Option<&str>| {
            Ok(Answer::Decision {
                pursuit: REST,
                reason: "Tired.".into(),
                goal: goal.map(Into::into),
            })
        };
        assert_eq!(decide(true, fenced), decision(Some("Mend up")));
        assert_eq!(decide(false, fenced), decision(None));

        let long = format!(
            r#"{{"action": "Rest in Eelstow", "goal": "{}", "reason": "r"}}"#,
            "g".repeat(201)
        );
        for (said, fault) in [
            (r#"{"action": "Rule the realm", "goal": "g", "reason": "r"}"#, Fault::NotOnOffer),
            (r#"{"action": "Rest in Eelstow", "goal": " ", "reason": "r"}"#, Fault::NotAsAsked),
            (r#"{"action": "Rest in Eelstow", "goal": "g"}"#, Fault::NotAsAsked),
            (r#"{"action": "Rest in Eelstow", "goal": "g", "rea"#, Fault::NotAsAsked),
            (r#"["Rest in Eelstow", "g", "r"]"#, Fault::NotAsAsked),
            ("I would rest in Eelstow.", Fault::NotAsAsked),
            (&long, Fault::NotAsAsked),
        ] {
            assert_eq!(decide(true, said), Err(fault), "{said}");
        }
    }

    #[test]
    fn a_reflection_cites_only_what_was_offered() {
        let question = Question::Reflection { offered: vec![MemoryId(7), MemoryId(9)] };
        let read =
            |cites: &str| question.read(&format!(r#"{{"insight": "So.", "cites": {cites}}}"#));
        assert_eq!(
            read("[2]"),
            Ok(Answer::Reflection { insight: "So.".into(), cites: vec![MemoryId(9)] })
        );
        assert_eq!(["[]", "[0]", "[1, 3]"].map(read), [const { Err(Fault::NotOnOffer) }; 3]);
    }

    #[test]
    fn data_is_never_spoken() {
        let question =
            Question::Whisper { name: "Ila".into(), composed: String::new(), in_game: None };
        assert_eq!(question.read(r#"{"error": "quota"}"#), Err(Fault::NotSpeech));
        assert_eq!(question.read("Ila: \"\""), Err(Fault::Empty));
    }
}
