//! Where the network comes from.

use leptos::prelude::*;
use quietmote_lab::{LayoutKind, NetworkSpec};
use quietmote_sim::Layout;
use quietmote_trace::Contents;

use crate::bundles::deferred;
use crate::shell::picked;
use crate::shell::views::controls::{About, optional};
use crate::topk::lab::Lab;
use crate::widgets::{Choice, Field, FilePicker, Icon};

const LAYOUTS: [(LayoutKind, &str, &str); 5] = [
    (LayoutKind::Grid, "Grid", "Each node reaches its four neighbours."),
    (LayoutKind::Star, "Star", "Every node is one hop from the base station."),
    (LayoutKind::Random, "Random", "Scattered nodes link to those in radio range."),
    (LayoutKind::Positions, "From positions", "Ids with x and y, or latitude and longitude."),
    (LayoutKind::Links, "From links", "Sender, receiver and share delivered."),
];

/// Moves that were made on the old layout go with it.
pub fn choose_layout(lab: Lab, kind: LayoutKind) {
    lab.edit(|scenario| {
        scenario.edits.retain(|edit| edit.onset().is_some());
        let NetworkSpec { positions, links, .. } = std::mem::take(&mut scenario.network);
        scenario.network =
            NetworkSpec { layout: Some(kind), positions, links, ..NetworkSpec::default() };
    });
}

fn layout(lab: Lab, read: fn(&Layout) -> String) -> Option<String> {
    lab.shown.get().map(|shown| read(shown.setup.network.layout()))
}

#[component]
pub fn NetworkFields() -> impl IntoView {
    let lab = Lab::current();
    let kind = Memo::new(move |_| lab.setting(|scenario| scenario.network.kind()));
    let chosen = Signal::derive(move || LAYOUTS.iter().position(|layout| layout.0 == kind.get()));
    let choose = Callback::new(move |index: usize| choose_layout(lab, LAYOUTS[index].0));
    let hint = Signal::derive(move || {
        let notes =
            lab.shown.get().map(|shown| shown.setup.network_notes.join(" ")).unwrap_or_default();
        if notes.is_empty() { LAYOUTS[chosen.get().unwrap_or(0)].2.to_owned() } else { notes }
    });
    let is_linked = move || kind.get() == LayoutKind::Links;
    let file = move || {
        let named = lab.setting(|scenario| {
            if is_linked() { &scenario.network.links } else { &scenario.network.positions }.clone()
        });
        named.unwrap_or("Choose a file…".into())
    };
    let open = move |files| {
        lab.open_files(
            picked(files),
            Some(if is_linked() { Contents::Links } else { Contents::Positions }),
        )
    };
    view! {
        <Field
            id="network.layout"
            label="Network"
            hint=hint
            error=lab.error_at("network.positions network.links")
        >
            <Choice
                id="network.layout"
                options=LAYOUTS.map(|layout| layout.1.to_owned()).to_vec()
                chosen=chosen
                choose=choose
            />
        </Field>
        <div
            class="positions"
            hidden=move || !matches!(kind.get(), LayoutKind::Positions | LayoutKind::Links)
        >
            <FilePicker name="positions" on_files=open>
                {Icon::Open.view()}
                <span>{file}</span>
            </FilePicker>
        </div>
        <Show when=move || {
            matches!(kind.get(), LayoutKind::Random | LayoutKind::Positions)
        }>
            {deferred!(range_fields())}
        </Show>
        <Show when=is_linked>
            {deferred!(delivery_field())}
        </Show>
    }
}

fn range_fields() -> impl IntoView {
    let lab = Lab::current();
    view! {
            {optional(
                About("network.range_m", "Radio range", "In metres."),
                |scenario| &mut scenario.network.range_m,
                move || layout(lab, |layout| format!("automatic ({:.1})", layout.range_m)),
            )}
            {optional(
                About("network.base", "Base station", "Its x and y, with a space between."),
                |scenario| &mut scenario.network.base,
                move || layout(
                    lab,
                    |layout| format!("automatic ({:.1} {:.1})", layout.base.x, layout.base.y),
                ),
            )}
    }
}

fn delivery_field() -> AnyView {
    optional(
        About("network.min_delivery", "Least delivery", "From 0 to 1. Worse links are not used."),
        |scenario| &mut scenario.network.min_delivery,
        || None,
    )
}
