//! A few readings, typed or pasted.

use leptos::prelude::*;
use quietmote_charts::{Table, format};
use quietmote_lab::{LayoutKind, NetworkSpec, TraceSpec, View};
use quietmote_sim::topk::Method;
use quietmote_trace::{Trace, read_table};

use crate::bundles::deferred;
use crate::topk::lab::Lab;
use crate::widgets::{Dialog, data_table, sentence};

const EXAMPLE: &str = "\
A  52 53 51 44 45 44 45 44
B  46 45 47 48 49 50 49 22
C  36 37 35 36 37 56 57 56
D  28 29 27 28 29 28 29 30
E  18 17 19 18 17 18 19 18
";
const PREVIEWED: usize = 12;

#[component]
pub fn Blackboard() -> impl IntoView {
    let (lab, open) = (Lab::current(), RwSignal::new(false));
    let in_use = Memo::new(move |_| lab.setting(|scenario| scenario.trace.table.clone()));
    view! {
        <button class="quiet" on:click=move |_| open.set(true)>
            {move || if in_use.read().is_some() { "Edit the table" } else { "Type a table" }}
        </button>
        {deferred!(if open.get(), |open: RwSignal<bool>, in_use: Memo<Option<String>>| dialog(open, in_use))}
    }
}

fn dialog(open: RwSignal<bool>, in_use: Memo<Option<String>>) -> impl IntoView {
    let lab = Lab::current();
    // What was typed outlasts a closed dialog.
    let text = RwSignal::new(EXAMPLE.to_owned());
    Effect::new(move || _ = in_use.get().map(|table| text.set(table)));
    let read = move || read_table(&text.read());
    let preview = move || match read() {
        Ok(trace) => readings_table(&trace),
        Err(error) => view! { <p class="callout">{sentence(&error.to_string())}</p> }.into_any(),
    };
    let take = move |_| {
        let Ok(trace) = read() else { return };
        let (mut draft, is_new) = (lab.draft.get(), in_use.get().is_none());
        let scenario = &mut draft.scenario;
        scenario.replace_trace(TraceSpec { table: Some(text.get()), ..TraceSpec::default() });
        scenario.topk.k = if is_new { 2 } else { scenario.topk.k }.min(trace.nodes().len());
        let mut view = lab.link().view;
        if is_new {
            lab.say(&format!("A star with k = {} and no history, watched under eager FILA. The settings change that.", scenario.topk.k));
            scenario.network =
                NetworkSpec { layout: Some(LayoutKind::Star), ..NetworkSpec::default() };
            view = View {
                method: Some(Method::FilaEager.id()),
                epoch: Some(0),
                paused: true,
                ..View::default()
            };
        }
        if is_new || scenario.topk.history >= trace.epochs() {
            scenario.topk.history = 0;
        }
        open.set(false);
        lab.open_view(draft, view, false);
    };
    view! {
        <Dialog title="Blackboard" open=open>
            <p>
                "Type a row for each node: its name, then its reading in each epoch. Or paste from a "
                "spreadsheet, either way round. The table travels in the page's link."
            </p>
            <textarea
                class="board-text"
                rows="7"
                wrap="off"
                autofocus
                spellcheck="false"
                aria-label="Readings"
                prop:value=text
                on:input=move |event| text.set(event_target_value(&event))
            />
            <div aria-live="polite">{preview}</div>
            <div class="actions">
                <button class="primary" disabled=move || read().is_err() on:click=take>
                    "Use this table"
                </button>
            </div>
        </Dialog>
    }
}

fn readings_table(trace: &Trace) -> AnyView {
    let row = |(node, id): (usize, &String)| {
        let spell = |reading: f64| {
            if reading.is_nan() { "absent".to_owned() } else { format::number(reading) }
        };
        [id.clone()].into_iter().chain(trace.series(node).take(PREVIEWED).map(spell)).collect()
    };
    let epochs = (0..trace.epochs().min(PREVIEWED)).map(|epoch| epoch.to_string());
    let table = Table {
        columns: ["Node \\ epoch".to_owned()].into_iter().chain(epochs).collect(),
        rows: trace.nodes().iter().enumerate().take(PREVIEWED).map(row).collect(),
    };
    let (nodes, epochs) =
        (format::count(trace.nodes().len(), "node"), format::count(trace.epochs(), "epoch"));
    data_table(format!("Read as {nodes} and {epochs}, counted from 0"), table)
}
