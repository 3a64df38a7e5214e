//! The lab on screen: settings left, the picture in the middle, the verdict beside it, time below.

mod banner;
mod controls;
mod energy;
mod files;
mod header;
mod help;
mod network;
mod preview;
mod results;
mod settings;
mod share;
mod sources;
mod story;
mod transport;
mod windows;

use leptos::prelude::*;

use super::lab::{Activity, Lab};
use super::opening::picked;
use crate::widgets::DropZone;

#[component]
pub fn TopkLab() -> impl IntoView {
    let lab = Lab::provide();
    let has_frame =
        move || lab.film.reel.with(|reel| reel.frame(lab.player.moment.get().epoch).is_some());
    let is_waiting = Memo::new(move |_| !has_frame());
    view! {
        <header::Header />
        <main
            class:waiting=is_waiting
            class:stopped=move || lab.activity.get() == Activity::Stopped
        >
            <settings::Settings />
            <network::NetworkPanel />
            <windows::WindowsPanel />
            <story::StoryPanel />
            <energy::EnergyPanel />
        </main>
        <transport::Transport />
        <banner::Banner />
        <preview::Preview />
        <DropZone on_files=move |files| lab.open_files(picked(files), None)>
            <h2>"Drop your readings"</h2>
            <p>
                "Whatever your logger or platform wrote, with positions or links if you have "
                "them, or a saved scenario."
            </p>
            <p>"They never leave this browser."</p>
        </DropZone>
    }
}
