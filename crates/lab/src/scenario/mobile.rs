//! The scenario's `[mobile]`, and that lab's methods and metrics.

use serde::{Deserialize, Serialize};

use crate::kind::methods;
use crate::{Ink, Lab, Metric, Profile, Scenario};

methods! {
    Flooding = "flooding", "Flooding", Ink::Hue(3), "Every node passes the query on and replies.";
    Location = "location", "Location", Ink::Hue(6), "Only the nodes in a region reply.";
    Probabilistic = "probabilistic", "Probabilistic", Ink::Hue(1), "Each neighbour is handed the query by chance.";
    Sampling = "sampling", "Sampling", Ink::Hue(2), "Every node passes the query on, and replies by chance.";
    Rule = "rule", "Rule", Ink::Hue(5), "Your conditions choose how and when to ask.";
    Learned = "learned", "Learned", Ink::Hue(0), "A trained network chooses how and when to ask.";
}

/// The mobile lab's site, network, leaks and methods.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MobileSpec {
    /// The methods to compare.
    #[cfg_attr(feature = "schema", schemars(length(min = 1), extend("uniqueItems" = true)))]
    pub methods: Vec<Method>,
    /// The run's length. Without it, an hour or the length of the files.
    pub duration_s: Option<f64>,

    /// How many move on the site.
    pub nodes: usize,
    /// Of the square site. Without it, there are 100 nodes to the square kilometre.
    pub side_m: Option<f64>,
    /// Whether nodes walk to random waypoints alone or in groups.
    pub mobility: Mobility,
    /// The least speed of a walk to a waypoint.
    pub slowest_mps: f64,
    /// The greatest.
    pub fastest_mps: f64,
    /// How many there are, with group mobility.
    pub groups: usize,
    /// How far members wander from their group's centre.
    pub group_radius_m: f64,
    /// A file of movements, in place of generated ones.
    pub movements: Option<String>,
    /// Multiplies every node's speed, until the first of `speed_changes`.
    pub speed: f64,
    /// Later factors on every node's speed.
    pub speed_changes: Vec<SpeedChange>,

    /// The radio's range.
    pub range_m: f64,
    /// The time that one hop takes.
    pub hop_delay_s: f64,
    /// The share of replies lost on each hop.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub reply_loss: f64,
    /// The share of queries lost on each hop.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub query_loss: f64,
    /// The time between rounds of neighbour discovery.
    pub beacon_s: f64,
    /// A query's payload.
    pub query_bytes: usize,
    /// A reply's payload.
    pub reply_bytes: usize,
    /// A beacon's payload.
    pub beacon_bytes: usize,
    /// The querier's x and y in metres. Without it, the middle of the nodes.
    pub querier: Option<[f64; 2]>,
    /// The querier's battery. Without it, it never runs flat.
    pub querier_capacity_j: Option<f64>,
    /// When the querier stops.
    pub querier_dies_s: Option<f64>,
    /// Nodes that stop at given times.
    pub deaths: Vec<Death>,

    /// Whether leaks also start by themselves, at times that the seed gives.
    pub seeded_leaks: bool,
    /// Leaks at given times and places.
    pub leaks: Vec<Leak>,
    /// What a leak adds to the readings at its centre.
    pub leak_height: f64,
    /// A leak's width, as a standard deviation.
    pub leak_sigma_m: f64,
    /// How fast a leak drifts.
    pub leak_speed_mps: f64,
    /// A value this close to the truth counts as fresh.
    pub tolerance: f64,

    /// The time between the fixed methods' queries. This and the region also stand in for what a
    /// rule leaves out.
    pub period_s: f64,
    /// The chance that the probabilistic method hands the query to a neighbour.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub probability: f64,
    /// The chance that a node replies to the sampling method.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub sample_share: f64,
    /// Of the circle that the location method asks.
    pub region_radius_m: f64,
    /// What that circle is centred on.
    pub region_around: Landmark,
    /// Its x and y in metres, in place of `region_around`.
    pub region_centre: Option<[f64; 2]>,

    /// The rule method's ways of asking and their conditions, one on each line.
    pub rule: String,
    /// The price of energy, against what the learner estimates.
    pub alpha: f64,
    pub target: Target,
    pub features: FeatureSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Mobility {
    Waypoint,
    Group,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Landmark {
    Querier,
    /// Where the highest reading that the querier holds was taken.
    Peak,
}

/// What the learner estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Freshness,
    Quality,
}

