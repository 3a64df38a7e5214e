//! How the files were read, with a control for every guess. The run behind it follows each change.

mod columns;
mod options;

use leptos::prelude::*;
use quietmote_charts::{CoverageChart, format};
use quietmote_lab::Scenario;
use quietmote_trace::{Alignment, DateOrder, DecimalMark, Separator, Suspects};

use self::columns::{Channels, Columns};
use self::options::{AligningOptions, ReadingOptions};
use crate::shell::Shell;
use crate::widgets::{Canvas, ChartMenu, Dialog, Surface, sentence};

impl Shell {
    fn aligned<T>(self, read: impl FnOnce(&Alignment) -> T) -> Option<T> {
        self.loaded.read().as_ref()?.alignment.as_ref().ok().map(read)
    }
}

#[component]
pub fn Preview() -> impl IntoView {
    let shell = Shell::current();
    let open = RwSignal::new(false);
    Effect::new(move || open.set(shell.before_preview.with(Option::is_some)));
    Effect::new(move |was_open: Option<bool>| {
        if was_open == Some(true)
            && !open.get()
            && shell.before_preview.with_untracked(Option::is_some)
        {
            shell.before_preview.set(None);
        }
        open.get()
    });
    let cancel = move |_| {
        if let Some(before) = shell.before_preview.try_update(Option::take).flatten() {
            shell.propose(before);
        }
    };
    let size = move || {
        let has_nodes = shell.lab.get().columns_are() == quietmote_lab::Columns::Nodes;
        let column = if has_nodes { "node" } else { "channel" };
        let counts = shell.aligned(|aligned| {
            (format::count(aligned.coverage.len(), column), format::count(aligned.epochs, "epoch"))
        });
        if shell.is_reading() {
            Some("Reading…".to_owned())
        } else {
            counts.map(|(nodes, epochs)| format!("{nodes} by {epochs}"))
        }
    };
    view! {
        <Dialog title="How your data was read" open=open wide=true>
            <div class="preview">
                <div class="findings">
                    <Question />
                    <Impossible />
                    <Columns />
                    <Channels />
                    <Notes />
                    <Nodes />
                </div>
                <div class="choices">
                    <AligningOptions />
                    <ReadingOptions />
                </div>
            </div>
            <div class="actions">
                <button
                    class="primary"
                    disabled=move || shell.aligned(|_| ()).is_none()
                    on:click=move |_| open.set(false)
                >
                    "Use this data"
                </button>
                <button on:click=cancel>"Cancel"</button>
                <span role="status">{size}</span>
            </div>
        </Dialog>
    }
}

type Answer = (&'static str, fn(&mut Scenario));

fn answers(key: &str) -> Vec<Answer> {
    match key {
        "trace.read.dates" => vec![
            ("Day first", |scenario| scenario.trace.read.dates = Some(DateOrder::Day)),
            ("Month first", |scenario| scenario.trace.read.dates = Some(DateOrder::Month)),
        ],
        "trace.read.decimal" => vec![
            ("Decimals", |scenario| scenario.trace.read.decimal = Some(DecimalMark::Comma)),
            ("Thousands", |scenario| scenario.trace.read.decimal = Some(DecimalMark::Point)),
        ],
        "trace.read.separator" => vec![
            ("One number", |scenario| scenario.trace.read.separator = Some(Separator::None)),
            ("Two numbers", |scenario| scenario.trace.read.separator = Some(Separator::Comma)),
        ],
        _ => Vec::new(),
    }
}

/// What stops the reading, with a button for each way out.
#[component]
fn Question() -> impl IntoView {
    let shell = Shell::current();
    move || {
        let error = shell.loaded.read().as_ref()?.alignment.clone().err()?;
        let buttons = answers(&error.key).into_iter().map(
            |(label, answer)| view! { <button on:click=move |_| shell.edit(answer)>{label}</button> },
        );
        Some(view! {
            <div class="callout" role="alert">
                <p>{sentence(&error.message)}</p>
                {buttons.collect_view()}
            </div>
        })
    }
}

#[component]
fn Impossible() -> impl IntoView {
    let shell = Shell::current();
    move || {
        let Suspects { count, worst, valid } =
            shell.aligned(|aligned| aligned.suspects.clone())??;
        let [worst, low, high] = [worst, valid[0], valid[1]].map(format::number);
        let exclude = move |_| shell.edit(|scenario| scenario.trace.align.valid = Some(valid));
        Some(view! {
            <div class="callout">
                <p>
                    <b>{format::count(count, "reading")}</b>
                    {format!(
                        " outside {low} to {high}, such as {worst}, may come from a failing sensor.",
                    )}
                </p>
                <button on:click=exclude>"Exclude them"</button>
            </div>
        })
    }
}

#[component]
fn Notes() -> impl IntoView {
    let shell = Shell::current();
    move || {
        let mut notes = shell.loaded.read().as_ref()?.inspection.as_ref()?.notes.clone();
        notes.extend(shell.aligned(|aligned| aligned.notes.clone()).into_iter().flatten());
        Some(view! {
            <ul class="notes">
                {notes.into_iter().map(|note| view! { <li>{note}</li> }).collect_view()}
            </ul>
        })
    }
}

#[component]
fn Nodes() -> impl IntoView {
    let shell = Shell::current();
    let height = move || {
        format!(
            "{}px",
            shell
                .aligned(|aligned| CoverageChart { nodes: &aligned.coverage }.height())
                .unwrap_or(0.0)
        )
    };
    let paint = move |show: Surface| {
        _ = shell.aligned(|aligned| show(&CoverageChart { nodes: &aligned.coverage }))
    };
    let size = RwSignal::default();
    let unplotted = move || {
        let count = shell.aligned(|aligned| {
            aligned.coverage.iter().filter(|node| node.plot.is_empty()).count()
        })?;
        (count > 0).then(|| format!("… and {} more.", format::count(count, "node")))
    };
    view! {
        <div class="coverage" style:height=height>
            <Canvas
                size=size
                label="Each node's readings, and its measured, filled and absent epochs"
                paint=paint
            />
            <ChartMenu
                label="Coverage as a table or picture"
                link=shell.scenario_link()
                title="Coverage"
                size=size
                paint=paint
            />
        </div>
        <p>{unplotted}</p>
    }
}
