//! The duty-cycle lab: one device that speaks seldom, and what that costs in accuracy.

mod engine;
pub mod methods;
pub mod packet;
mod protocol;
pub mod wire;

pub use engine::{Conditions, Exchange, MAX_CHANNELS, Packet, transmit};
pub use protocol::{Briefing, Cause, MAX_MESSAGE_BYTES, Node, Protocol, Sink};
use quietmote_lab::{
    Look, Materials, Outline, Panel, Progress, Row, Scenario, ScenarioError, Score, Study,
};

pub struct Duty;

impl Study for Duty {
    fn prepare(_: &Scenario, _: &Materials, _: Option<&Self>) -> Result<Self, ScenarioError> {
        Err(ScenarioError::new("lab", "this lab is not built yet"))
    }

    fn outline(&self) -> Outline {
        Outline::default()
    }

    fn run(&self, method: &str, _: Progress) -> Score {
        Score {
            row: Row { method: method.to_owned(), cells: Vec::new() },
            shown: Vec::new(),
            details: String::new(),
        }
    }

    fn panel(&self, _: &str, _: &Look, _: Progress) -> Panel {
        Panel::default()
    }

    fn write_events(&self, _: &str, _: &mut dyn std::io::Write) -> std::io::Result<()> {
        Ok(())
    }
}
