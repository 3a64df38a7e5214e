//! A small instance for each student, with one internal update, one join and one leave.
//!
//! Handed-out links depend on every draw here: the same id must get the same table for good.

mod question;

use std::fmt::Write;
use std::sync::Arc;

use quietmote_sim::topk::Method;
use quietmote_trace::Random;
use serde::{Deserialize, Serialize};

pub use self::question::{Question, Solution};
use crate::ViolationKind;
use crate::{Experiment, Frame, LayoutKind, Runner, Scenario, ScenarioError, Setup, Sites};

const NAMES: [&str; 9] = ["A", "B", "C", "D", "E", "F", "G", "H", "I"];
/// An instance whose filters leave no room for the next violation is abandoned after this many.
const TRIES_PER_EPOCH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Homework {
    /// Tells this assignment from another for the same students.
    pub seed: u32,
    pub nodes: usize,
    pub k: usize,
    /// Lazy FILA in place of eager.
    #[serde(default)]
    pub lazy: bool,
    /// A grid with relays in place of a star.
    #[serde(default)]
    pub relays: bool,
    /// Whether students are offered a check of their answers.
    #[serde(default)]
    pub practice: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub student: String,
    pub scenario: Scenario,
    pub setup: Setup,
    /// Start-up, then an epoch for each kind of violation.
    pub frames: Vec<Frame>,
}

impl Homework {
    pub const MAX_NODES: usize = NAMES.len();

    /// An internal update needs two nodes in the top, and a join one outside it.
    pub fn check(&self) -> Result<(), ScenarioError> {
        let message =
            format!("homework needs 3 to {} nodes, and k from 2 to one less", Self::MAX_NODES);
        let fits = self.nodes <= Self::MAX_NODES && (2..self.nodes).contains(&self.k);
        fits.then_some(()).ok_or(ScenarioError::new("homework", message))
    }

    pub fn method(&self) -> Method {
        if self.lazy { Method::FilaLazy } else { Method::FilaEager }
    }

    /// An id is the same whatever its letter case and the spaces in it.
    pub fn normal_id(student: &str) -> String {
        student.split_whitespace().collect::<String>().to_lowercase()
    }

    pub fn assign(&self, student: &str) -> Result<Assignment, ScenarioError> {
        self.check()?;
        let id = xxhash_rust::xxh3::xxh3_64(Self::normal_id(student).as_bytes());
        let mut random = Random::new(id, u64::from(self.seed));
        loop {
            if let Some(assignment) = self.attempt(&mut random) {
                return Ok(Assignment { student: student.trim().to_owned(), ..assignment });
            }
        }
    }

    fn attempt(&self, random: &mut Random) -> Option<Assignment> {
        let mut draw = |count: usize| (random.uniform() * count as f64) as usize;
        let mut first: Vec<usize> = Vec::new();
        for level in 0..self.nodes {
            first.insert(draw(level + 1), 20 + 12 * level + 2 * draw(3));
        }
        let mut kinds = vec![ViolationKind::Internal, ViolationKind::Join, ViolationKind::Leave];
        let (mut rows, mut assignment) = (vec![first], None);
        while !kinds.is_empty() {
            let kind = kinds.remove(draw(kinds.len()));
            let next = (0..TRIES_PER_EPOCH).find_map(|_| {
                let wobble = |reading: &usize| reading + 2 * draw(3) - 2;
                let mut row: Vec<usize> = rows[rows.len() - 1].iter().map(wobble).collect();
                row[draw(self.nodes)] = 10 + 2 * draw(6 * self.nodes + 8);
                let tried = self.run(&[&rows[..], &[row.clone()]].concat());
                is_clean_example(&tried.frames, kind).then_some((row, tried))
            })?;
            rows.push(next.0);
            assignment = Some(next.1);
        }
        assignment
    }

    fn run(&self, rows: &[Vec<usize>]) -> Assignment {
        let mut table = String::new();
        for (node, name) in NAMES[..self.nodes].iter().enumerate() {
            table.push_str(name);
            rows.iter().for_each(|row| _ = write!(table, " {}", row[node]));
            table.push('\n');
        }
        let mut scenario = Scenario::default();
        scenario.trace.table = Some(table);
        scenario.network.layout =
            Some(if self.relays { LayoutKind::Grid } else { LayoutKind::Star });
        (scenario.topk.k, scenario.topk.history) = (self.k, 0);
        scenario.topk.methods = vec![self.method()];
        let experiment = Experiment::make_trace(&scenario)
            .and_then(|trace| {
                let trace = Arc::new(trace.expect("a table needs no file"));
                Experiment::prepare(&scenario, trace, &Sites::default(), None)
            })
            .expect("the homework was checked");
        let run = Runner::new(&experiment, self.method()).finish();
        let frames = run.frames(&experiment, 0..rows.len(), None);
        Assignment { student: String::new(), scenario, setup: experiment.setup, frames }
    }
}

/// Whether the last epoch has one violation, of this kind, that changes the answer, and no value
/// in it equals another node's reading or a bound.
fn is_clean_example(frames: &[Frame], kind: ViolationKind) -> bool {
    let [.., before, frame] = frames else { return false };
    let bounds = frame.filters.iter().chain(&frame.next_filters).flatten();
    let is_tied = |(node, reading): (usize, &f64)| {
        frame.readings[..node].contains(reading)
            || bounds.clone().any(|filter| filter.low == *reading || filter.high == *reading)
    };
    matches!(frame.violations[..], [only] if only.kind == kind)
        && frame.answer != before.answer
        && !frame.readings.iter().enumerate().any(is_tied)
}
