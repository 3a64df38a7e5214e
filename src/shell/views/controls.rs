//! Controls that are bound to one key of the scenario.

use std::fmt::Display;
use std::str::FromStr;

use leptos::prelude::*;
use quietmote_lab::{Scenario, ScenarioError};

use crate::shell::Shell;
use crate::widgets::{Choice, Field, TextInput};

/// A scenario key, its label and its explanation.
#[derive(Clone, Copy)]
pub struct About(pub &'static str, pub &'static str, pub &'static str);

/// Reaches one value in a scenario.
pub type Lens<T> = fn(&mut Scenario) -> &mut T;

/// A value that is typed into a field.
pub trait Typed: Clone + 'static {
    const EXPECTED: &'static str;
    fn parse(text: &str) -> Option<Self>;
    fn spell(&self) -> String;
}

impl Typed for String {
    const EXPECTED: &'static str = "type some text";

    fn parse(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }

    fn spell(&self) -> String {
        self.clone()
    }
}

impl Typed for usize {
    const EXPECTED: &'static str = "type a whole number, zero or more";

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn spell(&self) -> String {
        self.to_string()
    }
}

impl Typed for f64 {
    const EXPECTED: &'static str = "type a number";

    fn parse(text: &str) -> Option<Self> {
        if let Some(percent) = text.strip_suffix('%').filter(|rest| !rest.ends_with('%')) {
            return Some(<Self as Typed>::parse(percent.trim_end())? / 100.0);
        }
        text.replace(',', ".")
            .replace('−', "-")
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    }

    fn spell(&self) -> String {
        self.to_string()
    }
}

impl Typed for Vec<f64> {
    const EXPECTED: &'static str = "type numbers with spaces between, or none";

    fn parse(text: &str) -> Option<Self> {
        let words = text.split([' ', ';']).map(|word| word.trim_end_matches(','));
        words.filter(|word| !matches!(*word, "" | "none")).map(<f64 as Typed>::parse).collect()
    }

    fn spell(&self) -> String {
        if self.is_empty() {
            "none".to_owned()
        } else {
            self.iter().map(Typed::spell).collect::<Vec<_>>().join(" ")
        }
    }
}

impl Typed for [f64; 2] {
    const EXPECTED: &'static str = "type two numbers with a space between";

    fn parse(text: &str) -> Option<Self> {
        <Vec<f64>>::parse(text)?.try_into().ok()
    }

    fn spell(&self) -> String {
        self.to_vec().spell()
    }
}

impl Shell {
    /// The problem, if it is with one of these keys, which spaces part.
    pub fn error_at(self, keys: &str) -> Signal<Option<String>> {
        let keys = keys.to_owned();
        Signal::derive(move || {
            self.problem
                .get()
                .filter(|error| keys == error.key || keys.split(' ').any(|key| key == error.key))
                .map(|error| error.message)
        })
    }

    /// By a dotted key.
    pub fn set(self, key: &str, value: &serde_json::Value) -> Result<(), ScenarioError> {
        let mut changed = self.draft.read_untracked().scenario.with([(key, value)])?;
        if matches!(key, "trace.channels" | "reconstruct.outage_channel") {
            changed.drop_orphans();
        }
        self.edit(|scenario| *scenario = changed);
        Ok(())
    }

    fn look<T: Clone>(self, lens: Lens<T>) -> T {
        lens(&mut self.setting(Scenario::clone)).clone()
    }
}

pub fn field(
    About(key, label, hint): About,
    control: impl FnOnce() -> AnyView + Send + 'static,
) -> AnyView {
    view! {
        <Field id=key label=label hint=hint error=Shell::current().error_at(key)>
            {control()}
        </Field>
    }
    .into_any()
}

pub fn whole_input<T: Clone + Display + FromStr + 'static>(
    key: &'static str,
    lens: Lens<T>,
) -> AnyView {
    let shell = Shell::current();
    let commit = Callback::new(move |text: String| {
        text.parse()
            .map(|value| shell.edit(|scenario| *lens(scenario) = value))
            .or(Err(usize::EXPECTED))
    });
    let value = Signal::derive(move || shell.look(lens).to_string());
    view! { <TextInput id=key whole=true value=value commit=commit /> }.into_any()
}

pub fn whole(about: About, lens: Lens<usize>) -> AnyView {
    field(about, move || whole_input(about.0, lens))
}

pub fn number(about: About, lens: Lens<f64>) -> AnyView {
    let shell = Shell::current();
    let value = Signal::derive(move || shell.look(lens).spell());
    let commit = Callback::new(move |text: String| {
        let value = if text.is_empty() {
            0.0
        } else {
            <f64 as Typed>::parse(&text).ok_or(f64::EXPECTED)?
        };
        shell.edit(|scenario| *lens(scenario) = value);
        Ok(())
    });
    field(about, move || view! { <TextInput id=about.0 value=value commit=commit /> }.into_any())
}

/// Left empty, the value is automatic, and `in_use` shows what it came to.
pub fn optional<T: Typed>(
    about: About,
    lens: Lens<Option<T>>,
    in_use: impl Fn() -> Option<String> + Send + Sync + 'static,
) -> AnyView {
    optional_field(about, lens, Signal::derive(move || in_use().unwrap_or("automatic".to_owned())))
}

fn optional_field<T: Typed>(
    about: About,
    lens: Lens<Option<T>>,
    placeholder: Signal<String>,
) -> AnyView {
    let shell = Shell::current();
    let value = Signal::derive(move || shell.look(lens).as_ref().map(T::spell).unwrap_or_default());
    let commit = Callback::new(move |text: String| {
        let value = if text.is_empty() { None } else { Some(T::parse(&text).ok_or(T::EXPECTED)?) };
        shell.edit(|scenario| *lens(scenario) = value);
        Ok(())
    });
    field(about, move || {
        view! { <TextInput id=about.0 placeholder=placeholder value=value commit=commit /> }
            .into_any()
    })
}

pub fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
    about: About,
    lens: Lens<T>,
    options: &'static [(T, &'static str)],
) -> AnyView {
    let shell = Shell::current();
    let names: Vec<String> = options.iter().map(|(_, name)| name.to_string()).collect();
    let chosen =
        Signal::derive(move || options.iter().position(|(value, _)| *value == shell.look(lens)));
    let choose = Callback::new(move |index: usize| {
        shell.edit(|scenario| *lens(scenario) = options[index].0)
    });
    field(about, move || {
        view! { <Choice id=about.0 options=names chosen=chosen choose=choose /> }.into_any()
    })
}

/// Its fields exist only while it is open.
pub fn section(name: &str, fields: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let open = RwSignal::new(false);
    view! {
        <details on:toggle=move |event: web_sys::Event| {
            open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))
        }>
            <summary>{name.to_owned()}</summary>
            {move || open.get().then(|| untrack(&fields))}
        </details>
    }
    .into_any()
}
