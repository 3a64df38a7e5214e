//! Straight lines between readings, level before the first and after the last.

use super::points;

pub fn fill(series: &[f64]) -> Vec<f64> {
    let points = points(series);
    let at = |row: usize| {
        let next = points.partition_point(|&(read, _)| read < row);
        let (before, after) = (points[next.saturating_sub(1)], points[next.min(points.len() - 1)]);
        match after.0 - before.0 {
            0 => after.1,
            rows => before.1 + (after.1 - before.1) * (row - before.0) as f64 / rows as f64,
        }
    };
    (0..series.len()).map(at).collect()
}
