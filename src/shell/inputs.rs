//! From a draft's files to the trace and the sites that a job needs.

use std::sync::Arc;

use leptos::prelude::*;
use quietmote_lab::{Digest, Origin, Reading, Scenario, ScenarioError, Sites, Source};
use web_sys::Blob;

use super::{Activity, Draft, Shell};
use crate::browser::{blob, release};
use crate::bundles::{Task, from_bundle, perform};
use crate::reader::{Loaded, NamedBlob};

type Cache = StoredValue<Inputs, LocalStorage>;
type Outcome<T> = Result<T, ScenarioError>;

/// The last inputs that were read, which most edits leave as they are.
#[derive(Default)]
pub struct Inputs {
    trace: Option<((Reading, Vec<Digest>), ReadTrace)>,
    sites: Option<([Option<Digest>; 2], Sites)>,
    movements: Option<(Digest, Blob)>,
    loads: u32,
}

/// A scenario with what its files hold, ready for a worker.
#[derive(Clone)]
pub struct Supplies {
    pub scenario: Scenario,
    /// The number changes whenever the traces do.
    pub traces: Option<(u32, Blob)>,
    pub sites: Sites,
    pub log: Option<Blob>,
    pub movements: Option<(Digest, Blob)>,
}

#[derive(Clone)]
pub struct ReadTrace {
    /// Tells the worker whether it has this trace already.
    pub serial: u32,
    pub loaded: Arc<Loaded>,
    pub blob: Option<Blob>,
}

/// The user's, or a bundled sample's.
fn needs_files(scenario: &Scenario) -> bool {
    let is_made_here = |reading: Reading| match reading.spec.source() {
        Ok(Source::Sample(sample)) => !matches!(sample.origin(), Origin::Bundled { .. }),
        source => matches!(source, Ok(Source::Table(_))),
    };
    scenario.files().next().is_some() || !scenario.reading().is_none_or(is_made_here)
}

impl Shell {
    /// `cache` is the draft's own, or a sweep's.
    pub async fn supplies(self, cache: Cache, draft: &Draft) -> Outcome<Supplies> {
        let (shell, draft) = (self, draft.clone());
        if needs_files(&draft.scenario) {
            let reading = from_bundle!(extras, |shell: Shell,
                                                cache: Cache,
                                                draft: Draft|
             -> Task<Supplies> {
                Box::pin(async move { shell.read_supplies(cache, &draft).await })
            });
            return perform(reading.await).await;
        }
        if cache == self.inputs && draft == self.draft.get_untracked() {
            self.loaded.set(None);
        }
        let (scenario, sites) = (draft.scenario, Sites::default());
        Ok(Supplies { scenario, traces: None, sites, log: None, movements: None })
    }

    async fn read_supplies(self, cache: Cache, draft: &Draft) -> Outcome<Supplies> {
        let scenario = &draft.scenario;
        self.files_of(draft, scenario.files()).await?;
        let trace = self.read_trace(cache, draft).await?;
        if cache == self.inputs && *draft == self.draft.get_untracked() {
            self.loaded.set(trace.as_ref().map(|trace| trace.loaded.clone()));
        }
        if let Some(Err(error)) = trace.as_ref().map(|trace| &trace.loaded.alignment) {
            return Err(error.clone());
        }
        let mut log = self.files_of(draft, scenario.topk.events.as_deref().into_iter()).await?;
        Ok(Supplies {
            scenario: scenario.clone(),
            traces: trace.and_then(|trace| Some((trace.serial, trace.blob?))),
            sites: self.read_sites(draft).await?,
            log: log.pop().map(|(_, blob)| blob),
            movements: self.read_movements(draft).await?,
        })
    }

    pub async fn read_movements(self, draft: &Draft) -> Outcome<Option<(Digest, Blob)>> {
        let name = draft.scenario.mobile.movements.as_deref();
        let Some(file) = self.files_of(draft, name.into_iter()).await?.pop() else {
            return Ok(None);
        };
        let digest = draft.digests[&file.0].clone();
        if self.inputs.read_value().movements.as_ref().is_none_or(|(kept, _)| *kept != digest) {
            let blob = self.reader.movements(file).await?;
            self.inputs.write_value().movements = Some((digest, blob));
        }
        Ok(self.inputs.read_value().movements.clone())
    }

