//! Our own method. The node learns how its series moves, and each message carries a short curve
//! for the sink to follow. The sink learns nothing, so a lost message does little lasting harm.
//!
//! To speak, `node` takes a forecast from the best of its `rivals`, usually the `forecaster`, and
//! has the `planner` fit a `message` to it. It keeps a copy of the `sink` to know when it must.

mod bits;
mod clock;
mod curve;
mod daily;
mod forecaster;
mod lattice;
mod least_squares;
mod message;
mod node;
mod planner;
mod profile;
mod recent;
mod renewal;
mod rhythm;
mod rivals;
mod sink;

pub use node::HushNode;
pub use sink::HushSink;

use crate::{Briefing, Node, Protocol, Sink};

#[derive(Clone, Copy, Debug)]
pub struct Hush {
    briefing: Briefing,
}

impl Hush {
    pub fn new(briefing: Briefing) -> Self {
        Self { briefing }
    }
}

impl Protocol for Hush {
    fn node(&self) -> Box<dyn Node> {
        Box::new(HushNode::new(self.briefing))
    }

    fn sink(&self) -> Box<dyn Sink> {
        Box::new(HushSink::new(self.briefing))
    }

    fn specification(&self) -> String {
        include_str!("hush/specification.txt").trim_end().to_owned()
    }
}
