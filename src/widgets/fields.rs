//! Labelled controls, each with a one-line explanation or the reason its value is wrong.

use leptos::context::Provider;
use leptos::html;
use leptos::prelude::*;

/// A cause, which is written to follow "error:", as a sentence of its own.
pub fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    // The letter k and the names of files keep their case.
    let is_symbol = cause.starts_with("k ")
        || cause.split_once(": ").is_some_and(|(lead, _)| lead.contains('.'));
    let first =
        letters.next().map(|first| if is_symbol { first } else { first.to_ascii_uppercase() });
    first.into_iter().chain(letters).chain(['.']).collect()
}

/// The id of the line that explains a control.
pub fn hint_of(id: &str) -> String {
    format!("{id}-hint")
}

/// Lets a control report text that never reached the scenario.
#[derive(Clone, Copy)]
struct Typo(RwSignal<Option<&'static str>>);

#[component]
pub fn Field(
    /// The id of the control inside.
    #[prop(into)]
    id: String,
    #[prop(into)] label: Signal<String>,
    #[prop(into)] hint: Signal<String>,
    #[prop(into)] error: Signal<Option<String>>,
    children: Children,
) -> impl IntoView {
    let (typo, hint_id) = (RwSignal::new(None), hint_of(&id));
    let error = move || typo.get().map(str::to_owned).or_else(|| error.get());
    let control = view! { <Provider value=Typo(typo)>{children()}</Provider> };
    view! {
        <div class="field" class:invalid=move || error().is_some()>
            <label for=id>{label}</label>
            <div class="control">{control}</div>
            <p id=hint_id>{move || error().map_or_else(|| hint.get(), |cause| sentence(&cause))}</p>
        </div>
    }
}

/// Commits a whole number as it is typed, and other text after a pause.
#[component]
pub fn TextInput(
    #[prop(into)] id: String,
    #[prop(into)] value: Signal<String>,
    /// Takes the text, or says what it expects instead.
    commit: Callback<String, Result<(), &'static str>>,
    #[prop(optional)] whole: bool,
    #[prop(optional, into)] placeholder: Signal<String>,
) -> impl IntoView {
    const PAUSE: std::time::Duration = std::time::Duration::from_millis(500);
    let (node, Typo(typo)) = (NodeRef::<html::Input>::new(), expect_context());
    let (value, hint_id) = (Memo::new(move |_| value.get()), hint_of(&id));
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
    let pending = StoredValue::new(None::<String>);
    // The field may be gone by the time the pause is over.
    let take = move || {
        if let Some(text) = pending.try_update_value(Option::take).flatten() {
            let outcome = commit.run(text);
            typed.set_value(outcome.is_ok().then(|| value.get_untracked()));
            typo.set(outcome.err());
        }
    };
    let note = move |event| {
        let text = event_target_value(&event).trim().to_owned();
        pending.set_value(Some(text.clone()));
        let if_unchanged = move || _ = (pending.try_get_value() == Some(Some(text))).then(take);
        if whole { take() } else { set_timeout(if_unchanged, PAUSE) }
    };
    view! {
        <input
            node_ref=node
            id=id
            type=if whole { "number" } else { "text" }
            min=whole.then_some("0")
            autocomplete="off"
            placeholder=placeholder
            aria-describedby=hint_id
            on:input=note
            on:change=move |_| take()
        />
    }
}

#[component]
pub fn Choice(
    #[prop(into)] id: String,
    #[prop(into)] options: Signal<Vec<String>>,
    #[prop(into)] chosen: Signal<Option<usize>>,
    choose: Callback<usize>,
) -> impl IntoView {
    let (options, hint_id) = (Memo::new(move |_| options.get()), hint_of(&id));
    let option = move |(index, name): (usize, String)| {
        view! { <option prop:selected=move || chosen.get() == Some(index)>{name}</option> }
    };
    let take = move |event| {
        choose.run(event_target::<web_sys::HtmlSelectElement>(&event).selected_index() as usize)
    };
    view! {
        <select id=id aria-describedby=hint_id on:change=take>
            {move || options.get().into_iter().enumerate().map(option).collect_view()}
        </select>
    }
}
