//! Energy over time, with its zoom and its pointer.

use std::ops::Range;

use leptos::prelude::*;
use quietmote_charts::{EnergyChart, Size, Xy, format};
use web_sys::{MouseEvent, PointerEvent, WheelEvent};

use super::{charted, watched};
use crate::topk::lab::Lab;
use crate::widgets::{DRAG_PX, Tip, Tooltip, pointer_at, wheel_zoom};

#[derive(Clone, Copy)]
pub struct Curves {
    lab: Lab,
    size: RwSignal<Size>,
    epoch: Memo<usize>,
    whole: Memo<Range<f64>>,
    zoomed: RwSignal<Option<Range<f64>>>,
    span: Memo<Range<f64>>,
}

impl Curves {
    pub fn new(lab: Lab, size: RwSignal<Size>) -> Self {
        let zoomed = RwSignal::new(None::<Range<f64>>);
        let epoch = Memo::new(move |_| lab.player.cursor.get().epoch);
        let whole = Memo::new(move |_| {
            let epochs = lab.player.epochs();
            epochs.start as f64..(epochs.end - 1).max(epochs.start + 1) as f64
        });
        let span = Memo::new(move |_| {
            zoomed.get().map_or(whole.get(), |span| within(&span, &whole.get()))
        });
        Self { lab, size, epoch, whole, zoomed, span }
    }

    pub fn with_chart<T>(self, look: impl FnOnce(EnergyChart) -> T) -> Option<T> {
        let (shown, reports) = (self.lab.shown.get()?, self.lab.reports.read());
        let (reports, watched) = (charted(self.lab, &reports), watched(self.lab));
        Some(look(EnergyChart {
            setup: &shown.setup,
            reports,
            watched,
            epoch: self.epoch.get(),
            span: self.span.get(),
        }))
    }
}

/// The layer over the curves that takes the pointer.
pub fn pointing(curves: Curves) -> impl IntoView {
    let (Curves { lab, size, whole, zoomed, span, .. }, pointer) =
        (curves, RwSignal::new(None::<Xy>));
    let epoch_at =
        move |x: f64| curves.with_chart(|chart| chart.epoch_at(size.get(), x)).unwrap_or(0.0);
    let tip = Memo::new(move |_| {
        let (at, mut rows) = (pointer.get()?, Vec::new());
        let epoch = epoch_at(at.0).round();
        curves.with_chart(|chart| {
            rows.extend(chart.reports.iter().map(|report| {
                (report.method.name(), format::energy(chart.spent_mj(report, epoch)))
            }));
        });
        Some(Tip::new(at, format!("Spent by epoch {epoch}"), rows))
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
            class="layer"
            on:pointerdown=move |event| pressed_x.set_value(pointer_at(&event).0)
            on:pointermove=moved
            on:pointerleave=move |_| pointer.set(None)
            on:click=clicked
            on:dblclick=move |_| zoomed.set(None)
            on:wheel=zoom
        >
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
