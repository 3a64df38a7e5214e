//! The lab's state: its last good result, and how that is being watched.

use std::collections::BTreeMap;
use std::sync::Arc;

use derive_more::Deref;
use leptos::prelude::*;
use quietmote_lab::{Report, Setup};
use quietmote_sim::topk::Method;

use super::film::Film;
use super::jobs::Jobs;
use super::player::Player;
use super::touch::Touch;
use crate::shell::{Draft, Shell};

/// The job whose results are on screen. It outlasts drafts that cannot run.
#[derive(Debug, PartialEq)]
pub struct Shown {
    pub job: u32,
    pub draft: Draft,
    pub setup: Setup,
}

/// It is also the shell.
#[derive(Clone, Copy, Deref)]
#[deref(forward)]
pub struct Lab(&'static State);

#[derive(Deref)]
pub struct State {
    #[deref]
    pub shell: Shell,
    pub shown: RwSignal<Option<Arc<Shown>>>,
    pub reports: RwSignal<BTreeMap<Method, Arc<Report>>>,
    pub progress: RwSignal<BTreeMap<Method, f64>>,
    pub player: Player,
    pub film: Film,
    pub touch: Touch,
    pub jobs: StoredValue<Jobs, LocalStorage>,
}

impl Lab {
    pub fn provide(shell: Shell) -> Self {
        let film = Film::new();
        let lab = Self(Box::leak(Box::new(State {
            shell,
            shown: RwSignal::new(None),
            reports: RwSignal::default(),
            progress: RwSignal::default(),
            player: Player::new(film),
            film,
            touch: Touch::new(),
            jobs: StoredValue::new_local(Jobs::default()),
        })));
        provide_context(lab);
        lab
    }

    /// Starts the replay, once there are views to show it.
    pub fn animate(self) {
        self.keep_film_loaded();
        self.follow_hand();
        self.keep_playing();
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn is_on_screen(self) -> bool {
        self.lab.get() == quietmote_lab::Lab::Topk
    }

    /// Whether the method's figures are those of the job on screen.
    pub fn has_run(self, method: Method) -> bool {
        self.reports.read().contains_key(&method) && !self.progress.read().contains_key(&method)
    }
}
