//! Changing readings and places by hand, and taking it back.

mod disturbances;
mod places;

use std::ops::Range;

use leptos::prelude::*;
use quietmote_charts::{WindowsChart, format};
use quietmote_lab::{BASE_ID, Course, Edit, rounded};
use quietmote_sim::Address;

pub use self::disturbances::Disturbance;
use super::lab::Lab;
use crate::shell::Activity;

#[derive(Clone, Copy)]
pub struct Touch {
    pub grip: RwSignal<Option<Grip>>,
    /// For Redo, the latest last.
    pub undone: RwSignal<Vec<Edit>>,
    /// The size of the next spike, drift or noise, if the user has typed one.
    pub size: RwSignal<Option<f64>>,
}

/// A reading that is being dragged, or whose result is on its way.
#[derive(Clone, Debug, PartialEq)]
pub struct Grip {
    pub node: usize,
    pub epoch: usize,
    /// The chart's scale, which must not move under the hand.
    pub values: Range<f64>,
    pub from: f64,
    by: f64,
    /// How many edits there were before this one.
    earlier: usize,
    pub is_held: bool,
}

impl Touch {
    pub fn new() -> Self {
        Self { grip: RwSignal::new(None), undone: RwSignal::default(), size: RwSignal::new(None) }
    }
}

impl Grip {
    pub fn reading(&self) -> f64 {
        self.from + self.by
    }
}

/// The decimals that part `extent` into at least this many steps.
fn decimals(extent: f64, steps: f64) -> i32 {
    (steps / extent).log10().ceil() as i32
}

impl Lab {
    /// Edits are made to what is on screen, so only while that is the draft but for its edits.
    pub fn can_touch(self) -> bool {
        self.shown
            .read()
            .as_ref()
            .is_some_and(|shown| self.draft.read().differs_only_in_edits(&shown.draft))
    }

    /// A change as the chart has it, as a change to the readings.
    fn real(self, by: f64) -> f64 {
        self.shown.get().map_or(by, |shown| format::units(&shown.setup).real(by))
    }

    /// How many of the edits came with the lesson's step, and are not the user's to undo.
    pub fn given_edits(self) -> usize {
        let given = |course: &Course| {
            let step = course.lesson.steps.get(course.page).filter(|_| !course.is_writing)?;
            self.setting(|scenario| scenario.edits.starts_with(&step.scenario.edits))
                .then_some(step.scenario.edits.len())
        };
        self.class.of_course(given).flatten().unwrap_or(0)
    }

    fn id(self, address: Address) -> String {
        match (address, self.shown.get()) {
            (Address::Node(node), Some(shown)) => shown.setup.nodes[node].clone(),
            _ => BASE_ID.to_owned(),
        }
    }

    /// The selected node, or else the highest, with its reading at the cursor and the chart's scale.
    fn in_hand(self, node: Option<usize>) -> Option<(usize, f64, Range<f64>)> {
        let (beat, span) = (self.beat_at_cursor(false), self.player.span.get());
        let found = self.watched().with_scene(beat, WindowsChart::frames_needed(span), |scene| {
            let node = node.or(scene.selected).or(scene.now().answer.first().copied())?;
            Some((node, scene.now().readings[node], WindowsChart::value_range(scene)))
        });
        found
            .flatten()
            .filter(|(_, reading, _)| self.can_touch() && !self.lags() && !reading.is_nan())
    }

    pub fn grab(self, node: usize, values: Range<f64>) {
        let Some((node, from, _)) = self.in_hand(Some(node)) else { return };
        let (epoch, earlier) =
            (self.player.cursor.get().epoch, self.setting(|scenario| scenario.edits.len()));
        self.player.seek(epoch);
        self.touch.grip.set(Some(Grip {
            node,
            epoch,
            values,
            from,
            by: 0.0,
            earlier,
            is_held: true,
        }));
    }

    pub fn drag_to(self, reading: f64) {
        let Some(grip) = self.touch.grip.get().filter(|grip| grip.is_held) else { return };
        let by = rounded(reading - grip.from, decimals(grip.values.end - grip.values.start, 50.0));
        if by != grip.by {
            self.touch.grip.set(Some(Grip { by, ..grip }));
        }
    }

    /// Then the epoch plays out hop by hop.
    pub fn release(self) {
        self.touch.grip.update(|grip| grip.iter_mut().for_each(|grip| grip.is_held = false));
    }

    /// Sends the hand's place to the worker, one job at a time, so that results keep coming while
    /// the hand moves.
    pub fn follow_hand(self) {
        Effect::new(move || {
            let Some(grip) = self.touch.grip.get() else { return };
            let is_stuck =
                self.problem.read().is_some() || self.activity.get() == Activity::Stopped;
            let is_current =
                self.shown.read().as_ref().is_some_and(|shown| shown.draft == *self.draft.read());
            untrack(|| {
                if !self.can_touch() {
                    return self.touch.grip.set(None);
                }
                let mut edits = self.setting(|scenario| scenario.edits.clone());
                edits.truncate(grip.earlier);
                let (node, epoch, by) =
                    (self.id(Address::Node(grip.node)), grip.epoch, self.real(grip.by));
                edits.extend((by != 0.0).then_some(Edit::Shift { node, epoch, by }));
                if self.setting(|scenario| scenario.edits != edits) {
                    if is_current || is_stuck || !grip.is_held {
                        self.set_edits(edits);
                    }
                } else if !grip.is_held && (is_current || is_stuck) {
                    self.touch.grip.set(None);
                    if by != 0.0 {
                        self.player.play_rounds(epoch);
                    }
                }
            });
        });
    }

    fn set_edits(self, edits: Vec<Edit>) {
        self.touch.undone.set(Vec::new());
        self.edit(|scenario| scenario.edits = edits);
    }

    fn add_edit(self, edit: Edit) {
        let mut edits = self.setting(|scenario| scenario.edits.clone());
        edits.push(edit);
        self.set_edits(edits);
    }

    /// A drag by keys. Presses in a row make one edit.
    pub fn nudge(self, direction: f64) {
        let Some((node, _, values)) = self.in_hand(None) else { return };
        let (id, now) = (self.id(Address::Node(node)), self.player.cursor.get().epoch);
        let extent = values.end - values.start;
        let mut by = self.real(direction) * rounded(extent / 25.0, decimals(extent, 25.0));
        let mut edits = self.setting(|scenario| scenario.edits.clone());
        let is_same = |edit: &mut Edit| matches!(edit, Edit::Shift { node, epoch, .. } if *node == id && *epoch == now);
        if let Some((_, before)) = edits.pop_if(is_same).and_then(|edit| edit.onset()) {
            by = rounded(by + before, decimals(extent, 1e4));
        }
        edits.extend((by != 0.0).then_some(Edit::Shift { node: id, epoch: now, by }));
        self.player.seek(now);
        self.player.node.set(Some(node));
        self.set_edits(edits);
    }

    pub fn undo(self) {
        if let Some(last) = self
            .setting(|scenario| scenario.edits.len().checked_sub(1))
            .filter(|&last| last >= self.given_edits())
        {
            self.remove_edits(last..last + 1);
        }
    }

    /// Redo brings them back.
    pub fn remove_edits(self, which: Range<usize>) {
        self.touch.grip.set(None);
        self.edit(|scenario| self.touch.undone.write().extend(scenario.edits.drain(which).rev()));
    }

    pub fn redo(self) {
        if let Some(edit) = self.touch.undone.try_update(Vec::pop).flatten() {
            self.edit(|scenario| scenario.edits.push(edit));
        }
    }
}
