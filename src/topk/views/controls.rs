//! Controls that are bound to one key of the scenario.

use std::fmt::Display;
use std::str::FromStr;

use leptos::prelude::*;
use quietmote_lab::Scenario;
use quietmote_sim::Layout;

use crate::topk::lab::Lab;
use crate::widgets::{Choice, Field, NumberInput};

/// A scenario key, its label and its explanation.
#[derive(Clone, Copy)]
pub struct About(pub &'static str, pub &'static str, pub &'static str);

/// Reaches one value in a scenario.
pub type Lens<T> = fn(&mut Scenario) -> &mut T;

impl Lab {
    pub fn error_at(self, keys: &'static str) -> Signal<Option<String>> {
        Signal::derive(move || {
            self.problem
                .get()
                .filter(|error| keys.split(' ').any(|key| key == error.key))
                .map(|error| error.message)
        })
    }

    fn look<T: Clone>(self, lens: Lens<T>) -> T {
        lens(&mut self.setting(Scenario::clone)).clone()
    }
}

fn field(
    About(key, label, hint): About,
    control: impl FnOnce() -> AnyView + Send + 'static,
) -> AnyView {
    view! {
        <Field id=key label=label hint=hint error=Lab::current().error_at(key)>
            {control()}
        </Field>
    }
    .into_any()
}

pub fn whole_input<T: Clone + Display + FromStr + 'static>(
    key: &'static str,
    lens: Lens<T>,
) -> AnyView {
    let lab = Lab::current();
    let commit = Callback::new(move |text: String| {
        text.parse().map(|value| lab.edit(|scenario| *lens(scenario) = value)).is_ok()
    });
    view! {
        <NumberInput
            id=key
            value=Signal::derive(move || lab.look(lens).to_string())
            commit=commit
        />
    }
    .into_any()
}

pub fn whole(about: About, lens: Lens<usize>) -> AnyView {
    field(about, move || whole_input(about.0, lens))
}

/// Numbers apart by spaces, or nothing for the automatic value.
pub fn decimals<const N: usize>(
    about: About,
    read: fn(&Scenario) -> Option<[f64; N]>,
    write: fn(&mut Scenario, Option<[f64; N]>),
    in_use: fn(&Layout) -> String,
) -> AnyView {
    let lab = Lab::current();
    let placeholder = Signal::derive(move || {
        let in_use = lab.shown.get().map(|shown| in_use(shown.setup.network.layout()));
        format!("automatic {}", in_use.unwrap_or_default())
    });
    let value = Signal::derive(move || {
        lab.setting(read)
            .map_or_else(String::new, |numbers| numbers.map(|n| n.to_string()).join(" "))
    });
    let commit = Callback::new(move |text: String| {
        let finite = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        let numbers: Option<Vec<f64>> = text.split_whitespace().map(finite).collect();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        let usable = text.is_empty() || numbers.is_some();
        if usable {
            lab.edit(|scenario| write(scenario, numbers));
        }
        usable
    });
    field(about, move || {
        view! { <NumberInput id=about.0 decimal=true placeholder=placeholder value=value commit=commit /> }.into_any()
    })
}

pub fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
    about: About,
    lens: Lens<T>,
    options: &'static [(T, &'static str)],
) -> AnyView {
    let lab = Lab::current();
    let names: Vec<String> = options.iter().map(|(_, name)| name.to_string()).collect();
    let chosen =
        Signal::derive(move || options.iter().position(|(value, _)| *value == lab.look(lens)));
    let choose =
        Callback::new(move |index: usize| lab.edit(|scenario| *lens(scenario) = options[index].0));
    field(about, move || {
        view! { <Choice id=about.0 options=names chosen=chosen choose=choose /> }.into_any()
    })
}
