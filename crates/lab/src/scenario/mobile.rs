//! The scenario's `[mobile]`, and that lab's methods and metrics.

use serde::{Deserialize, Serialize};

use crate::kind::methods;
use crate::{Ink, Lab, Metric, Profile, Scenario};

methods! {
    Flooding = "flooding", "Flooding", Ink::Hue(3), "Every node passes the query on and replies.";
    Location = "location", "Location", Ink::Hue(6), "Only nodes in a region take part.";
    Probabilistic = "probabilistic", "Probabilistic", Ink::Hue(1), "Nodes pass the query on by chance.";
    Sampling = "sampling", "Sampling", Ink::Hue(2), "Nodes reply by chance.";
    Rule = "rule", "Rule", Ink::Hue(5), "Your conditions choose the strategy.";
    Learned = "learned", "Learned", Ink::Hue(0), "A trained network chooses the strategy.";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MobileSpec {
    pub methods: Vec<Method>,
    /// A file of movements, in place of generated ones.
    pub movements: Option<String>,
}

impl Default for MobileSpec {
    fn default() -> Self {
        Self { methods: Method::ALL.to_vec(), movements: None }
    }
}

pub const PROFILE: Profile = Profile {
    id: "mobile",
    name: "Mobile",
    tagline: "Keep a query fresh while the network moves",
    methods: Method::cards,
    metrics: &[Metric::cost("energy_mj", "Query and reply energy")],
    sweeps: &[("seed", "Seed, for confidence intervals", "1..5")],
    opening: || Scenario { lab: Lab::Mobile, ..Scenario::default() },
};