/// The features that the learner estimates from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum FeatureSet {
    Rates,
    Paper,
    Both,
}

/// From `at_s` on, every node's speed is multiplied by `speed`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SpeedChange {
    pub at_s: f64,
    pub speed: f64,
}

/// A leak that starts at `at_s`, at `x` and `y` in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Leak {
    pub at_s: f64,
    pub x: f64,
    pub y: f64,
}

/// A node, by its id, that stops at `at_s`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Death {
    pub node: String,
    pub at_s: f64,
}

impl Default for MobileSpec {
    fn default() -> Self {
        Self {
            methods: Method::ALL.to_vec(),
            duration_s: None,
            nodes: 100,
            side_m: None,
            mobility: Mobility::Waypoint,
            slowest_mps: 0.5,
            fastest_mps: 2.0,
            groups: 10,
            group_radius_m: 100.0,
            movements: None,
            speed: 1.0,
            speed_changes: Vec::new(),
            range_m: 180.0,
            hop_delay_s: 0.1,
            reply_loss: 0.02,
            query_loss: 0.0,
            beacon_s: 10.0,
            query_bytes: 16,
            reply_bytes: 28,
            beacon_bytes: 4,
            querier: None,
            querier_capacity_j: None,
            querier_dies_s: None,
            deaths: Vec::new(),
            seeded_leaks: true,
            leaks: Vec::new(),
            leak_height: 30.0,
            leak_sigma_m: 250.0,
            leak_speed_mps: 3.0,
            tolerance: 1.0,
            period_s: 10.0,
            probability: 0.5,
            sample_share: 0.5,
            region_radius_m: 300.0,
            region_around: Landmark::Querier,
            region_centre: None,
            rule: "sample 50% every 30 s\nflood every 10 s while any reading is above 44".into(),
            alpha: 0.2,
            target: Target::Freshness,
            features: FeatureSet::Rates,
        }
    }
}

impl MobileSpec {
    /// Times and places that were chosen by hand belong to the movements before.
    pub fn replace_movements(&mut self, file: Option<String>) {
        (self.movements, self.speed) = (file, 1.0);
        (self.leaks, self.speed_changes, self.deaths) = Default::default();
        (self.duration_s, self.querier, self.region_centre) = Default::default();
    }
}

pub const PROFILE: Profile = Profile {
    id: "mobile",
    name: "Mobile",
    tagline: "Keep a query fresh while the network moves",
    methods: Method::cards,
    metrics: &[
        Metric::cost("energy_mj", "Query and reply energy"),
        Metric::cost("discovery_mj", "Neighbour discovery energy"),
        Metric::cost("messages", "Transmissions"),
        Metric::merit("quality", "Quality F"),
        Metric::merit("freshness", "Freshness"),
        Metric::merit("leak_freshness", "Freshness during leaks"),
        Metric::cost("cost", "Cost C"),
        Metric::merit("score", "Freshness minus alpha times C"),
        Metric::cost("queries", "One-time queries"),
        Metric::cost("lost_replies", "Replies lost"),
    ],
    sweeps: &[
        ("mobile.alpha", "Alpha, the price of energy", "0.05, 0.1, 0.2, 0.5, 1"),
        ("mobile.period_s", "Seconds between fixed queries", "5, 10, 20, 40, 80"),
        ("mobile.speed", "Speed", "0, 1, 4, 16"),
        ("mobile.range_m", "Radio range", "120, 150, 180, 250"),
        ("mobile.reply_loss", "Reply loss", "0, 0.02, 0.1, 0.2"),
        ("mobile.nodes", "Nodes", "50, 100, 200"),
        ("seed", "Seed, for confidence intervals", "1..5"),
    ],
    opening: || Scenario { lab: Lab::Mobile, ..Scenario::default() },
};
