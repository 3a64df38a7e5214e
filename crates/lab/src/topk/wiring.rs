//! The network that a scenario describes, for the nodes of its trace.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use quietmote_sim::{Address, Deliveries, Layout, Network, Routing};
use quietmote_trace::limits::MAX_MAGNITUDE;
use quietmote_trace::{Connection, Point, Positions, Trace};
use serde::{Deserialize, Serialize};

use super::edit::{edit_places, refusal};
use crate::{Edit, LayoutKind, NetworkSpec, Scenario, ScenarioError};

/// Without a setting, the first of these that connects the network is used.
const DELIVERIES: [f64; 7] = [0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.001];

/// The contents of the network's files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sites {
    pub positions: Option<Positions>,
    pub links: Option<Vec<Connection>>,
}

impl Sites {
    pub fn lists(&self, id: &str) -> bool {
        let is_linked = self.links.iter().flatten().any(|link| link.from == id || link.to == id);
        is_linked || self.positions.as_ref().is_some_and(|positions| place(positions, id).is_some())
    }
}

pub struct Wired {
    pub trace: Arc<Trace>,
    pub network: Network,
    pub routing: Routing,
    pub notes: Vec<String>,
}

pub fn wire(
    scenario: &Scenario,
    mut trace: Arc<Trace>,
    sites: &Sites,
) -> Result<Wired, ScenarioError> {
    let (spec, nodes, mut notes) = (&scenario.network, trace.nodes().len(), Vec::new());
    let needs =
        |key, what: &str| ScenarioError::new(key, format!("this layout needs a file of {what}"));
    if spec.regions.is_some_and(|regions| !(1..=nodes).contains(&regions)) {
        return Err(ScenarioError::new(
            "network.regions",
            format!("there can be 1 to {nodes} regions"),
        ));
    }
    let mut routing =
        Routing { measured: None, regions: spec.regions.map(|count| (count, scenario.seed)) };
    let has_moves = scenario.edits.iter().any(|edit| matches!(edit, Edit::Move { .. }));
    let mut layout = match spec.kind() {
        LayoutKind::Star => Layout::star(nodes),
        LayoutKind::Grid => Layout::grid(nodes),
        LayoutKind::Random => placed(Layout::scatter(nodes, scenario.seed), spec)?,
        LayoutKind::Positions => {
            let positions = sites
                .positions
                .as_ref()
                .ok_or_else(|| needs("network.positions", "id, x and y"))?;
            keep_listed(&mut trace, "positions", |id| place(positions, id).is_some(), &mut notes)?;
            placed(trace.nodes().iter().filter_map(|id| place(positions, id)).collect(), spec)?
        }
        LayoutKind::Links if has_moves => {
            return Err(refusal(
                "nodes cannot be moved where a file of links decides who hears whom",
            ));
        }
        LayoutKind::Links => {
            let links = sites
                .links
                .as_ref()
                .ok_or_else(|| needs("network.links", "senders and receivers"))?;
            let linked: BTreeSet<&str> =
                links.iter().flat_map(|link| [&link.from[..], &link.to]).collect();
            keep_listed(&mut trace, "links", |id| linked.contains(id), &mut notes)?;
            let network = over_links(
                &trace,
                links,
                sites.positions.as_ref(),
                spec,
                &mut routing,
                &mut notes,
            )?;
            return Ok(Wired { trace, network, routing, notes });
        }
    };
    edit_places(&scenario.edits, trace.nodes(), &mut layout)?;
    let range_m = layout.range_m;
    let network = routing.route(layout, |_| true).connected().map_err(|cut| {
        let (stranded, needed_m) =
            (name_nodes(&trace, &cut.stranded), (cut.connecting_range_m * 10.0).ceil() / 10.0);
        if has_moves && spec.range_m.is_none() {
            return refusal(format!("after the moves, {stranded} cannot reach the base station"));
        }
        let message = format!(
            "the network is disconnected: with a range of {range_m} m, {stranded} cannot reach \
             the base station; {needed_m} m would connect every node"
        );
        ScenarioError::new("network.range_m", message)
    })?;
    Ok(Wired { trace, network, routing, notes })
}

fn placed(places: Vec<Point>, spec: &NetworkSpec) -> Result<Layout, ScenarioError> {
    if spec.range_m.is_some_and(|range_m| !(range_m > 0.0 && range_m <= MAX_MAGNITUDE)) {
        return Err(ScenarioError::new("network.range_m", "the radio range must be above zero"));
    }
    if !spec.base.iter().flatten().all(|coordinate| coordinate.abs() <= MAX_MAGNITUDE) {
        return Err(ScenarioError::new("network.base", "x and y must be finite numbers"));
    }
    Ok(Layout::given(places, spec.base.map(|[x, y]| Point { x, y }), spec.range_m))
}

