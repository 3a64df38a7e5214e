use leptos::html;
use leptos::prelude::*;

use super::{Icon, IconButton};

/// A modal whose contents exist only while it is open.
#[component]
pub fn Dialog(
    title: &'static str,
    open: RwSignal<bool>,
    #[prop(optional)] wide: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let node = NodeRef::<html::Dialog>::new();
    Effect::new(move || match node.get() {
        Some(dialog) if open.get() => _ = dialog.show_modal(),
        Some(dialog) => dialog.close(),
        None => {}
    });
    let close_on_backdrop = move |event: web_sys::MouseEvent| {
        if event.target() == event.current_target() {
            open.set(false);
        }
    };
    view! {
        <dialog
            node_ref=node
            class:wide=wide
            aria-label=title
            on:close=move |_: web_sys::Event| open.set(false)
            on:click=close_on_backdrop
        >
            <div>
                <header>
                    <h2>{title}</h2>
                    <IconButton icon=Icon::Close label="Close" action=move |()| open.set(false) />
                </header>
                {move || open.get().then(|| children())}
            </div>
        </dialog>
    }
}
