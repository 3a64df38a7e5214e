//! A run as a row of results.

use std::collections::BTreeMap;

use quietmote_lab::format::{count, energy, percent};
use quietmote_lab::mobile::Method;
use quietmote_lab::{Cell, Progress, Row, Score};
use serde_json::{Map, Value, json};

use crate::Mobile;
use crate::network::Kind;
use crate::panels::clock;
use crate::run::Run;
use crate::world::World;

pub const COLUMNS: [(&str, &str); 5] = [
    ("Energy", "What the nodes spent on queries and replies. Neighbour discovery is apart."),
    ("Cost", "C: that energy as a share of flooding's every 10 s."),
    ("Fresh", "The share of reachable nodes whose value at the querier is within the tolerance."),
    ("In leaks", "The same, while there is a leak."),
    ("Quality", "The paper's quality: the share of those who should have replied that did."),
];

pub fn score(lab: &Mobile, method: Method, progress: Progress) -> Score {
    let (world, run) = (&*lab.world, lab.run_of(method, progress));
    let (meter, cost) = (&run.end.meter, lab.cost(run, progress));
    let (freshness, leak_freshness) = (run.mean_freshness(), run.leak_freshness(world));
    let messages: u64 = Kind::ALL.iter().map(|&kind| meter.messages(kind)).sum();
    let metrics = [
        Some(run.energy_mj()),
        Some(meter.energy_mj(Kind::Beacon)),
        Some(messages as f64),
        run.quality(),
        freshness,
        leak_freshness,
        cost,
        freshness.zip(cost).map(|(freshness, cost)| freshness - lab.plan.alpha * cost),
        Some(run.queries.len() as f64),
        Some(run.total(|asked| asked.garbled + asked.stranded) as f64),
    ];
    let cells = metrics.into_iter().map(|metric| metric.map_or(Cell::Empty, Cell::Number));
    let cells = cells.chain([remark(world, run).map_or(Cell::Empty, Cell::Text)]).collect();
    let shown = [
        Some(energy(run.energy_mj())),
        cost.map(|cost| format!("{cost:.2}")),
        freshness.map(percent),
        leak_freshness.map(percent),
        run.quality().map(|quality| format!("{quality:.2}")),
    ];
    Score {
        row: Row { method: method.card().id.to_owned(), cells },
        shown: shown.map(|cell| cell.unwrap_or_else(|| "–".to_owned())).into(),
        details: details(world, run).to_string(),
    }
}

/// Why a result is missing, or not what it seems.
fn remark(world: &World, run: &Run) -> Option<String> {
    let died_s = |address| run.end.meter.died_s(address, world.story.duration_s);
    let deaths: Vec<f64> = (0..world.querier()).filter_map(died_s).collect();
    let alone = run.freshness.iter().filter(|sample| sample.is_none()).count();
    let left_out = format!("{alone} of {} moments", run.freshness.len());
    let querier = match (died_s(world.querier()), alone) {
        (Some(time_s), _) => Some(format!(
            "The querier died at {}, so freshness leaves out {left_out}.",
            clock(time_s)
        )),
        // A few such moments change nothing, and the details count them.
        (None, _) if 20 * alone < run.freshness.len() => None,
        (None, _) if alone == run.freshness.len() => {
            Some("No node with a reading was ever within the querier's reach.".to_owned())
        }
        (None, _) => {
            Some(format!("Nobody was reachable in {left_out}, which freshness leaves out."))
        }
    };
    let is_silent = run.total(|asked| asked.replies) == 0 && alone < run.freshness.len();
    let silence = is_silent.then(|| match run.total(|asked| asked.garbled + asked.stranded) {
        0 => "No reply arrived, since no node was asked for one.".to_owned(),
        lost => format!("No reply arrived: all {lost} were lost."),
    });
    let first_death = deaths.iter().copied().reduce(f64::min).map(|first_s| {
        format!("{} died, the first at {}.", count(deaths.len(), "node"), clock(first_s))
    });
    let sentences: Vec<String> = [querier, silence, first_death].into_iter().flatten().collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn details(world: &World, run: &Run) -> Value {
    let (meter, end_s, nodes) =
        (&run.end.meter, world.story.duration_s, world.setting.ids.iter().zip(0..));
    let spent: Map<_, _> =
        nodes.clone().map(|(id, at)| (id.clone(), meter.spent_mj(at).into())).collect();
    let died: Map<_, _> =
        nodes.filter_map(|(id, at)| Some((id.clone(), meter.died_s(at, end_s)?.into()))).collect();
    let messages: BTreeMap<_, _> = Kind::ALL.map(|kind| (kind.id(), meter.messages(kind))).into();
    let mut strategies = BTreeMap::new();
    for asked in &run.queries {
        *strategies.entry(asked.next.to_string()).or_insert(0) += 1;
    }
    json!({
        "replies": run.total(|asked| asked.replies),
        "stranded_replies": run.total(|asked| asked.stranded),
        "unreachable_moments": run.freshness.iter().filter(|sample| sample.is_none()).count(),
        "kind_messages": messages,
        "strategies": strategies,
        "idle_mj": meter.idle_mj(end_s),
        "querier_mj": meter.spent_mj(world.querier()),
        "querier_died_s": meter.died_s(world.querier(), end_s),
        "node_spent_mj": spent,
        "node_died_s": died,
    })
}
