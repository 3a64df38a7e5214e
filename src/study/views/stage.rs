//! A panel's pictures on a canvas, with the pointer on them.

use leptos::prelude::*;
use quietmote_charts::{Pictures, Pointed, Size, Xy};
use quietmote_lab::{Gesture, Panel};
use quietmote_mail::study::Ask;
use web_sys::{PointerEvent, WheelEvent};

use crate::study::desk::{Desk, Drawn};
use crate::widgets::{
    Canvas, DRAG_PX, Surface, Tip, Tooltip, capture, pixels, pointer_at, wheel_zoom,
};

#[derive(Clone, PartialEq)]
struct Press {
    at: Xy,
    on: Pointed,
    /// The picture's window at the time, and its steps to a pixel.
    window: std::ops::Range<f64>,
    steps_a_pixel: f64,
    has_moved: bool,
}

pub fn painter(drawn: RwSignal<Option<Drawn>>) -> impl Fn(Surface) + Copy {
    move |show| show(&Pictures(drawn.read().as_ref().map_or(&[], |drawn| &drawn.panel.pictures)))
}

#[component]
pub fn Stage(
    drawn: RwSignal<Option<Drawn>>,
    size: RwSignal<Size>,
    label: &'static str,
) -> impl IntoView {
    let desk = Desk::current();
    let (viewer, pointer, press) =
        (desk.viewer, RwSignal::new(None::<Xy>), RwSignal::new(None::<Press>));
    let pointed =
        move |at: Xy| Pictures(&drawn.read().as_ref()?.panel.pictures).pointed(size.get(), at);
    let has_time_across = move || {
        viewer.timeline.read().span > 0
            && drawn.read().as_ref().is_some_and(|drawn| drawn.id == Panel::PICTURE)
    };
    let takes_drags = move || has_time_across() && desk.outlined(|outline| outline.takes_drags);
    let tip = Memo::new(move |_| {
        let at = pointer.get().filter(|_| press.read().is_none())?;
        let Pointed { title, rows, .. } = pointed(at).filter(|on| !on.title.is_empty())?;
        Some(Tip::new(at, title, rows))
    });
    let down = move |event: PointerEvent| {
        let (at, middle) = (pointer_at(&event), size.get().width / 2.0);
        let across = |x: f64| pointed((x, at.1)).map_or(0.0, |on| on.at.0);
        let (window, steps_a_pixel) = (viewer.window.get(), across(middle + 1.0) - across(middle));
        let on = pointed(at).filter(|on| event.button() == 0 && !on.at.0.is_nan());
        press.set(on.map(|on| Press { at, on, window, steps_a_pixel, has_moved: false }));
        capture(&event);
    };
    let moved = move |event: PointerEvent| {
        let at = pointer_at(&event);
        pointer.set(Some(at));
        let Some(mut held) = press.get() else { return };
        held.has_moved |= (at.0 - held.at.0).abs() > DRAG_PX;
        if held.has_moved && has_time_across() && !takes_drags() {
            let shift = (held.at.0 - at.0) * held.steps_a_pixel;
            viewer.is_playing.set(false);
            viewer.frame(held.window.start + shift..held.window.end + shift);
        }
        press.set(Some(held));
    };
    let up = move |event: PointerEvent| {
        let Some(Press { on, has_moved, .. }) = press.try_update(Option::take).flatten() else {
            return;
        };
        let to = pointed(pointer_at(&event)).filter(|_| has_moved).map(|end| end.at);
        if let Some(Drawn { id, look, .. }) = &*drawn.read()
            && (!has_moved || takes_drags())
        {
            let gesture = Gesture { picture: on.picture, lane: on.lane, from: on.at, to };
            desk.asks.write().push_back(Ask::Touch(id.clone(), look.clone(), gesture));
        }
    };
    let zoom = move |event: WheelEvent| {
        if let Some(on) = pointed(pointer_at(&event)).filter(|_| has_time_across()) {
            viewer.zoom(wheel_zoom(&event), on.at.0);
        }
    };
    let selection = move || {
        let from = press.get().filter(|press| press.has_moved && takes_drags())?.at.0;
        let to = pointer.get()?.0;
        let [left, width] = [from.min(to), (to - from).abs()].map(pixels);
        Some(view! { <div class="selection" style:left=left style:width=width /> })
    };
    view! {
        <div
            class="stage"
            class:draggable=move || has_time_across() && !takes_drags()
            hidden=move || {
                drawn.read().as_ref().is_some_and(|drawn| drawn.panel.pictures.is_empty())
            }
            on:pointerdown=down
            on:pointermove=moved
            on:pointerup=up
            on:pointercancel=move |_| press.set(None)
            on:pointerleave=move |_| pointer.set(None)
            on:wheel=zoom
        >
            <Canvas size=size label=label paint=painter(drawn) />
            {selection}
            <Tooltip tip=tip within=size />
        </div>
    }
}
