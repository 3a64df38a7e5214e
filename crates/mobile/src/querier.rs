//! The querier's side. A policy is shown the replies and how old they are, and nothing else: these
//! types hold no path to the world, the oracle, the clock or the schedule of leaks.

mod features;
mod knowledge;
mod rule;
mod strategy;

use quietmote_trace::Point;

pub use self::features::{Feature, Features};
pub use self::knowledge::Knowledge;
pub use self::rule::{Rule, Usual};
pub use self::strategy::{Around, Mode, Query, Region, Strategy};

/// The paper's host tuple: seven fields of four bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reply {
    pub node: usize,
    pub value: f64,
    pub place: Point,
    pub velocity_mps: [f64; 2],
    pub energy_j: f64,
}

pub trait Policy {
    /// The mode of the first query, which is issued at once.
    fn opening(&self) -> Mode;

    /// When the next query follows the latest, and how it asks.
    fn choose(&self, knowledge: &Knowledge) -> Strategy;
}

impl Policy for Strategy {
    fn opening(&self) -> Mode {
        self.mode
    }

    fn choose(&self, _: &Knowledge) -> Strategy {
        *self
    }
}
