//! The lab on screen: settings left, the picture in the middle, the verdict beside it, time below.

mod blackboard;
mod conditions;
mod edits;
mod energy;
mod first_look;
mod help;
mod homework;
mod inspector;
mod network;
mod results;
mod settings;
mod sources;
mod story;
mod transport;
mod windows;
mod words;

use leptos::prelude::*;
use quietmote_lab::{Inspector, Part};

pub use self::first_look::first_look;
pub use self::homework::{AnswerKey, HomeworkCard};
pub use self::words::node_word;
use super::lab::Lab;
use super::player::Mode;
use super::side::Side;
use crate::bundles::deferred;
use crate::shell::views::Parts;

pub fn parts(lab: Lab) -> Parts {
    let is_waiting = Memo::new(move |_| {
        let epoch = lab.player.moment.get().epoch;
        lab.shown_sides().any(|side| side.reel.read().frame(epoch).is_none())
    });
    Parts {
        settings: settings::settings,
        board: || {
            view! {
                <Board />
                <story::Announcer />
            }
            .into_any()
        },
        footer: || {
            view! {
                <transport::Transport />
                {help::help()}
            }
            .into_any()
        },
        take_key: Callback::new(move |(key, event): (String, _)| lab.take_key(&key, &event)),
        is_waiting: is_waiting.into(),
        is_resting: Signal::derive(move || {
            !is_waiting.get()
                && !lab.lags()
                && lab.player.mode.get() == Mode::Paused
                && lab.touch.grip.read().is_none()
        }),
    }
}

/// Two rows of panels or, in a comparison, a row for each method above their energy.
#[component]
fn Board() -> impl IntoView {
    let lab = Lab::current();
    let [watched, rival] = lab.sides();
    let is_comparing = Memo::new(move |_| lab.player.rival.get().is_some());
    let inspector = Memo::new(move |_| lab.player.lenses.read().inspector);
    let story = move |side: Side| view! { <story::StoryPanel side=side /> };
    let pictures = move |side: Side| {
        view! {
            <div class="row pictures">
                <network::NetworkPanel side=side />
                <windows::WindowsPanel side=side />
                {move || is_comparing.get().then(|| story(side))}
            </div>
        }
    };
    let inspect = |kind| deferred!(|kind: Inspector| inspector::panel(kind));
    let hides_energy = lab.class.hides(Part::Energy);
    view! {
        <div
            class="board"
            class:comparing=is_comparing
            class:inspecting=move || inspector.get().is_some()
        >
            {pictures(watched)}
            {move || is_comparing.get().then(|| pictures(rival))}
            <div class="row verdict">
                {move || (!is_comparing.get()).then(|| story(watched))}
                <energy::EnergyPanel hidden=Signal::derive(move || {
                    hides_energy.get() || inspector.get().is_some()
                }) />
                {move || inspector.get().map(inspect)}
            </div>
        </div>
    }
}
