//! What the shell needs from the lab on screen.

use quietmote_lab::{Lab, Row, ScenarioError, View};

use super::views::Parts;
use super::{Draft, Supplies};
use crate::browser::port::Port;

/// A view to go to.
#[derive(Clone, Debug)]
pub struct Cue {
    pub view: View,
    /// Whether a paused view's epoch first plays up to it.
    pub plays: bool,
}

/// One point of a sweep. `None` if its worker died.
pub type Rows = Option<Result<Vec<Row>, ScenarioError>>;

/// The place in the page of the labs that are downloaded on first use.
pub struct Seat {
    pub bench: Box<dyn Bench>,
    pub parts: Parts,
}

pub trait Bench: Send + Sync {
    /// Loads the worker while the address is read.
    fn warm_up(&self);

    /// Runs a draft, as an errand. If it cannot run, the last good result stays on screen.
    fn submit(&self, draft: Draft);

    fn stop(&self);

    /// Another lab takes the screen.
    fn leave(&self);

    /// The draft whose results are on screen.
    fn shown(&self) -> Option<Draft>;

    /// Its errand's number, while some of those results are still to come.
    fn unfinished(&self) -> Option<u32>;

    fn view(&self) -> View;

    /// Subscribes to whatever changes the view, at the pace of a link.
    fn track_view(&self);

    /// What carries over to new readings.
    fn fresh_view(&self) -> View;

    /// For the results on screen.
    fn follow(&self, cue: Cue);

    fn hold_still(&self);

    /// A presenter's remote, outside a lesson.
    fn step(&self, forwards: bool);

    /// How many of the first sweep's usual values can run.
    fn most_points(&self) -> usize {
        usize::MAX
    }

    /// A worker for a sweep's points.
    fn open_sweeper(&self, lab: Lab, take: Box<dyn Fn(Rows)>) -> Port;

    fn send_point(&self, sweeper: &Port, supplies: Supplies);
}
