use leptos::prelude::*;
use quietmote_lab::{Lab, ScenarioError};

use crate::shell::{Draft, Shell};
use crate::widgets::sentence;

/// Says what went wrong, what is on screen instead, and the ways out.
#[component]
pub fn Banner() -> impl IntoView {
    let shell = Shell::current();
    let is_opening =
        move || shell.bench().shown().is_none_or(|shown| shown == Draft::opening(shell.lab.get()));
    let instead = move || {
        if shell.bench().shown().is_none() && !shell.is_busy() {
            ""
        } else if is_opening() {
            "The opening example is shown instead."
        } else {
            "The last good result is still shown."
        }
    };
    let go_back = move |_| {
        shell.errands.write_value().cue = None;
        shell.propose(shell.bench().shown().unwrap_or_else(|| Draft::opening(shell.lab.get())));
    };
    let dismiss = |signal: RwSignal<Option<String>>| {
        view! { <button on:click=move |_| signal.set(None)>"Dismiss"</button> }.into_any()
    };
    let alert = move || {
        let (cause, aside, buttons) =
            match (shell.notice.get(), shell.problem.get(), shell.library.warning.get()) {
                (Some(cause), ..) => (cause, instead(), dismiss(shell.notice)),
                (None, Some(problem), _) if shell.before_preview.with(Option::is_none) => {
                    let back = if is_opening() { "Use the example" } else { "Go back to it" };
                    let buttons = view! {
                        {remedy(shell, &problem)}
                        <button on:click=go_back>{back}</button>
                    };
                    (problem.message, instead(), buttons.into_any())
                }
                (None, _, warning) => (warning?, "", dismiss(shell.library.warning)),
            };
        Some(view! {
            <div class="banner" role="alert">
                <p>
                    <b>{sentence(&cause)}</b>
                    " "
                    {aside}
                </p>
                {buttons}
            </div>
        })
    };
    let hint = move || {
        shell.hint.get().map(|text| {
            view! {
                <p class="hint" on:animationend=move |_| shell.hint.set(None)>
                    {text}
                </p>
            }
        })
    };
    view! {
        {alert}
        <div role="status">{hint}</div>
    }
}

fn remedy(shell: Shell, problem: &ScenarioError) -> Option<AnyView> {
    let is_about_reading = problem.key.starts_with("trace.read")
        || problem.key.starts_with("trace.align")
        || problem.key == "trace.channel" && shell.lab.get() == Lab::Topk;
    let (key, value) = (problem.key.clone(), problem.remedy);
    let (is_about_edits, is_about_log) = (problem.key == "edits", problem.key == "topk.events");
    let label = match value {
        _ if is_about_reading => "Review the data".to_owned(),
        _ if is_about_log => "Leave the events out".to_owned(),
        _ if is_about_edits => "Remove the edits".to_owned(),
        value => format!("Use {}", value?),
    };
    let act = move |_| match value {
        Some(value) => _ = shell.set(&key, &value.into()),
        None if is_about_edits => shell.edit(|scenario| scenario.edits.clear()),
        None if is_about_log => shell.edit(|scenario| scenario.topk.events = None),
        None => shell.review(),
    };
    Some(
        view! {
            <button class="primary" on:click=act>
                {label}
            </button>
        }
        .into_any(),
    )
}
