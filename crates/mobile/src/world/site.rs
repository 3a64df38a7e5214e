//! The ground that the map shows and that leaks stay on.

use quietmote_trace::{Movements, Point, Random};

use super::bounce;
use super::tracks::place_on;
use crate::seed::between;

const SURVEY_MOMENTS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    pub low: Point,
    pub high: Point,
}

impl Site {
    pub fn square(side_m: f64) -> Self {
        Self { low: Point { x: 0.0, y: 0.0 }, high: Point { x: side_m, y: side_m } }
    }

    /// Where a file's nodes spend their time, and their median place. In real movements a few
    /// travel far, and would leave the rest a dot on the map.
    pub fn of(movements: &Movements, length_s: f64) -> (Self, Point) {
        let moments = (0..=SURVEY_MOMENTS).map(|at| length_s * at as f64 / SURVEY_MOMENTS as f64);
        let at = |time_s| movements.waypoints.iter().map(move |track| place_on(track, time_s));
        let places: Vec<Point> = moments.flat_map(at).collect();
        let survey = |axis: fn(&Point) -> f64| {
            let mut values: Vec<f64> = places.iter().map(axis).collect();
            values.sort_unstable_by(f64::total_cmp);
            let [lower, median, upper] =
                [1, 2, 3].map(|quarter| values[quarter * (values.len() - 1) / 4]);
            let stops = movements.waypoints.iter().flatten().map(|(_, place)| axis(place));
            let (least, most) =
                stops.fold((median, median), |(least, most), at| (least.min(at), most.max(at)));
            // Tukey's fences for outliers.
            let reach = if upper > lower { 1.5 * (upper - lower) } else { f64::INFINITY };
            (least.max(lower - reach), median, most.min(upper + reach))
        };
        let ((left, x, right), (bottom, y, top)) = (survey(|at| at.x), survey(|at| at.y));
        // Nodes in a line still need a map with some depth.
        let least_m = (f64::max(right - left, top - bottom) / 2.0).max(10.0);
        let [wider, taller] = [right - left, top - bottom].map(|m| (least_m - m).max(0.0) / 2.0);
        let low = Point { x: left - wider, y: bottom - taller };
        (Self { low, high: Point { x: right + wider, y: top + taller } }, Point { x, y })
    }

    pub fn middle(self) -> Point {
        Point { x: self.low.x.midpoint(self.high.x), y: self.low.y.midpoint(self.high.y) }
    }

    pub fn anywhere(self, random: &mut Random) -> Point {
        let x = between(random, self.low.x, self.high.x);
        Point { x, y: between(random, self.low.y, self.high.y) }
    }

    pub fn nearest(self, Point { x, y }: Point) -> Point {
        Point { x: x.clamp(self.low.x, self.high.x), y: y.clamp(self.low.y, self.high.y) }
    }

    /// Where something ends up that heads straight for a place and bounces off the edges.
    pub fn bounced(self, Point { x, y }: Point) -> Point {
        let fold = |along: f64, low: f64, high: f64| low + bounce(along - low, high - low).0;
        Point { x: fold(x, self.low.x, self.high.x), y: fold(y, self.low.y, self.high.y) }
    }
}
