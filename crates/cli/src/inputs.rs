//! A scenario together with the files that it names.

mod preparing;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use quietmote_lab::{
    Digest, Lab, Link, Plan, Preset, Scenario, ScenarioError, ScenarioFile, TraceSpec,
};
use quietmote_trace::limits::MAX_FILE_BYTES;
use quietmote_trace::{Document, ReadError, ReadOptions};

pub use self::preparing::Memory;

pub struct Inputs {
    pub scenario: Scenario,
    /// Files that came inside the scenario file.
    included: BTreeMap<String, Vec<u8>>,
    /// Where the others are found from.
    path: PathBuf,
}

impl Inputs {
    /// The path `-` is standard input, whose files are found from the current folder.
    pub fn load(path: &Path, overrides: &[String]) -> Result<Self> {
        let bytes = if path == "-" { read_limited(std::io::stdin(), 0)? } else { read_file(path)? };
        let text = String::from_utf8(bytes)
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
        read_limited(file, length as usize)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A pipe has no length, so its reading stops just past the limit.
fn read_limited(source: impl Read, expected_bytes: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected_bytes + 1);
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
