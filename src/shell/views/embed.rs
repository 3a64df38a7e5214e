//! The page inside another, with only some of its parts.

use std::collections::BTreeSet;

use leptos::prelude::*;
use quietmote_lab::{Lab, Link, Part, Room};

use super::share::{absolute, copy_button};
use crate::widgets::Check;

#[component]
pub fn Embed(link: Link) -> impl IntoView {
    let is_topk = link.scenario.lab == Lab::Topk;
    let parts = Part::ALL.into_iter().filter_map(move |(part, _, name)| match part {
        _ if is_topk => Some((part, name)),
        Part::Network => None,
        Part::Windows => Some((part, "Picture")),
        Part::Story => Some((part, "Details")),
        Part::Energy => Some((part, "Results")),
        _ => Some((part, name)),
    });
    let hidden = RwSignal::new(BTreeSet::from([Part::Header, Part::Settings]));
    let code = Memo::new(move |_| {
        let room = Room { presenting: false, hidden: hidden.get(), ..link.room.clone() };
        let address = absolute(&Link { room, ..link.clone() }.fragment()).replace('&', "&amp;");
        format!(
            "<iframe src=\"{address}\" title=\"Quietmote\" width=\"100%\" height=\"640\"></iframe>"
        )
    });
    let check = move |(part, name): (Part, &'static str)| {
        let show = move |is_shown: bool| {
            _ = if is_shown { hidden.write().remove(&part) } else { hidden.write().insert(part) }
        };
        view! { <Check label=name on=Signal::derive(move || !hidden.read().contains(&part)) set=show /> }
    };
    view! {
        <details class="embed">
            <summary>"Embed it in a course page"</summary>
            <fieldset class="actions">
                <legend>"Parts to show"</legend>
                {parts.map(check).collect_view()}
            </fieldset>
            <textarea readonly rows="3" aria-label="Embed code" prop:value=code />
            {copy_button("Copy embed code", move || code.get())}
        </details>
    }
}
