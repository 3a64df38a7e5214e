//! The lab as the page and the command line see it, with whatever it has computed so far.

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use quietmote_lab::duty::Method;
use quietmote_lab::{Change, Gesture, Lab, Look, Materials, Outline, Panel, Progress};
use quietmote_lab::{Scenario, ScenarioError, Score, Study};
use quietmote_trace::Trace;

use crate::advice::Advice;
use crate::device::Device;
use crate::frontier::Point;
use crate::outcome::Outcome;
use crate::{frontier, log, outline, panels, score};

/// The duty-cycle lab's [`Study`].
pub struct Duty {
    pub(crate) scenario: Scenario,
    pub(crate) device: Device,
    trace: Arc<Trace>,
    kept: Arc<Kept>,
    advice: OnceLock<Result<Advice, String>>,
}

/// For each method. It still holds when only the choice of methods changes.
#[derive(Default)]
struct Kept {
    outcomes: [OnceLock<Result<Outcome, String>>; Method::ALL.len()],
    frontiers: [OnceLock<Vec<Point>>; Method::ALL.len()],
}

impl Duty {
    pub(crate) fn outcome(&self, method: Method, progress: Progress) -> Result<&Outcome, &String> {
        self.kept.outcomes[method as usize]
            .get_or_init(|| self.device.run(method, progress))
            .as_ref()
    }

    pub(crate) fn frontier(&self, method: Method, progress: Progress) -> &[Point] {
        let Ok(now) = self.outcome(method, &mut |_, _| progress("", 0.0)) else { return &[] };
        let survey = || frontier::survey(&self.device, now, progress);
        self.kept.frontiers[method as usize].get_or_init(survey)
    }

    pub(crate) fn advice(&self, progress: Progress) -> Result<&Advice, &String> {
        self.advice.get_or_init(|| Advice::of(&self.device, progress)).as_ref()
    }
}

impl Study for Duty {
    fn prepare(
        scenario: &Scenario,
        materials: &Materials,
        earlier: Option<&Self>,
    ) -> Result<Self, ScenarioError> {
        let trace =
            materials.traces.first().ok_or(ScenarioError::new("trace", "there is no data"))?;
        let still_holds = |earlier: &&Self| {
            let mut same = scenario.clone();
            same.duty.methods.clone_from(&earlier.scenario.duty.methods);
            Arc::ptr_eq(trace, &earlier.trace) && same == earlier.scenario
        };
        Ok(Self {
            scenario: scenario.clone(),
            device: Device::new(scenario, trace)?,
            trace: trace.clone(),
            kept: earlier
                .filter(still_holds)
                .map(|earlier| earlier.kept.clone())
                .unwrap_or_default(),
            advice: OnceLock::new(),
        })
    }

    fn outline(&self) -> Outline {
        outline::outline(&self.scenario, &self.trace, &self.device)
    }

    fn run(&self, id: &str, progress: Progress) -> Score {
        match Method::from_id(id).map(|method| self.outcome(method, progress)) {
            Some(Ok(outcome)) => score::score(&self.device, outcome),
            Some(Err(cause)) => Score::refusal(Lab::Duty, id, cause),
            None => Score::refusal(Lab::Duty, id, "This lab has no such method."),
        }
    }

    fn panel(&self, id: &str, look: &Look, progress: Progress) -> Panel {
        panels::panel(self, id, look, progress)
    }

    fn touch(&self, id: &str, look: &Look, gesture: Gesture) -> Option<Change> {
        panels::touch(self, id, look, gesture)
    }

    fn write_events(&self, id: &str, out: &mut dyn Write) -> io::Result<()> {
        match Method::from_id(id).map(|method| self.outcome(method, &mut |_, _| {})) {
            Some(Ok(outcome)) => log::write(&self.device, outcome, &self.scenario.link(), out),
            _ => Ok(()),
        }
    }
}
