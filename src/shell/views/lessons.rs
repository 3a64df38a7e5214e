//! Lessons: choosing one, following it, and writing one.

mod editor;

use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_charts::format;
use quietmote_lab::{Course, Lab, Lesson, Part, Step};

use crate::shell::classroom::bundled_lessons;
use crate::shell::{Sheet, Shell};
use crate::topk::views::{HomeworkCard, node_word};
use crate::widgets::{Dialog, Icon, IconButton, emphasized, sentence};

#[component]
pub fn Catalogue() -> impl IntoView {
    let shell = Shell::current();
    let (open, lessons) = (shell.opener(Sheet::Lessons), RwSignal::new(Ok(Vec::new())));
    Effect::new(move || {
        if open.get() && !lessons.read_untracked().as_ref().is_ok_and(|lessons| !lessons.is_empty())
        {
            spawn_local(async move { lessons.set(bundled_lessons().await) });
        }
    });
    let begin = move |course: Course| {
        open.set(false);
        shell.begin(course);
    };
    let entry = move |(id, lesson): (String, Lesson)| {
        let (title, summary) = (lesson.title.clone(), lesson.summary.clone());
        let course = Course { bundled: Some(id.clone()), lesson, ..Course::default() };
        view! {
            <li>
                <button data-lesson=id on:click=move |_| begin(course.clone())>
                    <b>{title}</b>
                    <span>{summary}</span>
                </button>
            </li>
        }
    };
    let group = move |lab: Lab, lessons: &[(String, Lesson)]| {
        let is_own = |(_, lesson): &&(String, Lesson)| {
            lesson.steps.first().map_or(Lab::Topk, |step| step.scenario.lab) == lab
        };
        view! {
            <h3>{lab.profile().name}</h3>
            <ol class="catalogue">
                {lessons.iter().filter(is_own).cloned().map(entry).collect_view()}
            </ol>
        }
    };
    let list = move || match lessons.get() {
        Ok(lessons) => {
            let mut labs = Lab::ALL;
            labs.sort_by_key(|&lab| lab != shell.lab.get());
            view! { <div class="scroller syllabus">{labs.map(|lab| group(lab, &lessons))}</div> }
                .into_any()
        }
        Err(cause) => view! { <p class="callout">{sentence(&cause)}</p> }.into_any(),
    };
    let write = move |lesson| begin(Course { lesson, is_writing: true, ..Course::default() });
    let draft = Memo::new(move |earlier: Option<&Option<Lesson>>| {
        let written = shell.class.of_course(|course| {
            (course.is_writing && course.lesson.pages() > 0).then(|| course.lesson.clone())
        });
        written.flatten().or(earlier.cloned().flatten())
    });
    Effect::new(move || _ = draft.read());
    // The editor holds the key, so it is not one click from a student's homework.
    let copyable = move || {
        shell
            .class
            .of_course(|course| course.lesson.clone())
            .filter(|lesson| lesson.homework.is_none_or(|homework| homework.practice))
    };
    view! {
        <Dialog title="Lessons" open=open>
            {list}
            <div class="actions">
                <button
                    class="primary"
                    hidden=move || draft.read().is_none()
                    on:click=move |_| _ = draft.get().map(write)
                >
                    "Continue your draft"
                </button>
                <button on:click=move |_| write(Lesson {
                    title: "My lesson".to_owned(),
                    ..Lesson::default()
                })>"Write your own"</button>
                <button
                    hidden=move || copyable().is_none()
                    on:click=move |_| _ = copyable().map(write)
                >
                    "Edit the open lesson"
                </button>
            </div>
        </Dialog>
    }
}

