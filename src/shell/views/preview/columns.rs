//! The first rows under each column's role, and what each channel holds.

use leptos::prelude::*;
use quietmote_charts::format;
use quietmote_trace::{ColumnSummary, Inspection, Role, SeriesSummary};
use web_sys::HtmlSelectElement;

use crate::shell::Shell;

const SHOWN_COLUMNS: usize = 80;
const SHOWN_ROWS: usize = 3;
const ROLES: [(Role, &str); 6] = [
    (Role::Time, "Time"),
    (Role::Node, "Node id"),
    (Role::Value, "Readings"),
    (Role::Channel, "Channel name"),
    (Role::Unit, "Unit"),
    (Role::Ignore, "Ignored"),
];

fn inspected<T>(shell: Shell, read: impl FnOnce(&Inspection) -> T) -> Option<T> {
    shell.loaded.read().as_ref()?.inspection.as_ref().map(read)
}

#[component]
pub fn Columns() -> impl IntoView {
    let shell = Shell::current();
    let table = Memo::new(move |_| {
        inspected(shell, |inspection| (inspection.tables[0].clone(), inspection.tables.len() - 1))
    });
    move || {
        let (mut table, others) = table.get()?;
        let more_columns = table.columns.split_off(table.columns.len().min(SHOWN_COLUMNS)).len();
        let row = |row: usize| {
            let cell = |column: &ColumnSummary| {
                let is_ignored = column.role == Role::Ignore;
                view! { <td class:ignored=is_ignored>{column.first_cells.get(row).cloned()}</td> }
            };
            view! { <tr>{table.columns.iter().map(cell).collect_view()}</tr> }
        };
        let rows = (0..SHOWN_ROWS).map(row).collect_view();
        let also = [(others, "more file"), (more_columns, "more column")]
            .into_iter()
            .filter(|(count, _)| *count > 0);
        let also: String = also
            .map(|(count, what)| format!(" Not shown: {}.", format::count(count, what)))
            .collect();
        Some(view! {
            <p>
                <b>{table.name}</b>
                " "
                <span class="quietly">{table.format}"."{also}</span>
            </p>
            <div class="sideways" tabindex="0">
                <table class="cells">
                    <thead>
                        <tr>
                            {table
                                .columns
                                .into_iter()
                                .map(|column| view! { <Heading column=column /> })
                                .collect_view()}
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
        })
    }
}

#[component]
fn Heading(column: ColumnSummary) -> impl IntoView {
    let shell = Shell::current();
    let ColumnSummary { name, role, reason, .. } = column;
    let key = name.clone();
    let choose = move |event| {
        let (role, _) = ROLES[event_target::<HtmlSelectElement>(&event).selected_index() as usize];
        shell.edit(|scenario| {
            scenario.trace.read.columns.insert(key.clone(), role);
            scenario.trace.channel = None;
        });
    };
    let option = |(other, label): (Role, &str)| {
        let label = if other == role && !reason.is_empty() {
            format!("{label}: {reason}")
        } else {
            label.to_owned()
        };
        view! { <option prop:selected=other == role>{label}</option> }
    };
    view! {
        <th scope="col" title=name.clone()>
            <span>{name.clone()}</span>
            <select aria-label=format!("Role of {name}") on:change=choose>
                {ROLES.map(option)}
            </select>
        </th>
    }
}

/// One summary for each channel, over all its nodes, with how many those are.
fn pooled(series: &[SeriesSummary]) -> Vec<(SeriesSummary, usize)> {
    let mut channels: Vec<(SeriesSummary, usize)> = Vec::new();
    for series in series.iter().filter(|series| series.valid > 0) {
        match channels.iter().position(|(channel, _)| channel.channel == series.channel) {
            Some(index) => {
                let (channel, nodes) = &mut channels[index];
                channel.valid += series.valid;
                channel.mean +=
                    (series.mean - channel.mean) * series.valid as f64 / channel.valid as f64;
                (channel.min, channel.max, *nodes) =
                    (channel.min.min(series.min), channel.max.max(series.max), *nodes + 1);
            }
            None if channels.len() < SHOWN_COLUMNS => channels.push((series.clone(), 1)),
            None => {}
        }
    }
    channels
}

#[component]
pub fn Channels() -> impl IntoView {
    let shell = Shell::current();
    let summary = Memo::new(move |_| {
        inspected(shell, |Inspection { rows, first_time, last_time, series, .. }| {
            let times = first_time
                .as_ref()
                .zip(last_time.as_ref())
                .map(|(first, last)| format!(", from {first} to {last}"));
            (
                format!("{}{}", format::count(*rows, "row"), times.unwrap_or_default()),
                pooled(series),
            )
        })
    });
    let row = |(series, nodes): (SeriesSummary, usize)| {
        view! {
            <tr>
                <th scope="row">{series.channel}</th>
                <td>{series.unit}</td>
                <td>{nodes}</td>
                <td>{series.valid}</td>
                {[series.min, series.max, series.mean]
                    .map(|value| view! { <td>{format::number(value)}</td> })}
            </tr>
        }
    };
    view! {
        <details hidden=move || summary.with(Option::is_none)>
            <summary>{move || summary.get().map(|(rows, _)| rows)}</summary>
            <div class="sideways">
                <table class="cells channels">
                    <thead>
                        <tr>
                            {["Channel", "Unit", "Nodes", "Readings", "Least", "Greatest", "Mean"]
                                .map(|name| view! { <th scope="col">{name}</th> })}
                        </tr>
                    </thead>
                    <tbody>
                        {move || {
                            summary
                                .get()
                                .map(|(_, channels)| channels.into_iter().map(row).collect_view())
                        }}
                    </tbody>
                </table>
            </div>
        </details>
    }
}
