//! Where the readings come from.

use leptos::prelude::*;
use quietmote_lab::{Sample, Source};

use super::files::Files;
use crate::shell::Shell;
use crate::widgets::{Choice, Field};

pub fn sample(shell: Shell) -> Option<Sample> {
    match shell.setting(|scenario| scenario.reading())?.spec.source() {
        Ok(Source::Sample(sample)) => Some(sample),
        _ => None,
    }
}

/// Its children are more shortcuts.
#[component]
pub fn DataField(#[prop(optional)] children: Option<Children>) -> impl IntoView {
    let shell = Shell::current();
    // A lab without samples makes its own readings.
    let samples = Memo::new(move |_| {
        let mut samples: Vec<_> = Sample::of(shell.lab.get()).iter().copied().map(Some).collect();
        samples.extend(samples.is_empty().then_some(None));
        samples.extend(Some(sample(shell)).filter(|own| own.is_some() && !samples.contains(own)));
        samples
    });
    let files = move || {
        shell.setting(|scenario| match scenario.trace.file_names().collect::<Vec<_>>()[..] {
            [] => scenario.trace.table.as_ref().map(|_| "Your table".to_owned()),
            [only] => Some(only.to_owned()),
            ref several => Some(format!("{} files", several.len())),
        })
    };
    let options = Signal::derive(move || {
        let name =
            |sample: Option<Sample>| sample.map_or("A field with leaks", Sample::name).to_owned();
        samples.get().into_iter().map(name).chain(files()).collect()
    });
    let chosen = Signal::derive(move || match files() {
        Some(_) => Some(samples.read().len()),
        None => samples.read().iter().position(|&other| other == sample(shell)),
    });
    let choose = Callback::new(move |index: usize| {
        let Some(&sample) = samples.get().get(index) else { return };
        shell.start_afresh();
        shell.edit(|scenario| scenario.choose_sample(sample));
    });
    let hint = Signal::derive(move || {
        let own = shell.setting(|scenario| match scenario.trace.table {
            Some(_) => "It travels in the link.",
            None if scenario.reading().is_none() => {
                "Or drop readings, with a column for each node."
            }
            None => "Your data stays in this browser.",
        });
        sample(shell).map_or(own, Sample::summary).to_owned()
    });
    let can_review = move || sample(shell).is_none() && shell.loaded.with(Option::is_some);
    view! {
        <Field
            id="trace.sample"
            label="Data"
            hint=hint
            error=shell.error_at("trace trace.file trace.sample trace.table")
        >
            <Choice id="trace.sample" options=options chosen=chosen choose=choose />
        </Field>
        <div class="shortcuts">
            <button class="quiet" hidden=move || !can_review() on:click=move |_| shell.review()>
                "Review"
            </button>
            {children.map(|children| children())}
            <Files />
        </div>
    }
}
