//! What the two maps share: their ground, their tiles and their scale of colours.

use quietmote_lab::format::{number, roughly};
use quietmote_lab::{Field, Ink, Shape, Terrain};
use quietmote_trace::Point;

use crate::world::{Site, World};

const TILES: f64 = 1300.0;

pub struct Canvas {
    site: Site,
    columns: usize,
    rows: usize,
    values: (f64, f64),
    /// How far a reading colours the ground around it.
    reach_m: f64,
    node_px: f64,
    decimals: usize,
}

impl Canvas {
    pub fn new(world: &World) -> Self {
        let (setting, site) = (&world.setting, world.setting.site);
        let shape = ((site.high.x - site.low.x) / (site.high.y - site.low.y)).sqrt();
        Self {
            site,
            columns: (TILES.sqrt() * shape).ceil() as usize,
            rows: (TILES.sqrt() / shape).ceil() as usize,
            values: world.field.extent(),
            reach_m: setting.range_m,
            node_px: (30.0 / (setting.ids.len() as f64).sqrt()).clamp(1.0, 4.0),
            decimals: (1.0 - setting.tolerance.log10()).ceil().max(0.0) as usize,
        }
    }

    pub fn shows(&self, place: Point) -> bool {
        self.site.nearest(place) == place
    }

    /// With a digit finer than the tolerance.
    pub fn spell(&self, value: f64) -> String {
        let rounded = format!("{value:.*}", self.decimals).parse().unwrap_or(value);
        if value.is_nan() { "none".to_owned() } else { number(rounded) }
    }

    pub fn node(
        &self,
        at: Point,
        size: f64,
        fill: Option<Ink>,
        rim: Ink,
        about: String,
    ) -> Option<Shape> {
        let radius = size * self.node_px;
        self.shows(at).then_some(Shape::Node { at: (at.x, at.y), radius, fill, rim, about })
    }

    pub fn legend(&self) -> [(String, Ink); 2] {
        let (low, high) = self.values;
        [(high, 1.0), (low, 0.0)]
            .map(|(value, share)| (format!("Field at {}", roughly(value)), Ink::Ramp(share)))
    }

    fn centre(&self, column: usize, row: usize) -> Point {
        let Site { low, high } = self.site;
        Point {
            x: low.x + (high.x - low.x) * (column as f64 + 0.5) / self.columns as f64,
            y: low.y + (high.y - low.y) * (row as f64 + 0.5) / self.rows as f64,
        }
    }

    fn tiles(&self, values: impl Iterator<Item = f64>) -> Field {
        let (low, high) = self.values;
        let shares = values.map(|value| (value - low) / (high - low).max(f64::MIN_POSITIVE));
        Field { columns: self.columns, shares: shares.map(|share| share.clamp(0.0, 1.0)).collect() }
    }

    pub fn paint(&self, value: impl Fn(Point) -> f64) -> Field {
        let tiles = 0..self.columns * self.rows;
        self.tiles(tiles.map(|tile| value(self.centre(tile % self.columns, tile / self.columns))))
    }

    /// Each tile takes the nearest reading within radio range, or stays empty.
    pub fn spread(&self, readings: impl Iterator<Item = (Point, f64)>) -> Field {
        let Site { low, high } = self.site;
        let mut nearest = vec![(self.reach_m * self.reach_m, f64::NAN); self.columns * self.rows];
        let around = |along: f64, low: f64, high: f64, tiles: usize| {
            let tile = |metres: f64| ((metres - low) / (high - low) * tiles as f64) as usize;
            tile(along - self.reach_m)..=tile(along + self.reach_m).min(tiles - 1)
        };
        for (place, value) in readings.filter(|(_, value)| !value.is_nan()) {
            for row in around(place.y, low.y, high.y, self.rows) {
                for column in around(place.x, low.x, high.x, self.columns) {
                    let gap = self.centre(column, row).squared_distance(place);
                    let tile = &mut nearest[row * self.columns + column];
                    *tile = if gap < tile.0 { (gap, value) } else { *tile };
                }
            }
        }
        self.tiles(nearest.into_iter().map(|(_, value)| value))
    }

    pub fn terrain(
        &self,
        title: String,
        field: Field,
        shapes: Vec<Shape>,
        legend: Vec<(String, Ink)>,
    ) -> Terrain {
        let Site { low, high } = self.site;
        Terrain { title, x: low.x..high.x, y: low.y..high.y, field: Some(field), shapes, legend }
    }
}
