//! Running one method. A run keeps totals and checkpoints, and replays whatever else is asked for.

use std::ops::Range;
use std::sync::Arc;

use quietmote_sim::topk::{Base, Briefing, Node, Protocol, Recipe, deploy};
use quietmote_sim::topk::{Conditions, Event, Method, Simulation, Sink};

use super::frame::FrameBuilder;
use super::lifetime::Ageing;
use crate::{Experiment, Frame, Report, Setup};

const USUAL_CHECKPOINTS: usize = 64;
const MIN_CHECKPOINT_GAP: usize = 32;

/// Makes a method's candidates in some conditions.
pub type Deployer = Arc<dyn Fn(&Arc<Conditions>) -> Vec<Box<dyn Simulation>> + Send + Sync>;

/// A run in progress, which its owner advances at its own pace.
pub struct Runner {
    candidates: Vec<Candidate>,
    deployer: Deployer,
    conditions: Arc<Conditions>,
    setup: Setup,
    /// What follows the trace, if there are batteries.
    ageing: Option<Ageing>,
    max_checkpoints: usize,
}

struct Candidate {
    simulation: Box<dyn Simulation>,
    run: Run,
}

/// A finished run: its report, and checkpoints to replay it from.
pub struct Run {
    pub report: Report,
    checkpoints: Vec<Box<dyn Simulation>>,
}

/// A finished run, started again from some epoch.
pub type Replay = Box<dyn Simulation>;

impl Runner {
    pub fn new(experiment: &Experiment, method: Method) -> Self {
        let briefing = experiment.briefing.clone();
        let deployer =
            Arc::new(move |conditions: &Arc<Conditions>| method.deploy(&briefing, conditions));
        Self::of(experiment, method, method.id(), deployer)
    }

    /// For a method of your own. `protocol` is called again whenever the network starts afresh.
    pub fn of_protocol<N: Node, B: Base>(
        experiment: &Experiment,
        name: &str,
        protocol: impl Fn(&Briefing) -> Protocol<N, B> + Send + Sync + 'static,
    ) -> Self {
        let recipe: Recipe<N, B> = Arc::new(move |briefing| vec![protocol(briefing)]);
        let briefing = experiment.briefing.clone();
        let deployer =
            Arc::new(move |conditions: &Arc<Conditions>| deploy(&recipe, &briefing, conditions));
        Self::of(experiment, Method::External, name, deployer)
    }

    pub fn of(experiment: &Experiment, method: Method, name: &str, deployer: Deployer) -> Self {
        let candidate = |simulation: Box<dyn Simulation>| {
            let report = Report::new(method, name, simulation.remark());
            Candidate { simulation, run: Run { report, checkpoints: Vec::new() } }
        };
        let conditions = experiment.conditions.clone();
        let candidates = deployer(&conditions).into_iter().map(candidate).collect();
        Self {
            candidates,
            deployer,
            conditions,
            setup: experiment.setup.clone(),
            ageing: None,
            max_checkpoints: USUAL_CHECKPOINTS,
        }
    }

    /// With more of them, a long run takes more memory and replays sooner.
    pub fn with_checkpoints(self, at_most: usize) -> Self {
        Self { max_checkpoints: at_most.max(1), ..self }
    }

    /// For a method that cannot be run again.
    pub(crate) fn without_lifetime(mut self) -> Self {
        Arc::make_mut(&mut self.conditions).battery = None;
        self
    }

    /// Energy only grows, so if the candidate that has spent least has finished, it has won.
    fn leader(&self) -> usize {
        let spent = |&index: &usize| self.candidates[index].simulation.ledger().energy_mj;
        let leader = (0..self.candidates.len()).min_by(|a, b| spent(a).total_cmp(&spent(b)));
        leader.expect("a method has a candidate")
    }

    /// Runs one epoch. Returns false once there is nothing left to do.
    pub fn advance(&mut self) -> bool {
        self.advance_into(None)
    }

    /// The same, with the trace's events for a method of one candidate.
    pub fn advance_into(&mut self, mut sink: Option<&mut dyn Sink>) -> bool {
        let (leader, epochs) = (self.leader(), &self.setup.epochs);
        let Candidate { simulation, run } = &mut self.candidates[leader];
        if simulation.is_finished() {
            let Some(battery) = self.conditions.battery else { return false };
            let begin = || {
                let deployer = self.deployer.clone();
                let redeploy = Box::new(move |conditions: &Arc<Conditions>| {
                    deployer(conditions).swap_remove(leader)
                });
                Ageing::new(
                    simulation.ledger(),
                    &self.conditions,
                    battery,
                    self.setup.epoch_seconds,
                    redeploy,
                )
            };
            return self.ageing.get_or_insert_with(begin).advance();
        }
        let gap = epochs.len().div_ceil(self.max_checkpoints).max(MIN_CHECKPOINT_GAP);
        if (simulation.epoch() - epochs.start).is_multiple_of(gap) {
            run.checkpoints.push(simulation.checkpoint());
        }
        simulation.step(&mut |epoch, event: Event| {
            run.report.note(epoch, &event);
            if let Some(sink) = &mut sink {
                sink.record(epoch, event);
            }
        });
        run.report.cumulative_mj.push(simulation.ledger().energy_mj);
        true
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let (epochs, simulations) =
            (&self.setup.epochs, self.candidates.iter().map(|candidate| &candidate.simulation));
        let furthest =
            simulations.map(|simulation| simulation.epoch()).max().unwrap_or(epochs.start);
        let traced = (furthest - epochs.start) as f64 / epochs.len() as f64;
        match self.conditions.battery {
            Some(_) => 0.2 * traced + 0.8 * self.ageing.as_ref().map_or(0.0, Ageing::progress),
            None => traced,
        }
    }

    pub fn finish(mut self) -> Run {
        while self.advance() {}
        let Candidate { simulation, mut run } = self.candidates.swap_remove(self.leader());
        run.report.close(simulation.ledger(), &self.setup);
        run.report.lifetime = self.ageing.map(Ageing::finish);
        run
    }
}

impl Run {
    /// A simulation that is about to run `epoch`, or the nearest metered one.
    pub fn replay_from(&self, epoch: usize) -> Replay {
        let later = self.checkpoints.partition_point(|checkpoint| checkpoint.epoch() <= epoch);
        let mut replay = self.checkpoints[later.saturating_sub(1)].checkpoint();
        while replay.epoch() < epoch && !replay.is_finished() {
            replay.step(&mut |_, _: Event| {});
        }
        replay
    }

    /// Frames carry a forecast for `watched`, or else for each epoch's first violator.
    pub fn frames(
        &self,
        experiment: &Experiment,
        epochs: Range<usize>,
        watched: Option<usize>,
    ) -> Vec<Frame> {
        let mut replay = self.replay_from(epochs.start);
        let mut frames = Vec::new();
        while replay.epoch() < epochs.end && !replay.is_finished() {
            let mut builder = FrameBuilder::new(experiment, replay.as_ref());
            replay.step(&mut builder);
            frames.push(builder.finish(replay.as_ref(), watched));
        }
        frames
    }
}
