//! From a scenario's files to something that can run.

use std::any::Any;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use anyhow::{Result, bail};
use quietmote_lab::{Experiment, Lab, Materials, Origin, Reading, Runner, Scenario, ScenarioError};
use quietmote_lab::{Sites, Source, Study, TraceSpec};
use quietmote_sim::topk::Method;
use quietmote_trace::{Document, Movements, ReadOptions, Recording, Trace};

use super::Inputs;

/// What the last scenario read and fitted, since the next one often wants the same.
#[derive(Default)]
pub struct Memory {
    /// Paths mean nothing apart from their scenario file's.
    path: PathBuf,
    recording: Option<(TraceSpec, Recording)>,
    /// With the seed, if that made it.
    traces: Option<(Reading, Option<u64>, Vec<Arc<Trace>>)>,
    movements: Option<(String, Arc<Movements>)>,
    experiment: Option<Experiment>,
    study: Option<Arc<dyn Any + Send + Sync>>,
}

impl Inputs {
    pub fn prepare(&self) -> Result<Experiment> {
        self.prepare_from(&self.scenario, &mut Memory::default())
    }

    /// A scenario whose files are found from this one's folder.
    pub fn prepare_from(&self, scenario: &Scenario, memory: &mut Memory) -> Result<Experiment> {
        let (network, plain) = (&scenario.network, ReadOptions::default());
        let positions = network
            .positions_file()
            .map(|name| anyhow::Ok(self.document(name, &plain)?.positions()?));
        let links =
            network.links_file().map(|name| anyhow::Ok(self.document(name, &plain)?.links()?));
        let sites = Sites { positions: positions.transpose()?, links: links.transpose()? };
        let trace = self.traces(scenario, memory)?.swap_remove(0);
        let experiment = Experiment::prepare(scenario, trace, &sites, memory.experiment.as_ref())?;
        Ok(memory.experiment.insert(experiment).clone())
    }

    pub fn runner(
        &self,
        scenario: &Scenario,
        experiment: &Experiment,
        method: Method,
    ) -> Result<Runner> {
        Ok(match scenario.topk.events.as_ref().filter(|_| method == Method::External) {
            Some(name) => Runner::replaying(experiment, &self.contents(name)?)?,
            None => Runner::new(experiment, method),
        })
    }

    pub fn recording(&self, spec: &TraceSpec) -> Result<Recording> {
        let documents = match spec.source()? {
            Source::Files(names) => {
                names.iter().map(|name| self.document(name, &spec.read)).collect::<Result<_>>()?
            }
            Source::Table(_) => bail!("a typed table has no file to read"),
            Source::Sample(sample) => {
                let Origin::Bundled { file, .. } = sample.origin() else {
                    bail!("a synthetic trace has no file to read")
                };
                let bytes = quietmote_samples::file(file).expect("samples are built in");
                vec![Document::open(file, bytes, &spec.read, &mut |_| {})?]
            }
        };
        Ok(Recording::new(documents, &spec.read).map_err(ScenarioError::from)?)
    }

    fn traces(&self, scenario: &Scenario, memory: &mut Memory) -> Result<Vec<Arc<Trace>>> {
        if memory.path != self.path {
            *memory = Memory { path: self.path.clone(), ..Memory::default() };
        }
        let Some(reading) = scenario.reading() else { return Ok(Vec::new()) };
        if let Some((kept, seed, traces)) = &memory.traces
            && *kept == reading
            && seed.is_none_or(|seed| seed == scenario.seed)
        {
            return Ok(traces.clone());
        }
        let (seed, traces) = match reading.make(scenario.seed)? {
            Some(trace) => (Some(scenario.seed), vec![trace]),
            None => {
                let spec = reading.spec.clone();
                let files =
                    TraceSpec { channel: None, node: None, align: Default::default(), ..spec };
                let recording = match memory.recording.take().filter(|(kept, _)| *kept == files) {
                    Some((_, recording)) => recording,
                    None => self.recording(&files)?,
                };
                (None, reading.align(&memory.recording.insert((files, recording)).1)?.0)
            }
        };
        let traces = traces.into_iter().map(Arc::new).collect();
        Ok(memory.traces.insert((reading, seed, traces)).2.clone())
    }

    /// For any lab but top-k.
    pub fn study(&self, scenario: &Scenario, memory: &mut Memory) -> Result<Arc<dyn Study>> {
        fn prepare<S: Study + 'static>(
            scenario: &Scenario,
            materials: &Materials,
            memory: &mut Memory,
        ) -> Result<Arc<dyn Study>> {
            let earlier = memory.study.as_ref().and_then(|study| study.downcast_ref());
            let study = Arc::new(S::prepare(scenario, materials, earlier)?);
            memory.study = Some(study.clone());
            Ok(study)
        }
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        scenario.check_methods()?;
        let traces = self.traces(scenario, memory)?;
        let name = scenario.mobile.movements.as_ref();
        memory.movements.take_if(|(kept, _)| Some(&*kept) != name);
        if let (Some(name), None) = (name, &memory.movements) {
            let movements = Movements::read(name, &self.contents(name)?)?;
            memory.movements = Some((name.clone(), Arc::new(movements)));
        }
        let movements = memory.movements.as_ref().map(|(_, movements)| movements.clone());
        let materials = Materials { traces, movements, seconds: || START.elapsed().as_secs_f64() };
        match scenario.lab {
            Lab::Topk => unreachable!("the top-k lab runs experiments"),
            Lab::Duty => prepare::<quietmote_duty::Duty>(scenario, &materials, memory),
            Lab::Reconstruct => {
                prepare::<quietmote_reconstruct::Reconstruct>(scenario, &materials, memory)
            }
            Lab::Mobile => prepare::<quietmote_mobile::Mobile>(scenario, &materials, memory),
        }
    }
}
