//! Things on the ground, in metres with y upwards. Widths and radii are in pixels unless named so.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Ink;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terrain {
    pub title: String,
    pub x: Range<f64>,
    pub y: Range<f64>,
    pub field: Option<Field>,
    /// From the back to the front.
    pub shapes: Vec<Shape>,
    /// What the colours mean.
    pub legend: Vec<(String, Ink)>,
}

/// Tiles over the whole terrain. Each is drawn, so about a thousand keep playback smooth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub columns: usize,
    /// Row by row from the bottom, as for [`Ink::Ramp`]. NaN leaves a tile empty.
    pub shares: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Segments {
        ends: Vec<[(f64, f64); 2]>,
        ink: Ink,
        width: f64,
        opacity: f64,
    },
    /// The pointer shows `about`, if it is not empty: a title, then a line for each "name: value".
    Node {
        at: (f64, f64),
        radius: f64,
        fill: Option<Ink>,
        rim: Ink,
        about: String,
    },
    Circle {
        at: (f64, f64),
        radius_m: f64,
        ink: Ink,
    },
    Cross {
        at: (f64, f64),
        ink: Ink,
    },
    Label {
        at: (f64, f64),
        text: String,
        ink: Ink,
    },
}
