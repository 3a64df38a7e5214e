//! The names of a picture's marks.

use quietmote_lab::{Graph, Ink, Layer, Marks};

use super::lane::draw_swatch;
use crate::pen::{Pen, Text, Xy};

const LEGEND_ROW_PX: f64 = 17.0;

/// The first layer of each name.
pub struct Legend<'a>(Vec<&'a Layer>);

impl<'a> Legend<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        let mut named: Vec<&Layer> = Vec::new();
        for layer in graph.lanes.iter().flat_map(|lane| &lane.layers) {
            let is_listed = !layer.name.is_empty() && !matches!(layer.marks, Marks::Pin(..));
            let is_new = is_listed && named.iter().all(|known| known.name != layer.name);
            named.extend(is_new.then_some(layer));
        }
        Self(named)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|layer| &layer.name[..])
    }

    pub fn height(&self, width: f64) -> f64 {
        legend_places(self.names(), 6.0, width).1
    }

    /// Each name of spots has a marker of its own.
    pub fn shape(&self, name: &str) -> usize {
        let spots = self.0.iter().filter(|layer| matches!(layer.marks, Marks::Spots { .. }));
        spots.take_while(|layer| layer.name != name).count()
    }

    pub fn draw(&self, pen: &mut Pen) {
        for (layer, (x, y)) in self.0.iter().zip(legend_places(self.names(), 6.0, pen.size.width).0)
        {
            draw_swatch(pen, layer, (x + 6.0, y), self.shape(&layer.name));
            pen.text(&layer.name, (x + 15.0, y), legend_text(pen, layer.ink));
        }
    }
}

/// Where each name's swatch goes, in rows that wrap, and the height of them all.
pub fn legend_places<'a>(
    names: impl Iterator<Item = &'a str>,
    left: f64,
    width: f64,
) -> (Vec<Xy>, f64) {
    let (mut x, mut y) = (left, LEGEND_ROW_PX / 2.0);
    let mut place = |name| {
        let length = Text::width(name) + 27.0;
        if x > left && x + length > width + 14.0 {
            (x, y) = (left, y + LEGEND_ROW_PX);
        }
        x += length;
        (x - length, y)
    };
    let places: Vec<Xy> = names.map(&mut place).collect();
    let height = places.last().map_or(0.0, |last| last.1 + LEGEND_ROW_PX / 2.0);
    (places, height)
}

/// Pale inks are for marks, and too faint for words.
pub fn legend_text(pen: &Pen, ink: Ink) -> Text {
    let is_legible = matches!(ink, Ink::Plain | Ink::Alarm | Ink::Hue(_));
    Text::left(if is_legible { pen.theme.colour(ink) } else { pen.theme.muted })
}
