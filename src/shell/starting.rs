//! Bringing the shell to life, and seating labs as they are needed.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use quietmote_lab::{Lab, Link};

use super::sweeping::Progress;
use super::{Bench, Cue, Draft, Shell, address};
use crate::browser::release;
use crate::bundles::{self, Downloads, Fetched};

/// The rest of the site downloads this long after the first results, so as not to slow them.
const HEAD_START: Duration = Duration::from_secs(1);

impl Shell {
    /// Runs the opening scenario and returns true, unless the address holds another.
    pub fn wake(self, topk: Box<dyn Bench>) -> bool {
        _ = self.topk.set(topk);
        let is_plain_visit = address::is_bare();
        if is_plain_visit {
            self.errands.write_value().cue = Some(Cue { view: Link::opening().view, plays: false });
            self.bench_of(Lab::Topk).submit(Draft::opening(Lab::Topk));
        }
        is_plain_visit
    }

    /// Opens the scenario in the address, and follows the address from then on.
    pub async fn start(self) {
        spawn_local(self.library.refresh());
        let (lab, has_begun) = (address::lab_in_address(), self.latest_errand() > 0);
        if lab != Lab::Topk && !has_begun && self.seat(lab).await.is_ok() {
            self.draft.set(Draft::opening(lab));
        }
        self.owner.with(|| {
            if !has_begun {
                untrack(|| self.bench().warm_up());
            }
            untrack(|| self.follow_address(has_begun));
            self.keep_marking_body();
            self.fetch_the_rest();
        });
    }

    pub(super) fn is_seated(self, lab: Lab) -> bool {
        lab == Lab::Topk || self.studies.get().is_some()
    }

    /// Downloads the lab's views, if need be.
    pub(super) async fn seat(self, lab: Lab) -> Fetched<()> {
        if !self.is_seated(lab) {
            let seat_studies = (self.fetch_studies)().await?;
            self.studies.get_or_init(|| self.owner.with(|| seat_studies(self)));
        }
        Ok(())
    }

    fn fetch_the_rest(self) {
        let fetch = || {
            spawn_local(async {
                bundles::fetch_extras().await;
                release::keep_offline().await;
            })
        };
        Effect::new(move |has_begun: Option<bool>| {
            has_begun == Some(true)
                || (!self.is_busy()).then(|| set_timeout(fetch, HEAD_START)).is_some()
        });
    }

    fn keep_marking_body(self) {
        let downloads = expect_context();
        Effect::new(move || {
            let body = document().body().expect("the page has a body");
            _ = body.set_attribute("data-state", self.state(downloads));
            _ = body.set_attribute("data-lab", self.lab.get().profile().id);
        });
    }

    fn state(self, downloads: Downloads) -> &'static str {
        let is_refused = self.is_sweeping() && self.sweep.refusal.read().is_some();
        if self.problem.with(Option::is_some) || self.notice.with(Option::is_some) || is_refused {
            "error"
        } else if self.is_busy()
            || downloads.awaited.get() > 0
            || self.is_sweeping() && self.sweep.progress.get() == Progress::Running
        {
            "running"
        } else {
            "ready"
        }
    }
}
