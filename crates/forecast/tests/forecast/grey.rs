use quietmote_forecast::{FitError, Grey, rolling};

use crate::harness::{TEXTBOOK, assert_close};

#[test]
fn the_textbook_case_works_out_step_by_step() {
    let grey = Grey::fit(&TEXTBOOK).unwrap();
    assert_close(&[grey.a], &[-0.0372], 5e-5);
    assert_close(&[grey.b, grey.shift], &[3.065, 0.0], 5e-4);
    let working = grey.working(&TEXTBOOK);
    assert_close(&working.accumulated, &[2.874, 6.152, 9.489, 12.879, 16.558], 1e-12);
    assert_close(&working.neighbour_means, &[4.513, 7.8205, 11.184, 14.7185], 1e-12);
    assert_close(&working.fitted, &[2.874, 3.232, 3.355, 3.482, 3.614], 1e-3);
    assert_close(&grey.forecast(2), &[3.751, 3.893], 1e-3);
}

#[test]
fn a_constant_series_stays_constant() {
    for value in [8.47, 0.1, 0.0, -3.3, 1e-300, 1e90] {
        assert_eq!(Grey::fit(&[value; 7]).unwrap().forecast(3), [value; 3]);
    }
}

#[test]
fn a_line_through_zero_is_shifted_and_carries_on() {
    let series = [1.0, 0.0, -1.0, -2.0];
    let grey = Grey::fit(&series).unwrap();
    assert!(grey.shift > 2.0);
    assert_close(&grey.working(&series).fitted, &series, 0.02);
    assert_close(&grey.forecast(3), &[-3.0, -4.0, -5.0], 0.15);
}

#[test]
fn the_rolling_model_refits_on_its_own_forecasts() {
    let next = |window: &[f64]| Grey::fit(window).unwrap().forecast(1)[0];
    let first = next(&TEXTBOOK[1..]);
    let second = next(&[TEXTBOOK[2], TEXTBOOK[3], TEXTBOOK[4], first]);
    assert_eq!(rolling(&TEXTBOOK, 4, 2).unwrap(), [first, second]);
}

#[test]
fn the_rolling_model_keeps_its_pace_across_zero() {
    assert_close(&rolling(&[-0.19, 0.01, 0.21, 0.41], 4, 3).unwrap(), &[0.61, 0.81, 1.01], 0.05);
}

#[test]
fn series_without_a_model_say_why() {
    assert_eq!(Grey::fit(&[1.0, 2.0, 3.0]), Err(FitError::TooShort { needed: 4, found: 3 }));
    assert_eq!(Grey::fit(&[1.0, 2.0, f64::NAN, 3.0, 4.0]), Err(FitError::Gap));
    assert_eq!(Grey::fit(&[1.0, 2.0, f64::INFINITY, 3.0]), Err(FitError::TooLarge));
    assert!(matches!(Grey::fit(&[1e-20, 1e-20, 1e-20, 3.0]), Err(FitError::Invalid { .. })));
}
