//! Every method's figures, with the notes on them.

use leptos::prelude::*;
use quietmote_lab::{MethodCard, Part, Scenario, Score, scores_csv, scores_json};
use quietmote_mail::study::Ask;

use crate::browser::blob;
use crate::browser::preferences::Preferences;
use crate::study::desk::Desk;
use crate::widgets::{Dialog, Icon, IconButton};

#[component]
pub fn ResultsPanel() -> impl IntoView {
    let desk = Desk::current();
    let columns = Memo::new(move |_| desk.outlined(|outline| outline.columns.clone()));
    let head = |(name, about): (String, String)| {
        view! {
            <th scope="col" title=about>
                {name}
            </th>
        }
    };
    let cards = move || {
        desk.methods().into_iter().filter_map(|id| desk.lab.get().method(id)).collect::<Vec<_>>()
    };
    let notes = Memo::new(move |_| {
        let (scores, watched) = (desk.scores.read(), desk.viewer.method.get());
        let remark =
            |card: MethodCard| Some(format!("{}: {}", card.name, scores.get(card.id)?.1.remark()?));
        let is_told = |card: &MethodCard| {
            card.id == watched
                || scores.get(card.id).is_some_and(|(_, score)| score.shown.is_empty())
        };
        let remarks = cards().into_iter().filter(is_told).filter_map(remark);
        remarks.chain(desk.outlined(|outline| outline.notes.clone())).collect::<Vec<_>>()
    });
    let heading = move || desk.outlined(|outline| outline.heading.clone());
    view! {
        <section
            class="panel standings"
            class:veiled=move || desk.class.is_asking()
            hidden=desk.class.hides(Part::Energy)
        >
            <header>
                <h2>"Results"</h2>
                <p title=heading>{heading}</p>
                <Exports />
            </header>
            <div class="split" role="group" aria-label="Results and notes" tabindex="0">
                <table class="results">
                    <thead>
                        <tr>
                            <th scope="col">"Method"</th>
                            {move || columns.get().into_iter().map(head).collect_view()}
                        </tr>
                    </thead>
                    <tbody>
                        <For each=cards key=|card| card.id children=move |card| row(desk, card) />
                    </tbody>
                </table>
                {move || {
                    notes
                        .get()
                        .into_iter()
                        .map(|note| view! { <p class="note">{note}</p> })
                        .collect_view()
                }}
            </div>
            <p class="veil" hidden=move || !desk.class.is_asking()>
                "Hidden until you have made your prediction"
            </p>
        </section>
    }
}

fn row(desk: Desk, card: MethodCard) -> AnyView {
    let preferences = Preferences::current();
    let score = Memo::new(move |_| desk.scores.read().get(card.id).map(|(_, score)| score.clone()));
    let is_watched = move || *desk.viewer.method.read() == card.id;
    let energy_mj = move || {
        let column = desk.lab.get().metric("energy_mj").filter(|_| desk.has_run(card.id))?;
        Some(score.get()?.row.cells.get(column)?.number()?.to_string())
    };
    let cells = move || {
        let width = desk.outlined(|outline| outline.columns.len());
        match score.get().map(|score| score.shown) {
            Some(shown) if shown.is_empty() => {
                view! { <td colspan=width>"cannot run"</td> }.into_any()
            }
            Some(shown) => {
                shown.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view().into_any()
            }
            None if desk.is_busy() => view! {
                <td colspan=width>
                    <progress aria-label="Progress" />
                </td>
            }
            .into_any(),
            None => view! { <td colspan=width>"stopped"</td> }.into_any(),
        }
    };
    let about = move || {
        let score = score.read();
        format!("{} {}", card.summary, score.as_ref().and_then(Score::remark).unwrap_or_default())
    };
    view! {
        <tr
            data-method=card.id
            data-energy-mj=energy_mj
            class:watched=is_watched
            class:stale=move || !desk.has_run(card.id)
            title=about
            on:click=move |_| desk.viewer.method.set(card.id.to_owned())
        >
            <th scope="row">
                <button aria-pressed=move || is_watched().to_string()>
                    <i style:background=move || preferences.theme().colour(card.ink).to_string() />
                    {card.name}
                </button>
            </th>
            {cells}
        </tr>
    }
    .into_any()
}

#[component]
fn Exports() -> impl IntoView {
    let (desk, open) = (Desk::current(), RwSignal::new(false));
    let save = move |label: &'static str,
                     name: &'static str,
                     write: fn(&Scenario, &[String], &[Score]) -> String| {
        let save = move |_| {
            let (Some(shown), scores) = (desk.shown.get(), desk.scores.read()) else { return };
            let finished = desk.methods().into_iter().filter(|method| desk.has_run(method));
            let scores: Vec<Score> = finished.map(|method| scores[method].1.clone()).collect();
            let text = write(&shown.job.draft.scenario, &shown.outline.notes, &scores);
            blob::download(&blob::from_bytes(text.as_bytes()), name);
        };
        view! { <button on:click=save>{label}</button> }
    };
    let save_events = move |_| desk.asks.write().push_back(Ask::Events(desk.viewer.method.get()));
    view! {
        <IconButton icon=Icon::Download label="Save the results" action=move |()| open.set(true) />
        <Dialog title="Save the results" open=open>
            <p>"The events are the watched method's, as JSON Lines."</p>
            <div class="actions">
                {save(
                    "Results as CSV",
                    "results.csv",
                    |scenario, _, scores| scores_csv(scenario, scores),
                )} {save("All as JSON", "results.json", scores_json)}
                <button on:click=save_events>"Events"</button>
            </div>
        </Dialog>
    }
}
