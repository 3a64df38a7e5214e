use leptos::prelude::*;
use quietmote_lab::{Lab, Sample};

use super::form;
use crate::shell::views::controls::{About, section, whole};
use crate::shell::views::{self as shared, DataField, hardware};
use crate::shell::views::{methods_to_run, node_field, sample, seed_field};
use crate::study::desk::Desk;
use crate::widgets::{Check, Choice, Field};

/// A longer list is folded.
const CHANNELS_IN_VIEW: usize = 6;

pub fn settings() -> AnyView {
    let desk = Desk::current();
    let lab = desk.lab.get();
    let folded = Memo::new(move |_| {
        let names = |outline: &quietmote_lab::Outline| {
            outline.sections.iter().map(|section| section.name.clone()).collect()
        };
        let mut names: Vec<String> = desk.outlined(names);
        names.retain(|name| !name.is_empty());
        names
    });
    let fold = |name: String| section(&name.clone(), move || form::controls(name.clone()));
    let capacity = if lab == Lab::Duty { "two AA cells" } else { "unlimited" };
    let battery = move || hardware::battery(capacity, Signal::stored(None));
    let fields = view! {
        <DataField />
        {node_field("trace.node")}
        <Channels />
        <MethodField />
        {form::controls(String::new())}
        <For each=move || folded.get() key=String::clone children=fold />
        {section("Radio", || hardware::radio(().into_any()))}
        {(lab != Lab::Reconstruct).then(|| section("Battery", battery))}
        {section("More settings", more)}
    };
    shared::settings(fields.into_any())
}

fn more() -> AnyView {
    let desk = Desk::current();
    let length = || {
        whole(About("trace.epochs", "Readings", "How many to make for each channel."), |scenario| {
            &mut scenario.trace.epochs
        })
    };
    view! {
        <Show when=move || sample(desk.shell) == Some(Sample::River)>{length()}</Show>
        {seed_field()}
        {methods_to_run((desk.lab.get().profile().methods)())}
    }
    .into_any()
}

#[component]
fn Channels() -> impl IntoView {
    let desk = Desk::current();
    let channels = Memo::new(move |_| desk.outlined(|outline| outline.channels.clone()));
    let names = move || channels.get().into_iter().map(|(name, _)| name);
    // The draft is ahead of the outline, and stays ahead if it is refused.
    let is_used = move |name: &String| {
        let named = desk.setting(|scenario| scenario.trace.channels.clone());
        let are_exact =
            !named.is_empty() && named.iter().all(|own| names().any(|known| known == *own));
        if are_exact {
            named.contains(name)
        } else {
            channels.read().contains(&(name.clone(), true))
        }
    };
    let check = move |name: String| {
        let own = StoredValue::new(name.clone());
        let toggle = move |is_on: bool| {
            let chosen: Vec<String> = names()
                .filter(|name| if *name == own.get_value() { is_on } else { is_used(name) })
                .collect();
            if chosen.is_empty() {
                desk.say("At least one channel is needed.");
                return desk.draft.notify();
            }
            _ = desk.set("trace.channels", &chosen.into());
        };
        view! { <Check label=name on=Signal::derive(move || is_used(&own.get_value())) set=toggle /> }
    };
    let list = move || {
        view! {
            <fieldset class="field channels">
                <legend>"Channels"</legend>
                <For each=move || names().take(200) key=String::clone children=check />
            </fieldset>
        }
        .into_any()
    };
    let count = Memo::new(move |_| channels.read().len());
    move || match count.get() {
        0 | 1 => ().into_any(),
        ..=CHANNELS_IN_VIEW => list(),
        count => section(&format!("Choose among {count} channels"), list),
    }
}

#[component]
fn MethodField() -> impl IntoView {
    let desk = Desk::current();
    let (method, methods) = (desk.viewer.method, Memo::new(move |_| desk.methods()));
    let card = move |id: &str| desk.lab.get().method(id);
    let options = Signal::derive(move || {
        methods.get().into_iter().filter_map(card).map(|card| card.name.to_owned()).collect()
    });
    let chosen = Signal::derive(move || methods.get().iter().position(|id| *id == method.get()));
    let choose = Callback::new(move |index: usize| method.set(methods.get()[index].to_owned()));
    let hint =
        Signal::derive(move || card(&method.get()).map_or("", |card| card.summary).to_owned());
    view! {
        <Show when=move || !desk.is_sweeping()>
            <Field id="method" label="Method to watch" hint=hint error=None>
                <Choice id="method" options=options chosen=chosen choose=choose />
            </Field>
        </Show>
    }
}
