//! Files that the user opens, and the scenario that they make.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_lab::{Digest, Lab, NetworkSpec, Scenario, ScenarioError, TraceSpec};
use quietmote_trace::Contents;
use web_sys::{Element, File};

use super::{Activity, Cue, Draft, Shell};
use crate::bundles::{Task, fetch_extras, from_bundle, perform};
use crate::reader::{NamedBlob, Sorted};

/// An opened file that is not a scenario.
struct Arrival {
    name: String,
    digest: Digest,
    holds: Vec<Contents>,
}

pub fn picked(files: Vec<File>) -> Vec<NamedBlob> {
    files.into_iter().map(|file| (file.name(), file.into())).collect()
}

impl Shell {
    /// The reader starts up while the user is still choosing a file, or dragging one.
    pub fn expect_files(self) {
        let prepare = move || {
            self.reader.warm_up();
            spawn_local(fetch_extras());
        };
        _ = window_event_listener(ev::dragenter, move |_| prepare());
        _ = window_event_listener(ev::click, move |event| {
            let is_chooser = event_target::<Element>(&event).matches("[type=file]") == Ok(true);
            is_chooser.then(prepare);
        });
    }

    /// Takes all of the files or none. Without `role`, their contents say what they are.
    pub fn open_files(self, files: Vec<NamedBlob>, role: Option<Contents>) {
        if files.is_empty() {
            return;
        }
        self.notice.set(None);
        self.begin_errand(Activity::Reading, async move {
            self.reader.warm_up();
            let known: Vec<Digest> =
                self.library.files.with_untracked(|files| files.keys().cloned().collect());
            let shell = self;
            let taking = from_bundle!(extras, |shell: Shell,
                                               files: Vec<NamedBlob>,
                                               role: Option<Contents>|
             -> Task<()> {
                Box::pin(shell.take_files(files, role))
            });
            if let Err(error) = perform(taking.await).await {
                self.library
                    .files
                    .write()
                    .retain(|digest, held| held.is_shelved || known.contains(digest));
                self.give_up(error.message);
            }
        });
    }

    async fn take_files(
        self,
        mut files: Vec<NamedBlob>,
        role: Option<Contents>,
    ) -> Result<(), ScenarioError> {
        for index in 1..files.len() {
            if files[..index].iter().any(|(name, _)| *name == files[index].0) {
                files[index].0.insert_str(0, &format!("{index}-"));
            }
        }
        let (sorted, included) = self.reader.sort(files.clone()).await?;
        let (mut included, mut arrivals, mut scenario) = (included.into_iter(), Vec::new(), None);
        let mut log = None;
        for ((name, blob), sorted) in files.into_iter().zip(sorted) {
            let (found, holds) = match sorted {
                Sorted::Data(digest, holds) => {
                    (vec![((name, digest), blob)], role.map_or(holds, |role| vec![role]))
                }
                Sorted::Events(digest, own) => {
                    log = Some((name.clone(), own));
                    (vec![((name, digest), blob)], Vec::new())
                }
                Sorted::Scenario(opened, inside) => {
                    scenario = Some(*opened);
                    (inside.into_iter().zip(&mut included).collect(), Vec::new())
                }
            };
            for ((name, digest), blob) in found {
                self.library.hold(digest.clone(), &name, blob, None);
                arrivals.push(Arrival { name, digest, holds: holds.clone() });
            }
        }
        let opened = arrivals.iter().map(|arrival| arrival.digest.clone()).collect();
        let before = self.draft.get_untracked();
        if let Some((name, own)) = log {
            let mut chosen =
                scenario.or(own.map(|own| *own)).unwrap_or_else(|| before.scenario.clone());
            if chosen.lab != Lab::Topk {
                return Err(ScenarioError::new(
                    "events",
                    "only the top-k lab replays a log of events",
                ));
            }
            chosen.topk.events = Some(name);
            scenario = Some(chosen);
        }
        let (draft, wants_preview) = match scenario {
            Some(scenario) => (self.draft_of(scenario, &arrivals), false),
            None => self.draft_with(before.clone(), arrivals, role.is_some()).await?,
        };
        let [new, old] = [&draft, &before].map(|Draft { scenario, .. }| {
            (scenario.lab, &scenario.trace, &scenario.mobile.movements)
        });
        if new != old || wants_preview {
            self.start_afresh();
        }
        self.library.keep(opened);
        self.before_preview.set(wants_preview.then_some(before));
        self.propose(draft);
        Ok(())
    }

