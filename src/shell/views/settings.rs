//! The column of settings, and those that every lab has.

use leptos::prelude::*;
use quietmote_lab::{MethodCard, Part};

use super::controls::whole_input;
use crate::shell::Shell;
use crate::widgets::{Check, Field, Icon, IconButton};

pub fn settings(fields: AnyView) -> AnyView {
    let class = Shell::current().class;
    view! {
        <aside
            class="settings"
            aria-label="Settings"
            hidden=move || class.is_presenting() || class.hides_now(Part::Settings)
        >
            <button
                class="primary return"
                hidden=move || class.course.read().is_none()
                on:click=move |_| class.shows_settings.set(false)
            >
                {Icon::Back.view()}
                "Back to the lesson"
            </button>
            {fields}
        </aside>
    }
    .into_any()
}

pub fn seed_field() -> AnyView {
    let shell = Shell::current();
    let reseed = move |()| {
        shell.edit(|scenario| scenario.seed = u64::from(getrandom::u32().unwrap_or(0) % 100_000))
    };
    view! {
        <Field
            id="seed"
            label="Seed"
            hint="Decides synthetic data and every random draw."
            error=None
        >
            {whole_input("seed", |scenario| &mut scenario.seed)}
            <IconButton icon=Icon::Dice label="Draw a new seed" action=reseed />
        </Field>
    }
    .into_any()
}

pub fn methods_to_run(cards: Vec<MethodCard>) -> AnyView {
    let (shell, cards) = (Shell::current(), StoredValue::new(cards));
    let runs = move |id: &str| shell.setting(|scenario| scenario.methods().contains(&id));
    let check = move |card: MethodCard| {
        let toggle = move |is_on: bool| {
            let ids = cards.get_value().into_iter().map(|other| other.id);
            let chosen = ids.filter(|id| if *id == card.id { is_on } else { runs(id) });
            _ = shell.set(&format!("{}.methods", shell.lab.get().profile().id), &chosen.collect());
        };
        view! { <Check label=card.name on=Signal::derive(move || runs(card.id)) set=toggle /> }
    };
    view! {
        <fieldset>
            <legend>"Methods to run"</legend>
            {cards.get_value().into_iter().map(check).collect_view()}
        </fieldset>
    }
    .into_any()
}
