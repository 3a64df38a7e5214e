use leptos::prelude::*;
use quietmote_lab::{Lab, Link, Part, Room};

use super::share::{Share, absolute};
use crate::browser::preferences::Preferences;
use crate::shell::opening::picked;
use crate::shell::{Activity, Sheet, Shell};
use crate::widgets::{FilePicker, Icon, IconButton, Pair};

#[component]
pub fn Header() -> impl IntoView {
    let (shell, preferences) = (Shell::current(), Preferences::current());
    let tab = move |lab: Lab| {
        let current = move || (shell.lab.get() == lab).then_some("page");
        view! {
            <button
                aria-current=current
                title=lab.profile().tagline
                on:click=move |_| shell.switch_to(lab)
            >
                {lab.profile().name}
            </button>
        }
    };
    view! {
        <header class="top" hidden=move || is_headless(shell)>
            {brand()}
            <nav class="labs" aria-label="Labs">
                {Lab::ALL.map(tab)}
            </nav>
            <p class="tagline">{move || shell.lab.get().profile().tagline}</p>
            <Status />
            <Pair
                label="View"
                names=["Watch", "Sweep"]
                second=Signal::derive(move || shell.is_sweeping())
                set=move |is_shown| shell.show_sweep(is_shown)
            />
            <button on:click=move |_| {
                shell.sheet.set(Some(Sheet::Lessons))
            }>{Icon::Book.view()} <span class="caption">"Lessons"</span></button>
            <FilePicker
                name="data"
                multiple=true
                on_files=move |files| shell.open_files(picked(files), None)
            >
                {Icon::Open.view()}
                <span class="caption">"Open data"</span>
            </FilePicker>
            <Share />
            <span class="wide-only">
                <IconButton icon=Icon::Screen label="Present" action=move |()| present(shell) />
            </span>
            <IconButton
                icon=Icon::Contrast
                label="Switch between light and dark"
                action=move |()| preferences.toggle_theme()
            />
            <IconButton
                icon=Icon::Help
                label="Help and keys"
                action=move |()| shell.sheet.set(Some(Sheet::Help))
            />
        </header>
    }
}

pub fn brand() -> impl IntoView {
    view! {
        <h1>
            <span class="logo">{Icon::Logo.view()}</span>
            "Quietmote"
        </h1>
    }
}

fn is_headless(shell: Shell) -> bool {
    shell.class.is_presenting() || shell.class.hides_now(Part::Header)
}

fn present(shell: Shell) {
    shell.class.present(true);
    shell.say("Page Down or → steps on, B blanks the screen, and Esc stops presenting.");
}

/// Without the header, this is the way back to the whole page.
#[component]
pub fn Corner() -> impl IntoView {
    let shell = Shell::current();
    let whole = move || absolute(&Link { room: Room::default(), ..shell.link() }.fragment());
    let address = RwSignal::new(String::new());
    let refresh = move || address.set(whole());
    let toggle_full_screen = |()| match document().fullscreen_element() {
        Some(_) => document().exit_fullscreen(),
        None => _ = document().document_element().map(|root| root.request_fullscreen()),
    };
    let way_back = move || match shell.class.is_presenting() {
        true => view! {
            <IconButton icon=Icon::Screen label="Full screen" action=toggle_full_screen />
            <IconButton
                icon=Icon::Close
                label="Stop presenting"
                action=move |()| shell.class.present(false)
            />
        }
        .into_any(),
        false => view! {
            <a
                href=address
                target="_blank"
                rel="noopener"
                on:pointerenter=move |_| refresh()
                on:pointerdown=move |_| refresh()
                on:focus=move |_| refresh()
            >
                "Open in Quietmote"
            </a>
        }
        .into_any(),
    };
    view! {
        <Show when=move || is_headless(shell)>
            <div class="corner">
                <h1 class="unseen">"Quietmote"</h1>
                {way_back}
            </div>
        </Show>
    }
}

#[component]
fn Status() -> impl IntoView {
    let shell = Shell::current();
    let activity = Memo::new(move |_| shell.activity.get());
    move || {
        let (text, action) = match activity.get() {
            Activity::Reading => ("Reading…", "Cancel"),
            Activity::Running => ("Simulating…", "Stop"),
            Activity::Stopped => ("Stopped", "Run again"),
            Activity::Idle => return None,
        };
        let act = move |_| match activity.get() {
            Activity::Reading => shell.cancel_reading(),
            Activity::Running => shell.stop(),
            Activity::Stopped | Activity::Idle => shell.propose(shell.draft.get()),
        };
        Some(view! {
            <p class="status" role="status">
                <span>{text}</span>
                <progress
                    aria-label="Share read"
                    hidden=move || !shell.is_reading()
                    value=shell.reader.progress
                />
                <button on:click=act>{action}</button>
            </p>
        })
    }
}
