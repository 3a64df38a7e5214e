use leptos::prelude::*;

use crate::topk::lab::{Draft, Lab};
use crate::widgets::sentence;

/// Says what went wrong, and what is on screen instead.
#[component]
pub fn Banner() -> impl IntoView {
    let lab = Lab::current();
    let instead = move || {
        let is_opening =
            lab.shown.with(|shown| shown.as_ref().map(|shown| shown.draft == Draft::opening()));
        match is_opening {
            Some(true) => "The opening example is shown instead.",
            Some(false) => "The last good result is still shown.",
            None => "",
        }
    };
    let resolve = move |_| match lab.shown.get() {
        Some(shown) if lab.notice.with(Option::is_none) => {
            lab.jobs.update_value(|jobs| jobs.next_view = None);
            lab.propose(shown.draft.clone());
        }
        _ => lab.notice.set(None),
    };
    move || {
        let notice = lab.notice.get().map(|cause| (cause, "Dismiss"));
        let (cause, action) =
            notice.or_else(|| Some((lab.problem.get()?.message, "Go back to it")))?;
        Some(view! {
            <div class="banner" role="alert">
                <p>
                    <b>{sentence(&cause)}</b>
                    " "
                    {instead}
                </p>
                <button on:click=resolve>{action}</button>
            </div>
        })
    }
}
