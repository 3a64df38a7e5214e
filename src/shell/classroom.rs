//! The lesson under way, and how the page is framed for a room.

use leptos::prelude::*;
use quietmote_lab::{Course, Lesson, Link, MAX_LESSON_BYTES, MAX_STEPS, Part, Room, Step};
use web_sys::Blob;

use super::{Draft, Shell};
use crate::browser::{blob, release};

#[derive(Clone, Copy)]
pub struct Classroom {
    pub course: RwSignal<Option<Course>>,
    /// The choice that led to this step.
    pub picked: RwSignal<Option<usize>>,
    pub room: RwSignal<Room>,
    /// A presenter has blanked the screen.
    pub is_blank: RwSignal<bool>,
    /// The settings are shown in the lesson's place.
    pub shows_settings: RwSignal<bool>,
}

impl Classroom {
    pub fn new() -> Self {
        Self {
            course: RwSignal::new(None),
            picked: RwSignal::new(None),
            room: RwSignal::default(),
            is_blank: RwSignal::new(false),
            shows_settings: RwSignal::new(false),
        }
    }

    pub fn of_course<T>(self, read: impl FnOnce(&Course) -> T) -> Option<T> {
        self.course.read().as_ref().map(read)
    }

    pub fn change(self, change: impl FnOnce(&mut Course)) {
        self.course.write().as_mut().map(change);
    }

    pub fn hides(self, part: Part) -> Memo<bool> {
        Memo::new(move |_| self.hides_now(part))
    }

    pub fn hides_now(self, part: Part) -> bool {
        self.room.read().hidden.contains(&part)
    }

    pub fn is_presenting(self) -> bool {
        self.room.read().presenting
    }

    pub fn present(self, presenting: bool) {
        self.room.write().presenting = presenting;
        self.is_blank.set(false);
    }

    /// Whether the step on screen is a question, which the results would give away.
    pub fn is_asking(self) -> bool {
        let asks = |course: &Course| {
            course.lesson.steps.get(course.page).is_some_and(|step| !step.choices.is_empty())
        };
        self.of_course(|course| !course.is_writing && asks(course)).unwrap_or(false)
    }
}

async fn lesson_file(name: &str) -> Option<Vec<u8>> {
    let file: Blob = blob::fetch(&release::address(&format!("lessons/{name}.json"))).await.ok()?;
    blob::bytes(&file).await
}

/// The lessons that come with the product, by id and in their order.
pub async fn bundled_lessons() -> Result<Vec<(String, Lesson)>, String> {
    let failure = || "the lessons could not be downloaded".to_owned();
    let index = lesson_file("index").await.ok_or_else(failure)?;
    let ids: Vec<String> = serde_json::from_slice(&index).map_err(|_| failure())?;
    let files = futures::future::join_all(ids.iter().map(|id| lesson_file(id))).await;
    let lesson =
        |(id, file): (String, Option<Vec<u8>>)| Some((id, Lesson::from_json(&file?).ok()?));
    ids.into_iter().zip(files).map(lesson).collect::<Option<_>>().ok_or_else(failure)
}

/// Fetches the lesson if the link only names it.
pub async fn completed(mut course: Course) -> Result<Course, String> {
    if let Some(id) = &course.bundled {
        let found = bundled_lessons().await?.into_iter().find(|(other, _)| other == id);
        course.lesson = found.ok_or_else(|| format!("there is no lesson called “{id}”"))?.1;
    }
    course.page = course.page.min(course.lesson.pages().saturating_sub(1));
    Ok(course)
}

impl Shell {
    pub fn begin(self, course: Course) {
        self.class.shows_settings.set(false);
        self.class.room.write().sweep = None;
        self.class.course.set(Some(course));
        self.turn_to(0);
    }

    /// Going forwards, a bookmark's epoch plays out instead of just appearing.
    pub fn turn_to(self, page: usize) {
        let Some(course) = self.class.course.get().filter(|course| page < course.lesson.pages())
        else {
            return;
        };
        self.class.picked.set(None);
        self.class.change(|course| course.page = page);
        if let Some(Step { scenario, digests, view, .. }) = course.lesson.steps.get(page).cloned() {
            self.open_view(
                Draft { scenario, digests },
                view,
                page > course.page && !course.is_writing,
            );
        }
    }

    pub fn turn(self, forwards: bool) {
        let page = self.class.of_course(|course| course.page).unwrap_or(0);
        page.checked_add_signed(if forwards { 1 } else { -1 }).inspect(|&page| self.turn_to(page));
    }

    pub fn pick(self, choice: usize) {
        self.turn(true);
        self.class.picked.set(Some(choice));
    }

    /// What is on screen, as a step without a caption.
    pub fn bookmark(self) -> Step {
        let Link { scenario, digests, view, .. } = self.link();
        Step { scenario, digests, view, ..Step::default() }
    }

    /// Refuses a change after which the lesson's link would not open.
    pub fn rewrite(self, change: impl FnOnce(&mut Course)) {
        let Some(mut course) = self.class.course.get() else { return };
        change(&mut course);
        if course.lesson.steps.len() > MAX_STEPS || course.lesson.to_json().len() > MAX_LESSON_BYTES
        {
            let cause =
                format!("a lesson can hold {MAX_STEPS} steps and {} MB", MAX_LESSON_BYTES >> 20);
            return self.notice.set(Some(cause));
        }
        course.page = course.page.min(course.lesson.pages().saturating_sub(1));
        self.class.course.set(Some(course));
    }

    /// A remote's two buttons turn a lesson's pages, or else step through the run.
    pub fn use_remote(self, forwards: bool) {
        if self.class.course.read().is_some() {
            self.turn(forwards)
        } else {
            self.bench().step(forwards)
        }
    }
}
