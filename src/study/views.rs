//! A study on screen: the picture above, and under it a tab of details beside the results.

mod form;
mod panels;
mod results;
mod settings;
mod stage;
mod transport;
mod words;

use leptos::prelude::*;

use super::bench::KEYS;
use super::desk::Desk;
use crate::shell::views::{Parts, help};
use crate::widgets::emphasized;

pub fn parts(desk: Desk) -> Parts {
    Parts {
        settings: settings::settings,
        board,
        footer: || {
            view! {
                <transport::Transport />
                {help(help_words, &KEYS)}
            }
            .into_any()
        },
        take_key: Callback::new(move |(key, _): (String, _)| desk.take_key(&key)),
        is_waiting: Signal::stored(false),
        is_resting: Signal::derive(move || {
            let is_behind = desk.due_picture().is_some() || desk.due_detail(false).is_some();
            !desk.viewer.is_playing.get()
                && !is_behind
                && desk.asks.read().is_empty()
                && desk.clerks[0].order.read().is_none()
        }),
    }
}

fn board() -> AnyView {
    view! {
        <div class="board study" class:enlarged=Desk::current().viewer.is_enlarged>
            <div class="row pictures">
                <panels::PicturePanel />
            </div>
            <div class="row verdict">
                <panels::DetailPanel />
                <results::ResultsPanel />
            </div>
        </div>
    }
    .into_any()
}

fn help_words() -> AnyView {
    let paragraphs = Desk::current().outlined(|outline| outline.help.clone());
    let paragraph = |text: String| view! { <p>{emphasized(&text, |_| None)}</p> };
    paragraphs.into_iter().map(paragraph).collect_view().into_any()
}
