use leptos::prelude::*;
use quietmote_charts::TimelineChart;
use quietmote_lab::Part;

use crate::study::desk::Desk;
use crate::widgets::{PlayButtons, Scrubber, Speed, Surface};

#[component]
pub fn Transport() -> impl IntoView {
    let desk = Desk::current();
    let viewer = desk.viewer;
    let steps = Memo::new(move |_| 0..viewer.timeline.read().steps.max(1));
    let step = Memo::new(move |_| viewer.cursor.get() as usize);
    let plays = Memo::new(move |_| viewer.timeline.read().pace > 0.0);
    let ticks = Memo::new(move |_| {
        let mut ticks =
            desk.picture.read().as_ref().map(|drawn| drawn.panel.ticks.clone()).unwrap_or_default();
        ticks.retain(|tick| steps.read().contains(tick));
        ticks
    });
    let paint = move |show: Surface| {
        let (epochs, violation_epochs) = (steps.get(), &ticks.read()[..]);
        show(&TimelineChart { epochs, violation_epochs, mistaken_epochs: &[], edit_epochs: &[] })
    };
    let clock =
        Memo::new(move |_| desk.picture.read().as_ref().map(|drawn| drawn.panel.clock.clone()));
    view! {
        <footer
            class="transport"
            class:still=move || !plays.get()
            hidden=move || desk.class.hides_now(Part::Transport) || desk.is_sweeping()
        >
            <PlayButtons is_playing=viewer.is_playing act=move |to| viewer.act(to) />
            <Speed speed=viewer.speed />
            <Scrubber
                epochs=steps
                epoch=step
                seek=move |step: usize| viewer.scrub(step as f64)
                label="Where something happens"
                paint=paint
            />
            <p class="clock" data-epoch=step>
                {clock}
            </p>
        </footer>
    }
}
