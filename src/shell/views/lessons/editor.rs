//! A lesson is written as bookmarks: set the page up, add it as a step, and caption it.

use leptos::prelude::*;
use quietmote_lab::{Course, Homework, Link, Room, Step};

use crate::shell::Shell;
use crate::shell::views::share::{absolute, copy_button};
use crate::topk::views::AnswerKey;
use crate::widgets::{Check, Icon, IconButton};

#[component]
pub fn Editor() -> impl IntoView {
    let shell = Shell::current();
    let class = shell.class;
    let count =
        Memo::new(move |_| class.of_course(|course| course.lesson.steps.len()).unwrap_or(0));
    let add = move |_| {
        shell.bench().hold_still();
        let step = shell.bookmark();
        shell.rewrite(|course| {
            course.page = (course.page + 1).min(course.lesson.steps.len());
            course.lesson.steps.insert(course.page, step);
        });
    };
    let homework = Memo::new(move |_| class.of_course(|course| course.lesson.homework).flatten());
    let is_empty = move || class.of_course(|course| course.lesson.pages() == 0).unwrap_or(true);
    let preview = move |_| {
        class.change(|course| course.is_writing = false);
        shell.turn_to(0);
    };
    view! {
        <div class="page editor">
            <label class="field">
                "Title"
                <input
                    maxlength="120"
                    prop:value=move || class.of_course(|course| course.lesson.title.clone())
                    on:input=move |event| {
                        shell.rewrite(|course| course.lesson.title = event_target_value(&event))
                    }
                />
            </label>
            <ol>
                <For each=move || 0..count.get() key=|index| *index children=step_row />
            </ol>
            <p class="quietly" hidden=move || count.get() != 0>
                "Set the page up as the class should see it, then add it as a step and write its caption."
            </p>
            <button class="primary" on:click=add>
                {Icon::Plus.view()}
                "Add this view as a step"
            </button>
            <HomeworkFields homework=homework />
        </div>
        <div class="actions">
            <button disabled=is_empty on:click=preview>
                "Preview"
            </button>
            <span hidden=is_empty>
                {copy_button("Copy students’ link", move || students_link(shell))}
            </span>
            <Show when=move || homework.get().is_some()>
                <AnswerKey homework=homework />
            </Show>
        </div>
        <p class="quietly">
            "The address bar holds this draft. Bookmark it to edit the lesson later."
        </p>
    }
}

/// It opens on the first step, outside the editor.
fn students_link(shell: Shell) -> String {
    let mut link = Link { room: Room::default(), data: Vec::new(), ..shell.link() };
    let lesson = link.course.take().unwrap_or_default().lesson;
    let first = lesson.steps.first().cloned();
    let Step { scenario, digests, view, .. } = first.unwrap_or_else(|| {
        let Link { scenario, view, .. } = Link::opening();
        Step { scenario, view, ..Step::default() }
    });
    let course = Some(Course { lesson, ..Course::default() });
    absolute(&Link { scenario, digests, view, course, ..link }.fragment())
}

/// A new step's caption is the next thing to type, and keys typed elsewhere are shortcuts.
fn focus_if_empty(step: Memo<Step>) -> NodeRef<leptos::html::Textarea> {
    let caption = NodeRef::<leptos::html::Textarea>::new();
    if step.read_untracked().caption.is_empty() {
        caption.on_load(|caption| _ = caption.focus());
    }
    caption
}

