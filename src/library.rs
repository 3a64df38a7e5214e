//! The user's files: in memory for this visit, and on the browser's shelf for the next.

use std::collections::BTreeMap;

use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_lab::Digest;
use web_sys::Blob;

use crate::browser::shelf::{self, Shelved};

#[derive(Clone)]
pub struct Held {
    pub file: Shelved,
    pub is_shelved: bool,
    /// The link field that it came in, if it did. Such a file lives in the address instead.
    pub packed: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Library {
    pub files: RwSignal<BTreeMap<Digest, Held>, LocalStorage>,
    /// Set when a file could not be kept.
    pub warning: RwSignal<Option<String>>,
}

impl Library {
    pub fn new() -> Self {
        Self { files: RwSignal::new_local(BTreeMap::new()), warning: RwSignal::new(None) }
    }

    /// Takes in the shelf, to which other tabs may have added. Its copies replace the picked
    /// files, which stop being readable if they change on disk.
    pub async fn refresh(self) {
        let Ok(shelved) = shelf::list().await else { return };
        let mut files = self.files.write();
        files.values_mut().for_each(|held| held.is_shelved = false);
        for file in shelved {
            let packed = files.get(&file.digest).and_then(|held| held.packed.clone());
            files.insert(file.digest.clone(), Held { file, is_shelved: true, packed });
        }
    }

    pub fn hold(self, digest: Digest, name: &str, blob: Blob, packed: Option<String>) {
        let mut files = self.files.write();
        let file = Shelved {
            digest: digest.clone(),
            name: name.to_owned(),
            saved: js_sys::Date::now(),
            blob,
        };
        let held = files.entry(digest).or_insert(Held {
            file: file.clone(),
            is_shelved: false,
            packed: None,
        });
        if !held.is_shelved {
            held.file = file;
        }
        held.packed = packed.or(held.packed.take());
    }

    pub fn find(self, digest: &Digest) -> Option<Held> {
        self.files.with_untracked(|files| files.get(digest).cloned())
    }

    /// The latest file of this name.
    pub fn named(self, name: &str) -> Option<Digest> {
        let files = self.files.read_untracked();
        let namesakes = files.values().map(|held| &held.file).filter(|file| file.name == name);
        namesakes.max_by(|a, b| a.saved.total_cmp(&b.saved)).map(|file| file.digest.clone())
    }

    pub fn keep(self, digests: Vec<Digest>) {
        spawn_local(async move {
            for held in digests
                .iter()
                .filter_map(|digest| self.find(digest))
                .filter(|held| !held.is_shelved)
            {
                if shelf::put(&held.file).await.is_err() {
                    let name = held.file.name;
                    let cause = format!(
                        "the browser's storage is full or turned off, so “{name}” lasts only \
                         until this page is closed"
                    );
                    self.warning.set(Some(cause));
                }
            }
            self.refresh().await;
        });
    }

    pub fn delete(self, digest: Digest) {
        spawn_local(async move {
            let is_shelved = self.find(&digest).is_some_and(|held| held.is_shelved);
            if is_shelved && shelf::delete(&digest).await.is_err() {
                return self.warning.set(Some("the browser would not delete that file".to_owned()));
            }
            self.files.write().remove(&digest);
        });
    }
}
