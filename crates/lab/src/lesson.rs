//! A lesson is data: captioned bookmarks, some with a question, and perhaps homework at the end.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::link::without_defaults;
use crate::view::query;
use crate::{Digest, Homework, LinkError, Scenario, View};

pub const MAX_STEPS: usize = 200;
/// As JSON.
pub const MAX_LESSON_BYTES: usize = 1 << 20;

/// Steps through scenarios, with captions and questions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    pub title: String,
    pub summary: String,
    pub steps: Vec<Step>,
    pub homework: Option<Homework>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub caption: String,
    pub scenario: Scenario,
    pub digests: BTreeMap<String, Digest>,
    pub view: View,
    /// With choices the caption is a question, and the next step reveals its answer.
    pub choices: Vec<String>,
    /// The index of the right choice, if one is.
    pub answer: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredLesson {
    title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    summary: String,
    #[serde(default)]
    steps: Vec<StoredStep>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    homework: Option<Homework>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredStep {
    caption: String,
    /// Left out if it is that of the step before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scenario: Option<Value>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, Digest>,
    /// The same fields as in a link.
    view: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    choices: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answer: Option<usize>,
}

impl Lesson {
    pub fn from_json(json: &[u8]) -> Result<Self, LinkError> {
        let damaged = LinkError::Damaged("its lesson");
        let Ok(StoredLesson { title, summary, steps, homework }) = serde_json::from_slice(json)
        else {
            return Err(damaged);
        };
        if steps.len() > MAX_STEPS {
            return Err(LinkError::TooManySteps);
        }
        homework.as_ref().map(Homework::check).transpose()?;
        let mut lesson = Self { title, summary, steps: Vec::new(), homework };
        for StoredStep { caption, scenario, files, view: fields, choices, answer } in steps {
            let scenario = match (scenario, lesson.steps.last()) {
                (Some(own), _) => Scenario::parse(own)?,
                (None, Some(before)) => before.scenario.clone(),
                (None, None) => return Err(damaged),
            };
            if answer.is_some_and(|answer| answer >= choices.len()) {
                return Err(damaged);
            }
            let mut view = View::default();
            for (key, value) in form_urlencoded::parse(fields.as_bytes()) {
                view.take_field(scenario.lab, &key, &value)?;
            }
            lesson.steps.push(Step { caption, scenario, digests: files, view, choices, answer });
        }
        Ok(lesson)
    }

    pub fn to_json(&self) -> Vec<u8> {
        let stored = |(index, step): (usize, &Step)| StoredStep {
            caption: step.caption.clone(),
            scenario: (index == 0 || self.steps[index - 1].scenario != step.scenario)
                .then(|| without_defaults(&step.scenario)),
            files: step.digests.clone(),
            view: query(step.view.fields()),
            choices: step.choices.clone(),
            answer: step.answer.filter(|&answer| answer < step.choices.len()),
        };
        let lesson = StoredLesson {
            title: self.title.clone(),
            summary: self.summary.clone(),
            steps: self.steps.iter().enumerate().map(stored).collect(),
            homework: self.homework,
        };
        serde_json::to_vec(&lesson).expect("a lesson is plain data")
    }

    /// The steps, and the homework after them.
    pub fn pages(&self) -> usize {
        self.steps.len() + usize::from(self.homework.is_some())
    }
}
