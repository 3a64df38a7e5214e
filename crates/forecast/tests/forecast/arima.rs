use proptest::collection::vec;
use proptest::prelude::*;
use quietmote_forecast::{Arima, FitError, Order, OrderError};

use crate::harness::{assert_close, autoregression, seeded};

fn order(text: &str) -> Order {
    text.parse().unwrap()
}

fn means(model: &Arima, horizon: usize) -> Vec<f64> {
    model.forecast(horizon).iter().map(|belief| belief.mean).collect()
}

#[test]
fn a_random_walk_with_gaps_has_its_closed_form() {
    let series = [f64::NAN, 5.0, 6.0, f64::NAN, 10.0, f64::NAN];
    let model = Arima::fit(&series, order("0,1,0")).unwrap();
    // A step of 1, and a step of 4 that had twice the time.
    let variance = (1.0 + 16.0 / 2.0) / 2.0;
    let likelihood = -(std::f64::consts::TAU * variance).ln() - 1.0 - 0.5 * 2.0_f64.ln();
    assert_close(&[model.log_likelihood()], &[likelihood], 1e-12);
    let beliefs: Vec<f64> = model.forecast(2).iter().flat_map(|b| [b.mean, b.variance]).collect();
    assert_close(&beliefs, &[10.0, 2.0 * variance, 10.0, 3.0 * variance], 1e-12);
}

#[test]
fn selection_finds_the_process_behind_a_series() {
    let series: Vec<f64> = autoregression(&[0.5, -0.6], 2000, 1).iter().map(|x| x + 20.0).collect();
    let model = Arima::select(&series).unwrap();
    assert_eq!(model.order(), order("2,0,0"));
    assert_close(&model.ar(), &[0.5, -0.6], 0.05);
    assert_close(&[model.mean().unwrap(), model.variance()], &[20.0, 1.0], 0.1);
    assert_close(&[model.aicc() + 2.0 * model.log_likelihood()], &[8.0 + 40.0 / 1995.0], 1e-9);
}

#[test]
fn selection_finds_a_drift() {
    let walk = autoregression(&[1.0], 400, 2);
    let series: Vec<f64> = walk.iter().zip(0..).map(|(x, at)| x + 0.5 * f64::from(at)).collect();
    let model = Arima::select(&series).unwrap();
    assert_eq!(model.order().d, 1);
    let forecast = means(&model, 50);
    assert_close(&[model.drift().unwrap(), forecast[49] - forecast[48]], &[0.5; 2], 0.15);
}

#[test]
fn a_finely_sampled_cycle_is_followed_and_not_averaged() {
    let wave = |at| (900.0 + 100.0 * (f64::from(at) / 15.0).sin()).round() / 100.0;
    let series: Vec<f64> = (0..503).map(wave).collect();
    let model = Arima::select(&series[..500]).unwrap();
    assert_eq!(model.order().d, 0);
    assert_close(&means(&model, 3), &series[500..], 0.03);
}

#[test]
fn constants_and_lines_carry_on() {
    assert_eq!(means(&Arima::select(&[8.47; 4]).unwrap(), 2), [8.47; 2]);
    assert_eq!(means(&Arima::fit(&[0.0; 9], order("1,1,1")).unwrap(), 2), [0.0; 2]);
    let line: Vec<f64> = (0..22).map(|at| 0.1 * f64::from(at)).collect();
    assert_close(&means(&Arima::select(&line[..20]).unwrap(), 2), &line[20..], 1e-9);
}

#[test]
fn applying_a_model_keeps_its_parameters_and_follows_the_new_series() {
    let series = autoregression(&[0.7], 100, 3);
    let model = Arima::fit(&series, order("1,0,0")).unwrap();
    assert_close(&[model.apply(&series).log_likelihood()], &[model.log_likelihood()], 1e-9);
    let (mean, ar) = (model.mean().unwrap(), model.ar()[0]);
    let applied = model.apply(&[3.0, 9.0, f64::NAN]);
    assert_close(&means(&applied, 1), &[mean + ar * ar * (9.0 - mean)], 1e-12);
    assert_eq!((applied.ar(), applied.variance()), (model.ar(), model.variance()));
    assert_eq!(model.apply(&[]).forecast(2), model.forecast(2));
}

#[test]
fn bad_orders_and_short_series_say_why() {
    assert_eq!("1,1".parse::<Order>(), Err(OrderError::Malformed));
    assert_eq!("1,3,1".parse::<Order>(), Err(OrderError::TooHigh));
    let refusal = |order| Arima::fit(&[1.0, 2.0, f64::NAN, 4.0], order).unwrap_err();
    assert_eq!(refusal(Order { p: 99, d: 0, q: 0 }), OrderError::TooHigh.into());
    assert_eq!(refusal(order("(2, 1, 1)")), FitError::TooShort { needed: 6, found: 3 });
}

/// Noise, steps and exact curves of any size, with gaps. Exact curves drive roots to the circle.
fn awkward_series() -> impl Strategy<Value = Vec<f64>> {
    let cells = vec((-1.0..1.0, prop::bool::weighted(0.9)), 4..60);
    (cells, 0..6, -30..30).prop_map(|(cells, shape, exponent)| {
        let value = |((noise, is_present), at): ((f64, bool), u8)| {
            let at = f64::from(at);
            let shapes = [noise, noise.round(), at, at.powi(3), (at / 5.0).sin(), at % 2.0];
            if is_present { shapes[shape as usize] * 10.0_f64.powi(exponent) } else { f64::NAN }
        };
        cells.into_iter().zip(0..).map(value).collect()
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_model_gives_finite_beliefs(
        series in awkward_series(),
        other in awkward_series(),
        (p, d, q) in (0..5_usize, 0..3_usize, 0..4_usize),
    ) {
        for model in [Arima::select(&series), Arima::fit(&series, Order { p, d, q })] {
            let Ok(model) = model else {
                let is_short = matches!(model, Err(FitError::TooShort { .. }));
                prop_assert!(is_short);
                continue;
            };
            prop_assert!(model.log_likelihood().is_finite());
            for belief in [model.forecast(20), model.apply(&other).forecast(20)].concat() {
                prop_assert!(belief.band().0.is_finite() && belief.variance >= 0.0, "{belief:?}");
            }
        }
    }
}
