use std::ops::Range;

use leptos::prelude::*;
use quietmote_charts::{EnergyChart, Size, Xy, format};
use web_sys::{MouseEvent, PointerEvent, WheelEvent};

use super::results::ResultsTable;
use super::windows::{DRAG_PX, wheel_zoom};
use crate::topk::lab::Lab;
use crate::topk::wire::Request;
use crate::widgets::{Canvas, Icon, Surface, Tip, Tooltip, pointer_at};

/// A log of this many lines is about 1.7 GB, which is as much as a browser can be asked to hold.
const MAX_EXPORTED_MESSAGES: u64 = 20_000_000;

#[component]
pub fn EnergyPanel() -> impl IntoView {
    let lab = Lab::current();
    let caption = move || {
        let setup = &lab.shown.get()?.setup;
        let epochs = format::count(setup.epochs.len(), "metered epoch");
        let has_star = lab.reports.read().values().any(|report| report.gave_up_skipping());
        let footnote = if has_star {
            ". *Ran as lazy FILA: skipping lost on the history"
        } else {
            ", by all nodes' radios"
        };
        Some(format!("Top {}, {epochs}{footnote}", setup.k))
    };
    let export = move |_| match lab.watched_report() {
        Some(report) if report.messages > MAX_EXPORTED_MESSAGES => {
            lab.notice.set(Some(
                "this log is too long for a browser; write it with quietmote run --events".into(),
            ));
        }
        Some(report) => lab.send(&Request::Events(report.method), &[]),
        None => {}
    };
    view! {
        <section class="panel energy">
            <header>
                <h2>"Energy"</h2>
                <p>{caption}</p>
                <button
                    class="quiet"
                    title="Save the watched method's messages as JSON Lines"
                    on:click=export
                >
                    {Icon::Download.view()}
                    "Events"
                </button>
            </header>
            <div class="split">
                <Curves />
                <ResultsTable />
            </div>
        </section>
    }
}

#[component]
fn Curves() -> impl IntoView {
    let lab = Lab::current();
    let (size, pointer) = (RwSignal::new(Size::default()), RwSignal::new(None::<Xy>));
    let epoch = Memo::new(move |_| lab.player.cursor.get().epoch);
    let whole = Memo::new(move |_| {
        let epochs = lab.player.epochs();
        epochs.start as f64..(epochs.end - 1).max(epochs.start + 1) as f64
    });
    let zoomed = RwSignal::new(None::<Range<f64>>);
    let span =
        Memo::new(move |_| zoomed.get().map_or(whole.get(), |span| within(&span, &whole.get())));
    let with_chart = move |use_chart: &mut dyn FnMut(EnergyChart)| {
        let (Some(shown), reports) = (lab.shown.get(), lab.reports.read()) else { return };
        let (reports, watched) =
            (reports.values().map(AsRef::as_ref).collect(), lab.player.method.get());
        use_chart(EnergyChart {
            setup: &shown.setup,
            reports,
            watched,
            epoch: epoch.get(),
            span: span.get(),
        });
    };
    let epoch_at = move |x: f64| {
        let mut epoch = 0.0;
        with_chart(&mut |chart| epoch = chart.epoch_at(size.get(), x));
        epoch
    };
    let paint = move |surface: Surface| with_chart(&mut |chart| surface.show(&chart));
    let tip = Memo::new(move |_| {
        let (at, mut rows) = (pointer.get()?, Vec::new());
        let epoch = epoch_at(at.0).round();
        with_chart(&mut |chart| {
            rows.extend(chart.reports.iter().map(|report| {
                (report.method.name(), format::energy(chart.spent_mj(report, epoch)))
            }));
        });
        Some(Tip { at, title: format!("Spent by epoch {epoch}"), rows })
    });

    let zoom = move |event: WheelEvent| {
        let (factor, pivot, span) =
            (wheel_zoom(&event), epoch_at(pointer_at(&event).0), span.get());
        let length = (span.end - span.start) * factor;
        if length >= 8.0 {
            let closer = pivot + (span.start - pivot) * factor..pivot + (span.end - pivot) * factor;
            zoomed.set((length < whole.get().end - whole.get().start).then_some(closer));
        }
    };
    let pressed_x = StoredValue::new(0.0);
    let moved = move |event: PointerEvent| {
        let at = pointer_at(&event);
        if let (Some(before), true) =
            (pointer.get(), event.buttons() != 0 && zoomed.with(Option::is_some))
        {
            let (shift, span) = (epoch_at(before.0) - epoch_at(at.0), span.get());
            zoomed.set(Some(span.start + shift..span.end + shift));
        }
        pointer.set(Some(at));
    };
    let clicked = move |event: MouseEvent| {
        let (x, _) = pointer_at(&event);
        if (x - pressed_x.get_value()).abs() <= DRAG_PX {
            lab.player.seek(epoch_at(x).round() as usize);
        }
    };
    view! {
        <div
            class="stage"
            on:pointerdown=move |event| pressed_x.set_value(pointer_at(&event).0)
            on:pointermove=moved
            on:pointerleave=move |_| pointer.set(None)
            on:click=clicked
            on:dblclick=move |_| zoomed.set(None)
            on:wheel=zoom
        >
            <Canvas size=size label="Each method's energy over time" paint=paint />
            <Tooltip tip=tip within=size />
        </div>
    }
}

/// `span`, moved and if need be shortened to lie inside `whole`.
fn within(span: &Range<f64>, whole: &Range<f64>) -> Range<f64> {
    let length = (span.end - span.start).min(whole.end - whole.start);
    let start = span.start.min(whole.end - length).max(whole.start);
    start..start + length
}
