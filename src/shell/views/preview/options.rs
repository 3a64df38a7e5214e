//! A control for each key of `trace.read` and `trace.align`.

use leptos::prelude::*;
use quietmote_lab::Columns;
use quietmote_trace::{DateOrder, DecimalMark, Gaps, Separator, TimeUnit};

use crate::shell::Shell;
use crate::shell::views::controls::{About, choice, field, optional};
use crate::shell::views::node_field;
use crate::widgets::Choice;

const AUTOMATIC: &str = "Automatic";

#[component]
pub fn ReadingOptions() -> impl IntoView {
    view! {
        <details>
            <summary>"Change how the file is read"</summary>
            <div class="options">
                {choice(
                    About("trace.read.separator", "Separator", "Between the cells of a row."),
                    |scenario| &mut scenario.trace.read.separator,
                    &[
                        (None, AUTOMATIC),
                        (Some(Separator::Comma), "Comma"),
                        (Some(Separator::Semicolon), "Semicolon"),
                        (Some(Separator::Tab), "Tab"),
                        (Some(Separator::Bar), "Bar"),
                        (Some(Separator::Space), "Space"),
                        (Some(Separator::None), "None"),
                    ],
                )}
                {choice(
                    About("trace.read.decimal", "Decimal mark", "Decides what 1,234 is."),
                    |scenario| &mut scenario.trace.read.decimal,
                    &[
                        (None, AUTOMATIC),
                        (Some(DecimalMark::Point), "Point"),
                        (Some(DecimalMark::Comma), "Comma"),
                    ],
                )}
                {choice(
                    About("trace.read.dates", "Dates", "Decides what 01/02/03 is."),
                    |scenario| &mut scenario.trace.read.dates,
                    &[
                        (None, AUTOMATIC),
                        (Some(DateOrder::Day), "Day first"),
                        (Some(DateOrder::Month), "Month first"),
                        (Some(DateOrder::Year), "Year first"),
                    ],
                )}
                {choice(
                    About(
                        "trace.read.time_unit",
                        "Time unit",
                        "For a time that is a plain number.",
                    ),
                    |scenario| &mut scenario.trace.read.time_unit,
                    &[
                        (None, AUTOMATIC),
                        (Some(TimeUnit::Nanoseconds), "Nanoseconds"),
                        (Some(TimeUnit::Microseconds), "Microseconds"),
                        (Some(TimeUnit::Milliseconds), "Milliseconds"),
                        (Some(TimeUnit::Seconds), "Seconds"),
                        (Some(TimeUnit::Minutes), "Minutes"),
                        (Some(TimeUnit::Hours), "Hours"),
                        (Some(TimeUnit::Days), "Days"),
                    ],
                )}
                {optional(
                    About("trace.read.header_line", "Header line", "0 if there is none."),
                    |scenario| &mut scenario.trace.read.header_line,
                    || None,
                )}
                {optional(
                    About("trace.read.sheet", "Sheet", "Of a workbook, by name."),
                    |scenario| &mut scenario.trace.read.sheet,
                    || None,
                )}
                {optional(
                    About("trace.read.missing", "Missing codes", "Such as -9999 -99, or none."),
                    |scenario| &mut scenario.trace.read.missing,
                    || None,
                )}
            </div>
        </details>
    }
}

#[component]
pub fn AligningOptions() -> impl IntoView {
    let shell = Shell::current();
    let has_nodes = move || shell.lab.get().columns_are() == Columns::Nodes;
    let channels = Memo::new(move |earlier: Option<&Vec<String>>| {
        shell.aligned(|aligned| aligned.channels.clone()).or(earlier.cloned()).unwrap_or_default()
    });
    let chosen = Signal::derive(move || {
        let channel = shell
            .aligned(|aligned| aligned.channel.clone())
            .or(shell.setting(|scenario| scenario.trace.channel.clone()))?;
        channels.read().iter().position(|other| *other == channel)
    });
    let choose = Callback::new(move |index: usize| {
        shell.edit(|scenario| {
            scenario.trace.channel = Some(channels.read()[index].clone());
            (scenario.trace.align.valid, scenario.trace.align.slices) = (None, None);
        });
    });
    view! {
        <div
            class="options"
            hidden=move || {
                shell.loaded.read().as_ref().is_none_or(|loaded| loaded.inspection.is_none())
            }
        >
            {node_field("preview.node")}
            <Show when=has_nodes>
                {field(
                    About("trace.channel", "Channel", "The quantity to rank."),
                    move || {
                        view! {
                            <Choice
                                id="trace.channel"
                                options=channels
                                chosen=chosen
                                choose=choose
                            />
                        }
                            .into_any()
                    },
                )}
            </Show>
            {optional(
                About("trace.align.start", "From", "Where most nodes report."),
                |scenario| &mut scenario.trace.align.start,
                move || shell.aligned(|aligned| aligned.start.clone()),
            )}
            {optional(
                About("trace.align.end", "Until", "The last epoch's time."),
                |scenario| &mut scenario.trace.align.end,
                move || shell.aligned(|aligned| aligned.end.clone()),
            )}
            {optional(
                About(
                    "trace.align.epoch_seconds",
                    "Epoch length",
                    "In seconds, or the time's own unit.",
                ),
                |scenario| &mut scenario.trace.align.epoch_seconds,
                move || shell.aligned(|aligned| aligned.epoch_seconds.to_string()),
            )}
            {choice(
                About("trace.align.gaps", "Gaps", "What a node reads between rows."),
                |scenario| &mut scenario.trace.align.gaps,
                &[
                    (None, AUTOMATIC),
                    (Some(Gaps::Interpolate), "Fill short ones"),
                    (Some(Gaps::Hold), "Hold the last value"),
                    (Some(Gaps::Absent), "Leave absent"),
                ],
            )}
            {optional(
                About("trace.align.max_gap", "Longest filled gap", "In epochs."),
                |scenario| &mut scenario.trace.align.max_gap,
                || None,
            )}
            {optional(
                About("trace.align.valid", "Valid readings", "The least and the greatest."),
                |scenario| &mut scenario.trace.align.valid,
                || Some("any".to_owned()),
            )}
            <Show when=has_nodes>
                {optional(
                    About(
                        "trace.align.slices",
                        "Virtual nodes",
                        "Cuts one long series into slices.",
                    ),
                    |scenario| &mut scenario.trace.align.slices,
                    move || {
                        shell
                            .aligned(|aligned| {
                                if aligned.can_slice {
                                    aligned.coverage.len().to_string()
                                } else {
                                    "needs one series".to_owned()
                                }
                            })
                    },
                )}
            </Show>
        </div>
    }
}
