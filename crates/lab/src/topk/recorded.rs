//! An external method, replayed from its event log. Its energy is added up afresh, and its answers
//! are checked against the scenario's readings.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use quietmote_models::Normal;
use quietmote_sim::topk::{Briefing, Conditions, Death, Event, Heard, Interval, Ledger, Method};
use quietmote_sim::topk::{Round, Simulation, Sink, Transmission};
use quietmote_sim::{Address, Delivery, Network};
use serde::Deserialize;

use crate::{BASE_ID, Experiment, Link, Runner, Scenario, ScenarioError};

#[derive(Deserialize)]
struct Line<'a> {
    #[serde(borrow)]
    method: Cow<'a, str>,
    epoch: usize,
    #[serde(borrow)]
    kind: Option<Cow<'a, str>>,
    from: Option<String>,
    #[serde(default)]
    to: Vec<String>,
    bytes: Option<u32>,
    #[serde(default)]
    lost: Vec<String>,
    answer: Option<Vec<String>>,
    #[serde(default)]
    died: Vec<String>,
    scenario: Option<String>,
}

struct Sent {
    /// `None` for an acknowledgement.
    round: Option<Round>,
    from: Address,
    to: Vec<Address>,
    bytes: usize,
    delivery: Delivery,
}

#[derive(Default)]
struct Epoch {
    sent: Vec<Sent>,
    answer: Vec<usize>,
    died: Vec<usize>,
}

#[derive(Clone)]
struct Recorded {
    epochs: Arc<Vec<Epoch>>,
    briefing: Briefing,
    conditions: Arc<Conditions>,
    played: usize,
    ledger: Ledger,
    heard: Vec<Option<Heard>>,
}

fn lines(log: &[u8]) -> impl Iterator<Item = (usize, serde_json::Result<Line<'_>>)> {
    let numbered = (1..)
        .zip(log.strip_prefix("\u{feff}".as_bytes()).unwrap_or(log).split(|&byte| byte == b'\n'));
    numbered
        .filter(|(_, line)| !line.trim_ascii().is_empty())
        .map(|(number, line)| (number, serde_json::from_slice(line)))
}

/// `None` unless this is an event log, and otherwise the scenario that it says it is from.
pub fn scenario_of_log(log: &[u8]) -> Option<Option<Scenario>> {
    // A file of one endless line is not searched for its end.
    let first = lines(&log[..log.len().min(1 << 20)])
        .next()?
        .1
        .ok()
        .filter(|line| line.bytes.is_some() || line.answer.is_some())?;
    Some(first.scenario.and_then(|link| Link::parse(&link).ok()).map(|link| link.scenario))
}

impl Runner {
    /// Replays the first method in the log that is not a built-in one.
    pub fn replaying(experiment: &Experiment, log: &[u8]) -> Result<Self, ScenarioError> {
        let (name, epochs) =
            read(experiment, log).map_err(|cause| ScenarioError::new("topk.events", cause))?;
        let (epochs, briefing, nodes) =
            (Arc::new(epochs), experiment.briefing.clone(), experiment.setup.nodes.len());
        let deployer = move |conditions: &Arc<Conditions>| {
            let (epochs, briefing, conditions) =
                (epochs.clone(), briefing.clone(), conditions.clone());
            vec![Box::new(Recorded {
                epochs,
                briefing,
                conditions,
                played: 0,
                ledger: Ledger::new(nodes),
                heard: vec![None; nodes],
            }) as _]
        };
        Ok(Self::of(experiment, Method::External, &name, Arc::new(deployer)).without_lifetime())
    }
}

