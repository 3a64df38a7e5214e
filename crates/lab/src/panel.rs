//! What a lab shows, as plain data. The page and the command line draw it alike.

mod graph;
mod terrain;

use serde::{Deserialize, Serialize};

pub use self::graph::{Axis, Graph, Lane, Layer, Marks};
pub use self::terrain::{Field, Shape, Terrain};
use crate::Change;

/// Pictures stand side by side and share the panel's height. Words go under them, and scroll.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    pub title: String,
    /// A short line beside the title.
    pub caption: String,
    pub pictures: Vec<Picture>,
    pub words: Vec<Words>,
    /// In the main picture: the cursor's time, and the steps to tick on the scrubber.
    pub clock: String,
    pub ticks: Vec<usize>,
}

/// A chart as plain data, which `quietmote-charts` draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Picture {
    Graph(Graph),
    Heat(Heat),
    Terrain(Terrain),
}

/// What a panel says under its pictures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Words {
    /// A paragraph, in which `*stars*` make bold.
    Text(String),
    Warning(String),
    /// With its caption.
    Table(String, Table),
    /// Text to copy or save, folded under its label.
    Listing {
        label: String,
        file_name: String,
        text: String,
    },
    Button(String, Change),
}

/// A colour by its meaning, so that it suits both themes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ink {
    Plain,
    Muted,
    /// For links and other things in the background.
    Faint,
    Alarm,
    /// Blue, amber, green, pink, brown, violet, olive.
    Hue(usize),
    /// From 0 for the lowest value to 1 for the highest.
    Ramp(f64),
    /// From -1 to 1, and pale at 0.
    Signed(f64),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<String>,
    /// The first cell of each names it.
    pub rows: Vec<Vec<String>>,
}

/// A table of coloured cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heat {
    pub title: String,
    /// What the columns and the rows are.
    pub across: String,
    pub down: String,
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// Row by row.
    pub cells: Vec<(String, Ink)>,
    /// The column and row of a cell to outline.
    pub marked: Option<(usize, usize)>,
}

impl Panel {
    /// The id of the main picture.
    pub const PICTURE: &str = "picture";

    pub fn new(title: &str, caption: impl Into<String>) -> Self {
        Self { title: title.to_owned(), caption: caption.into(), ..Self::default() }
    }

    pub fn with(mut self, picture: Picture) -> Self {
        self.pictures.push(picture);
        self
    }

    pub fn saying(mut self, words: Words) -> Self {
        self.words.push(words);
        self
    }

    /// Leaves no more points than a screen can show, and keeps every spike.
    pub fn thin(&mut self) {
        for picture in &mut self.pictures {
            if let Picture::Graph(graph) = picture {
                graph.thin();
            }
        }
    }
}

impl Table {
    pub fn new(columns: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        Self { columns, rows: rows.into_iter().collect() }
    }
}
