//! No method's results change from those of a release without a word to whoever opens its links.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use quietmote_lab::{Digest, RELEASE, REVISIONS, Release, ScenarioFile};
use rayon::prelude::*;
use serde_json::Value;

use crate::harness::{PROGRAM, ROOT};

/// A later release may report more, without its results having changed.
const FIGURES: [&str; 14] = [
    "energy_mj",
    "messages",
    "wrong_epochs",
    "first_death_days",
    "sent",
    "rmse",
    "max_abs_error",
    "life_days",
    "coverage",
    "dropped_share",
    "discovery_mj",
    "quality",
    "freshness",
    "leak_freshness",
];
const EVENT_FIELDS: [&str; 10] =
    ["epoch", "kind", "from", "to", "bytes", "lost", "answer", "died", "node", "hidden"];
const PIN: &str = "PIN_RESULTS=1 cargo test -p quietmote releases";

/// Digests, by a scenario's path among the fixtures and then by method.
type Results = BTreeMap<String, BTreeMap<String, Digest>>;

fn fixtures() -> PathBuf {
    Path::new(ROOT).join("tests/fixtures")
}

fn names(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// Four digits are more than the page shows, and spare a mere change in the order of a sum.
fn rounded(figure: &Value) -> String {
    match figure {
        Value::Object(parts) => {
            let parts = parts.iter().map(|(name, part)| (name, rounded(part)));
            format!("{:?}", parts.collect::<BTreeMap<_, _>>())
        }
        Value::Number(number) if number.is_f64() => format!("{:.3e}", number.as_f64().unwrap()),
        _ => figure.to_string(),
    }
}

fn digests(scenario: &str) -> BTreeMap<String, Digest> {
    let folder = tempfile::tempdir().unwrap();
    let events = folder.path().join("events.jsonl");
    let mut command = Command::new(PROGRAM);
    command.current_dir(fixtures()).args(["run", scenario, "--json", "--events"]).arg(&events);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{scenario}: {}", String::from_utf8_lossy(&output.stderr));

    let mut stories = BTreeMap::<String, String>::new();
    let mut tell = |entry: &Value, fields: &[&str]| {
        let story = stories.entry(entry["method"].as_str().unwrap().to_owned()).or_default();
        story.extend(fields.iter().map(|field| rounded(&entry[field]) + ","));
    };
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    printed["runs"].as_array().unwrap().iter().for_each(|run| tell(run, &FIGURES));
    for line in fs::read_to_string(events).unwrap().lines() {
        tell(&serde_json::from_str(line).unwrap(), &EVENT_FIELDS);
    }
    stories.into_iter().map(|(method, story)| (method, Digest::of(story.as_bytes()))).collect()
}

fn results(releases: &[String]) -> Results {
    let scenarios = releases.par_iter().flat_map(|release| {
        let files = names(&fixtures().join(release).join("scenarios")).into_par_iter();
        files.map(move |name| format!("{release}/scenarios/{name}"))
    });
    let scenarios = scenarios.filter(|path| path.ends_with(".toml"));
    scenarios.map(|path| (path.clone(), digests(&path))).collect()
}

fn pinned(release: &str) -> Option<Results> {
    let text = fs::read(fixtures().join(release).join("results.json")).ok()?;
    Some(serde_json::from_slice(&text).unwrap())
}

/// The results that differ from a release's, and that no revision owns up to.
fn unexplained(release: &str, now: &Results) -> Vec<String> {
    let (since, mut changes) = (Release::parse(release).unwrap(), Vec::new());
    for (path, methods) in pinned(release).expect("each earlier release has its results.json") {
        let text = fs::read_to_string(fixtures().join(&path)).unwrap();
        let lab = ScenarioFile::parse(&text, &[]).unwrap().scenario.lab;
        for (method, digest) in methods {
            let is_told = REVISIONS.iter().any(|revision| revision.outdates(since, lab, &method));
            if !is_told && now[&path].get(&method) != Some(&digest) {
                changes.push(format!("{method} on {path}"));
            }
        }
    }
    changes
}

#[test]
fn results_change_only_with_a_revision_that_says_so() {
    let mut releases = names(&fixtures());
    releases.retain(|name| Release::parse(name).is_some());
    let now = results(&releases);
    for release in releases.iter().filter(|name| Release::parse(name) < Release::parse(RELEASE)) {
        let changes = unexplained(release, &now);
        assert!(
            changes.is_empty(),
            "These results differ from those of {release}: {changes:#?}\nIf that is meant, add a \
             Revision for {RELEASE} to REVISIONS in crates/lab/src/release.rs, then run `{PIN}`."
        );
    }
    if std::env::var_os("PIN_RESULTS").is_some() {
        let (folder, text) = (fixtures().join(RELEASE), serde_json::to_string_pretty(&now));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("results.json"), text.unwrap() + "\n").unwrap();
    }
    assert!(
        pinned(RELEASE) == Some(now),
        "The results are not those pinned for {RELEASE}. If it has been published, raise the \
         version in Cargo.toml first. Then run `{PIN}`."
    );
}
