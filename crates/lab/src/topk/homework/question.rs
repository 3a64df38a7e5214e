//! What a student is asked about each epoch, with the answers that its events give.

use std::collections::BTreeSet;

use quietmote_sim::topk::Interval;

use super::Assignment;
use crate::{Frame, ViolationKind};

/// Students round each message's cost as they go.
const TOLERANCE_MJ: f64 = 0.025;

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub epoch: usize,
    pub prompt: &'static str,
    pub solution: Solution,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Solution {
    Kind(ViolationKind),
    Nodes(BTreeSet<String>),
    Bounds(Interval),
    EnergyMj(f64),
}

impl Assignment {
    pub fn questions(&self) -> Vec<Question> {
        self.frames[1..].iter().flat_map(|frame| self.questions_on(frame)).collect()
    }

    fn questions_on(&self, frame: &Frame) -> [Question; 4] {
        let violation = frame.violations[0];
        let orders = frame.phases.iter().flat_map(|phase| &phase.orders);
        let asked = orders.filter(|(_, order)| order.asks_for_reply());
        let bounds = frame.next_filters[violation.node].expect("FILA gives every node a filter");
        [
            ("Which kind of violation is it?", Solution::Kind(violation.kind)),
            (
                "Which nodes get a probe or a threshold?",
                Solution::Nodes(asked.map(|(node, _)| self.setup.nodes[*node].clone()).collect()),
            ),
            ("What are the violator's new bounds?", Solution::Bounds(bounds)),
            ("How many mJ do the nodes spend?", Solution::EnergyMj(frame.energy_mj())),
        ]
        .map(|(prompt, solution)| Question { epoch: frame.epoch, prompt, solution })
    }
}

impl Solution {
    /// Takes an answer as a student would type it.
    pub fn accepts(&self, typed: &str) -> bool {
        let typed = typed.trim().to_lowercase().replace('−', "-").replace('∞', "inf");
        match self {
            Self::Kind(kind) => typed == kind.name(),
            Self::Nodes(nodes) => {
                let words = typed.split(|c: char| !c.is_alphabetic());
                let letters = words
                    .filter(|word| !["and", "node", "nodes", "none", "nobody"].contains(word))
                    .flat_map(str::chars);
                let named: BTreeSet<_> = letters.map(|c| c.to_uppercase().to_string()).collect();
                !typed.is_empty() && named == *nodes
            }
            Self::Bounds(Interval { low, high }) => {
                let inside = typed.trim_matches(['[', ']', '(', ')']);
                let spaced = inside.split([' ', '\u{a0}', ';']).filter(|word| *word != "to");
                [numbers(spaced), numbers(inside.split(','))].contains(&Some(vec![*low, *high]))
            }
            Self::EnergyMj(energy_mj) => matches!(
                numbers([typed.trim_end_matches("mj")]).as_deref(),
                Some([typed]) if (typed - energy_mj).abs() <= TOLERANCE_MJ
            ),
        }
    }
}

fn numbers<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<Vec<f64>> {
    let words = words.into_iter().map(|word| word.trim().trim_end_matches(','));
    words.filter(|word| !word.is_empty()).map(|word| word.replace(',', ".").parse().ok()).collect()
}
