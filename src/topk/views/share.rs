use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlInputElement;

use crate::reader;
use crate::topk::lab::Lab;
use crate::topk::player::Mode;
use crate::widgets::{Dialog, Icon, sentence};

#[component]
pub fn Share() -> impl IntoView {
    let (lab, open) = (Lab::current(), RwSignal::new(false));
    let show = move |_| {
        if lab.player.mode.get() == Mode::Playing {
            lab.player.seek(lab.player.cursor.get().epoch);
        }
        open.set(true);
    };
    view! {
        <button class="primary" on:click=show>
            {Icon::Share.view()}
            <span class="caption">"Share"</span>
        </button>
        <Dialog title="Share this view" open=open>
            <Links />
        </Dialog>
    }
}

#[component]
fn Links() -> impl IntoView {
    let lab = Lab::current();
    let plain = quietmote_lab::Link { data: Vec::new(), ..untrack(|| lab.link()) };
    let files: Vec<String> = plain.scenario.files().map(|name| format!("“{name}”")).collect();
    let address = RwSignal::new(absolute(&plain.fragment()));
    let outcome = RwSignal::new(String::new());
    let plain = StoredValue::new(plain);
    let copy = move |with_data: bool| {
        spawn_local(async move {
            let mut link = plain.get_value();
            if with_data {
                match packed_files(lab).await {
                    Ok(data) => link.data = data,
                    Err(cause) => return outcome.set(sentence(&cause)),
                }
            }
            address.set(absolute(&link.fragment()));
            outcome.set(copy_to_clipboard(&address.get_untracked()).await);
        });
    };
    let select = |event: web_sys::FocusEvent| event_target::<HtmlInputElement>(&event).select();
    let has_files = !files.is_empty();
    let privacy = format!(
        "A plain link holds only the name and checksum of {}, so its reader is asked for the same. \
         A link with data holds every reading, for anyone who sees it.",
        files.join(" and ")
    );
    view! {
        <p>"The link opens this scenario at this epoch, with this method and node."</p>
        {has_files.then(|| view! { <p>{privacy}</p> })}
        <input readonly aria-label="Link" prop:value=address on:focus=select />
        <div class="actions">
            <button class="primary" on:click=move |_| copy(false)>
                "Copy link"
            </button>
            {has_files
                .then(|| {
                    view! { <button on:click=move |_| copy(true)>"Copy link with data"</button> }
                })}
            <span role="status">{outcome}</span>
        </div>
    }
}

fn absolute(fragment: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    format!("{}{fragment}", here.split('#').next().unwrap_or_default())
}

async fn packed_files(lab: Lab) -> Result<Vec<String>, String> {
    let draft = lab.draft.get_untracked();
    let mut data = Vec::new();
    for name in draft.scenario.files() {
        let file = lab
            .library
            .with_value(|library| library.find(&draft, name).map(|opened| opened.file.clone()));
        data.push(reader::pack(file.ok_or(format!("open “{name}” first"))?).await?);
    }
    Ok(data)
}

async fn copy_to_clipboard(text: &str) -> String {
    // Pages that are not served securely have no clipboard.
    let copied = window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok();
    if copied {
        format!("Copied {} characters.", text.len())
    } else {
        "Select the link above and copy it.".to_owned()
    }
}
