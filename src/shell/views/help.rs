use leptos::prelude::*;

use crate::bundles::deferred;
use crate::shell::keys::KEYS;
use crate::shell::{Sheet, Shell};
use crate::widgets::Dialog;

type Keys = &'static [(&'static str, &'static str)];

/// A lab's own words and keys, and after them the keys of every lab.
pub fn help(words: fn() -> AnyView, own_keys: Keys) -> AnyView {
    let sheet = Shell::current().sheet;
    // A lab's view is made anew, and must not open the dialog that was last asked for.
    sheet.set(None);
    deferred!(if sheet.read().is_some(), |words: fn() -> AnyView, own_keys: Keys| dialog(words, own_keys))
}

fn dialog(words: fn() -> AnyView, own_keys: Keys) -> AnyView {
    let shell = Shell::current();
    let key = |(keys, meaning): &(&'static str, &'static str)| {
        view! {
            <dt>{keys.split(' ').map(|key| view! { <kbd>{key}</kbd> }).collect_view()}</dt>
            <dd>{*meaning}</dd>
        }
    };
    view! {
        <Dialog title="How to read this page" open=shell.opener(Sheet::Help) wide=true>
            <div class="help">
                <div class="findings">
                    {words()}
                    <p>
                        "To try your own readings, drop your logger's files on the page: text, JSON, "
                        "Excel or MATLAB, zipped or not. " "They never leave this browser."
                    </p>
                </div>
                <dl class="keys">{own_keys.iter().chain(&KEYS).map(key).collect_view()}</dl>
            </div>
        </Dialog>
    }
    .into_any()
}
