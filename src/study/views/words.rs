//! The words under a panel's pictures.

use leptos::prelude::*;
use quietmote_lab::Words;

use crate::browser::blob;
use crate::shell::views::copy_button;
use crate::study::desk::{Desk, Drawn};
use crate::widgets::{Dialog, data_table, emphasized};

#[component]
pub fn Paragraphs(drawn: RwSignal<Option<Drawn>>, label: &'static str) -> impl IntoView {
    let count =
        Memo::new(move |_| drawn.read().as_ref().map_or(0, |drawn| drawn.panel.words.len()));
    // Each is made anew only when it changes, so that a button holds still under a moving picture.
    let paragraph = move |index: usize| {
        let words = Memo::new(move |_| drawn.read().as_ref()?.panel.words.get(index).cloned());
        move || words.get().map(show)
    };
    view! {
        <div
            class="words"
            role="group"
            aria-label=label
            tabindex="0"
            hidden=move || count.get() == 0
        >
            <For each=move || 0..count.get() key=|index| *index children=paragraph />
        </div>
    }
}

fn show(words: Words) -> AnyView {
    let desk = Desk::current();
    match words {
        Words::Text(text) => view! { <p>{emphasized(&text, |_| None)}</p> }.into_any(),
        Words::Warning(text) => {
            view! { <p class="warning">{emphasized(&text, |_| None)}</p> }.into_any()
        }
        Words::Table(caption, table) => data_table(caption, table),
        Words::Button(label, change) => view! {
            <button class="act" on:click=move |_| desk.apply(change.clone())>
                {label}
            </button>
        }
        .into_any(),
        Words::Listing { label, file_name, text } => listing(label, file_name, text),
    }
}

fn listing(label: String, file_name: String, text: String) -> AnyView {
    let (open, file) = (RwSignal::new(false), StoredValue::new((file_name, text)));
    let text = move || file.get_value().1;
    let save = move |_| blob::download(&blob::from_bytes(text().as_bytes()), &file.get_value().0);
    view! {
        <button on:click=move |_| open.set(true)>{format!("{label}…")}</button>
        <Dialog title=label open=open fitted=true>
            <div class="actions">
                <button class="primary" on:click=save>
                    "Save as "
                    {file.get_value().0}
                </button>
                {copy_button("Copy", text)}
            </div>
            <pre class="scroller" tabindex="0">
                {text()}
            </pre>
        </Dialog>
    }
    .into_any()
}
