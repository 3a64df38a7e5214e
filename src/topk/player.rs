//! The one cursor and selection behind every view, and how they move.

use std::ops::Range;

use leptos::prelude::*;
use quietmote_charts::{Cursor, Mark};
use quietmote_lab::{Frame, Inspector, Lenses, Scenario, Setup, View};
use quietmote_sim::topk::Method;

use super::film::Film;
use super::lab::Lab;
use crate::browser::preferences::Preferences;
use crate::shell::Cue;

/// From this speed on, messages would only flicker, so each epoch is shown complete.
const BLUR_SPEED: f64 = 16.0;
/// A new trace opens this far in, so that the filter windows are not empty.
const LEAD_IN_EPOCHS: usize = 40;
const USUAL_SPAN: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Paused,
    Playing,
    /// Plays to this stage of the current epoch, then pauses.
    Until(f64),
}

#[derive(Clone, Copy)]
pub struct Player {
    pub method: RwSignal<Method>,
    pub node: RwSignal<Option<usize>>,
    pub cursor: RwSignal<Cursor>,
    /// The cursor as the views draw it, which is never ahead of the replay.
    pub moment: Memo<Cursor>,
    /// As much of the cursor as a link holds.
    pub resting_cursor: Memo<(usize, Option<f64>)>,
    pub mode: RwSignal<Mode>,
    pub speed: RwSignal<f64>,
    /// The epochs across the filter windows.
    pub span: RwSignal<f64>,
    pub lenses: RwSignal<Lenses>,
    /// The method beside the watched one, unless an inspector has its room.
    pub rival: Memo<Option<Method>>,
    pub knows: Memo<bool>,
    /// What the pointer is on, in words or in a picture, and whether that is the rival's.
    pub lit: RwSignal<Option<(Mark, bool)>>,
    epochs: RwSignal<Range<usize>>,
    nodes: RwSignal<Vec<String>>,
}

impl Player {
    pub fn new(film: Film) -> Self {
        let (cursor, mode, speed) = (
            RwSignal::new(Cursor::start_of(Scenario::OPENING_EPOCH)),
            RwSignal::new(Mode::Playing),
            RwSignal::new(1.0),
        );
        let reduced_motion = Preferences::current().reduced_motion;
        let due = move || match (cursor.get(), mode.get()) {
            (cursor, Mode::Playing) if speed.get() >= BLUR_SPEED || reduced_motion.get() => {
                Cursor::end_of(cursor.epoch)
            }
            (cursor, Mode::Until(stage)) if reduced_motion.get() => Cursor { stage, ..cursor },
            (cursor, _) => cursor,
        };
        let lenses = RwSignal::new(Lenses::default());
        let rival = Memo::new(move |_| {
            lenses.with(|lenses| lenses.rival.filter(|_| lenses.inspector.is_none()))
        });
        let moment = Memo::new(move |earlier: Option<&Cursor>| {
            let (due, reels) = (due(), 1 + usize::from(rival.get().is_some()));
            let is_filmed = |cursor: &Cursor| film.has(cursor.epoch, reels);
            let stand_in = film.stand_in().map(Cursor::end_of);
            [Some(due), stand_in, earlier.copied()]
                .into_iter()
                .flatten()
                .find(is_filmed)
                .unwrap_or(due)
        });
        Self {
            lenses,
            rival,
            knows: Memo::new(move |_| lenses.read().knows),
            lit: RwSignal::new(None),
            method: RwSignal::new(Method::Fugpr),
            node: RwSignal::new(None),
            cursor,
            moment,
            resting_cursor: Memo::new(move |_| {
                let Cursor { epoch, stage } = cursor.get();
                (epoch, (mode.get() == Mode::Paused).then_some(stage))
            }),
            mode,
            speed,
            span: RwSignal::new(USUAL_SPAN as f64),
            epochs: RwSignal::new(0..1),
            nodes: RwSignal::default(),
        }
    }