#[component]
pub fn LessonPanel() -> impl IntoView {
    let shell = Shell::current();
    let class = shell.class;
    let is_writing = Memo::new(move |_| class.of_course(|course| course.is_writing));
    // After a preview, the way back to the editor.
    let has_written = Memo::new(move |earlier: Option<&bool>| {
        is_writing.get().is_some_and(|writing| {
            writing
                || earlier == Some(&true)
                    && class.of_course(|course| course.bundled.is_none()) == Some(true)
        })
    });
    Effect::new(move || _ = has_written.get());
    let leave = move |()| {
        has_written
            .get()
            .then(|| shell.say("Your draft is under Lessons until you close this page."));
        class.course.set(None);
    };
    let has_settings =
        Signal::derive(move || !class.hides_now(Part::Settings) && !class.is_presenting());
    view! {
        <Show when=move || is_writing.get().is_some()>
            <aside class="lesson" aria-label="Lesson">
                <header>
                    <h2>
                        {move || {
                            if is_writing.get() == Some(true) {
                                Some("Write a lesson".to_owned())
                            } else {
                                class.of_course(|course| course.lesson.title.clone())
                            }
                        }}
                    </h2>
                    <IconButton icon=Icon::Close label="Leave the lesson" action=leave />
                </header>
                {move || {
                    if is_writing.get() == Some(true) {
                        view! { <editor::Editor /> }.into_any()
                    } else {
                        view! { <Card /> }.into_any()
                    }
                }}
                <div class="shortcuts">
                    <button
                        class="quiet"
                        hidden=move || !has_settings.get()
                        on:click=move |_| class.shows_settings.set(true)
                    >
                        "Settings"
                    </button>
                    <button
                        class="quiet"
                        hidden=move || !has_written.get() || is_writing.get() == Some(true)
                        on:click=move |_| class.change(|course| course.is_writing = true)
                    >
                        "Back to editing"
                    </button>
                </div>
            </aside>
        </Show>
    }
}

#[component]
fn Card() -> impl IntoView {
    let shell = Shell::current();
    let class = shell.class;
    let pages = Memo::new(move |_| {
        class.of_course(|course| (course.page, course.lesson.pages())).unwrap_or((0, 0))
    });
    let step_at = move |page: usize| {
        class.of_course(|course| course.lesson.steps.get(page).cloned()).flatten()
    };
    let step = Memo::new(move |_| step_at(pages.get().0));
    let verdict = move || {
        let Step { choices, answer, .. } = step_at(pages.get().0.checked_sub(1)?)?;
        let (right, picked) = (choices.get(answer?)?.clone(), class.picked.get());
        let lead = match picked {
            Some(picked) if Some(picked) == answer => "✓ Right: ",
            Some(_) => "✗ Not quite. It is: ",
            None => "The answer: ",
        };
        let is_wrong = picked.is_some_and(|picked| Some(picked) != answer);
        Some(view! {
            <p class="reveal" class:wrong=is_wrong>
                <b>{lead}</b>
                {right}
            </p>
        })
    };
    let choice = move |(index, text): (usize, String)| {
        (!text.trim().is_empty())
            .then(|| view! { <button on:click=move |_| shell.pick(index)>{text}</button> })
    };
    let body = move || match step.get() {
        Some(Step { caption: text, choices, .. }) => view! {
            <p class="says">{move || emphasized(&text, node_word)}</p>
            <div class="choices">{choices.into_iter().enumerate().map(choice).collect_view()}</div>
        }
        .into_any(),
        None => view! { <HomeworkCard /> }.into_any(),
    };
    let is_last = Memo::new(move |_| pages.get().0 + 1 >= pages.get().1);
    let next = move |_| {
        if is_last.get() { shell.sheet.set(Some(Sheet::Lessons)) } else { shell.turn(true) }
    };
    let next_label = move || match (is_last.get(), class.is_asking()) {
        (true, _) => "More lessons",
        (false, true) => "Reveal",
        (false, false) => "Next",
    };
    let dots = move || {
        (0..pages.get().1)
            .map(|page| view! { <i class:done=page <= pages.get().0 /> })
            .collect_view()
    };
    view! {
        <div
            class="progress"
            role="img"
            aria-label=move || {
                format!("Step {} of {}", pages.get().0 + 1, format::count(pages.get().1, "step"))
            }
        >
            {dots}
        </div>
        <div class="page" aria-live="polite" tabindex="0" data-step=move || pages.get().0 + 1>
            {verdict}
            {body}
        </div>
        <div class="actions">
            <button disabled=move || pages.get().0 == 0 on:click=move |_| shell.turn(false)>
                "Back"
            </button>
            <button class:primary=move || !class.is_asking() && !is_last.get() on:click=next>
                {next_label}
            </button>
        </div>
    }
}
