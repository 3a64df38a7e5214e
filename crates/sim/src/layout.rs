//! Where nodes stand and how far their radios reach.

use std::f64::consts::TAU;

use quietmote_trace::{Point, Random};
use serde::{Deserialize, Serialize};

use crate::Address;

/// Whole metres keep a grid's equal distances exactly equal.
const SPACING_M: f64 = 10.0;

/// The places of the nodes and the base station, and the radio's range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// In the order of the trace's columns.
    pub places: Vec<Point>,
    pub base: Point,
    pub range_m: f64,
}

impl Layout {
    /// A ring with every node one hop from the base station.
    pub fn star(nodes: usize) -> Self {
        let place = |node: usize| {
            let angle = TAU * node as f64 / nodes as f64;
            Point { x: SPACING_M * libm::sin(angle), y: SPACING_M * libm::cos(angle) }
        };
        let base = Point { x: 0.0, y: 0.0 };
        Self { places: (0..nodes).map(place).collect(), base, range_m: SPACING_M }
    }

    /// A square filled row by row from the top, in which each node reaches its four neighbours.
    pub fn grid(nodes: usize) -> Self {
        let side = (nodes as f64).sqrt().ceil() as usize;
        let place = |node: usize| Point {
            x: SPACING_M * (node % side) as f64,
            y: SPACING_M * (side - 1 - node / side) as f64,
        };
        let centre = SPACING_M * (side - 1) as f64 / 2.0;
        let base = Point { x: centre, y: centre };
        Self { places: (0..nodes).map(place).collect(), base, range_m: SPACING_M }
    }

    /// Uniform places in a square, as dense as the grid's.
    pub fn scatter(nodes: usize, seed: u64) -> Vec<Point> {
        let side_m = SPACING_M * (nodes as f64).sqrt();
        let mut random = Random::new(seed, 2);
        let mut coordinate = || side_m * random.uniform();
        (0..nodes).map(|_| Point { x: coordinate(), y: coordinate() }).collect()
    }

    /// By default the base station is in the middle, and the range is a quarter more than the
    /// least that connects every node.
    pub fn given(places: Vec<Point>, base: Option<Point>, range_m: Option<f64>) -> Self {
        let base = base.unwrap_or_else(|| {
            let (low, high) = corners(&places);
            Point { x: low.x.midpoint(high.x), y: low.y.midpoint(high.y) }
        });
        let mut layout = Self { places, base, range_m: 0.0 };
        layout.range_m = range_m.unwrap_or_else(|| 1.25 * layout.connecting_range_m());
        layout
    }

    /// The least and the greatest coordinates of the nodes and the base station.
    pub fn corners(&self) -> (Point, Point) {
        corners(self.places.iter().chain([&self.base]))
    }

    pub fn place(&self, address: Address) -> Point {
        match address {
            Address::Base => self.base,
            Address::Node(node) => self.places[node],
        }
    }

    pub fn in_range(&self, a: Point, b: Point) -> bool {
        // Nodes exactly one range apart must link, however their decimals round.
        a.squared_distance(b) <= self.range_m * self.range_m * (1.0 + 1e-9)
    }

    /// The longest link of the minimum spanning tree.
    pub fn connecting_range_m(&self) -> f64 {
        let mut outside: Vec<(Point, f64)> =
            self.places.iter().map(|&place| (place, f64::INFINITY)).collect();
        let (mut joined, mut longest) = (self.base, 0.0_f64);
        while !outside.is_empty() {
            let mut nearest = 0;
            for index in 0..outside.len() {
                let (place, gap) = &mut outside[index];
                *gap = gap.min(place.squared_distance(joined));
                if outside[index].1 < outside[nearest].1 {
                    nearest = index;
                }
            }
            let (place, gap) = outside.swap_remove(nearest);
            (joined, longest) = (place, longest.max(gap));
        }
        longest.sqrt()
    }
}

fn corners<'a>(points: impl IntoIterator<Item = &'a Point>) -> (Point, Point) {
    let far = |distance| Point { x: distance, y: distance };
    points.into_iter().fold((far(f64::INFINITY), far(f64::NEG_INFINITY)), |(low, high), point| {
        (
            Point { x: low.x.min(point.x), y: low.y.min(point.y) },
            Point { x: high.x.max(point.x), y: high.y.max(point.y) },
        )
    })
}
