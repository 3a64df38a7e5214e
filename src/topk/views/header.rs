use leptos::prelude::*;

use super::help::Help;
use super::share::Share;
use crate::browser::preferences::Preferences;
use crate::topk::lab::{Activity, Lab};
use crate::topk::opening::picked;
use crate::widgets::{FilePicker, Icon, IconButton};

#[component]
pub fn Header() -> impl IntoView {
    let (lab, preferences) = (Lab::current(), Preferences::current());
    view! {
        <header class="top">
            <h1>
                <span class="logo">{Icon::Logo.view()}</span>
                "Quietmote"
            </h1>
            <p class="tagline">
                <b>"Top-k monitoring"</b>
                <span>"Know the highest readings while most sensors stay silent"</span>
            </p>
            <Status />
            <FilePicker
                name="data"
                multiple=true
                on_files=move |files| lab.open_files(picked(files), None)
            >
                {Icon::Open.view()}
                <span class="caption">"Open data"</span>
            </FilePicker>
            <Share />
            <IconButton
                icon=Icon::Contrast
                label="Switch between light and dark"
                action=move |()| preferences.toggle_theme()
            />
            <Help />
        </header>
    }
}

#[component]
fn Status() -> impl IntoView {
    let lab = Lab::current();
    let activity = Memo::new(move |_| lab.activity.get());
    move || {
        let (text, action) = match activity.get() {
            Activity::Reading => ("Reading…", "Cancel"),
            Activity::Running => ("Simulating…", "Stop"),
            Activity::Stopped => ("Stopped", "Run again"),
            Activity::Idle => return None,
        };
        let act = move |_| match activity.get() {
            Activity::Reading => lab.cancel_reading(),
            Activity::Running => lab.stop(),
            Activity::Stopped | Activity::Idle => lab.propose(lab.draft.get()),
        };
        Some(view! {
            <p class="status" role="status">
                <span>{text}</span>
                <progress
                    aria-label="Share read"
                    hidden=move || !lab.is_reading()
                    value=lab.reader.progress
                />
                <button on:click=act>{action}</button>
            </p>
        })
    }
}
