//! What each release wrote still opens with every value. The stored side is decoded here, with
//! none of the product's parsers.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use quietmote_lab::{Digest, Link, Release, Scenario, ScenarioFile};
use serde_json::{Value, json};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// A folder's entries, if it exists.
fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// Every release's files in a subfolder, with their text.
fn stored(subfolder: &str, extension: &str) -> Vec<(Release, PathBuf, String)> {
    let mut found = Vec::new();
    for folder in entries(&Path::new(ROOT).join("tests/fixtures")) {
        let Some(release) = Release::parse(&folder.file_name().unwrap().to_string_lossy()) else {
            continue;
        };
        for path in entries(&folder.join(subfolder)) {
            if path.extension().is_some_and(|own| own == extension) {
                found.push((release, path.clone(), fs::read_to_string(path).unwrap()));
            }
        }
    }
    assert!(!found.is_empty(), "there is no fixture {subfolder}/*.{extension}");
    found
}

fn inflate(packed: &str) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec_zlib(&URL_SAFE_NO_PAD.decode(packed).unwrap()).unwrap()
}

fn json_of(bytes: &[u8]) -> Value {
    serde_json::from_slice(bytes).unwrap()
}

/// Each value that is not a table, by its JSON pointer.
fn leaves(value: &Value) -> Vec<(String, Value)> {
    let Value::Object(fields) = value else { return vec![(String::new(), value.clone())] };
    let under = |(key, field)| {
        leaves(field).into_iter().map(move |(pointer, leaf)| (format!("/{key}{pointer}"), leaf))
    };
    fields.iter().flat_map(under).collect()
}

fn assert_holds(opened: &Scenario, stored: &Value, path: &Path) {
    let opened = json!(opened);
    for (pointer, value) in leaves(stored) {
        assert_eq!(opened.pointer(&pointer), Some(&value), "{pointer} in {path:?}");
    }
}

#[test]
fn scenario_files_open_whole() {
    for (_, path, text) in stored("scenarios", "toml") {
        let file = ScenarioFile::parse(&text, &[]).unwrap();
        let mut table: toml::Table = text.parse().unwrap();
        let data = table.remove("data");
        assert_holds(&file.scenario, &json!(table), &path);
        let packed = data.iter().flat_map(|data| data.as_table().unwrap());
        let files = packed.map(|(name, text)| (name.clone(), inflate(text.as_str().unwrap())));
        assert_eq!(file.data, files.collect(), "{path:?}");
    }
}

#[test]
fn links_open_whole() {
    let fields = |fragment: &str| -> Vec<(String, String)> {
        form_urlencoded::parse(&fragment.as_bytes()[1..]).into_owned().collect()
    };
    for (release, path, text) in stored("links", "txt") {
        let link = Link::parse(text.trim()).unwrap();
        assert_eq!(link.release, release, "{path:?}");
        let mut written_again = fields(&link.fragment()).into_iter();
        for (key, value) in fields(text.trim()) {
            match &key[..] {
                "v1" => {
                    let payload = json_of(&inflate(&value));
                    assert_holds(&link.scenario, &payload["scenario"], &path);
                    let files = payload.get("files").cloned().unwrap_or(json!({}));
                    assert_eq!(json!(link.digests), files, "{path:?}");
                }
                "own" => {
                    let lesson = link.course.as_ref().unwrap().lesson.to_json();
                    assert_eq!(json_of(&lesson), json_of(&inflate(&value)), "{path:?}");
                }
                _ => {
                    let is_kept = written_again.any(|field| field.0 == key && field.1 == value);
                    assert!(is_kept, "{path:?} loses {key}={value}");
                }
            }
        }
        for file in Link::unpack(&link.data).unwrap() {
            assert!(link.digests.values().any(|known| *known == Digest::of(&file)), "{path:?}");
        }
    }
}

#[test]
fn bundled_lessons_keep_their_ids() {
    let now = json_of(&fs::read(format!("{ROOT}/assets/lessons/index.json")).unwrap());
    for (_, _, text) in stored("lessons", "json") {
        for id in json_of(text.as_bytes()).as_array().unwrap() {
            assert!(now.as_array().unwrap().contains(id), "the lesson {id} is gone");
        }
    }
}

/// The values of every release's files in a subfolder.
fn stored_leaves(subfolder: &str) -> Vec<(String, Value)> {
    let tables = stored(subfolder, "toml").into_iter();
    tables.flat_map(|(.., text)| leaves(&json!(text.parse::<toml::Table>().unwrap()))).collect()
}

/// Links leave defaults out, so changing one would change what old links mean.
#[test]
fn no_default_moves() {
    let bare = ScenarioFile::parse("version = 1\nlab = 'topk'", &[]).unwrap().scenario;
    let pinned = stored_leaves(".");
    let now = leaves(&json!(bare));
    for (pointer, value) in &now {
        match pinned.iter().find(|(key, _)| key == pointer) {
            Some((_, Value::Array(methods))) => {
                assert!(value.as_array().unwrap().starts_with(methods), "{pointer}")
            }
            Some((_, old)) => assert_eq!(value, old, "{pointer}"),
            None => assert!(
                value.is_null() || *value == json!([]),
                "if {pointer} is new, add its default to this release's defaults.toml"
            ),
        }
    }
    for (pointer, _) in &pinned {
        assert!(now.iter().any(|(key, _)| key == pointer), "{pointer} is gone");
    }
}

#[test]
fn some_fixture_sets_every_key() {
    let set: BTreeSet<String> = stored_leaves("scenarios").into_iter().map(|leaf| leaf.0).collect();
    let keys = leaves(&json!(Scenario::default())).into_iter().map(|leaf| leaf.0);
    let unset: Vec<String> = keys.filter(|key| !set.contains(key)).collect();
    assert!(unset.is_empty(), "set {unset:?} in a scenario among this release's fixtures");
}
