//! The parts of a transport.

use std::ops::Range;

use leptos::prelude::*;

use super::{Canvas, Icon, IconButton, Surface};

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    First,
    Back,
    Play,
    Forward,
    Last,
}

#[component]
pub fn PlayButtons(
    #[prop(into)] is_playing: Signal<bool>,
    #[prop(into)] act: Callback<Move>,
) -> impl IntoView {
    let play_label = move || if is_playing.get() { "Pause" } else { "Play" };
    let button = move |icon, label, to: Move| {
        view! { <IconButton icon=icon label=label action=move |()| act.run(to) /> }
    };
    view! {
        <div class="buttons">
            {button(Icon::First, "First epoch", Move::First)}
            {button(Icon::Back, "Previous epoch", Move::Back)}
            <button
                class="primary play"
                title=play_label
                aria-label=play_label
                on:click=move |_| act.run(Move::Play)
            >
                {move || if is_playing.get() { Icon::Pause } else { Icon::Play }.view()}
            </button> {button(Icon::Forward, "Next epoch", Move::Forward)}
            {button(Icon::Last, "Last epoch", Move::Last)}
        </div>
    }
}

#[component]
pub fn Speed(speed: RwSignal<f64>) -> impl IntoView {
    let take =
        move |event| speed.set(event_target_value(&event).parse::<f64>().unwrap_or(0.0).exp2());
    view! {
        <label class="speed">
            "Speed"
            <input
                type="range"
                min="-2"
                max="8"
                prop:value=move || speed.get().log2()
                on:input=take
            /> <output>{move || format!("{}×", speed.get())}</output>
        </label>
    }
}

#[component]
pub fn Scrubber(
    #[prop(into)] epochs: Signal<Range<usize>>,
    #[prop(into)] epoch: Signal<usize>,
    #[prop(into)] seek: Callback<usize>,
    /// What the marks behind the slider show.
    label: &'static str,
    paint: impl Fn(Surface) + 'static,
) -> impl IntoView {
    // A browser clamps a slider's value to its bounds, so all three are set together.
    let node = NodeRef::<leptos::html::Input>::new();
    Effect::new(move || {
        if let (Some(slider), epochs) = (node.get(), epochs.get()) {
            slider.set_min(&epochs.start.to_string());
            slider.set_max(&(epochs.end - 1).to_string());
            slider.set_value_as_number(epoch.get() as f64);
        }
    });
    view! {
        <div class="scrubber">
            <div>
                <Canvas label=label paint=paint />
            </div>
            <input
                node_ref=node
                type="range"
                aria-label="Epoch"
                on:input=move |event| seek.run(event_target_value(&event).parse().unwrap_or(0))
            />
        </div>
    }
}
