//! The frame around any lab: the header, the lesson, the sweep and the dialogs.

mod banner;
pub mod controls;
mod device;
mod embed;
mod files;
pub mod hardware;
mod header;
mod help;
mod lessons;
mod preview;
mod settings;
mod share;
mod sources;
pub(super) mod sweep;

use std::time::Duration;

use leptos::prelude::*;
use quietmote_lab::Lab;

pub use self::device::node_field;
pub use self::header::brand;
pub use self::help::help;
pub use self::settings::{methods_to_run, seed_field, settings};
pub use self::share::copy_button;
pub use self::sources::{DataField, sample};
use super::{Activity, Shell, picked};
use crate::bundles::{Downloads, deferred};
use crate::widgets::DropZone;

/// One lab's own part of the page.
#[derive(Clone, Copy)]
pub struct Parts {
    pub settings: fn() -> AnyView,
    pub board: fn() -> AnyView,
    /// The transport, and whatever else lies outside the board.
    pub footer: fn() -> AnyView,
    /// Gets a key in lower case, and gives `None` if it means nothing in this lab.
    pub take_key: Callback<(String, web_sys::KeyboardEvent), Option<()>>,
    /// Whether there is nothing to picture yet.
    pub is_waiting: Signal<bool>,
    /// Whether nothing on screen is about to change.
    pub is_resting: Signal<bool>,
}

pub fn frame(topk: Parts) -> impl IntoView {
    let shell = Shell::current();
    let (class, is_sweeping) = (shell.class, Memo::new(move |_| shell.is_sweeping()));
    let parts_of = move |lab| match lab {
        Lab::Topk => topk,
        _ => shell.studies.get().expect("a draft's lab is seated").parts,
    };
    let parts = move || parts_of(shell.lab.get());
    shell.listen_to_keys(parts);
    shell.expect_files();
    let board = in_own_task(move || (shell.lab.get(), is_sweeping.get()));
    let [footer, settings] = [(); 2].map(|()| in_own_task(move || shell.lab.get()));
    Effect::new(move || {
        let root = document().document_element().expect("the page has a root");
        _ = root.toggle_attribute_with_force("data-presenting", class.is_presenting());
    });
    view! {
        <header::Header />
        <main
            class:waiting=move || parts().is_waiting.get()
            data-resting=move || parts().is_resting.get()
            class:stopped=move || shell.activity.get() == Activity::Stopped
            class:teaching=move || class.course.read().is_some() && !class.shows_settings.get()
        >
            <header::Corner />
            {deferred!(if class.course.read().is_some(), view! { <lessons::LessonPanel /> })}
            {move || untrack(parts_of(settings.get()).settings)}
            {move || match board.get() {
                (_, true) => untrack(|| deferred!(view! { <sweep::SweepBoard /> })),
                (lab, false) => untrack(parts_of(lab).board),
            }}
        </main>
        {move || untrack(parts_of(footer.get()).footer)}
        <banner::Banner />
        {deferred!(if shell.before_preview.read().is_some(), view! { <preview::Preview /> })}
        {deferred!(if shell.sheet.read().is_some(), view! { <lessons::Catalogue /> })}
        {deferred!(if is_sweeping.get(), Shell::current().keep_sweeping())}
        <DropZone on_files=move |files| shell.open_files(picked(files), None)>
            <h2>"Drop your readings"</h2>
            <p>
                "Whatever your logger or platform wrote, with positions, links or movements if "
                "you have them, or a saved scenario."
            </p>
            <p>"They never leave this browser."</p>
        </DropZone>
        <div
            class="blank"
            hidden=move || !class.is_blank.get()
            on:click=move |_| class.is_blank.set(false)
        />
    }
}

/// Follows `source` a moment later, so that a change of lab is not one long task for the browser.
fn in_own_task<T: Copy + PartialEq + Send + Sync + 'static>(
    source: impl Fn() -> T + Copy + 'static,
) -> RwSignal<T> {
    let (Downloads { awaited, .. }, follower) = (expect_context(), RwSignal::new(untrack(source)));
    let follow = move || {
        let value = untrack(source);
        follower.maybe_update(|old| std::mem::replace(old, value) != value);
        *awaited.write() -= 1;
    };
    Effect::new(move || {
        if source() != follower.get_untracked() {
            *awaited.write() += 1;
            set_timeout(follow, Duration::ZERO);
        }
    });
    follower
}
