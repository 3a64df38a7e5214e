use leptos::html;
use leptos::prelude::*;

use super::{Icon, IconButton};

/// A modal whose contents exist only while it is open.
#[component]
pub fn Dialog(
    #[prop(into)] title: String,
    open: RwSignal<bool>,
    #[prop(optional)] wide: bool,
    /// As wide as its contents.
    #[prop(optional)]
    fitted: bool,
    children: ChildrenFn,
) -> impl IntoView {
    let node = NodeRef::<html::Dialog>::new();
    Effect::new(move || match node.get() {
        Some(dialog) if open.get() => _ = dialog.show_modal(),
        Some(dialog) => dialog.close(),
        None => {}
    });
    // A selection that is dragged out of a field also ends in a click on the backdrop.
    let pressed_backdrop = StoredValue::new(false);
    let note_press = move |event: web_sys::PointerEvent| {
        pressed_backdrop.set_value(event.target() == event.current_target())
    };
    let close_on_backdrop = move |event: web_sys::MouseEvent| {
        if event.target() == event.current_target() && pressed_backdrop.get_value() {
            open.set(false);
        }
    };
    let (is_open, label) = (Memo::new(move |_| open.get()), title.clone());
    view! {
        <dialog
            node_ref=node
            class:wide=wide
            class:fitted=fitted
            aria-label=label
            on:close=move |_: web_sys::Event| _ = open.try_set(false)
            on:pointerdown=note_press
            on:click=close_on_backdrop
        >
            <div>
                <header>
                    <h2>{title}</h2>
                    <IconButton icon=Icon::Close label="Close" action=move |()| open.set(false) />
                </header>
                {move || is_open.get().then(|| children())}
            </div>
        </dialog>
    }
}