    /// Adapts to a new result, and follows `cue` if there is one.
    pub fn fit(self, setup: &Setup, cue: Option<Cue>) {
        let selected =
            self.node.get_untracked().map(|node| self.nodes.read_untracked()[node].clone());
        let (mut method, mut node, mut cursor, mut lenses) = (
            self.method.get_untracked(),
            selected,
            self.cursor.get_untracked(),
            self.lenses.get_untracked(),
        );
        if let Some(Cue { view, plays }) = cue {
            let lead_in = setup.epochs.start + LEAD_IN_EPOCHS.min(setup.epochs.len() / 4);
            let start = if view.paused { f64::INFINITY } else { 0.0 };
            let (epoch, stage) = (
                view.epoch.unwrap_or(lead_in),
                view.phase.map_or(start, |played| played as f64 + 1.0),
            );
            let wanted = view.method.and_then(Method::from_id);
            let is_same_story = epoch == cursor.epoch && wanted.is_none_or(|new| new == method);
            let from = if is_same_story { cursor.stage.min(stage) } else { 0.0 };
            let plays = plays && view.paused && from < stage;
            cursor = Cursor { epoch, stage: if plays { from } else { stage } };
            self.mode.set(match view.paused {
                true if plays => Mode::Until(stage),
                true => Mode::Paused,
                false => Mode::Playing,
            });
            (method, node, lenses) = (wanted.unwrap_or(method), view.node, view.lenses);
            self.span.set(view.span.unwrap_or(USUAL_SPAN) as f64);
        }
        if !setup.methods.contains(&method) {
            method = *setup.methods.last().expect("a scenario has a method");
        }
        lenses.rival =
            lenses.rival.filter(|rival| *rival != method && setup.methods.contains(rival));
        if *self.nodes.read_untracked() != setup.nodes {
            self.nodes.set(setup.nodes.clone());
            self.lit.set(None);
        }
        self.method.set(method);
        self.lenses.set(lenses);
        self.node.set(setup.nodes.iter().position(|id| Some(id) == node.as_ref()));
        let epoch = cursor.epoch.clamp(setup.epochs.start, setup.epochs.end - 1);
        self.cursor.set(Cursor { epoch, ..cursor });
        self.epochs.set(setup.epochs.clone());
        self.zoom(1.0);
    }

    pub fn view(self, setup: Option<&Setup>) -> View {
        let Some(setup) = setup else { return View::default() };
        let cursor = self.cursor.get();
        let stage = match self.mode.get() {
            Mode::Paused => Some(cursor.stage),
            Mode::Until(stage) => Some(stage),
            Mode::Playing => None,
        };
        View {
            method: Some(self.method.get().id()),
            epoch: Some(cursor.epoch),
            phase: stage
                .filter(|stage| stage.is_finite())
                .map(|stage| (stage.ceil() - 1.0) as usize),
            span: Some(self.span.get().round() as usize).filter(|&span| span != USUAL_SPAN),
            lenses: self.lenses.get(),
            node: self.node.get().map(|node| setup.nodes[node].clone()),
            paused: stage.is_some(),
            tab: None,
        }
    }

    pub fn epochs(self) -> Range<usize> {
        self.epochs.get()
    }

    /// Frames are held for the whole span, so larger networks get a shorter one.
    pub fn zoom(self, factor: f64) {
        let longest =
            (120_000.0 / self.nodes.read_untracked().len().max(1) as f64).clamp(24.0, 480.0);
        self.span.update(|span| *span = (*span * factor).clamp(12.0, longest));
    }

    /// Watching the rival swaps the two.
    pub fn watch(self, method: Method) {
        if self.lenses.get().rival == Some(method) {
            self.look(|lenses| lenses.rival = Some(self.method.get()));
        }
        self.method.set(method);
    }

    pub fn look(self, change: impl FnOnce(&mut Lenses)) {
        self.lenses.update(change);
    }

    pub fn compare_with(self, rival: Option<Method>) {
        self.look(|lenses| (lenses.rival, lenses.inspector) = (rival, None));
    }

    pub fn toggle_inspector(self, inspector: Inspector) {
        self.look(|lenses| {
            lenses.inspector = Some(inspector).filter(|_| lenses.inspector != Some(inspector))
        });
    }

