//! What a lab gives the page and the command line. It computes and describes; they draw and ask.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use quietmote_trace::{Movements, Trace};
use serde::{Deserialize, Serialize};

use crate::{Cell, Lab, Panel, Row, Scenario, ScenarioError, Section};

/// Told what is under way and the share of it that is done. It is cheap to call often.
pub type Progress<'a> = &'a mut dyn FnMut(&str, f64);

/// A scenario that has been checked against its data. It keeps whatever it has computed, since
/// the page asks for a panel at every move of the cursor.
pub trait Study: Send + Sync {
    /// Quick: slow work waits until it is asked for. Whatever still holds is taken from `earlier`.
    fn prepare(
        scenario: &Scenario,
        materials: &Materials,
        earlier: Option<&Self>,
    ) -> Result<Self, ScenarioError>
    where
        Self: Sized;

    fn outline(&self) -> Outline;

    /// `method` is one of the scenario's. If it cannot run, its row says why in the remark.
    fn run(&self, method: &str, progress: Progress) -> Score;

    /// `id` is [`Panel::PICTURE`], or that of one of the outline's tabs.
    fn panel(&self, id: &str, look: &Look, progress: Progress) -> Panel;

    /// What a press or a drag in a panel does, if anything.
    fn touch(&self, _id: &str, _look: &Look, _gesture: Gesture) -> Option<Change> {
        None
    }

    /// A method's log, as JSON Lines.
    fn write_events(&self, method: &str, out: &mut dyn Write) -> io::Result<()>;
}

/// What the scenario's files hold.
#[derive(Clone)]
pub struct Materials {
    /// As [`Scenario::reading`] asks for. Those from files stay the same `Arc`s until their
    /// settings change.
    pub traces: Vec<Arc<Trace>>,
    pub movements: Option<Arc<Movements>>,
    /// A clock, for reporting how long something took.
    pub seconds: fn() -> f64,
}

/// Everything about a study that does not depend on a method's results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// What was run, in a few words above the results.
    pub heading: String,
    /// The choices made in reading and preparing the data, as sentences.
    pub notes: Vec<String>,
    /// The method that is watched until the user chooses one.
    pub watched: String,
    /// Those of the results table, each with a short name and an explanation. Five fit.
    pub columns: Vec<(String, String)>,
    /// Every channel of the data, and whether the scenario uses it.
    pub channels: Vec<(String, bool)>,
    /// The lab's own settings. The data, methods, radio and seed are there already.
    pub sections: Vec<Section>,
    pub tabs: Vec<Tab>,
    pub timeline: Timeline,
    /// Whether a drag in the picture goes to [`Study::touch`]. Otherwise it pans.
    pub takes_drags: bool,
    /// How to read the lab, as paragraphs in which `*stars*` make bold.
    pub help: Vec<String>,
}

/// A panel beside the results. The first is open until the user chooses another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tab {
    pub id: String,
    pub name: String,
    pub scope: Scope,
}

/// What a panel depends on, and so when it is asked for again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    /// The cursor and the watched method's run. Once that has run, it takes a few milliseconds.
    Cursor,
    /// The watched method's run and the channel, but not the cursor.
    Method,
    /// Runs of its own, for a method and a channel. It may be slow, and has its own thread.
    Survey,
}

impl Tab {
    pub fn new(id: &str, name: &str, scope: Scope) -> Self {
        Self { id: id.to_owned(), name: name.to_owned(), scope }
    }
}

/// The steps that the cursor moves through.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub steps: usize,
    /// Where the cursor opens.
    pub start: usize,
    /// Steps across the picture until the user zooms. Zero for a picture of one moment.
    pub span: usize,
    /// Steps played in a second at normal speed. Zero if there is nothing to play.
    pub pace: f64,
    /// How far one press of an arrow key moves.
    pub stride: usize,
    pub opens_playing: bool,
}

/// One method's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// A cell for each of [`Lab::columns`](crate::Lab::columns).
    pub row: Row,
    /// Under the outline's columns. Empty if the method could not run.
    pub shown: Vec<String>,
    /// A JSON object, whose fields join the row's in `--json`.
    pub details: String,
}

/// What is being looked at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub method: String,
    /// The selected channel or node. It may name none that exists.
    pub channel: Option<String>,
    /// In steps, and between two of them while playing.
    pub cursor: f64,
    /// The steps across the picture.
    pub window: Range<f64>,
}

/// In the values of a graph's axes, a heat map's column and row, or a map's metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gesture {
    /// Among the panel's pictures, and then among that graph's lanes.
    pub picture: usize,
    pub lane: usize,
    pub from: (f64, f64),
    /// Where a drag ended. `None` for a press.
    pub to: Option<(f64, f64)>,
}

/// What a gesture or a button does. Whatever is `None` stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub scenario: Option<Box<Scenario>>,
    pub method: Option<String>,
    pub channel: Option<String>,
    pub cursor: Option<f64>,
    /// A sentence that shows for a moment.
    pub hint: Option<String>,
}

impl Score {
    pub fn remark(&self) -> Option<&str> {
        if let Some(Cell::Text(remark)) = self.row.cells.last() { Some(remark) } else { None }
    }

    /// Of a method that cannot run. `cause` is a sentence.
    pub fn refusal(lab: Lab, method: &str, cause: &str) -> Self {
        let mut cells = vec![Cell::Empty; lab.profile().metrics.len()];
        cells.push(cause.into());
        let row = Row { method: method.to_owned(), cells };
        Self { row, shown: Vec::new(), details: String::new() }
    }
}

impl Change {
    pub fn to(scenario: Scenario) -> Self {
        Self { scenario: Some(Box::new(scenario)), ..Self::default() }
    }
}

impl Timeline {
    /// `span` steps around the cursor, moved to lie within the run.
    pub fn window(&self, cursor: f64, span: f64) -> Range<f64> {
        let last = self.steps.max(2) as f64 - 1.0;
        let start = (cursor - span / 2.0).min(last - span).max(0.0);
        start..start + span.min(last)
    }
}

impl Look {
    /// What the page opens on.
    pub fn opening(outline: &Outline) -> Self {
        let (timeline, method) = (&outline.timeline, outline.watched.clone());
        let cursor = timeline.start as f64;
        Self {
            method,
            channel: None,
            cursor,
            window: timeline.window(cursor, timeline.span as f64),
        }
    }

    /// The whole steps that the window touches, out of `steps`.
    pub fn steps(&self, steps: usize) -> Range<usize> {
        let end = (self.window.end.ceil() as usize + 1).min(steps);
        (self.window.start as usize).min(end)..end
    }
}
