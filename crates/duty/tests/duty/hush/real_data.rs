//! The 18 cases, against baselines that are tuned for each with hindsight.

use quietmote_duty::Briefing;
use quietmote_duty::methods::{Training, protocol};
use quietmote_lab::duty::{DutySpec, Method};

use super::{alone, briefing, share_out_of_bounds};

/// Each file with its epoch in seconds, its code for a gap and the columns that count.
const FILES: [(&str, f64, f64, usize); 2] = [
    ("water/logan_river_MS2018.csv", 900.0, -9999.0, 4),
    ("weather/uwa_2000_1min.csv", 60.0, -99.0, 2),
];

/// The best baseline's energy over Hush's.
fn gain(readings: &[f64], briefing: Briefing) -> f64 {
    let energy_mj = |method| {
        let training = Training { readings, spec: &DutySpec::default(), progress: &mut |_| {} };
        let exchange = alone(readings, &*protocol(method, briefing, training).unwrap());
        assert_eq!(share_out_of_bounds(readings, &exchange.estimates[0], briefing), 0.0);
        exchange.energy_mj(&briefing.radio)
    };
    let baselines = [Method::Deadband, Method::Lms, Method::Dbp].map(energy_mj);
    baselines.into_iter().fold(f64::INFINITY, f64::min) / energy_mj(Method::Hush)
}

#[test]
#[ignore = "needs QUIETMOTE_DATA"]
fn it_takes_far_less_energy_than_the_best_baseline_and_never_much_more() {
    let (data, mut gains) = (std::env::var("QUIETMOTE_DATA").unwrap(), Vec::new());
    for (file, epoch_seconds, gap, columns) in FILES {
        let text = std::fs::read_to_string(format!("{data}/{file}")).unwrap();
        for column in 1..=columns {
            let cells = text.lines().skip(1).map(|line| line.split(',').nth(column).unwrap());
            let reading = |cell: &str| cell.parse().ok().filter(|&value| value != gap);
            let readings: Vec<f64> = cells.map(|cell| reading(cell).unwrap_or(f64::NAN)).collect();
            let valid: Vec<f64> = readings.iter().copied().filter(|one| !one.is_nan()).collect();
            let travel: f64 = valid.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
            for steps in [2.0, 5.0, 10.0] {
                let max_error = steps * travel / (valid.len() - 1) as f64;
                gains.push(gain(&readings, Briefing { epoch_seconds, ..briefing(max_error) }));
            }
        }
    }
    let mean = (gains.iter().map(|gain| gain.ln()).sum::<f64>() / 18.0).exp();
    println!("{mean:.3} from {gains:.2?}");
    assert!(mean >= 1.6 && gains.iter().all(|&gain| gain >= 1.0 / 1.05));
}