    /// A scenario file names paths, of which a page can only match the last part.
    fn draft_of(self, mut scenario: Scenario, arrivals: &[Arrival]) -> Draft {
        let mut digests = std::collections::BTreeMap::new();
        for path in scenario.file_names_mut() {
            let arrived = |name: &str| {
                arrivals
                    .iter()
                    .find(|arrival| arrival.name == name)
                    .map(|arrival| arrival.digest.clone())
            };
            if arrived(path).is_none() {
                *path = path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
            }
            digests.extend(
                arrived(path)
                    .or_else(|| self.library.named(path))
                    .map(|digest| (path.clone(), digest)),
            );
        }
        Draft { scenario, digests }
    }

    /// Also says whether the reading involved guesses that the user should see.
    async fn draft_with(
        self,
        mut draft: Draft,
        mut arrivals: Vec<Arrival>,
        is_told: bool,
    ) -> Result<(Draft, bool), ScenarioError> {
        // Files that the scenario is waiting for change nothing else.
        let is_waiting = self.problem.with_untracked(|problem| {
            problem.as_ref().is_some_and(|problem| problem.key == "trace.file")
        });
        let wanted: Vec<String> = draft.scenario.files().map(str::to_owned).collect();
        arrivals.retain(|Arrival { name, digest, .. }| {
            if wanted.contains(name) && !draft.digests.contains_key(name) {
                draft.digests.insert(name.clone(), digest.clone());
            }
            is_told || !is_waiting || !draft.digests.values().any(|known| known == digest)
        });
        let has = |arrival: &Arrival, contents| arrival.holds.contains(&contents);
        if let Some(moving) = arrivals.iter().find(|arrival| has(arrival, Contents::Movements)) {
            if draft.scenario.lab != Lab::Mobile {
                draft = Draft::opening(Lab::Mobile);
            }
            draft.scenario.mobile.replace_movements(Some(moving.name.clone()));
            draft.digests.insert(moving.name.clone(), moving.digest.clone());
            self.read_movements(&draft).await?;
        }
        // Only the top-k lab has a use for positions and links, which a short table can look like.
        if draft.scenario.lab != Lab::Topk {
            arrivals.retain(|arrival| !has(arrival, Contents::Movements));
            arrivals.iter_mut().for_each(|arrival| arrival.holds = vec![Contents::Readings]);
        }
        let named = |contents| -> Vec<String> {
            arrivals
                .iter()
                .filter(|arrival| arrival.holds.contains(&contents))
                .map(|arrival| arrival.name.clone())
                .collect()
        };
        let (readings, mut positions, mut links) =
            (named(Contents::Readings), named(Contents::Positions), named(Contents::Links));
        if positions.len() > 1 || links.len() > 1 {
            return Err(ScenarioError::new(
                "network",
                "open one file of positions, or of links, at a time",
            ));
        }
        draft.digests.extend(arrivals.into_iter().map(|arrival| (arrival.name, arrival.digest)));

        let has_sites = !positions.is_empty() || !links.is_empty();
        if has_sites {
            let kept_positions =
                draft.scenario.network.positions.take().filter(|_| readings.is_empty());
            draft.scenario.network = NetworkSpec {
                positions: positions.pop().or(kept_positions),
                links: links.pop(),
                ..NetworkSpec::default()
            };
            draft.scenario.edits.retain(|edit| edit.onset().is_some());
            self.read_sites(&draft).await?;
        }
        if readings.is_empty() {
            return Ok((draft, false));
        }
        draft.scenario.replace_trace(TraceSpec::of_files(readings));
        let loaded =
            self.read_trace(self.inputs, &draft).await?.expect("files are not generated").loaded;
        match &loaded.alignment {
            Err(error) if error.key == "trace.file" => return Err(error.clone()),
            Ok(alignment) if !has_sites => {
                let sites = self.read_sites(&draft).await.unwrap_or_default();
                let listed =
                    alignment.coverage.iter().filter(|node| sites.lists(&node.node)).count();
                if listed * 10 < alignment.coverage.len() * 9 {
                    draft.scenario.forget_sites();
                }
            }
            Err(_) if !has_sites => draft.scenario.forget_sites(),
            _ => {}
        }
        Ok((draft, !loaded.stands_as_it_is))
    }

    /// New readings are shown from near their start.
    pub fn start_afresh(self) {
        let view = untrack(|| self.bench().fresh_view());
        self.errands.write_value().cue = Some(Cue { view, plays: false });
    }
}
