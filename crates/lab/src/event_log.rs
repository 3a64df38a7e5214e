//! Events as JSON Lines: one line for each transmission and each answer.

use quietmote_sim::Address;
use quietmote_sim::topk::{Event, Method};
use serde::Serialize;

use crate::experiment::BASE_ID;
use crate::{Replay, Run, Setup};

/// A run's log, produced piece by piece so that it never has to fit in memory.
pub struct EventLog {
    method: Method,
    ids: Vec<String>,
    replay: Replay,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Line<'a> {
    Transmission {
        method: Method,
        epoch: usize,
        kind: &'a str,
        from: &'a str,
        to: Vec<&'a str>,
        bytes: usize,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        lost: Vec<&'a str>,
    },
    Answer {
        method: Method,
        epoch: usize,
        answer: Vec<&'a str>,
    },
}

impl EventLog {
    pub fn new(setup: &Setup, run: &Run) -> Self {
        Self { method: run.report.method, ids: setup.nodes.clone(), replay: run.replay_from(0) }
    }
}

impl Iterator for EventLog {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        const PIECE_BYTES: usize = 1 << 20;
        let method = self.method;
        let id = |address: &Address| match address {
            Address::Base => BASE_ID,
            Address::Node(node) => &self.ids[*node],
        };
        let mut piece = Vec::new();
        while piece.len() < PIECE_BYTES && !self.replay.is_finished() {
            self.replay.step(&mut |epoch, event: Event| {
                let line = match event {
                    Event::Transmitted { round, transmission, delivery } => Line::Transmission {
                        method,
                        epoch,
                        kind: round.id(),
                        from: id(&transmission.from),
                        to: transmission.to.iter().map(id).collect(),
                        bytes: transmission.bytes,
                        lost: delivery.lost.iter().map(id).collect(),
                    },
                    Event::Answered { nodes, .. } => {
                        let answer = nodes.iter().map(|&node| id(&Address::Node(node))).collect();
                        Line::Answer { method, epoch, answer }
                    }
                    _ => return,
                };
                serde_json::to_writer(&mut piece, &line).expect("writing to memory cannot fail");
                piece.push(b'\n');
            });
        }
        (!piece.is_empty()).then_some(piece)
    }
}
