//! A scenario together with the files that it names.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use quietmote_lab::{Digest, Experiment, Link, Origin, Scenario, Source};
use quietmote_trace::limits::MAX_FILE_BYTES;
use quietmote_trace::{Trace, read_positions, read_trace};

macro_rules! samples {
    ($($file:literal),*) => {
        [$(($file, include_bytes!(concat!("../../../assets/samples/", $file)).as_slice())),*]
    };
}

const SAMPLES: [(&str, &[u8]); 2] = samples!["vlinder-temperature.csv", "vlinder-humidity.csv"];

pub struct Inputs {
    scenario: Scenario,
    contents: BTreeMap<String, Vec<u8>>,
    paths: Vec<PathBuf>,
}

impl Inputs {
    pub fn load(scenario: Scenario, scenario_path: &Path) -> Result<Self> {
        let folder = scenario_path.parent().unwrap_or(Path::new(""));
        let (mut contents, mut paths) = (BTreeMap::new(), vec![scenario_path.to_owned()]);
        for name in scenario.files() {
            let path = folder.join(name);
            let bytes = read_within_limit(&path)
                .with_context(|| format!("cannot read {}", path.display()))?;
            contents.insert(name.to_owned(), bytes);
            paths.push(path);
        }
        Ok(Self { scenario, contents, paths })
    }

    pub fn refuse_to_overwrite(&self, output: &Path) -> Result<()> {
        let Ok(existing) = output.canonicalize() else { return Ok(()) };
        if self.paths.iter().flat_map(|path| path.canonicalize()).any(|path| path == existing) {
            bail!(
                "{} is an input of this scenario; choose another file to write",
                output.display()
            );
        }
        Ok(())
    }

    pub fn prepare(&self) -> Result<Experiment> {
        let read = |name: &str| read_positions(&self.contents[name]).context(name.to_owned());
        let positions = self.scenario.network.positions_file().map(read).transpose()?;
        Ok(Experiment::prepare(&self.scenario, Arc::new(self.trace()?), positions.as_ref(), None)?)
    }

    fn trace(&self) -> Result<Trace> {
        let sample = match self.scenario.trace.source()? {
            Source::File(name) => return read_trace(&self.contents[name]).context(name.to_owned()),
            Source::Sample(sample) => sample,
        };
        match sample.origin() {
            Origin::Generated(kind) => Ok(Experiment::generate(&self.scenario, kind)?),
            Origin::Bundled { file, .. } => {
                let (_, bytes) =
                    SAMPLES.iter().find(|(name, _)| *name == file).expect("samples are built in");
                Ok(read_trace(bytes)?)
            }
        }
    }

    /// A link that is known to open. It holds the files' names but not their folders.
    pub fn link(&self) -> Result<Link> {
        self.prepare()?;
        let mut link = Link { scenario: self.scenario.clone(), ..Link::default() };
        let Scenario { trace, network, .. } = &mut link.scenario;
        network.positions = network.positions_file().map(str::to_owned);
        for path in [&mut trace.file, &mut network.positions].into_iter().flatten() {
            let bytes = &self.contents[path];
            *path = Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned();
            if link.digests.contains_key(path) {
                path.insert_str(0, "positions-");
            }
            link.digests.insert(path.clone(), Digest::of(bytes));
            link.data.push(Link::pack(bytes));
        }
        Ok(link)
    }
}

/// Reads just past the limit, so that the reader can refuse a huge file without it being loaded.
fn read_within_limit(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
