//! Controls with two states.

use leptos::prelude::*;

#[component]
pub fn Check(
    #[prop(into)] label: String,
    #[prop(into)] on: Signal<bool>,
    #[prop(into)] set: Callback<bool>,
    /// For something that takes effect at once.
    #[prop(optional)]
    switch: bool,
) -> impl IntoView {
    view! {
        <label class="check">
            <input
                type="checkbox"
                role=switch.then_some("switch")
                prop:checked=on
                on:change=move |event| set.run(event_target_checked(&event))
            />
            {label}
        </label>
    }
}

/// Two buttons, of which one is pressed.
#[component]
pub fn Pair(
    label: &'static str,
    names: [&'static str; 2],
    #[prop(into)] second: Signal<bool>,
    #[prop(into)] set: Callback<bool>,
    /// While a third choice, made elsewhere, is in force.
    #[prop(optional, into)]
    neither: Signal<bool>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let button = move |is_second: bool| {
        let is_pressed = move || (second.get() == is_second && !neither.get()).to_string();
        view! {
            <button aria-pressed=is_pressed on:click=move |_| set.run(is_second)>
                {names[usize::from(is_second)]}
            </button>
        }
    };
    view! {
        <div class="pair" role="group" aria-label=label>
            {[false, true].map(button)}
            {children.map(|children| children())}
        </div>
    }
}
