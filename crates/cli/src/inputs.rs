//! A scenario together with the files that it names.

use std::any::Any;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use quietmote_lab::{
    Digest, Experiment, Link, Origin, Plan, Preset, Runner, Scenario, ScenarioError,
};
use quietmote_lab::{Lab, Materials, Reading, ScenarioFile, Sites, Source, Study, TraceSpec};
use quietmote_sim::topk::Method;
use quietmote_trace::limits::MAX_FILE_BYTES;
use quietmote_trace::{Document, Movements, ReadError, ReadOptions, Recording, Trace};

macro_rules! samples {
    ($($file:literal),*) => {
        [$(($file, include_bytes!(concat!("../../../assets/samples/", $file)).as_slice())),*]
    };
}

const SAMPLES: [(&str, &[u8]); 4] = samples![
    "vlinder-temperature.csv",
    "vlinder-humidity.csv",
    "weather-station.csv",
    "room-mote.csv"
];

pub struct Inputs {
    pub scenario: Scenario,
    /// Files that came inside the scenario file.
    included: BTreeMap<String, Vec<u8>>,
    /// Where the others are found from.
    path: PathBuf,
}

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
    pub fn load(path: &Path, overrides: &[String]) -> Result<Self> {
        let text = String::from_utf8(read_file(path)?)
            .with_context(|| format!("{} is not a scenario", path.display()))?;
        Self::parse(&text, path, overrides)
    }

    /// The default scenario on these files.
    pub fn of_files(files: &[String], overrides: &[String]) -> Result<Self> {
        let trace = TraceSpec::of_files(files.to_vec());
        Self::of_scenario(&Scenario { trace, ..Scenario::default() }, overrides)
    }

    pub fn of_scenario(scenario: &Scenario, overrides: &[String]) -> Result<Self> {
        Self::parse(&ScenarioFile::write(scenario, BTreeMap::new())?, Path::new(""), overrides)
    }

    /// On the data of the scenario at `own`, if there is one.
    pub fn of_preset(preset: Preset, own: Option<&Path>, overrides: &[String]) -> Result<Self> {
        let Some(own) = own else { return Self::of_scenario(&preset.scenario(None), overrides) };
        let own = Self::load(own, &[])?;
        let (spec, recording) = (&own.scenario.trace, own.recording(&own.scenario.trace)?);
        let (_, alignment) =
            recording.align(spec.channel.as_deref(), &spec.align).map_err(ScenarioError::from)?;
        let scenario = preset.scenario(Some((&own.scenario, &alignment)));
        Ok(Self { scenario: Self::of_scenario(&scenario, overrides)?.scenario, ..own })
    }

    fn parse(text: &str, path: &Path, overrides: &[String]) -> Result<Self> {
        let ScenarioFile { mut scenario, data } = ScenarioFile::parse(text, overrides)?;
        hold_swept_keys(&mut scenario, overrides);
        Ok(Self { scenario, included: data, path: path.to_owned() })
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(name)
    }

    fn contents(&self, name: &str) -> Result<Cow<'_, [u8]>> {
        self.included
            .get(name)
            .map_or_else(|| Ok(read_file(&self.path_of(name))?.into()), |bytes| Ok(bytes.into()))
    }

    fn document(&self, name: &str, options: &ReadOptions) -> Result<Document> {
        Ok(Document::open(name, &self.contents(name)?, options, &mut |_| {})
            .map_err(ScenarioError::from)?)
    }

    pub fn check_outputs<const N: usize>(&self, outputs: [&Option<PathBuf>; N]) -> Result<()> {
        let outputs: Vec<&PathBuf> = outputs.into_iter().flatten().collect();
        if let Some(at) = (1..outputs.len()).find(|&at| outputs[..at].contains(&outputs[at])) {
            bail!("{} is given for two different outputs", outputs[at].display());
        }
        let is_homeless = |output: &&&PathBuf| {
            output.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir())
        };
        if let Some(output) = outputs.iter().find(is_homeless) {
            bail!("cannot write {}: there is no such folder", output.display());
        }
        outputs.into_iter().try_for_each(|output| self.refuse_to_overwrite(output))
    }

    fn refuse_to_overwrite(&self, output: &Path) -> Result<()> {
        let Ok(existing) = output.canonicalize() else { return Ok(()) };
        let inputs =
            self.scenario.files().map(|name| self.path_of(name)).chain([self.path.clone()]);
        if inputs.flat_map(|path| path.canonicalize()).any(|path| path == existing) {
            bail!(
                "{} is an input of this scenario; choose another file to write",
                output.display()
            );
        }
        Ok(())
    }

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
                let (_, bytes) =
                    SAMPLES.iter().find(|(name, _)| *name == file).expect("samples are built in");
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

    /// A link that is known to open. It holds the files' folders only where their names clash.
    pub fn link(&self) -> Result<Link> {
        match self.scenario.lab {
            Lab::Topk => _ = self.prepare()?,
            _ => _ = self.study(&self.scenario, &mut Memory::default())?,
        }
        let mut link = Link { scenario: self.scenario.clone(), ..Link::default() };
        link.scenario.drop_unused_files();
        if !self.scenario.sweep.0.is_empty() {
            Plan::new(&self.scenario)?;
            link.room.sweep = Some(Default::default());
        }
        let bare = |path: &str| {
            Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned()
        };
        for path in link.scenario.file_names_mut() {
            let bytes = self.contents(path)?;
            if self.scenario.files().all(|other| other == path || bare(other) != bare(path)) {
                *path = bare(path);
            }
            if link.digests.insert(path.clone(), Digest::of(&bytes)).is_none() {
                link.data.push(Link::pack(&bytes));
            }
        }
        Ok(link)
    }
}

/// A sweep would undo `--set` on a key that it varies, so that key keeps only the value set.
fn hold_swept_keys(scenario: &mut Scenario, overrides: &[String]) {
    let whole = scenario.clone();
    for (key, values) in &mut scenario.sweep.0 {
        let is_set = |text: &String| text.split('=').next().is_some_and(|set| set.trim() == key);
        let is_swept = |text: &String| text.starts_with("sweep") && text.contains(key);
        if overrides.iter().any(is_set) && !overrides.iter().any(is_swept) {
            *values = vec![whole.value_at(key)];
        }
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = std::fs::File::open(path)?;
        let length = file.metadata()?.len();
        if length > MAX_FILE_BYTES as u64 {
            bail!(ReadError::TooManyBytes);
        }
        // A pipe has no length, so its reading stops just past the limit.
        let mut bytes = Vec::with_capacity(length as usize + 1);
        file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
