use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_lab::{Link, ScenarioError};
use web_sys::HtmlInputElement;

use super::embed::Embed;
use crate::browser::{blob, clipboard};
use crate::bundles::deferred;
use crate::reader::NamedBlob;
use crate::shell::Shell;
use crate::widgets::{Dialog, Icon, sentence};

/// Mail and chat programs cut longer links.
const MAX_LINK_CHARACTERS: usize = 30_000;
/// Nothing this large packs into such a link, so there is no need to try.
const HOPELESS_BYTES: f64 = 8e6;

#[component]
pub fn Share() -> impl IntoView {
    let (shell, open) = (Shell::current(), RwSignal::new(false));
    let show = move |_| {
        shell.bench().hold_still();
        open.set(true);
    };
    view! {
        <button class="primary" on:click=show>
            {Icon::Share.view()}
            <span class="caption">"Share"</span>
        </button>
        {deferred!(if open.get(), |open: RwSignal<bool>| view! { <Dialog title="Share this view" open=open><Links /></Dialog> })}
    }
}

#[component]
fn Links() -> impl IntoView {
    let shell = Shell::current();
    let plain = Link { data: Vec::new(), ..untrack(|| shell.link()) };
    let files: Vec<&str> = plain.scenario.files().collect();
    let privacy = (!files.is_empty()).then(|| {
        let named = if files.len() > 2 {
            format!("your {} files", files.len())
        } else {
            format!("“{}”", files.join("” and “"))
        };
        format!(
            "A plain link or scenario holds none of the readings in {named}, so its reader is \
             asked for the same files. With data, it holds them whole, every column, for anyone \
             who gets it."
        )
    });
    let (address, outcome) =
        (RwSignal::new(absolute(&plain.fragment())), RwSignal::new(String::new()));
    let plain = StoredValue::new(plain);
    let report = move |result: Result<String, ScenarioError>| {
        _ = outcome.try_set(result.unwrap_or_else(|error| sentence(&error.message)))
    };
    let copy = move |with_data| {
        spawn_local(
            async move { report(copy_link(shell, plain.get_value(), with_data, address).await) },
        )
    };
    let save =
        move |with_data| spawn_local(async move { report(save_scenario(shell, with_data).await) });
    let select = |event: web_sys::FocusEvent| event_target::<HtmlInputElement>(&event).select();
    let data_actions = privacy.map(|privacy| {
        view! {
            <p>{privacy}</p>
            <div class="actions">
                <button on:click=move |_| copy(true)>"Copy link with data"</button>
                <button on:click=move |_| save(true)>"Save scenario with data"</button>
            </div>
        }
    });
    view! {
        <p>
            "The link opens this scenario as it is on screen, with your edits. The scenario "
            "file also runs on the command line."
        </p>
        <input readonly aria-label="Link" prop:value=address on:focus=select />
        <div class="actions">
            <button class="primary" on:click=move |_| copy(false)>
                "Copy link"
            </button>
            <button on:click=move |_| save(false)>"Save scenario"</button>
        </div>
        {data_actions}
        <Embed link=plain.get_value() />
        <p role="status">
            <b>{outcome}</b>
        </p>
    }
}

/// It offers the text if there is no clipboard.
pub fn copy_button(label: &'static str, text: impl Fn() -> String + 'static) -> AnyView {
    let (shell, outcome) = (Shell::current(), RwSignal::new(None::<Result<(), String>>));
    let copy = move |_| {
        let text = text();
        spawn_local(async move {
            let is_copied = clipboard::copy(&text).await;
            if is_copied {
                shell.say("Copied.");
            }
            outcome.try_set(Some(if is_copied { Ok(()) } else { Err(text) }));
        });
    };
    let status = move || {
        outcome.get().map(|outcome| match outcome {
            Ok(()) => view! {
                <b class="copied" aria-hidden="true">
                    "✓"
                </b>
            }
            .into_any(),
            Err(text) => {
                view! { <textarea readonly aria-label="Select this and copy it" prop:value=text /> }
                    .into_any()
            }
        })
    };
    view! {
        <span class="actions">
            <button on:click=copy>{label}</button>
            <span role="status">{status}</span>
        </span>
    }
    .into_any()
}

pub fn absolute(fragment: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    format!("{}{fragment}", here.split('#').next().unwrap_or_default())
}

/// Each of the scenario's files once, or none.
async fn data(shell: Shell, with_data: bool) -> Result<Vec<NamedBlob>, ScenarioError> {
    let draft = shell.draft.get_untracked();
    let names: std::collections::BTreeSet<&str> =
        draft.scenario.files().filter(|_| with_data).collect();
    shell.files_of(&draft, names.into_iter()).await
}

async fn copy_link(
    shell: Shell,
    mut link: Link,
    with_data: bool,
    address: RwSignal<String>,
) -> Result<String, ScenarioError> {
    let too_long = || {
        ScenarioError::new(
            "data",
            "this data is too large for a link; use “Save scenario with data” and send that one \
             file",
        )
    };
    let files = data(shell, with_data).await?;
    if files.iter().map(|(_, blob)| blob.size()).sum::<f64>() > HOPELESS_BYTES {
        return Err(too_long());
    }
    if with_data {
        link.data = shell.reader.pack(files).await?;
    }
    let text = absolute(&link.fragment());
    if with_data && text.len() > MAX_LINK_CHARACTERS {
        return Err(too_long());
    }
    address.try_set(text.clone());
    Ok(if clipboard::copy(&text).await {
        format!("Copied {} characters.", text.len())
    } else {
        "Select the link above and copy it.".to_owned()
    })
}

async fn save_scenario(shell: Shell, with_data: bool) -> Result<String, ScenarioError> {
    let text = shell
        .reader
        .write(shell.draft.get_untracked().scenario, data(shell, with_data).await?)
        .await?;
    let name = if with_data { "scenario-with-data.toml" } else { "scenario.toml" };
    blob::download(&blob::from_bytes(text.as_bytes()), name);
    Ok(format!("Saved {name}. Drop it on this page to open it."))
}
