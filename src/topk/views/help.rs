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
                "Every epoch, each sensor node takes a reading, and the base station must name "
                "the k highest in order. "
                "Radio messages drain the batteries, so each node gets a " <b>"filter"</b>
                ": while its reading stays inside, it says nothing."
            </p>
            <p>
                "A reading that leaves its filter is a " <b>"violation"</b>
                ". The node reports it, the base station probes whoever is now in doubt, and new "
                "filters go out. " "A violation is " <b>"internal"</b>
                " if it stays within the top k, a " <b>"join"</b> " if it enters from below, and a "
                <b>"leave"</b> " if it drops out. One that stays below the top k is "
                <b>"outside"</b>"."
            </p>
            <p>
                "In the filter windows, the grey band is the one filter shared by all nodes "
                "outside the top k, "
                "and the fan is the base station's 95% forecast. A node's ring is its battery."
            </p>
            <p>
                <b>"TAG"</b>
                " is tiny aggregation, and "
                <b>"FILA"</b>
                " filter-based monitoring. "
                <b>"DAFM"</b>
                " and "
                <b>"FUGPR"</b>
                " (filter updating by Gaussian process regression) may skip an update. Their "
                "expected cost ahead is that of "
                "the update, if any, and of the next violation times its chance."
            </p>
            <p>
                "To try your own readings, drop your logger's files on the page: text, JSON, "
                "Excel or MATLAB, zipped or not. " "They never leave this browser."
            </p>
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
