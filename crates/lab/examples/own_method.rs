//! A top-k method from outside the crates, run beside two of theirs.
//!
//! Nodes above a threshold report in every epoch, and the rest stay silent. The base station
//! moves the threshold when it hears too few or too many.

use quietmote_lab::{Experiment, Report, Runner, Scenario, ScenarioError, Sites};
use quietmote_sim::topk::{Base, Briefing, Content, Downlink, Method, Node, Order};
use quietmote_sim::topk::{Protocol, Shared, Uplink};

const NO_THRESHOLD: f64 = f64::NEG_INFINITY;

#[derive(Clone)]
struct Mote {
    threshold: f64,
    /// This epoch's reading, until it is sent.
    unsent: Option<f64>,
}

impl Mote {
    fn report(&mut self, send: &mut impl FnMut(Content)) {
        if let Some(reading) = self.unsent.take_if(|reading| *reading > self.threshold) {
            send(Content::Reading(reading));
        }
    }
}

impl Node for Mote {
    fn sense(&mut self, reading: f64, send: &mut impl FnMut(Content)) {
        self.unsent = Some(reading);
        self.report(send);
    }

    fn obey(&mut self, order: Order, send: &mut impl FnMut(Content)) {
        if let Order::Threshold(threshold) = order {
            self.threshold = threshold;
            self.report(send);
        }
    }

    fn listens(&self) -> bool {
        true
    }
}

#[derive(Clone)]
struct Station {
    k: usize,
    threshold: f64,
    /// This epoch's nodes and readings, highest first.
    heard: Vec<(usize, f64)>,
    answer: Vec<usize>,
}

impl Base for Station {
    fn hear_reports(&mut self, records: &[Uplink]) {
        self.heard.clear();
        self.hear_replies(records);
    }

    fn hear_replies(&mut self, records: &[Uplink]) {
        self.heard.extend(records.iter().filter_map(|up| Some((up.node, up.reading()?))));
        self.heard.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.answer = self.heard.iter().take(self.k).map(|&(node, _)| node).collect();
    }

    fn next_downlink(&mut self) -> Option<Downlink> {
        if self.heard.len() < self.k && self.threshold > NO_THRESHOLD {
            self.threshold = NO_THRESHOLD;
        } else if self.heard.len() > 3 * self.k {
            self.threshold = self.heard[2 * self.k].1;
            self.heard.truncate(2 * self.k);
        } else {
            return None;
        }
        let order = Order::Threshold(self.threshold);
        let shared = Some(Shared { order, named: Vec::new(), broadcast: true });
        Some(Downlink { shared, ..Downlink::default() })
    }

    fn answer(&self) -> &[usize] {
        &self.answer
    }
}

fn protocol(briefing: &Briefing) -> Protocol<Mote, Station> {
    let (k, threshold) = (briefing.settings.k, NO_THRESHOLD);
    let base = Station { k, threshold, heard: Vec::new(), answer: Vec::new() };
    Protocol { node: Mote { threshold, unsent: None }, base, remark: None }
}

fn compare(scenario: &Scenario) -> Result<[Report; 3], ScenarioError> {
    let trace = Experiment::make_trace(scenario)?.expect("a synthetic sample needs no file");
    let experiment = Experiment::prepare(scenario, trace.into(), &Sites::default(), None)?;
    let runners = [
        Runner::of_protocol(&experiment, "threshold", protocol),
        Runner::new(&experiment, Method::Tag),
        Runner::new(&experiment, Method::FilaLazy),
    ];
    Ok(runners.map(|runner| runner.finish().report))
}

fn main() -> Result<(), ScenarioError> {
    for Report { name, energy_mj, wrong_epochs, .. } in compare(&Scenario::default())? {
        println!("{name:10} {energy_mj:8.0} mJ, {wrong_epochs} wrong epochs");
    }
    Ok(())
}

#[test]
fn it_is_exact_and_spends_less_than_tag() {
    for seed in 1..=3 {
        let [own, tag, _] = compare(&Scenario { seed, ..Scenario::default() }).unwrap();
        assert_eq!(own.wrong_epochs, 0);
        assert!(0.0 < own.energy_mj && own.energy_mj < tag.energy_mj);
    }
}
