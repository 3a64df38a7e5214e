use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_charts::format;
use quietmote_lab::{Assignment, Homework};

use crate::browser::blob;
use crate::topk::key_sheet::{MAX_STUDENTS, answers_csv, student_ids, worked};
use crate::topk::lab::Lab;
use crate::topk::wire::{Answer, Query};
use crate::widgets::Dialog;

/// Small enough that taking one batch in never holds up the page.
const BATCH: usize = 50;

#[component]
pub fn AnswerKey(homework: Memo<Option<Homework>>) -> impl IntoView {
    let (lab, open, text) = (Lab::current(), RwSignal::new(false), RwSignal::new(String::new()));
    let ids = Memo::new(move |_| student_ids(&text.read()));
    let first = lab.keep_asking(Memo::new(move |_| {
        Some(Query::Assignments(homework.get()?, vec![ids.read().first()?.clone()]))
    }));
    let sample = move || match &*first.read() {
        Some(Answer::Assignments(made)) => Some(view! {
            <pre class="scroller" tabindex="0">
                {worked(&made[0])}
            </pre>
        }),
        _ => None,
    };
    let save = move |name: &'static str, start: String, write: fn(&Assignment) -> String| {
        let (Some(homework), ids) = (homework.get(), ids.get()) else { return };
        spawn_local(async move {
            let mut file = start;
            for batch in ids.chunks(BATCH) {
                let Some(Answer::Assignments(made)) =
                    lab.ask(Query::Assignments(homework, batch.to_vec())).await
                else {
                    return;
                };
                file.extend(made.iter().map(write));
            }
            blob::download(&blob::from_bytes(file.as_bytes()), name);
        });
    };
    let cannot_save = move || !(1..=MAX_STUDENTS).contains(&ids.read().len());
    let status = move || match ids.read().len() {
        0 => String::new(),
        count if count > MAX_STUDENTS => {
            format!("That is {count} ids, and a key can have {MAX_STUDENTS}.")
        }
        count => format::count(count, "student"),
    };
    // The mark tells spreadsheets that the text is UTF-8.
    let heading = "\u{feff}student,epoch,violator,violation,asked,low,high,energy_mj\n";
    view! {
        <button on:click=move |_| open.set(true)>"Answer key…"</button>
        <Dialog title="Answer key" open=open fitted=true>
            <p>
                "Paste the students' ids, one a line or with commas between. They stay in this browser."
            </p>
            <textarea
                rows="4"
                autofocus
                aria-label="Student ids"
                prop:value=text
                on:input=move |event| text.set(event_target_value(&event))
            />
            <div class="actions">
                <button
                    class="primary"
                    disabled=cannot_save
                    on:click=move |_| save("worked-key.txt", String::new(), worked)
                >
                    "Save the worked key"
                </button>
                <button
                    disabled=cannot_save
                    on:click=move |_| save("answers.csv", heading.to_owned(), answers_csv)
                >
                    "Save answers as CSV"
                </button>
                <span role="status">{status}</span>
            </div>
            {sample}
            <p class="quietly">
                "A static page cannot keep answers secret: a student who has the link can work out any key."
            </p>
        </Dialog>
    }
}
