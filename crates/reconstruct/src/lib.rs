//! The reconstruction lab: silent sensors filled in from the others.
//!
//! Each file is a `Frame` of true readings. Hiding some makes a `Trial`, whose methods are given
//! only what is `Seen`. Their estimates meet the truth again in `errors`.
//!
//! ```
//! use quietmote_lab::{Lab, Materials, Study};
//! use quietmote_reconstruct::Reconstruct;
//!
//! let scenario = (Lab::Reconstruct.profile().opening)();
//! let river = scenario.reading().unwrap().make(scenario.seed)?.unwrap();
//! let materials = Materials { traces: vec![river.into()], movements: None, seconds: || 0.0 };
//! let study = Reconstruct::prepare(&scenario, &materials, None)?;
//!
//! let column = Lab::Reconstruct.metric("scaled_rmse").unwrap();
//! let error = |method| study.run(method, &mut |_, _| {}).row.cells[column].number().unwrap();
//! assert!(error("mogp") < error("linear"));
//! # Ok::<(), quietmote_lab::ScenarioError>(())
//! ```

mod checks;
mod edit;
mod errors;
mod events;
mod frame;
mod hiding;
mod methods;
mod outline;
mod panels;
mod reduction;
mod score;
mod seen;
mod statistics;
mod trial;

use std::io::{self, Write};
use std::sync::Arc;

use quietmote_lab::reconstruct::{Method, ReconstructSpec};
use quietmote_lab::{Change, Gesture, Lab, Look, Materials, Outline, Panel, Progress};
use quietmote_lab::{Scenario, ScenarioError, Score, Study};
use quietmote_sim::Radio;

use crate::frame::Frame;
use crate::trial::Trial;

/// The reconstruction lab's [`Study`].
pub struct Reconstruct {
    scenario: Scenario,
    radio: Radio,
    frames: Vec<Arc<Frame>>,
    /// Frame by frame, and seed by seed within each.
    trials: Vec<Trial>,
}

impl Reconstruct {
    fn spec(&self) -> &ReconstructSpec {
        &self.scenario.reconstruct
    }

    /// The trial that is pictured.
    fn shown(&self) -> &Trial {
        &self.trials[self.spec().frame * (self.trials.len() / self.frames.len())]
    }

    /// The channel that is looked at, or else the one with the outage, or else the first.
    fn channel(&self, look: &Look) -> usize {
        let names = [&look.channel, &self.spec().outage_channel].into_iter().flatten();
        names.filter_map(|name| self.shown().frame.channel(name)).next().unwrap_or(0)
    }

    /// Something of every trial, with the progress through them all.
    fn of_each_trial<'a, T>(
        &'a self,
        progress: Progress,
        mut find: impl FnMut(&'a Trial, Progress) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        let count = self.trials.len() as f64;
        let of_trial = |(index, trial): (usize, &'a Trial)| {
            find(trial, &mut |what, share| progress(what, (index as f64 + share) / count))
        };
        self.trials.iter().enumerate().map(of_trial).collect()
    }
}

fn method(id: &str) -> Result<Method, String> {
    Method::from_id(id).ok_or_else(|| format!("This lab has no method {id:?}."))
}

impl Study for Reconstruct {
    fn prepare(
        scenario: &Scenario,
        materials: &Materials,
        earlier: Option<&Self>,
    ) -> Result<Self, ScenarioError> {
        let (spec, radio) = (&scenario.reconstruct, scenario.radio.radio()?);
        checks::check_settings(spec)?;
        let frames = frame::frames(&scenario.trace, &materials.traces)?;
        checks::check_against(spec, &frames)?;
        let mut trials = Vec::new();
        for frame in &frames {
            for repeat in 0..hiding::splits(spec) {
                let seed = scenario.seed.wrapping_add(repeat as u64);
                let mut trial = Trial::new(frame, spec, seed, materials.seconds)?;
                if let Some(same) = earlier.and_then(|earlier| earlier.trials.get(trials.len())) {
                    trial.inherit(same);
                }
                trials.push(trial);
            }
        }
        Ok(Self { scenario: scenario.clone(), radio, frames, trials })
    }

    fn outline(&self) -> Outline {
        outline::outline(self)
    }

    fn run(&self, id: &str, progress: Progress) -> Score {
        let score = method(id).and_then(|method| score::score(self, method, progress));
        score.unwrap_or_else(|cause| Score::refusal(Lab::Reconstruct, id, &cause))
    }

    fn panel(&self, id: &str, look: &Look, progress: Progress) -> Panel {
        panels::panel(self, id, look, progress)
    }

    fn touch(&self, id: &str, look: &Look, gesture: Gesture) -> Option<Change> {
        edit::touch(self, id, look, gesture)
    }

    fn write_events(&self, id: &str, out: &mut dyn Write) -> io::Result<()> {
        let method = method(id).map_err(io::Error::other)?;
        self.trials.iter().try_for_each(|trial| events::write(trial, method, out))
    }
}
