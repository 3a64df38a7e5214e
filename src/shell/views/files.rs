//! The files that the browser keeps.

use std::collections::BTreeSet;

use leptos::prelude::*;
use quietmote_charts::format;
use quietmote_lab::Digest;

use crate::bundles::deferred;
use crate::library::Held;
use crate::shell::Shell;
use crate::widgets::Dialog;

#[component]
pub fn Files() -> impl IntoView {
    let (shell, open) = (Shell::current(), RwSignal::new(false));
    let library = shell.library;
    let count = Memo::new(move |_| library.files.read().len());
    view! {
        <button class="quiet" hidden=move || count.get() == 0 on:click=move |_| open.set(true)>
            "Your files ("
            {count}
            ")"
        </button>
        {deferred!(if open.get(), |open: RwSignal<bool>| dialog(open))}
    }
}

fn dialog(open: RwSignal<bool>) -> impl IntoView {
    let shell = Shell::current();
    let (library, ticked) = (shell.library, RwSignal::new(BTreeSet::<Digest>::new()));
    let rows = move || {
        let mut files: Vec<Held> = library.files.read().values().cloned().collect();
        files.sort_by(|a, b| b.file.saved.total_cmp(&a.file.saved));
        files.iter().map(|held| row(shell, held, ticked)).collect_view()
    };
    let open_ticked = move |_| {
        let files = ticked
            .get()
            .iter()
            .filter_map(|digest| library.find(digest))
            .map(|held| (held.file.name, held.file.blob))
            .collect::<Vec<_>>();
        open.set(false);
        ticked.set(BTreeSet::new());
        shell.open_files(files, None);
    };
    let total = move || {
        format::bytes(library.files.read().values().map(|held| held.file.blob.size()).sum())
    };
    view! {
        <Dialog title="Your files" open=open>
            <p>"They are kept in this browser only. Tick some to open them together."</p>
            <ul class="files">{rows}</ul>
            <div class="actions">
                <button
                    class="primary"
                    disabled=move || ticked.read().is_empty()
                    on:click=open_ticked
                >
                    "Open"
                </button>
                <span class="quietly">{total}" in all"</span>
            </div>
        </Dialog>
    }
}

fn row(shell: Shell, held: &Held, ticked: RwSignal<BTreeSet<Digest>>) -> impl IntoView + use<> {
    let (name, digest) = (held.file.name.clone(), StoredValue::new(held.file.digest.clone()));
    let tick = move |on: bool| {
        _ = if on {
            ticked.write().insert(digest.get_value())
        } else {
            ticked.write().remove(&digest.get_value())
        }
    };
    let delete = move |_| {
        tick(false);
        shell.library.delete(digest.get_value());
    };
    let size = format!(
        "{}{}",
        format::bytes(held.file.blob.size()),
        if held.is_shelved { "" } else { ", for this visit only" }
    );
    view! {
        <li>
            <label>
                <input
                    type="checkbox"
                    prop:checked=move || ticked.read().contains(&digest.get_value())
                    on:change=move |event| tick(event_target_checked(&event))
                />
                {name.clone()}
            </label>
            <span class="quietly">{size}</span>
            <button class="quiet" aria-label=format!("Delete {name}") on:click=delete>
                "Delete"
            </button>
        </li>
    }
}
