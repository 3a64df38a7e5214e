use quietmote_mogp::{Readings, Windows};

use crate::harness::{largest_difference, posterior, random_kernel, waves};

#[test]
fn overlapping_windows_stay_close_to_the_exact_posterior() {
    let mut cells = waves(500, 3, 0.2, 1);
    (230..260).for_each(|row| cells[3 * row] = f64::NAN);
    let (readings, kernel) =
        (Readings { outputs: 3, cells: &cells }, random_kernel(3, &[4.0, 15.0], 1));
    let [exact, windowed] = [500, 200].map(|rows| posterior(&kernel, readings, rows));
    let difference = largest_difference(&exact.means, &windowed.means);
    assert!(0.0 < difference && difference < 0.02, "{difference}");
    assert!(largest_difference(&exact.variances, &windowed.variances) < 0.01);
}

#[test]
fn a_longer_trace_gets_more_windows_and_not_larger_ones() {
    let [short, long] = [10_000, 100_000].map(|rows| {
        let readings = Readings { outputs: 4, cells: &waves(rows, 4, 0.2, 1) };
        [Windows::for_training(readings, None), Windows::for_posterior(readings, None)]
    });
    assert_eq!(short[0].starts.len(), long[0].starts.len());
    assert!(short.iter().zip(&long).all(|(short, long)| short.rows.abs_diff(long.rows) < 8));
    assert_eq!(long[1].ranges().last().unwrap().end, 100_000);
}

#[test]
fn an_output_that_is_read_only_briefly_is_still_trained_on() {
    let mut cells = waves(50_000, 2, 0.0, 1);
    (20..50_000).for_each(|row| cells[2 * row + 1] = f64::NAN);
    assert!(
        Windows::for_training(Readings { outputs: 2, cells: &cells }, None).starts.contains(&0)
    );
}
