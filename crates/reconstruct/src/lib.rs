//! The reconstruction lab: silent sensors filled in from the others.

use quietmote_lab::{
    Look, Materials, Outline, Panel, Progress, Row, Scenario, ScenarioError, Score, Study,
};

pub struct Reconstruct;

impl Study for Reconstruct {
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
