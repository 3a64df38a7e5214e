//! The lab on screen: settings left, the picture in the middle, the verdict beside it, time below.

mod banner;
mod controls;
mod energy;
mod header;
mod help;
mod network;
mod results;
mod settings;
mod share;
mod story;
mod transport;
mod windows;

use leptos::prelude::*;

use super::lab::Lab;
use crate::widgets::DropZone;

#[component]
pub fn TopkLab() -> impl IntoView {
    let lab = Lab::provide();
    let has_frame =
        move || lab.film.reel.with(|reel| reel.frame(lab.player.moment.get().epoch).is_some());
    let is_waiting = Memo::new(move |_| !has_frame());
    view! {
        <header::Header />
        <main class:waiting=is_waiting>
            <settings::Settings />
            <network::NetworkPanel />
            <windows::WindowsPanel />
            <story::StoryPanel />
            <energy::EnergyPanel />
        </main>
        <transport::Transport />
        <banner::Banner />
        <DropZone on_files=move |files| lab.open_files(files, None)>
            <h2>"Drop your readings"</h2>
            <p>
                "A CSV with a row for each epoch and a column for each node, and optionally a file of id, x and y."
            </p>
            <p>"They never leave this browser."</p>
        </DropZone>
    }
}
