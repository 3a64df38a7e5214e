//! How the page comes up. A plain visit draws its first result before it downloads the other views.

use futures::FutureExt;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser::preferences::Preferences;
use crate::bundles::{self, Maker, from_bundle};
use crate::shell::{Seat, Shell, views};
use crate::study;
use crate::topk::{self, Lab};

type Starting = futures::future::LocalBoxFuture<'static, Maker>;

#[component]
pub fn App() -> impl IntoView {
    Preferences::provide();
    let shell = Shell::provide(|| {
        from_bundle!(study, || -> fn(Shell) -> Seat { seat_studies }).boxed_local()
    });
    let (lab, page) = (Lab::provide(shell), RwSignal::new_local(None::<Maker>));
    let loading = document().get_element_by_id("loading").expect("index.html has it");
    let is_plain_visit = shell.wake(Box::new(lab));
    let is_due = Memo::new(move |was_due| {
        was_due == Some(&true)
            || !is_plain_visit
            || !shell.is_busy()
            || !lab.reports.read().is_empty()
    });
    Effect::new(move || {
        let loading = loading.clone();
        let complete = async move {
            match from_bundle!(views, |lab: Lab| -> Starting { start(lab).boxed_local() }).await {
                Ok(starting) => {
                    page.set(Some(starting.await));
                    loading.remove();
                }
                Err(_) => {
                    loading.set_text_content(Some(bundles::LOST_PAGE));
                    _ = loading.set_attribute("role", "alert");
                }
            }
        };
        is_due.get().then(|| spawn_local(complete));
    });
    move || match page.get() {
        Some(make) => Some(untrack(&*make)),
        None => is_plain_visit.then(|| untrack(|| topk::views::first_look(lab))),
    }
}

async fn start(lab: Lab) -> Maker {
    lab.shell.start().await;
    std::rc::Rc::new(move || {
        lab.animate();
        views::frame(topk::views::parts(lab)).into_any()
    })
}

fn seat_studies(shell: Shell) -> Seat {
    let desk = study::Desk::provide(shell);
    Seat { bench: Box::new(desk), parts: study::views::parts(desk) }
}
