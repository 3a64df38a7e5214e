//! The address bar always holds the scenario and the view.

use std::time::Duration;

use js_sys::{JsString, Reflect, RegExp};
use leptos::prelude::*;
use quietmote_lab::{Course, Lab, Link, LinkError, REVISIONS};
use wasm_bindgen::JsValue;

use super::classroom::completed;
use super::{Activity, Cue, Draft, Shell};
use crate::browser::blob;

/// Browsers refuse more than about three changes of address a second.
const WRITE_GAP_MS: f64 = 350.0;
/// Edits closer together than this are one step for Back.
const ONE_EDIT_MS: f64 = 1000.0;
/// Each change of a longer address holds up the page, so its files go to the shelf instead.
const MAX_ADDRESS_CHARACTERS: u32 = 100_000;

#[derive(Default)]
struct Bar {
    /// The draft that the address holds. `None` while it holds a damaged link, which is left
    /// there for the user to inspect.
    draft: Option<Draft>,
    /// The draft on screen when that link was opened.
    undisturbed: Option<Draft>,
    outline: Outline,
    written_ms: f64,
    pushed_ms: f64,
    write_is_due: bool,
}

/// Which lesson is open, and how many steps it has. Back returns to the one before a change.
type Outline = Option<(Option<String>, usize)>;

fn outline(course: &Course) -> (Option<String>, usize) {
    (course.bundled.clone(), course.lesson.pages())
}

/// A framed page shares its history with the page around it, and should leave that alone.
fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| parent != window())
}

pub fn opening_link(lab: Lab) -> Link {
    match lab {
        Lab::Topk => Link::opening(),
        _ => Link { scenario: (lab.profile().opening)(), ..Link::default() },
    }
}

/// Also the short forms, such as "#lab=duty" and "#lesson=tag".
fn parse(fragment: &str) -> Result<Link, LinkError> {
    let field = fragment.split('&').next().unwrap_or_default();
    let named = |id: &str| Lab::ALL.into_iter().find(|lab| lab.profile().id == id);
    // The ids of other labs' lessons begin with the lab's.
    let of_lesson = |id: &str| id.split('-').next().and_then(named).unwrap_or(Lab::Topk);
    match field
        .strip_prefix("#lab=")
        .and_then(named)
        .or(field.strip_prefix("#lesson=").map(of_lesson))
    {
        Some(lab) => Link::parse(&fragment.replacen('#', &(opening_link(lab).fragment() + "&"), 1)),
        None if fragment.is_empty() => Ok(Link::opening()),
        None => Link::parse(fragment),
    }
}

/// It may be megabytes long, and so stays outside the page's own memory.
fn whole_fragment() -> JsString {
    Reflect::get(&window().location(), &"hash".into()).unwrap_or_default().into()
}

/// Without the data, if that is too long to stay in the address.
fn parse_lightly(fragment: &JsString) -> Result<Link, LinkError> {
    parse(&String::from(match fragment.length() > MAX_ADDRESS_CHARACTERS {
        true => fragment.replace_by_pattern(&RegExp::new("&data=[^&]*", "g"), ""),
        false => fragment.clone(),
    }))
}

pub fn is_bare() -> bool {
    whole_fragment().length() == 0
}

/// So that the first thing drawn and loaded is the right lab.
pub fn lab_in_address() -> Lab {
    parse_lightly(&whole_fragment()).map_or(Lab::Topk, |link| link.scenario.lab)
}

impl Shell {
    /// The plain link. It carries only data that came in a link.
    pub fn link(self) -> Link {
        let draft = self.draft.get();
        let data =
            draft.digests.values().filter_map(|digest| self.library.find(digest)?.packed).collect();
        let waiting = self.errands.read_value().cue.clone().map(|cue| cue.view);
        Link {
            scenario: draft.scenario,
            digests: draft.digests,
            view: waiting.unwrap_or_else(|| self.bench().view()),
            room: self.class.room.get(),
            course: self.class.course.get(),
            data,
            ..Link::default()
        }
    }

