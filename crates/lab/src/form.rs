//! A lab's settings as data, each bound to one dotted key of the scenario.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// Empty for the few settings that always show. Any other section starts folded.
    pub name: String,
    pub controls: Vec<Control>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    /// Its third part, such as a channel's name, may have dots of its own.
    pub key: String,
    pub label: String,
    /// One line, which a problem with the key replaces.
    pub hint: String,
    pub entry: Entry,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    Whole,
    Number,
    /// A number that may be left out, with what stands in its place.
    Optional(String),
    /// Numbers with spaces between, which may be left out likewise.
    Numbers(String),
    /// Each value as JSON, and its name.
    Choice(Vec<(String, String)>),
    /// Several lines of text.
    Lines,
    /// The name of a file of movements.
    Movements,
}

impl Section {
    pub fn new(name: &str, controls: Vec<Control>) -> Self {
        Self { name: name.to_owned(), controls }
    }
}

impl Control {
    pub fn new(key: &str, label: &str, hint: &str, entry: Entry) -> Self {
        Self { key: key.to_owned(), label: label.to_owned(), hint: hint.to_owned(), entry }
    }
}

impl Entry {
    pub fn choice<V: Into<Value>, N: Into<String>>(
        options: impl IntoIterator<Item = (V, N)>,
    ) -> Self {
        let option = |(value, name): (V, N)| (value.into().to_string(), name.into());
        Self::Choice(options.into_iter().map(option).collect())
    }
}