fn step_row(index: usize) -> AnyView {
    let shell = Shell::current();
    let class = shell.class;
    let step = Memo::new(move |_| {
        class
            .of_course(|course| course.lesson.steps.get(index).cloned())
            .flatten()
            .unwrap_or_default()
    });
    let is_open =
        Memo::new(move |_| class.of_course(|course| course.page == index).unwrap_or(false));
    let change = move |change: &dyn Fn(&mut Step)| {
        shell.rewrite(|course| _ = course.lesson.steps.get_mut(index).map(change))
    };
    let set_choices = move |event| {
        let text = event_target_value(&event);
        let lines = text.split('\n').filter(|_| !text.trim().is_empty());
        change(&|step| step.choices = lines.clone().map(str::to_owned).collect());
    };
    let answers = move || {
        let option = move |(choice, text): (usize, String)| {
            view! { <option prop:selected=move || step.read().answer == Some(choice)>{text}</option> }
        };
        step.get().choices.into_iter().enumerate().map(option).collect_view()
    };
    let set_answer = move |event| {
        let answer = event_target::<web_sys::HtmlSelectElement>(&event).selected_index();
        let answer = usize::try_from(answer - 1).ok();
        change(&|step| step.answer = answer);
    };
    let retake = move |_| {
        shell.bench().hold_still();
        let Step { scenario, digests, view, .. } = shell.bookmark();
        change(&|step| {
            (step.scenario, step.digests, step.view) =
                (scenario.clone(), digests.clone(), view.clone())
        });
        shell.say("This step now opens the view on screen.");
    };
    let swap = move |with: Option<usize>| {
        shell.rewrite(|course| {
            if let Some(with) = with.filter(|&with| with < course.lesson.steps.len()) {
                course.lesson.steps.swap(index, with);
                course.page = with;
            }
        })
    };
    let summary = move || {
        let text = step.get().caption.replace(['*', '{', '}'], "");
        format!("{}. {}", index + 1, if text.is_empty() { "No caption yet" } else { &text })
    };
    let fields = move || {
        view! {
            <textarea
                node_ref=focus_if_empty(step)
                rows="4"
                maxlength="2000"
                aria-label="Caption"
                placeholder="Caption. *Stars* make bold, and {16} names a node."
                prop:value=move || step.get().caption
                on:input=move |event| change(&|step| step.caption = event_target_value(&event))
            />
            <textarea
                rows="2"
                maxlength="1000"
                aria-label="Choices"
                placeholder="To ask a question, type one choice a line. The next step reveals it."
                prop:value=move || step.read().choices.join("\n")
                on:input=set_choices
            />
            <label class="field" hidden=move || step.read().choices.is_empty()>
                "Right answer"
                <select on:change=set_answer>
                    <option>"None: it is a poll"</option>
                    {answers}
                </select>
            </label>
            <div class="actions">
                <button class="link" on:click=retake>
                    "Use the view on screen"
                </button>
                <IconButton
                    icon=Icon::Up
                    label="Move the step up"
                    action=move |()| swap(index.checked_sub(1))
                />
                <IconButton
                    icon=Icon::Down
                    label="Move the step down"
                    action=move |()| swap(Some(index + 1))
                />
                <IconButton
                    icon=Icon::Bin
                    label="Delete the step"
                    action=move |()| shell.rewrite(|course| _ = course.lesson.steps.remove(index))
                />
            </div>
        }
    };
    view! {
        <li class:open=is_open>
            <button
                class="quiet summary"
                aria-expanded=move || is_open.get().to_string()
                on:click=move |_| shell.turn_to(index)
            >
                <span>{summary}</span>
            </button>
            {move || is_open.get().then(fields)}
        </li>
    }
    .into_any()
}

#[component]
fn HomeworkFields(homework: Memo<Option<Homework>>) -> impl IntoView {
    let shell = Shell::current();
    let change = move |change: &dyn Fn(&mut Homework)| {
        shell.rewrite(|course| {
            if let Some(homework) = &mut course.lesson.homework {
                change(homework);
                homework.k = homework.k.min(homework.nodes - 1);
            }
        })
    };
    let toggle = move |is_on: bool| {
        let seed = getrandom::u32().unwrap_or(0);
        let usual = Homework { seed, nodes: 5, k: 2, lazy: false, relays: false, practice: false };
        shell.rewrite(|course| course.lesson.homework = is_on.then_some(usual));
    };
    let flag = move |label, lens: fn(&mut Homework) -> &mut bool| {
        let on =
            Signal::derive(move || homework.get().is_some_and(|mut homework| *lens(&mut homework)));
        view! { <Check label=label on=on set=move |on| change(&|homework| *lens(homework) = on) /> }
    };
    let count = move |label: &'static str,
                      least: usize,
                      most: fn(Homework) -> usize,
                      lens: fn(&mut Homework) -> &mut usize| {
        let options = move || {
            let mut homework = homework.get()?;
            let (most, chosen) = (most(homework), *lens(&mut homework));
            Some(
                (least..=most)
                    .map(|value| view! { <option prop:selected=value == chosen>{value}</option> })
                    .collect_view(),
            )
        };
        let take = move |event| {
            change(&|homework| {
                *lens(homework) = event_target_value(&event).parse().unwrap_or(least)
            })
        };
        view! { <label class="check">{label} <select on:change=take>{options}</select></label> }
    };
    let has_homework = Signal::derive(move || homework.get().is_some());
    view! {
        <Check label="End with homework" on=has_homework set=toggle />
        <fieldset hidden=move || !has_homework.get()>
            <p class="quietly">
                "Each student's id makes a table of their own, with an internal update, a join and a leave."
            </p>
            <div class="actions">
                {count("Nodes", 3, |_| Homework::MAX_NODES, |homework| &mut homework.nodes)}
                {count("Top k", 2, |homework| homework.nodes - 1, |homework| &mut homework.k)}
            </div>
            {flag("Lazy updates, not eager", |homework| &mut homework.lazy)}
            {flag("A grid with relays, not a star", |homework| &mut homework.relays)}
            {flag("Let students check their answers", |homework| &mut homework.practice)}
        </fieldset>
    }
}