    /// A node is the same on both sides of a comparison, but a round is one method's.
    pub fn lit_on(self, is_rival: bool) -> Option<Mark> {
        let (mark, on_rival) = self.lit.get()?;
        (on_rival == is_rival || matches!(mark, Mark::Node(_))).then_some(mark)
    }

    pub fn light(self, mark: Option<Mark>, is_rival: bool) {
        let lit = mark.map(|mark| (mark, is_rival));
        if self.lit.get_untracked() != lit {
            self.lit.set(lit);
        }
    }

    /// What a pointer has pressed. It names a node by its index, so it ends when the nodes change.
    pub fn press<T: Send + Sync + 'static>(self) -> StoredValue<Option<T>> {
        let press = StoredValue::new(None);
        Effect::new(move || {
            self.nodes.track();
            press.set_value(None);
        });
        press
    }

    pub fn toggle_node(self, node: Option<usize>) {
        self.node.update(|selected| *selected = node.filter(|_| *selected != node));
    }

    pub fn toggle_play(self) {
        let cursor = self.cursor.get_untracked();
        if self.mode.get_untracked() == Mode::Playing {
            self.cursor.set(self.moment.get_untracked());
            return self.mode.set(Mode::Paused);
        }
        let epochs = self.epochs.get_untracked();
        if cursor == Cursor::end_of(epochs.end - 1) {
            self.cursor.set(Cursor::start_of(epochs.start));
        }
        self.mode.set(Mode::Playing);
    }

    /// Pauses on a complete epoch, or the nearest metered one.
    pub fn seek(self, epoch: usize) {
        let epochs = self.epochs.get_untracked();
        self.cursor.set(Cursor::end_of(epoch.clamp(epochs.start, epochs.end - 1)));
        self.mode.set(Mode::Paused);
    }

    /// Stops on the epoch at the cursor, unless it has stopped already.
    pub fn hold_still(self) {
        if self.mode.get_untracked() != Mode::Paused {
            self.seek(self.cursor.get_untracked().epoch);
        }
    }

    pub fn step_back(self) {
        self.seek(self.cursor.get_untracked().epoch.saturating_sub(1));
    }

    pub fn step(self) {
        self.play_once(self.cursor.get_untracked().epoch + 1, f64::INFINITY);
    }

    /// Plays an epoch's messages, with its readings already taken.
    pub fn play_rounds(self, epoch: usize) {
        self.cursor.set(Cursor { epoch, stage: 1.0 });
        self.mode.set(Mode::Until(f64::INFINITY));
    }

    pub fn play_once(self, epoch: usize, until: f64) {
        if self.epochs.with_untracked(|epochs| epochs.contains(&epoch)) {
            self.cursor.set(Cursor::start_of(epoch));
            self.mode.set(Mode::Until(until));
        }
    }
}

impl Lab {
    /// Lazy FILA, which most methods set out to beat, or else any other.
    pub fn toggle_rival(self) {
        let Some(shown) = self.shown.get() else { return };
        let others = shown
            .setup
            .methods
            .iter()
            .copied()
            .filter(|&method| method != self.player.method.get());
        let usual = others.max_by_key(|&method| method == Method::FilaLazy);
        self.player.compare_with(usual.filter(|_| self.player.rival.get().is_none()));
    }

    /// By the readings at the cursor, from the highest down.
    pub fn select_beside(self, lower: bool) {
        let reel = self.watched().reel.read();
        let Some(Frame { readings, .. }) = reel.frame(self.player.cursor.get().epoch) else {
            return;
        };
        let mut ranking: Vec<usize> =
            (0..readings.len()).filter(|&node| !readings[node].is_nan()).collect();
        ranking.sort_by(|&a, &b| readings[b].total_cmp(&readings[a]));
        let rank = ranking.iter().position(|&node| Some(node) == self.player.node.get());
        let next = rank.map_or(0, |rank| if lower { rank + 1 } else { rank.saturating_sub(1) });
        self.player.node.set(ranking.get(next).or(ranking.last()).copied());
    }
}
