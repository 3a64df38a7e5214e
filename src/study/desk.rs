//! A study's state: the job on screen, and what its workers have said of it so far.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use derive_more::Deref;
use leptos::prelude::*;
use quietmote_lab::{Change, Look, Outline, Panel, Scope, Score, Tab};
use quietmote_mail::study::Ask;

use super::clerk::{Clerk, Job};
use super::viewer::Viewer;
use crate::shell::{Draft, Shell};

/// It outlasts drafts that cannot run.
pub struct Shown {
    pub job: Rc<Job>,
    pub outline: Outline,
}

/// A panel, with what it was asked for.
pub struct Drawn {
    pub job: u32,
    pub id: String,
    pub look: Look,
    pub panel: Panel,
}

/// It is also the shell.
#[derive(Clone, Copy, Deref)]
#[deref(forward)]
pub struct Desk(&'static State);

#[derive(Deref)]
pub struct State {
    #[deref]
    pub shell: Shell,
    /// A job that no worker has accepted yet.
    pub pending: RwSignal<Option<Rc<Job>>, LocalStorage>,
    pub shown: RwSignal<Option<Rc<Shown>>, LocalStorage>,
    /// By method, each with its job. An earlier job's stay up, dimmed, until the new ones come.
    pub scores: RwSignal<BTreeMap<String, (u32, Score)>>,
    pub picture: RwSignal<Option<Drawn>>,
    pub detail: RwSignal<Option<Drawn>>,
    /// Gestures and exports that wait for the front worker.
    pub asks: RwSignal<VecDeque<Ask>>,
    pub viewer: Viewer,
    /// The front one runs the watched method and draws it, so it stays free for the cursor. The
    /// back one runs the other methods, and surveys.
    pub clerks: [Clerk; 2],
}

impl Desk {
    pub fn provide(shell: Shell) -> Self {
        let desk = Self(Box::leak(Box::new(State {
            shell,
            pending: RwSignal::new_local(None),
            shown: RwSignal::new_local(None),
            scores: RwSignal::default(),
            picture: RwSignal::default(),
            detail: RwSignal::default(),
            asks: RwSignal::default(),
            viewer: Viewer::new(),
            clerks: [Clerk::new(shell.hint), Clerk::new(shell.hint)],
        })));
        provide_context(desk);
        desk.keep_ordering();
        desk.keep_playing();
        desk
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn outlined<T: Default>(self, read: impl FnOnce(&Outline) -> T) -> T {
        self.shown.read().as_ref().map(|shown| read(&shown.outline)).unwrap_or_default()
    }

    pub fn job_number(self) -> Option<u32> {
        self.shown.read().as_ref().map(|shown| shown.job.number)
    }

    pub fn methods(self) -> Vec<&'static str> {
        self.shown.get().map(|shown| shown.job.draft.scenario.methods()).unwrap_or_default()
    }

    /// Whether the method's figures are those of the job on screen.
    pub fn has_run(self, method: &str) -> bool {
        self.scores.read().get(method).is_some_and(|(job, _)| Some(*job) == self.job_number())
    }

    pub fn tab(self) -> Option<Tab> {
        let wanted = self.viewer.tab.get();
        self.outlined(|Outline { tabs, .. }| {
            tabs.iter().find(|tab| Some(&tab.id) == wanted.as_ref()).or(tabs.first()).cloned()
        })
    }

    /// With only what the tab's panel depends on.
    pub fn look_for(self, tab: &Tab) -> Look {
        let viewer = self.viewer;
        let (method, channel) = (viewer.method.get(), viewer.channel.get());
        let (cursor, window) = match tab.scope {
            Scope::Cursor => viewer.unhurried.get(),
            Scope::Method | Scope::Survey => self.outlined(|outline| {
                let Look { cursor, window, .. } = Look::opening(outline);
                (cursor, window)
            }),
        };
        Look { method, channel, cursor, window }
    }

    pub fn apply(self, Change { scenario, method, channel, cursor, hint }: Change) {
        if let Some(method) = method {
            self.viewer.method.set(method);
        }
        if let Some(channel) = channel {
            self.viewer.channel.set(Some(channel));
        }
        if let Some(cursor) = cursor {
            self.viewer.seek(cursor);
        }
        if let Some(hint) = hint {
            self.say(&hint);
        }
        if let (Some(scenario), Some(shown)) = (scenario, self.shown.get()) {
            self.propose(Draft { scenario: *scenario, digests: shown.job.draft.digests.clone() });
        }
    }
}