fn place(positions: &Positions, id: &str) -> Option<Point> {
    let any_case = || positions.iter().find(|(other, _)| other.eq_ignore_ascii_case(id));
    positions.get_key_value(id).or_else(any_case).map(|(_, place)| *place)
}

/// Logs pick up a few garbled ids, so up to a tenth of the nodes may be unlisted and left out.
fn keep_listed(
    trace: &mut Arc<Trace>,
    file: &str,
    is_listed: impl Fn(&str) -> bool,
    notes: &mut Vec<String>,
) -> Result<(), ScenarioError> {
    let (listed, unlisted): (Vec<usize>, Vec<usize>) =
        (0..trace.nodes().len()).partition(|&node| is_listed(&trace.nodes()[node]));
    if unlisted.is_empty() {
        return Ok(());
    }
    let message = format!("{file} file does not list {}", name_nodes(trace, &unlisted));
    if unlisted.len() * 10 > trace.nodes().len() || trace.clock.is_none() {
        return Err(ScenarioError::new(&format!("network.{file}"), format!("the {message}")));
    }
    notes.push(format!("The {message}, so the network is without them."));
    *trace = Arc::new(trace.with_nodes(&listed));
    Ok(())
}

fn over_links(
    trace: &Trace,
    links: &[Connection],
    positions: Option<&Positions>,
    spec: &NetworkSpec,
    routing: &mut Routing,
    notes: &mut Vec<String>,
) -> Result<Network, ScenarioError> {
    let ids = trace.nodes();
    let mut addresses: BTreeMap<&str, Address> =
        (0..).zip(ids).map(|(node, id)| (&id[..], Address::Node(node))).collect();
    let ends = links
        .iter()
        .flat_map(|link| [&link.from[..], &link.to])
        .filter(|id| !addresses.contains_key(id));
    let is_base = |id: &&str| {
        ["0", "base", "sink", "gateway", "root"].iter().any(|name| id.eq_ignore_ascii_case(name))
    };
    let message =
        "the links must include the base station, under the id base, sink, gateway, root or 0";
    let base =
        { ends }.find(is_base).ok_or_else(|| ScenarioError::new("network.links", message))?;
    addresses.insert(base, Address::Base);

    let mut deliveries = Deliveries::new();
    for Connection { from, to, delivery } in links {
        if let (Some(&from), Some(&to)) = (addresses.get(&from[..]), addresses.get(&to[..])) {
            let worst = deliveries.entry((from, to)).or_insert(1.0);
            *worst = worst.min(*delivery);
        }
    }
    let places: Option<Vec<Point>> =
        positions.and_then(|positions| ids.iter().map(|id| place(positions, id)).collect());
    let layout = match &places {
        Some(places) => placed(places.clone(), spec)?,
        None if spec.regions.is_some() => {
            return Err(ScenarioError::new("network.regions", "regions need the nodes' positions"));
        }
        None => Layout::star(ids.len()),
    };
    let mut stranded = Vec::new();
    for &least in spec.min_delivery.as_ref().map_or(&DELIVERIES[..], std::slice::from_ref) {
        routing.measured = Some((deliveries.clone(), least));
        match routing.route(layout.clone(), |_| true).connected() {
            Ok(network) => {
                notes.push(format!(
                    "The base station is {base}, and links that deliver at least {least} of their \
                     messages are used."
                ));
                return Ok(if places.is_some() { network } else { network.drawn_as_rings() });
            }
            Err(cut) => stranded = cut.stranded,
        }
    }
    let message = format!(
        "the network is disconnected: no chain of good enough links joins {} to the base station",
        name_nodes(trace, &stranded)
    );
    Err(ScenarioError::new(
        if spec.min_delivery.is_some() { "network.min_delivery" } else { "network.links" },
        message,
    ))
}

fn name_nodes(trace: &Trace, nodes: &[usize]) -> String {
    const SHOWN: usize = 4;
    let shown = nodes
        .iter()
        .take(SHOWN)
        .map(|&node| &trace.nodes()[node][..])
        .collect::<Vec<_>>()
        .join(", ");
    match nodes.len() {
        1 => format!("node {shown}"),
        ..=SHOWN => format!("nodes {shown}"),
        all => format!("nodes {shown} and {} more", all - SHOWN),
    }
}
