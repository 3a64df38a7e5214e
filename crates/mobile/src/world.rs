//! What is true: where the nodes are and what they would read. No strategy can see it.

mod field;
mod links;
mod motion;
mod site;
mod tracks;

use std::sync::Arc;

use quietmote_lab::mobile::{Leak, SpeedChange};
use quietmote_trace::Point;

pub use self::field::{Field, HAND_MADE_LEAK_S, LeakShape, Readings};
pub use self::links::Links;
pub use self::motion::{Instant, Motion};
pub use self::site::Site;
pub use self::tracks::{Crowd, Walkers};
use crate::seed::{Purpose, Seed};
use crate::setting::Setting;

/// What befalls one run. The learner is trained without knowing it.
#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    pub seed: Seed,
    pub duration_s: f64,
    pub seeded_leaks: bool,
    pub leaks: Vec<Leak>,
    pub speed_changes: Vec<SpeedChange>,
    /// When each node, and last the querier, is made to die. Empty if none is.
    pub dies_s: Vec<f64>,
    pub batteries: Batteries,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Batteries {
    pub node_mj: Option<f64>,
    pub querier_mj: Option<f64>,
    pub idle_mw: f64,
    pub sense_mj: f64,
}

pub struct World {
    pub setting: Arc<Setting>,
    pub story: Story,
    pub motion: Motion,
    pub field: Field,
}

impl World {
    pub fn new(setting: Arc<Setting>, story: Story) -> Self {
        // A file has no seed, so each rehearsal joins it at another moment.
        let is_rehearsal = !matches!(story.seed, Seed::Evaluation(_));
        let entry = is_rehearsal.then(|| story.seed.random(Purpose::Variation, 0).uniform());
        let (motion, field) =
            (Motion::new(&setting, &story, entry), Field::new(&setting, &story, entry));
        Self { setting, story, motion, field }
    }

    /// The querier's address, which follows the nodes'.
    pub fn querier(&self) -> usize {
        self.setting.ids.len()
    }

    #[inline]
    pub fn place(&self, address: usize, instant: Instant) -> Point {
        if address == self.querier() {
            self.setting.querier
        } else {
            self.motion.place(address, instant)
        }
    }

    /// By address.
    pub fn places(&self, time_s: f64) -> Vec<Point> {
        let instant = self.motion.instant(time_s);
        (0..=self.querier()).map(|address| self.place(address, instant)).collect()
    }

    /// Each node's, or NaN if it has none.
    pub fn readings(&self, time_s: f64, places: &[Point]) -> Vec<f64> {
        let weather = self.field.at(time_s);
        (0..self.querier()).map(|node| weather.reading(node, places[node])).collect()
    }
}

/// Folds a line into `0..=length` as a ball bounces between two walls, and gives its direction.
fn bounce(along: f64, length: f64) -> (f64, f64) {
    if length <= 0.0 {
        return (0.0, 0.0);
    }
    let folded = along - 2.0 * length * (along / (2.0 * length)).floor();
    if folded <= length { (folded, 1.0) } else { (2.0 * length - folded, -1.0) }
}
