//! The files that the page holds, and how they enter a scenario.

use std::collections::BTreeMap;

use leptos::prelude::*;
use quietmote_lab::{
    Digest, LayoutKind, NetworkSpec, Origin, ScenarioError, Source, TraceSpec, View,
};
use quietmote_trace::Positions;
use web_sys::File;

use super::lab::{Activity, Draft, Lab};
use crate::browser::blob;
use crate::reader::{self, Opened};

/// Everything opened since the page loaded, so that Back finds its files again.
#[derive(Default)]
pub struct Library {
    files: BTreeMap<Digest, Opened>,
    samples: BTreeMap<&'static str, Opened>,
}

impl Library {
    pub fn add(&mut self, file: Opened) {
        self.files.insert(file.reading.digest.clone(), file);
    }

    pub fn find(&self, draft: &Draft, name: &str) -> Option<&Opened> {
        self.files.get(draft.digests.get(name)?)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Readings,
    Positions,
}

impl Lab {
    /// The draft's trace, unless it is generated, and its positions.
    pub async fn gather(
        self,
        draft: &Draft,
    ) -> Result<(Option<Opened>, Option<Positions>), ScenarioError> {
        let file = |key: &str, name: &str| {
            let message = format!(
                "this scenario needs the file “{name}”, which is not in the link; drop it on this page"
            );
            let found = self.library.with_value(|library| library.find(draft, name).cloned());
            found.ok_or_else(|| ScenarioError::new(key, message))
        };
        let unreadable =
            |key, name: &str, cause: &String| ScenarioError::new(key, format!("{name}: {cause}"));
        let trace = match draft.scenario.trace.source()? {
            Source::File(name) => {
                let file = file("trace.file", name)?;
                file.reading
                    .nodes
                    .as_ref()
                    .map_err(|cause| unreadable("trace.file", name, cause))?;
                Some(file)
            }
            Source::Sample(sample) => match sample.origin() {
                Origin::Bundled { file, .. } => Some(self.sample(file).await?),
                Origin::Generated(_) => None,
            },
        };
        let positions = draft.scenario.network.positions_file().map(|name| {
            let positions = file("network.positions", name)?.reading.positions;
            positions.map_err(|cause| unreadable("network.positions", name, &cause))
        });
        Ok((trace, positions.transpose()?))
    }

    async fn sample(self, name: &'static str) -> Result<Opened, ScenarioError> {
        if let Some(sample) = self.library.with_value(|library| library.samples.get(name).cloned())
        {
            return Ok(sample);
        }
        let error = |cause| ScenarioError::new("trace.sample", cause);
        let fetched = blob::fetch(&format!("samples/{name}")).await;
        let fetched =
            fetched.map_err(|_| error("the sample could not be downloaded".to_owned()))?;
        let sample = reader::open_file(fetched).await.map_err(error)?;
        self.library.update_value(|library| _ = library.samples.insert(name, sample.clone()));
        Ok(sample)
    }

    /// Puts the files into the scenario, all of them or none. Without a role, their contents tell.
    pub fn open_files(self, files: Vec<File>, role: Option<Role>) {
        if files.is_empty() {
            return;
        }
        self.notice.set(None);
        self.begin_errand(Activity::Reading, async move {
            match self.draft_with(files, role).await {
                Ok(draft) => self.propose(draft),
                Err(cause) => {
                    self.notice.set(Some(cause));
                    self.carry_on();
                }
            }
        });
    }

    async fn draft_with(self, files: Vec<File>, role: Option<Role>) -> Result<Draft, String> {
        const TOO_MANY: &str = "open one file of readings at a time, with at most one of positions";
        if files.len() > 2 {
            return Err(TOO_MANY.to_owned());
        }
        let opened = futures::future::join_all(
            files.iter().map(|file| reader::open_file(file.clone().into())),
        )
        .await;
        let mut draft = self.draft.get_untracked();
        let (mut readings, mut positions) = (None, None);
        for (name, file) in files.iter().map(File::name).zip(opened) {
            let failed = |cause: &String| format!("could not read “{name}”: {cause}");
            let file = file.map_err(|cause| failed(&cause))?;
            let reading = file.reading.clone();
            self.library.update_value(|library| library.add(file));
            if draft.digests.values().any(|digest| *digest == reading.digest) {
                continue;
            }
            let guess = if reading.looks_like_positions { Role::Positions } else { Role::Readings };
            let earlier = match role.unwrap_or(guess) {
                Role::Readings => {
                    let nodes = reading.nodes.map_err(|cause| failed(&cause))?;
                    readings.replace((name, reading.digest, nodes)).is_some()
                }
                Role::Positions => {
                    reading.positions.map_err(|cause| failed(&cause))?;
                    positions.replace((name, reading.digest)).is_some()
                }
            };
            if earlier {
                return Err(TOO_MANY.to_owned());
            }
        }
        if let Some((name, digest, nodes)) = readings {
            self.change_trace(
                &mut draft,
                TraceSpec { file: Some(name.clone()), ..TraceSpec::default() },
                &nodes,
            );
            draft.digests.insert(name, digest);
        }
        if let Some((name, digest)) = positions {
            let (layout, positions) = (Some(LayoutKind::Positions), Some(name.clone()));
            draft.scenario.network = NetworkSpec { layout, positions, ..NetworkSpec::default() };
            draft.digests.insert(name, digest);
        }
        Ok(draft)
    }

    /// New readings play from their start, and keep the positions only if those are theirs too.
    pub fn change_trace(self, draft: &mut Draft, trace: TraceSpec, nodes: &[String]) {
        let name = draft.scenario.network.positions_file();
        let placed = self.library.with_value(|library| {
            let positions = library.find(draft, name?)?.reading.positions.as_ref().ok()?;
            Some(!nodes.is_empty() && nodes.iter().all(|id| positions.contains_key(id)))
        });
        if draft.scenario.network.kind() == LayoutKind::Positions && placed != Some(true) {
            draft.scenario.network = NetworkSpec::default();
        }
        draft.scenario.trace = trace;
        self.jobs.update_value(|jobs| jobs.next_view = Some(View::default()));
    }
}
