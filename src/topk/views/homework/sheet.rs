//! A student's homework.

use leptos::prelude::*;
use quietmote_lab::{Assignment, Homework, Question, Solution, View};

use crate::shell::Draft;
use crate::shell::views::copy_button;
use crate::topk::key_sheet::{givens, routes, rules, spell, worked_epoch};
use crate::topk::lab::Lab;
use crate::topk::wire::{Answer, Query};
use crate::widgets::{Dialog, data_table};

#[component]
pub fn HomeworkCard() -> impl IntoView {
    let (lab, open) = (Lab::current(), RwSignal::new(false));
    let class = lab.class;
    let homework = Memo::new(move |_| class.of_course(|course| course.lesson.homework).flatten());
    let student =
        Memo::new(move |_| class.of_course(|course| course.student.clone()).unwrap_or_default());
    let has_id = move || !student.read().trim().is_empty();
    let answer = lab.keep_asking(Memo::new(move |_| {
        open.get().then_some(Query::Assignments(homework.get()?, vec![student.get()]))
    }));
    let sheet = move || match (&*answer.read(), homework.get()) {
        (Some(Answer::Assignments(made)), Some(homework)) => Some(sheet(homework, &made[0], open)),
        _ => None,
    };
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        open.set(has_id());
    };
    view! {
        <form class="choices" hidden=move || homework.get().is_none() on:submit=submit>
            <p class="says">
                "Your student id gives you a table of your own to work through by hand."
            </p>
            <label class="field">
                "Student id"
                <input
                    maxlength="100"
                    prop:value=student
                    on:input=move |event| {
                        class.change(|course| course.student = event_target_value(&event))
                    }
                />
            </label>
            <button class="primary" disabled=move || !has_id()>
                "Open my sheet"
            </button>
        </form>
        <Dialog title="Homework" open=open wide=true>
            {sheet}
        </Dialog>
    }
}

fn sheet(homework: Homework, assignment: &Assignment, open: RwSignal<bool>) -> AnyView {
    let (lab, is_checked) = (Lab::current(), RwSignal::new(false));
    let questions = assignment.questions();
    let numbered: Vec<(usize, Question)> = questions.iter().cloned().enumerate().collect();
    let epoch = |asked: &[(usize, Question)]| {
        let (epoch, fields) = (
            asked[0].1.epoch,
            asked.iter().map(|(index, question)| field(*index, question.clone(), is_checked)),
        );
        let working = worked_epoch(assignment, &assignment.frames[epoch]);
        view! {
            <fieldset class="questions">
                <legend>{format!("Epoch {epoch}")}</legend>
                {fields.collect_view()}
                {move || {
                    is_checked
                        .get()
                        .then(|| {
                            view! {
                                <details>
                                    <summary>"The working"</summary>
                                    <pre>{working.clone()}</pre>
                                </details>
                            }
                        })
                }}
            </fieldset>
        }
    };
    let epochs = numbered.chunk_by(|a, b| a.1.epoch == b.1.epoch).map(epoch).collect_view();
    let student = assignment.student.clone();
    let hand_in = move || {
        let line = |(index, question): (usize, &Question)| {
            format!("Epoch {}. {} {}\n", question.epoch, question.prompt, typed(lab, index))
        };
        format!("Student {student}\n{}", questions.iter().enumerate().map(line).collect::<String>())
    };
    let draft = Draft { scenario: assignment.scenario.clone(), ..Draft::default() };
    let play = move |_| {
        open.set(false);
        lab.open_view(
            draft.clone(),
            View { epoch: Some(0), paused: true, ..View::default() },
            false,
        );
    };
    view! {
        <div class="worksheet">
            <div class="findings">
                {data_table(
                    format!("Readings for {}, with k = {}", assignment.student, homework.k),
                    givens(assignment),
                )} <p>{routes(assignment)}</p>
                <ol class="rules">{rules(homework).map(|rule| view! { <li>{rule}</li> })}</ol>
            </div>
            <div class="findings">{epochs}</div>
        </div>
        <div class="actions">
            <button
                class="primary"
                hidden=!homework.practice
                on:click=move |_| is_checked.set(true)
            >
                "Check my answers"
            </button>
            <button hidden=!homework.practice on:click=play>
                "Play it in the lab"
            </button>
            {copy_button("Copy my answers", hand_in)}
            <span class="quietly">"The address bar keeps your answers."</span>
        </div>
    }
    .into_any()
}

fn typed(lab: Lab, index: usize) -> String {
    lab.class.of_course(|course| course.answers.get(index).cloned()).flatten().unwrap_or_default()
}

fn field(
    index: usize,
    Question { prompt, solution, .. }: Question,
    is_checked: RwSignal<bool>,
) -> AnyView {
    let lab = Lab::current();
    let example = match solution {
        Solution::Kind(_) => "internal, join or leave",
        Solution::Nodes(_) => "such as A C, or none",
        Solution::Bounds(_) => "30 41, -inf 41 or 41 inf",
        Solution::EnergyMj(_) => "to two decimals",
    };
    let take = move |event| {
        lab.class.change(|course| {
            course.answers.resize(course.answers.len().max(index + 1), String::new());
            course.answers[index] = event_target_value(&event);
        })
    };
    let mark = move || {
        let is_right = solution.accepts(&typed(lab, index));
        let text = if is_right { "✓".to_owned() } else { format!("✗ {}", spell(&solution)) };
        is_checked.get().then(|| view! { <b class:wrong=!is_right>{text}</b> })
    };
    view! {
        <div>
            <label>
                <span>{prompt}</span>
                <input
                    maxlength="100"
                    placeholder=example
                    prop:value=move || typed(lab, index)
                    on:input=take
                />
            </label>
            <output>{mark}</output>
        </div>
    }
    .into_any()
}
