use leptos::prelude::*;
use web_sys::HtmlInputElement;

use crate::topk::keys::KEYS;
use crate::widgets::{Dialog, Icon, IconButton};

#[component]
pub fn Help() -> impl IntoView {
    let open = RwSignal::new(false);
    _ = window_event_listener(leptos::ev::keydown, move |event| {
        let is_typing = event
            .target()
            .is_some_and(|target| wasm_bindgen::JsCast::has_type::<HtmlInputElement>(&target));
        if event.key() == "?" && !is_typing {
            open.set(true);
        }
    });
    view! {
        <IconButton icon=Icon::Help label="Help and keys" action=move |()| open.set(true) />
        <Dialog title="How to read this page" open=open>
            <p>
                "Every epoch, each sensor node takes a reading, and the base station must name the k highest in order. "
                "Radio messages drain the batteries, so each node gets a " <b>"filter"</b>
                ": while its reading stays inside, it says nothing."
            </p>
            <p>
                "A reading that leaves its filter is a " <b>"violation"</b>
                ". The node reports it, the base station probes whoever is now in doubt, and new filters go out. "
                "A violation is " <b>"internal"</b> " if it stays within the top k, a "
                <b>"join"</b> " if it enters from below, and a " <b>"leave"</b> " if it drops out."
            </p>
            <p>
                "To try your own readings, drop a CSV on the page: a row for each epoch, a column for each node. "
                "It never leaves this browser."
            </p>
            <pre>"epoch,kitchen,hall,attic\n0,21.4,19.8,24.1\n1,21.5,19.8,24.3"</pre>
            <dl class="keys">
                {KEYS
                    .map(|(keys, meaning)| {
                        let keys = keys
                            .split(' ')
                            .map(|key| view! { <kbd>{key}</kbd> })
                            .collect_view();
                        view! {
                            <dt>{keys}</dt>
                            <dd>{meaning}</dd>
                        }
                    })}
            </dl>
        </Dialog>
    }
}