fn read(experiment: &Experiment, log: &[u8]) -> Result<(String, Vec<Epoch>), String> {
    let setup = &experiment.setup;
    let columns: BTreeMap<&str, usize> = setup.nodes.iter().map(String::as_str).zip(0..).collect();
    let (mut name, mut epochs, mut current) = (None, Vec::new(), Epoch::default());
    let mut is_repaired = false;
    for (number, line) in lines(log) {
        let at = |cause: &str| format!("line {number} of the events {cause}");
        let line = line.map_err(|_| at("is not an event"))?;
        let is_built_in = Method::ALL.iter().any(|method| method.id() == line.method);
        if is_built_in || *name.get_or_insert_with(|| line.method.to_string()) != line.method {
            continue;
        }
        if line.epoch != setup.epochs.start + epochs.len() || !setup.epochs.contains(&line.epoch) {
            return Err(at(&format!(
                "is for epoch {}, so they are from another trace or history",
                line.epoch
            )));
        }
        let node = |id: &String| {
            columns
                .get(&id[..])
                .copied()
                .ok_or_else(|| at(&format!("names node {id}, which is not in this data")))
        };
        let address = |id: &String| {
            if id == BASE_ID { Ok(Address::Base) } else { node(id).map(Address::Node) }
        };
        if let Some(answer) = &line.answer {
            current.answer = answer.iter().map(node).collect::<Result<_, _>>()?;
            current.died = line.died.iter().map(node).collect::<Result<_, _>>()?;
            epochs.push(std::mem::take(&mut current));
            continue;
        }
        let (Some(kind), Some(from), Some(bytes)) = (&line.kind, &line.from, line.bytes) else {
            return Err(at("is not an event"));
        };
        let round = Round::ALL.into_iter().find(|round| round.id() == kind);
        if round.is_none() && kind != "ack" {
            return Err(at("is no known kind of message"));
        }
        let (from, to) =
            (address(from)?, line.to.iter().map(address).collect::<Result<Vec<_>, _>>()?);
        is_repaired |= round == Some(Round::Repair);
        let is_child = |child, parent| matches!(child, Address::Node(node) if setup.network.parent(node) == parent);
        if !is_repaired && !to.iter().all(|&to| is_child(from, to) || is_child(to, from)) {
            return Err(at("is a hop outside this routing tree, so they are from another network"));
        }
        let delivery = Delivery { lost: line.lost.iter().map(address).collect::<Result<_, _>>()? };
        current.sent.push(Sent { round, from, to, bytes: bytes as usize, delivery });
    }
    let name = name.ok_or("none of the events are from an external method")?;
    if epochs.len() < setup.epochs.len() {
        return Err(format!(
            "the events end after {} of the {} metered epochs",
            epochs.len(),
            setup.epochs.len()
        ));
    }
    Ok((name, epochs))
}

impl Simulation for Recorded {
    fn epoch(&self) -> usize {
        self.conditions.first_epoch + self.played
    }

    fn is_finished(&self) -> bool {
        self.played == self.epochs.len()
    }

    fn step(&mut self, sink: &mut dyn Sink) {
        let (epoch, Epoch { sent, answer, died }) = (self.epoch(), &self.epochs[self.played]);
        for &node in died {
            let death = Death { epoch, is_crash: self.conditions.crashes.contains(&(node, epoch)) };
            self.ledger.deaths[node] = Some(death);
            sink.record(epoch, Event::Died { node, death });
        }
        let mut current = None;
        for Sent { round: own, from, to, bytes, delivery } in sent {
            let round = own.or(current).unwrap_or(Round::Report);
            if current.replace(round) != Some(round) {
                sink.record(epoch, Event::Round(round));
            }
            let transmission = Transmission { from: *from, to, bytes: *bytes };
            self.ledger.charge(round, transmission, &self.briefing.radio);
            sink.record(
                epoch,
                Event::Transmitted { round, transmission, delivery, is_ack: own.is_none() },
            );
        }
        let (correct, error) = self
            .briefing
            .settings
            .query()
            .judge(&self.ledger.living(self.conditions.truth.row(epoch)), answer);
        self.ledger.score(correct, error);
        sink.record(epoch, Event::Answered { nodes: answer, correct });
        self.played += 1;
    }

    fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    fn network(&self) -> &Arc<Network> {
        &self.briefing.network
    }

    fn filters(&self) -> Vec<Option<Interval>> {
        vec![None; self.heard.len()]
    }

    fn heard(&self) -> &[Option<Heard>] {
        &self.heard
    }

    fn forecast(&self, _node: usize, _steps: usize) -> Option<Vec<Normal>> {
        None
    }

    fn remark(&self) -> Option<&str> {
        Some("Replayed from events, which do not count violations, retries or lost messages.")
    }

    fn checkpoint(&self) -> Box<dyn Simulation> {
        Box::new(self.clone())
    }
}
