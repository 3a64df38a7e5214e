//! The FUGPR paper's figures as sweeps, and a suite of cases on the bundled data.

use quietmote_sim::topk::Method;
use quietmote_trace::Alignment;
use serde_json::Value;

use crate::{LayoutKind, NetworkSpec, Sample, Scenario, Sweep, TopkSpec, TraceSpec};

/// The day of the paper's Intel data, and 1,100 epochs of 31 seconds into it.
const INTEL_SPAN: [&str; 2] = ["2004-03-01 00:00:00", "2004-03-01 09:27:49"];
const INTEL_CHANNELS: [&str; 3] = ["temperature", "humidity", "voltage"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Intel,
    Star,
    SmallGrid,
    LargeGrid,
}

impl Preset {
    /// Each with its id and its name.
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Intel, "figure-10", "Figure 10: Intel lab"),
        (Self::Star, "figure-11", "Figure 11: star"),
        (Self::SmallGrid, "figure-12", "Figure 12: 8×8 grid"),
        (Self::LargeGrid, "figure-13", "Figure 13: 12×12 grid"),
    ];

    /// `own` is a scenario on the user's files, with how they were read. Without it, and for the
    /// Intel lab without positions, the readings are synthetic and the title says so.
    pub fn scenario(self, own: Option<(&Scenario, &Alignment)>) -> Scenario {
        let (layout, nodes) = match self {
            Self::Intel => (LayoutKind::Random, 54),
            Self::Star => (LayoutKind::Star, 12),
            Self::SmallGrid => (LayoutKind::Grid, 64),
            Self::LargeGrid => (LayoutKind::Grid, 144),
        };
        let methods =
            [Method::Tag, Method::RangeCaching, Method::FilaLazy, Method::Fugpr, Method::Hush];
        let mut scenario = Scenario {
            trace: TraceSpec { nodes, ..TraceSpec::default() },
            network: NetworkSpec {
                layout: Some(layout),
                regions: (self == Self::Intel).then_some(10),
                ..NetworkSpec::default()
            },
            topk: TopkSpec { methods: methods.into(), ..TopkSpec::default() },
            ..Scenario::default()
        };
        let mut sweep = Sweep::default();
        let own = own.filter(|(own, ..)| self != Self::Intel || own.network.positions.is_some());
        let (data, nodes) = match own {
            None => {
                sweep.0.insert("seed".into(), (1..=3).map(Value::from).collect());
                (
                    if self == Self::Intel {
                        "a synthetic stand-in, not the Intel data"
                    } else {
                        "synthetic readings"
                    }
                    .to_owned(),
                    nodes,
                )
            }
            Some((own, alignment)) => {
                (scenario.trace, scenario.topk.history) = (own.trace.clone(), own.topk.history);
                let is_cut = self != Self::Intel && alignment.can_slice;
                scenario.trace.align.slices = is_cut.then_some(nodes);
                if self == Self::Intel {
                    take_intel_files(&mut scenario, &mut sweep, own, alignment);
                }
                let nodes = if is_cut { nodes } else { alignment.coverage.len() };
                (format!("your {nodes} nodes"), nodes)
            }
        };
        sweep.0.insert("topk.k".into(), (1..=nodes.min(10)).map(Value::from).collect());
        scenario.topk.k = scenario.topk.k.min(nodes);
        scenario.network.regions = scenario.network.regions.map(|regions| regions.min(nodes));
        let name = Self::ALL[self as usize].2;
        Scenario { title: Some(format!("{name}, on {data}")), sweep, ..scenario }
    }
}

fn take_intel_files(
    scenario: &mut Scenario,
    sweep: &mut Sweep,
    own: &Scenario,
    alignment: &Alignment,
) {
    let network = &mut scenario.network;
    (network.layout, network.positions) =
        (Some(LayoutKind::Positions), own.network.positions.clone());
    (network.base, network.range_m) = (own.network.base, own.network.range_m);
    if INTEL_CHANNELS.iter().all(|channel| alignment.channels.iter().any(|known| known == channel))
    {
        sweep.0.insert("trace.channel".into(), INTEL_CHANNELS.map(Value::from).into());
    }
    let (align, [start, end]) = (&mut scenario.trace.align, INTEL_SPAN);
    // An excerpt can reach that day by a few stray readings, which its alignment leaves out.
    let has_the_day = alignment.start.as_str() < "2004-03-01 01" && alignment.end.as_str() >= end;
    if has_the_day && align.start.is_none() && align.end.is_none() {
        (align.start, align.end) = (Some(start.to_owned()), Some(end.to_owned()));
    }
}

/// Five traces on three layouts, at k = 1, 5 and 9.
pub fn bundled_suite() -> Vec<(String, Scenario)> {
    let cases = [
        ("air-temperature-star", Sample::VlinderTemperature, LayoutKind::Star),
        ("air-temperature-random", Sample::VlinderTemperature, LayoutKind::Random),
        ("humidity-grid", Sample::VlinderHumidity, LayoutKind::Grid),
        ("warm-patches-grid", Sample::WarmPatches, LayoutKind::Grid),
        ("random-walk-random", Sample::RandomWalk, LayoutKind::Random),
    ];
    let case = |(name, sample, layout): (&str, Sample, LayoutKind)| {
        let mut scenario = Scenario::default();
        (scenario.trace.sample, scenario.network.layout) = (Some(sample), Some(layout));
        scenario.sweep.0.insert("topk.k".into(), [1, 5, 9].map(Value::from).into());
        (name.to_owned(), scenario)
    };
    cases.map(case).into()
}
