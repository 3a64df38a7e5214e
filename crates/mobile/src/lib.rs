//! The mobile lab: persistent queries in a moving network.
//!
//! A `Setting` and a `Story` make a `World`. The `Engine` carries one-time queries through it, as
//! a `Policy` chooses them from the querier's `Knowledge`, and the `Oracle` judges the result.
//!
//! ```
//! use quietmote_lab::{Lab, Materials, Study};
//! use quietmote_mobile::Mobile;
//!
//! let scenario = (Lab::Mobile.profile().opening)();
//! let materials = Materials { traces: Vec::new(), movements: None, seconds: || 0.0 };
//! let study = Mobile::prepare(&scenario, &materials, None)?;
//!
//! let column = Lab::Mobile.metric("energy_mj").unwrap();
//! let energy = |method| study.run(method, &mut |_, _| {}).row.cells[column].number().unwrap();
//! assert!(energy("rule") < energy("flooding"));
//! # Ok::<(), quietmote_lab::ScenarioError>(())
//! ```

mod engine;
mod events;
mod form;
mod learning;
mod network;
mod oracle;
mod outline;
mod panels;
mod querier;
mod run;
mod score;
mod seed;
mod setting;
mod statistics;
mod world;

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use quietmote_lab::mobile::Method;
use quietmote_lab::{Change, Gesture, Lab, Look, Materials, Outline, Panel, Progress};
use quietmote_lab::{Scenario, ScenarioError, Score, Study};

use crate::engine::Stage;
use crate::learning::{Estimator, Learner, School};
use crate::querier::{Policy, Strategy};
use crate::run::Run;
use crate::setting::{Plan, Setting, check_work};
use crate::world::World;

/// The mobile lab's [`Study`].
pub struct Mobile {
    scenario: Scenario,
    plan: Plan,
    world: Arc<World>,
    school: Arc<School>,
    /// The run that costs are a share of. It depends on the world alone.
    reference: Arc<OnceLock<Run>>,
    /// By method.
    runs: [OnceLock<Run>; Method::ALL.len()],
}

impl Study for Mobile {
    fn prepare(
        scenario: &Scenario,
        materials: &Materials,
        earlier: Option<&Self>,
    ) -> Result<Self, ScenarioError> {
        let (plan, setting) = (Plan::new(&scenario.mobile)?, Setting::new(scenario, materials)?);
        let story = setting::story(scenario, &setting)?;
        let earlier = earlier.filter(|earlier| *earlier.school.setting == setting);
        let school =
            earlier.map_or_else(|| School::new(setting.into()).into(), |it| it.school.clone());
        let (world, reference) = match earlier.filter(|earlier| earlier.world.story == story) {
            Some(earlier) => (earlier.world.clone(), earlier.reference.clone()),
            None => (World::new(school.setting.clone(), story).into(), Arc::default()),
        };
        check_work(&world, plan.least_period_s())?;
        let (scenario, runs) = (scenario.clone(), Default::default());
        Ok(Self { scenario, plan, world, school, reference, runs })
    }

    fn outline(&self) -> Outline {
        outline::outline(self)
    }

    fn run(&self, method: &str, progress: Progress) -> Score {
        match Method::from_id(method) {
            Some(method) => score::score(self, method, progress),
            None => Score::refusal(Lab::Mobile, method, "This lab has no such method."),
        }
    }

    fn panel(&self, id: &str, look: &Look, progress: Progress) -> Panel {
        panels::panel(self, id, look, progress)
    }

    fn touch(&self, id: &str, look: &Look, gesture: Gesture) -> Option<Change> {
        panels::touch(self, id, look, gesture)
    }

    fn write_events(&self, method: &str, out: &mut dyn Write) -> io::Result<()> {
        let unknown = || io::Error::other(format!("this lab has no method {method}"));
        events::write(self, Method::from_id(method).ok_or_else(unknown)?, out)
    }
}

impl Mobile {
    fn run_of(&self, method: Method, progress: Progress) -> &Run {
        let run = &self.runs[method as usize];
        match self.plan.fixed(method) {
            Some(Strategy::REFERENCE) => self.reference(progress),
            Some(strategy) => run.get_or_init(|| self.carry_out(&strategy, progress)),
            None if method == Method::Rule => {
                run.get_or_init(|| self.carry_out(&self.plan.rule, progress))
            }
            None => run.get_or_init(|| {
                let learner =
                    Learner { estimator: self.estimator(progress), alpha: self.plan.alpha };
                self.carry_out(&learner, progress)
            }),
        }
    }

    fn reference(&self, progress: Progress) -> &Run {
        self.reference.get_or_init(|| self.carry_out(&Strategy::REFERENCE, progress))
    }

    fn estimator(&self, progress: Progress) -> &Estimator {
        let spec = &self.scenario.mobile;
        self.school.estimator(spec.target, spec.features, progress)
    }

    fn carry_out(&self, policy: &dyn Policy, progress: Progress) -> Run {
        Run::new(&mut Stage::new(&self.world), policy, &mut |share| progress("Asking", share))
    }

    /// `None` if even flooding costs nothing, because nobody hears it.
    fn cost(&self, run: &Run, progress: Progress) -> Option<f64> {
        let reference_mj = self.reference(progress).energy_mj();
        (reference_mj > 0.0).then(|| run.energy_mj() / reference_mj)
    }
}
