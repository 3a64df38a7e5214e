use quietmote_mogp::Readings;

use crate::harness::{largest_difference, posterior, random_kernel, waves};

#[test]
fn the_kept_readings_alone_give_the_rest_within_each_target() {
    let (cells, kernel) = (waves(90, 3, 0.1, 2), random_kernel(3, &[8.0, 20.0], 2));
    let targets = [0.1, 0.4, 0.001];
    let reduction = kernel.reduce(Readings { outputs: 3, cells: &cells }, &targets, &mut |_| {});
    let is_kept = &reduction.is_kept;
    let sent: Vec<f64> =
        cells.iter().zip(is_kept).map(|(&cell, &is)| if is { cell } else { f64::NAN }).collect();
    let rebuilt = posterior(&kernel, Readings { outputs: 3, cells: &sent }, 90).means;
    let dropped_counts = [0, 1, 2].map(|output| {
        let dropped =
            (output..270).step_by(3).filter(|&cell| !is_kept[cell] && !cells[cell].is_nan());
        let squares: f64 = dropped.clone().map(|cell| (rebuilt[cell] - cells[cell]).powi(2)).sum();
        assert!(squares <= dropped.clone().count() as f64 * targets[output] * targets[output]);
        dropped.count()
    });
    // The last target is far below the noise.
    assert!(
        dropped_counts[0] > 50 && dropped_counts[1] > dropped_counts[0] && dropped_counts[2] < 3
    );

    let unsent = |means: &[f64]| -> Vec<f64> {
        (0..270).filter(|&cell| !is_kept[cell]).map(|cell| means[cell]).collect()
    };
    assert!(largest_difference(&unsent(&rebuilt), &unsent(&reduction.means)) < 1e-9);
}
