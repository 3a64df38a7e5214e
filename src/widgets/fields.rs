//! Labelled controls, each with a one-line explanation or the reason its value is wrong.

use leptos::html;
use leptos::prelude::*;

/// A cause, which is written to follow "error:", as a sentence of its own.
pub fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    let is_symbol = cause.starts_with("k ");
    let first =
        letters.next().map(|first| if is_symbol { first } else { first.to_ascii_uppercase() });
    first.into_iter().chain(letters).chain(['.']).collect()
}

/// Lets a control report text that never reached the scenario.
#[derive(Clone, Copy)]
struct Typo(RwSignal<Option<&'static str>>);

#[component]
pub fn Field(
    /// The id of the control inside.
    id: &'static str,
    label: &'static str,
    #[prop(into)] hint: Signal<String>,
    #[prop(into)] error: Signal<Option<String>>,
    children: Children,
) -> impl IntoView {
    let typo = RwSignal::new(None);
    let error = move || typo.get().map(str::to_owned).or_else(|| error.get());
    let control = view! { <leptos::context::Provider value=Typo(typo)>{children()}</leptos::context::Provider> };
    view! {
        <div class="field" class:invalid=move || error().is_some()>
            <label for=id>{label}</label>
            <div class="control">{control}</div>
            <p id=format!(
                "{id}-hint",
            )>{move || error().map_or_else(|| hint.get(), |cause| sentence(&cause))}</p>
        </div>
    }
}

/// Commits as the user types.
#[component]
pub fn NumberInput(
    id: &'static str,
    /// Empty for "automatic".
    #[prop(into)]
    value: Signal<String>,
    /// Takes the text with a decimal point, and says whether it could be used.
    commit: Callback<String, bool>,
    #[prop(optional)] decimal: bool,
    #[prop(optional, into)] placeholder: Signal<String>,
) -> impl IntoView {
    let (node, Typo(typo)) = (NodeRef::<html::Input>::new(), expect_context());
    let value = Memo::new(move |_| value.get());
    let typed = StoredValue::new(None);
    // Rewriting what the user has just typed would eat a trailing decimal point.
    Effect::new(move || {
        let text = value.get();
        if let Some(input) = node.get().filter(|_| typed.get_value().as_ref() != Some(&text)) {
            input.set_value(&text);
            typo.set(None);
        }
        typed.set_value(None);
    });
    let take = move |event| {
        let usable = commit.run(event_target_value(&event).trim().replace(',', "."));
        typed.set_value(usable.then(|| value.get_untracked()));
        typo.set((!usable).then_some(if decimal {
            "type a number"
        } else {
            "type a whole number, zero or more"
        }));
    };
    view! {
        <input
            node_ref=node
            id=id
            type=if decimal { "text" } else { "number" }
            inputmode=if decimal { "decimal" } else { "numeric" }
            min=(!decimal).then_some("0")
            autocomplete="off"
            placeholder=placeholder
            aria-describedby=format!("{id}-hint")
            on:input=take
        />
    }
}

#[component]
pub fn Choice(
    id: &'static str,
    #[prop(into)] options: Signal<Vec<String>>,
    #[prop(into)] chosen: Signal<Option<usize>>,
    choose: Callback<usize>,
) -> impl IntoView {
    let options = Memo::new(move |_| options.get());
    let option = move |(index, name): (usize, String)| {
        view! { <option prop:selected=move || chosen.get() == Some(index)>{name}</option> }
    };
    let take = move |event| {
        choose.run(event_target::<web_sys::HtmlSelectElement>(&event).selected_index() as usize)
    };
    view! {
        <select id=id aria-describedby=format!("{id}-hint") on:change=take>
            {move || options.get().into_iter().enumerate().map(option).collect_view()}
        </select>
    }
}
