//! Under a sweep's chart: what failed, how far it has got, and saving it.

use leptos::prelude::*;
use quietmote_charts::format;
use quietmote_lab::{Cell, SweepTable};

use crate::browser::blob;
use crate::shell::Shell;
use crate::shell::sweeping::{Progress, Results};
use crate::widgets::sentence;

const FAILURES_SHOWN: usize = 3;

#[component]
pub fn Failures() -> impl IntoView {
    let results = Shell::current().sweep.results;
    move || {
        let Results { plan: Some(plan), failures, .. } = &*results.read() else { return None };
        let line = |(point, cause): (&usize, &String)| {
            view! {
                <li>
                    <b>{plan.describe(*point)}</b>
                    " failed. "
                    {sentence(cause)}
                </li>
            }
        };
        let more = failures
            .len()
            .checked_sub(FAILURES_SHOWN + 1)
            .map(|more| format!("… and {} more.", more + 1));
        (!failures.is_empty()).then(|| {
            view! {
                <ul class="callout failures">
                    {failures.iter().take(FAILURES_SHOWN).map(line).collect_view()}<li>{more}</li>
                </ul>
            }
        })
    }
}

#[component]
pub fn Footer() -> impl IntoView {
    let shell = Shell::current();
    let (sweep, results) = (shell.sweep, shell.sweep.results);
    let counts = Memo::new(move |_| {
        results.with(|results| {
            (
                results.rows.len() + results.failures.len(),
                results.plan.as_ref().map_or(0, |plan| plan.points()),
            )
        })
    });
    let save = move |as_json: bool| {
        let Results { plan: Some(plan), rows, .. } = &*results.read() else { return };
        let (table, points) =
            (SweepTable { plan }, rows.iter().map(|(point, rows)| (*point, &rows[..])));
        let columns: Vec<&str> = table.columns().collect();
        let json = |cells: Vec<Cell>| SweepTable::json_line(&columns, &cells);
        let (text, name) = match as_json {
            true => (
                points.flat_map(|(point, rows)| table.cells(point, rows)).map(json).collect(),
                "sweep.jsonl",
            ),
            false => (table.csv(points), "sweep.csv"),
        };
        blob::download(&blob::from_bytes(text.as_bytes()), name);
    };
    // The chart's points, for a keyboard.
    let watch = move |event| {
        _ = event_target_value(&event).parse().map(|point: usize| shell.open_point(point, ""))
    };
    let runs = move || {
        let Results { plan: Some(plan), rows, .. } = &*results.read_untracked() else {
            return None;
        };
        let option =
            |point: &usize| view! { <option value=*point>{plan.describe(*point)}</option> };
        Some(rows.keys().take(500).map(option).collect_view())
    };
    let is_running = move || sweep.progress.get() == Progress::Running;
    let is_empty = move || results.read().rows.is_empty();
    let cannot_save = move || is_running() || is_empty();
    view! {
        <footer class="actions">
            <progress
                aria-label="Points finished"
                hidden=move || sweep.progress.get() == Progress::Done
                max=move || counts.get().1
                value=move || counts.get().0
            />
            <span class="tally" data-points=move || counts.get().0>
                {move || {
                    format!("{} of {}", counts.get().0, format::count(counts.get().1, "point"))
                }}
            </span>
            <button hidden=move || !is_running() on:click=move |_| sweep.stop()>
                "Cancel"
            </button>
            <button
                hidden=move || sweep.progress.get() != Progress::Stopped
                on:click=move |_| shell.resume_sweep()
            >
                "Go on"
            </button>
            <select
                aria-label="Watch one run"
                hidden=move || is_running() || is_empty()
                on:change=watch
            >
                <option value="">"Watch one run…"</option>
                {move || (!is_running()).then(runs)}
            </select>
            <button disabled=cannot_save on:click=move |_| save(false)>
                "Save as CSV"
            </button>
            <button disabled=cannot_save on:click=move |_| save(true)>
                "Save as JSON"
            </button>
        </footer>
    }
}
