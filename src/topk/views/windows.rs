use leptos::prelude::*;
use quietmote_charts::{Size, WindowsChart, Xy};
use web_sys::{PointerEvent, WheelEvent};

use super::network::node_tip;
use crate::topk::lab::Lab;
use crate::widgets::{Canvas, Icon, IconButton, Surface, Tooltip, pointer_at};

/// A press that moves further than this is a drag, not a click.
pub const DRAG_PX: f64 = 4.0;

pub fn wheel_zoom(event: &WheelEvent) -> f64 {
    event.prevent_default();
    (event.delta_y().clamp(-50.0, 50.0) / 250.0).exp()
}

#[component]
pub fn WindowsPanel() -> impl IntoView {
    let lab = Lab::current();
    let player = lab.player;
    let (size, pointer) = (RwSignal::new(Size::default()), RwSignal::new(None::<Xy>));
    // The picture stands still while messages travel, so it depends on these and not the cursor.
    let moment = Memo::new(move |_| {
        let cursor = player.moment.get();
        let rounds = lab.film.reel.read().frame(cursor.epoch).map_or(0, |frame| frame.phases.len());
        (cursor.epoch, cursor.time(), rounds == 0 || cursor.played(rounds - 1) > 0.9)
    });
    let with_chart = move |use_chart: &mut dyn FnMut(WindowsChart)| {
        let (Some(shown), reel, (epoch, time, settled)) =
            (lab.shown.get(), lab.film.reel.read(), moment.get())
        else {
            return;
        };
        let (span, selected) = (player.span.get(), player.node.get());
        let frames = reel.frames_until(epoch, WindowsChart::frames_needed(span));
        if !frames.is_empty() {
            use_chart(WindowsChart { setup: &shown.setup, frames, time, settled, span, selected });
        }
    };
    let paint = move |surface: Surface| with_chart(&mut |chart| surface.show(&chart));
    let hovered = Memo::new(move |_| {
        let (at, mut found) = (pointer.get()?, None);
        with_chart(&mut |chart| {
            found = chart
                .reading_near(size.get(), at)
                .map(|(frame, node)| (node, node_tip(chart.setup, frame, node, at)));
        });
        found
    });

    // Whether there are filters to see, and filled values.
    let marks = Memo::new(move |_| {
        let mut marks = (true, false);
        with_chart(&mut |chart| {
            marks = (
                chart.frames.iter().any(|frame| frame.uses_filters()),
                chart.frames.iter().any(|frame| !frame.filled.is_empty()),
            )
        });
        marks
    });

    // Where the press began, the epoch then, and whether it has become a drag.
    let press = StoredValue::new(None::<(f64, usize, bool)>);
    let moved = move |event: PointerEvent| {
        let at = pointer_at(&event);
        match press.get_value().filter(|_| event.buttons() != 0) {
            Some((x, epoch, dragging)) if dragging || (at.0 - x).abs() > DRAG_PX => {
                press.set_value(Some((x, epoch, true)));
                pointer.set(None);
                player.seek(
                    (epoch as f64 + (x - at.0) / size.get().width * player.span.get()).round()
                        as usize,
                );
            }
            _ => pointer.set(Some(at)),
        }
    };
    let pressed = move |event: PointerEvent| {
        pointer.set(Some(pointer_at(&event)));
        press.set_value(Some((pointer_at(&event).0, player.cursor.get().epoch, false)));
    };
    let clicked = move |_| {
        if press.get_value().is_some_and(|(_, _, dragging)| !dragging) {
            player.toggle_node(hovered.get().map(|(node, _)| node));
        }
    };
    view! {
        <section class="panel windows replayed">
            <header>
                <h2>"Filter windows"</h2>
                <p>
                    {move || player.method.get().name()}
                    {move || {
                        if marks.get().0 {
                            ": inside its band, a node is silent"
                        } else {
                            " has no filters"
                        }
                    }}
                </p>
                <ul class="legend">
                    <li hidden=move || !marks.get().1 title="Filled in, not measured">
                        <i class="filled" />
                        "filled"
                    </li>
                    <li>
                        <i class="join" />
                        "join"
                    </li>
                    <li>
                        <i class="leave" />
                        "leave"
                    </li>
                    <li>
                        <i class="internal" />
                        "internal"
                    </li>
                    <li title="Out of its filter, but still outside the top k">
                        <i class="outside" />
                        "outside"
                    </li>
                </ul>
                <IconButton icon=Icon::Minus label="Zoom out" action=move |()| player.zoom(1.5) />
                <IconButton
                    icon=Icon::Plus
                    label="Zoom in"
                    action=move |()| player.zoom(1.0 / 1.5)
                />
            </header>
            <div
                class="stage draggable"
                on:pointerdown=pressed
                on:pointermove=moved
                on:pointerleave=move |_| pointer.set(None)
                on:click=clicked
                on:wheel=move |event| player.zoom(wheel_zoom(&event))
            >
                <Canvas size=size label="Readings and their filters over time" paint=paint />
                <Tooltip tip=Memo::new(move |_| hovered.get().map(|(_, tip)| tip)) within=size />
            </div>
        </section>
    }
}
