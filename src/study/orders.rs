//! What each worker is asked next, and what becomes of its answers.

use std::rc::Rc;

use leptos::prelude::*;
use quietmote_lab::{Look, Outline, Panel, Scope};
use quietmote_mail::study::{Answer, Ask};

use super::clerk::{Delivery, Job, Order};
use super::desk::{Desk, Drawn, Shown};
use crate::browser::blob;
use crate::shell::Activity;

impl Desk {
    pub fn keep_ordering(self) {
        let [front, back] = self.clerks;
        let is_details_turn = StoredValue::new(false);
        let deliver = move |order, delivery| self.take_in(order, delivery);
        let is_current = move |order: &Order| {
            let newest = self.pending.get().map(|job| job.number).or_else(|| self.job_number());
            newest == Some(order.job.number)
        };
        let is_wanted = move |order: &Order| {
            let is_survey = matches!(order.ask, Ask::Panel(..));
            is_current(order) && (!is_survey || self.due_detail(true).as_ref() == Some(&order.ask))
        };
        front.keep_working(move || self.front_order(is_details_turn), is_current, deliver);
        back.keep_working(move || self.back_order(), is_wanted, deliver);
        let is_finished = Memo::new(move |_| self.is_finished());
        Effect::new(move || {
            let Some(job) = self.job_number() else { return };
            let is_awaited = self.errands.read_value().awaited == Some(job);
            match (self.activity.get(), is_finished.get()) {
                (Activity::Running, true) if is_awaited => self.activity.set(Activity::Idle),
                (Activity::Idle, false) => {
                    self.errands.write_value().awaited = Some(job);
                    self.activity.set(Activity::Running);
                }
                _ => {}
            }
        });
    }

    /// Whether nothing is to come but what follows the cursor.
    pub fn is_finished(self) -> bool {
        let is_drawn = |drawn: RwSignal<Option<Drawn>>, id: &str| {
            drawn.read().as_ref().is_some_and(|Drawn { job, id: own, look, .. }| {
                (Some(*job), &own[..], &look.method)
                    == (self.job_number(), id, &*self.viewer.method.read())
            })
        };
        self.is_sweeping()
            || self.methods().iter().all(|method| self.has_run(method))
                && is_drawn(self.picture, Panel::PICTURE)
                && self.tab().is_none_or(|tab| match tab.scope {
                    Scope::Cursor => is_drawn(self.detail, &tab.id),
                    scope => self.due_detail(scope == Scope::Survey).is_none(),
                })
    }

    fn due(self, drawn: RwSignal<Option<Drawn>>, id: &str, look: Look) -> Option<Ask> {
        let job = self.job_number();
        let is_there =
            |drawn: &Drawn| Some(drawn.job) == job && drawn.id == id && drawn.look == look;
        (!drawn.read().as_ref().is_some_and(is_there)).then(|| Ask::Panel(id.to_owned(), look))
    }

    pub fn due_picture(self) -> Option<Ask> {
        self.due(self.picture, Panel::PICTURE, self.viewer.look())
    }

    pub fn due_detail(self, is_survey: bool) -> Option<Ask> {
        let tab = self.tab().filter(|tab| (tab.scope == Scope::Survey) == is_survey)?;
        self.due(self.detail, &tab.id, self.look_for(&tab))
    }

    fn is_stopped(self) -> bool {
        self.activity.get() == Activity::Stopped
    }

    fn front_order(self, is_details_turn: StoredValue<bool>) -> Option<Order> {
        if let Some(job) = self.pending.get() {
            return Some(Order { job, ask: Ask::Outline });
        }
        let job = self.shown.get().filter(|_| !self.is_sweeping())?.job.clone();
        let method = self.viewer.method.get();
        if !self.has_run(&method) {
            return (!self.is_stopped()).then(|| Order { job, ask: Ask::Score(method) });
        }
        self.asks.track();
        // A picture that is always behind the cursor must not starve the panel under it.
        let mut due = [self.due_picture(), self.due_detail(false).filter(|_| !self.is_stopped())];
        is_details_turn.update_value(|is_turn| *is_turn ^= true);
        due.rotate_left(is_details_turn.get_value().into());
        let ask = self.asks.write_untracked().pop_front().or(due.into_iter().flatten().next())?;
        Some(Order { job, ask })
    }

    fn back_order(self) -> Option<Order> {
        let is_free = self.pending.read().is_none() && !self.is_stopped() && !self.is_sweeping();
        let job = self.shown.get().filter(|_| is_free)?.job.clone();
        let watched = self.viewer.method.get();
        let unscored = self.methods().into_iter().find(|id| *id != watched && !self.has_run(id));
        let ask = unscored.map(|id| Ask::Score(id.to_owned())).or_else(|| self.due_detail(true))?;
        Some(Order { job, ask })
    }

    fn take_in(self, Order { job, ask }: Order, delivery: Delivery) {
        let is_pending = self.pending.get().is_some_and(|pending| pending.number == job.number);
        if is_pending {
            self.pending.set(None);
        } else if self.job_number() != Some(job.number) {
            return;
        }
        let Some((answer, blobs)) = delivery else {
            // The same order would only end the next worker too.
            self.scores.write().remove(&self.viewer.method.get());
            return self.lose_worker();
        };
        match (answer, ask) {
            (Err(error), _) if !is_pending => self.notice.set(Some(error.message)),
            (Err(error), _) if self.latest_errand() == job.number => self.reject(error),
            (Ok(Answer::Outline(outline)), _) => self.show(job, *outline),
            (Ok(Answer::Score(score)), Ask::Score(method)) => {
                self.scores.write().insert(method, (job.number, score));
            }
            (Ok(Answer::Panel(panel)), Ask::Panel(id, look)) => {
                let place = if id == Panel::PICTURE { self.picture } else { self.detail };
                if id == Panel::PICTURE || self.tab().is_some_and(|tab| tab.id == id) {
                    place.set(Some(Drawn { job: job.number, id, look, panel: *panel }));
                }
            }
            (Ok(Answer::Touch(Some(change))), _) => self.apply(change),
            (Ok(Answer::Touch(None)), Ask::Touch(id, _, gesture)) => {
                let has_time_across = self.viewer.timeline.read().span > 0;
                (id == Panel::PICTURE && has_time_across).then(|| self.viewer.seek(gesture.from.0));
            }
            (Ok(Answer::Events), Ask::Events(method)) => {
                blob::download(&blob::join(&blobs), &format!("{method}-events.jsonl"))
            }
            _ => {}
        }
    }

    fn show(self, job: Rc<Job>, outline: Outline) {
        self.viewer.fit(&outline, &job.draft.scenario.methods(), self.take_cue(job.number));
        self.shown.set(Some(Rc::new(Shown { job, outline })));
    }
}
