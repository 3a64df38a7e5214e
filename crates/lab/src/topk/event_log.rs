//! Events as JSON Lines: one line for each transmission and each answer.

use quietmote_sim::Address;
use quietmote_sim::topk::{Event, Sink};
use serde::Serialize;

use crate::{BASE_ID, EventLines, Replay, Run, Setup};

/// Writes one method's events into a buffer that its owner empties.
pub struct EventWriter {
    name: String,
    ids: Vec<String>,
    lines: EventLines,
    /// Since the last answer.
    died: Vec<usize>,
    pub written: Vec<u8>,
}

#[derive(Serialize)]
struct Line<'a> {
    method: &'a str,
    epoch: usize,
    #[serde(flatten)]
    body: Body<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'a> {
    Transmission {
        kind: &'a str,
        from: &'a str,
        to: Vec<&'a str>,
        bytes: usize,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        lost: Vec<&'a str>,
    },
    Answer {
        answer: Vec<&'a str>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        died: Vec<&'a str>,
    },
}

impl EventWriter {
    pub fn new(setup: &Setup, name: &str) -> Self {
        let (ids, lines) = (setup.nodes.clone(), EventLines::new(setup.scenario.link()));
        Self { name: name.to_owned(), ids, lines, died: Vec::new(), written: Vec::new() }
    }
}

impl Sink for EventWriter {
    fn record(&mut self, epoch: usize, event: Event) {
        let id = |address: &Address| match address {
            Address::Base => BASE_ID,
            Address::Node(node) => &self.ids[*node],
        };
        let ids = |nodes: &[usize]| nodes.iter().map(|&node| &self.ids[node][..]).collect();
        let body = match event {
            Event::Transmitted { round, transmission, delivery, is_ack } => Body::Transmission {
                kind: if is_ack { "ack" } else { round.id() },
                from: id(&transmission.from),
                to: transmission.to.iter().map(id).collect(),
                bytes: transmission.bytes,
                lost: delivery.lost.iter().map(id).collect(),
            },
            Event::Answered { nodes, .. } => {
                Body::Answer { answer: ids(nodes), died: ids(&std::mem::take(&mut self.died)) }
            }
            Event::Died { node, .. } => return self.died.push(node),
            _ => return,
        };
        let line = Line { method: &self.name, epoch, body };
        self.lines.write(&mut self.written, &line).expect("writing to memory cannot fail");
    }
}

/// A run's log, produced piece by piece so that it never has to fit in memory.
pub struct EventLog {
    writer: EventWriter,
    replay: Replay,
}

impl EventLog {
    pub fn new(setup: &Setup, run: &Run) -> Self {
        Self { writer: EventWriter::new(setup, &run.report.name), replay: run.replay_from(0) }
    }
}

impl Iterator for EventLog {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        const PIECE_BYTES: usize = 1 << 20;
        while self.writer.written.len() < PIECE_BYTES && !self.replay.is_finished() {
            self.replay.step(&mut self.writer);
        }
        Some(std::mem::take(&mut self.writer.written)).filter(|piece| !piece.is_empty())
    }
}