    /// `has_begun` if the opening scenario is already running.
    pub fn follow_address(self, has_begun: bool) {
        let bar = StoredValue::new(Bar::default());
        if has_begun && is_bare() {
            bar.write_value().draft = Some(self.draft.get());
        } else {
            self.read_address(bar);
        }
        _ = window_event_listener(leptos::ev::popstate, move |_| self.read_address(bar));
        Effect::new(move || {
            self.bench().track_view();
            let parts: [&dyn Track; 5] =
                [&self.class.room, &self.class.course, &self.draft, &self.notice, &self.activity];
            parts.iter().for_each(|part| part.track());
            // Each lab is a step for Back, however soon the next one follows.
            let is_urgent = self.has_left_lab_of(&bar.read_value());
            let wait_ms = bar.read_value().written_ms + WRITE_GAP_MS - js_sys::Date::now();
            let wait_ms = if is_urgent { 0.0 } else { wait_ms };
            // Even without a wait it gets a task of its own, since it takes the browser a while.
            if !std::mem::replace(&mut bar.write_value().write_is_due, true) || is_urgent {
                set_timeout(
                    move || untrack(|| self.write_address(bar)),
                    Duration::from_millis(wait_ms as u64),
                );
            }
        });
    }

    /// An address whose lab is still downloading is ahead of the draft, not behind it.
    fn has_left_lab_of(self, bar: &Bar) -> bool {
        let written = bar.draft.as_ref().map(|draft| draft.scenario.lab);
        written.is_some_and(|lab| lab != self.lab.get() && self.is_seated(lab))
    }

    fn write_address(self, bar: StoredValue<Bar>) {
        let (draft, now_ms) = (self.draft.get(), js_sys::Date::now());
        let mut bar = bar.write_value();
        bar.write_is_due = false;
        let keeps_damaged_link =
            self.notice.with(Option::is_some) && bar.undisturbed.as_ref() == Some(&draft);
        let is_other_lab = self.has_left_lab_of(&bar);
        if keeps_damaged_link || self.activity.get() == Activity::Reading && !is_other_lab {
            return;
        }
        let fragment = self.link().fragment();
        let history = window().history().expect("the page has a history");
        let outline = self.class.of_course(outline);
        let is_edit = bar.draft.as_ref() != Some(&draft);
        let is_step = is_edit && now_ms > bar.pushed_ms + ONE_EDIT_MS
            || is_other_lab
            || outline != bar.outline;
        _ = if is_step && !is_framed() {
            history.push_state_with_url(&JsValue::NULL, "", Some(&fragment))
        } else {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment))
        };
        let pushed_ms = if is_edit { now_ms } else { bar.pushed_ms };
        *bar = Bar { draft: Some(draft), outline, written_ms: now_ms, pushed_ms, ..Bar::default() };
    }

    fn read_address(self, bar: StoredValue<Bar>) {
        let fragment = whole_fragment();
        self.begin_errand(Activity::Reading, async move {
            match self.open_link(&fragment).await {
                Ok(draft) => {
                    let outline = untrack(|| self.class.of_course(outline));
                    bar.set_value(Bar { draft: Some(draft.clone()), outline, ..Bar::default() });
                    self.propose(draft);
                }
                Err(cause) => {
                    bar.set_value(Bar {
                        undisturbed: Some(self.draft.get_untracked()),
                        ..Bar::default()
                    });
                    self.give_up(cause);
                }
            }
        });
    }

    async fn open_link(self, fragment: &JsString) -> Result<Draft, String> {
        // "#lesson=tag" is short enough for a slide, and takes the rest from the lesson's step.
        let is_short = fragment.starts_with("#lesson=", 0);
        let link = parse_lightly(fragment).map_err(|error| error.to_string())?;
        let caveat = link.notice(REVISIONS);
        let Link { mut scenario, digests, mut view, room, course, data, .. } = link;
        let course = match course {
            Some(course) => Some(completed(course).await?),
            None => None,
        };
        let step = course.as_ref().and_then(|course| course.lesson.steps.get(course.page));
        if let Some(step) = step.filter(|_| is_short) {
            (scenario, view) = (step.scenario.clone(), step.view.clone());
        }
        if !digests.is_empty() && fragment.includes("&data=", 0) {
            let unpacked = self.reader.unpack(blob::from_text(fragment)).await;
            let (found, blobs) = unpacked.map_err(|error| error.message)?;
            for (index, (digest, blob)) in found.iter().zip(blobs).enumerate() {
                if let Some((name, _)) = digests.iter().find(|(_, wanted)| *wanted == digest) {
                    self.library.hold(digest.clone(), name, blob, data.get(index).cloned());
                }
            }
            data.is_empty().then(|| self.library.keep(found));
        }
        self.library.warning.set(caveat);
        self.before_preview.set(None);
        self.class.room.set(room);
        self.class.course.set(course);
        self.class.picked.set(None);
        self.errands.write_value().cue = Some(Cue { view, plays: false });
        Ok(Draft { scenario, digests })
    }
}