    pub async fn files_of<'a>(
        self,
        draft: &Draft,
        names: impl Iterator<Item = &'a str>,
    ) -> Outcome<Vec<NamedBlob>> {
        let names: Vec<&str> = names.collect();
        let find = |name: &str| {
            Some((name.to_owned(), self.library.find(draft.digests.get(name)?)?.file.blob))
        };
        if names.iter().any(|name| find(name).is_none()) {
            self.library.refresh().await;
        }
        let missing: Vec<String> = names
            .iter()
            .filter(|name| find(name).is_none())
            .map(|name| format!("“{name}”"))
            .collect();
        let message = match &missing[..] {
            [] => return Ok(names.into_iter().filter_map(find).collect()),
            [only] => format!("this scenario needs the file {only}; drop it on this page"),
            [first, second] => format!(
                "this scenario needs the files {first} and {second}; drop them on this page"
            ),
            [first, others @ ..] => format!(
                "this scenario needs the file {first} and {} more; drop them on this page",
                others.len()
            ),
        };
        Err(ScenarioError::new("trace.file", message))
    }

    pub async fn read_trace(self, cache: Cache, draft: &Draft) -> Outcome<Option<ReadTrace>> {
        let Some(reading) = draft.scenario.reading() else { return Ok(None) };
        let spec = &reading.spec;
        let digests: Vec<Digest> =
            spec.file_names().filter_map(|name| draft.digests.get(name).cloned()).collect();
        let key = (reading.clone(), digests.clone());
        let kept = |cache: Cache| cache.read_value().trace.clone().filter(|(kept, _)| *kept == key);
        if let Some((_, trace)) = kept(self.inputs).or_else(|| kept(cache)) {
            return Ok(Some(trace));
        }
        let (files, digests) = match spec.source()? {
            Source::Files(names) => (self.files_of(draft, names.into_iter()).await?, digests),
            Source::Table(_) => return Ok(None),
            Source::Sample(sample) => {
                let Origin::Bundled { file, .. } = sample.origin() else { return Ok(None) };
                let fetched = blob::fetch(&release::address(&format!("samples/{file}"))).await;
                let fetched = fetched.map_err(|_| {
                    ScenarioError::new("trace.sample", "the sample could not be downloaded")
                })?;
                (vec![(file.to_owned(), fetched)], vec![Digest::of(file.as_bytes())])
            }
        };
        if cache == self.inputs {
            self.activity.set(Activity::Reading);
        }
        let (loaded, blob) = self.reader.load(files, digests, reading).await?;
        self.inputs.write_value().loads += 1;
        let trace =
            ReadTrace { serial: self.inputs.read_value().loads, loaded: Arc::new(loaded), blob };
        cache.write_value().trace = Some((key, trace.clone()));
        Ok(Some(trace))
    }

    pub async fn read_sites(self, draft: &Draft) -> Outcome<Sites> {
        let network = &draft.scenario.network;
        let key = [network.positions_file(), network.links_file()]
            .map(|name| draft.digests.get(name?).cloned());
        if let Some((_, sites)) =
            self.inputs.read_value().sites.as_ref().filter(|(kept, _)| *kept == key)
        {
            return Ok(sites.clone());
        }
        let at =
            |key: &'static str| move |error: ScenarioError| ScenarioError::new(key, error.message);
        let mut sites = Sites::default();
        if let Some(file) = self.files_of(draft, network.positions_file().into_iter()).await?.pop()
        {
            sites.positions =
                Some(self.reader.positions(file).await.map_err(at("network.positions"))?);
        }
        if let Some(file) = self.files_of(draft, network.links_file().into_iter()).await?.pop() {
            sites.links = Some(self.reader.links(file).await.map_err(at("network.links"))?);
        }
        self.inputs.write_value().sites = Some((key, sites.clone()));
        Ok(sites)
    }
}
