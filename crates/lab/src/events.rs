//! What the labs' event logs share: JSON Lines, the first of which says where they came from.

use std::io::{self, Write};

use serde::Serialize;

use crate::RELEASE;

/// The base station's id, in logs and wherever else a node's could stand.
pub const BASE_ID: &str = "base";

/// Writes one method's log.
pub struct EventLines {
    /// The scenario's link, until the first line has taken it.
    link: Option<String>,
}

#[derive(Serialize)]
struct FirstLine<'a, T> {
    #[serde(flatten)]
    event: &'a T,
    quietmote: &'a str,
    scenario: String,
}

impl EventLines {
    pub fn new(link: String) -> Self {
        Self { link: Some(link) }
    }

    pub fn write(&mut self, mut out: impl Write, event: &impl Serialize) -> io::Result<()> {
        match self.link.take() {
            Some(scenario) => {
                serde_json::to_writer(&mut out, &FirstLine { event, quietmote: RELEASE, scenario })
            }
            None => serde_json::to_writer(&mut out, event),
        }?;
        out.write_all(b"\n")
    }
}
