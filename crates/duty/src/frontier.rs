//! A method at settings on either side of the scenario's, from talkative to quiet.

use quietmote_lab::Progress;
use quietmote_lab::duty::DutySpec;

use crate::device::{Device, MAX_EPOCHS_APART};
use crate::figures::Figures;
use crate::outcome::Outcome;

/// Times the bounds, or the length of a sleep.
const FACTORS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];

pub struct Point {
    pub factor: f64,
    /// The settings that give it.
    pub spec: DutySpec,
    pub figures: Figures,
}

/// `now` is the run at the device's own settings.
pub fn survey(device: &Device, now: &Outcome, progress: Progress) -> Vec<Point> {
    let (method, mut points) = (now.method, Vec::new());
    for (index, factor) in FACTORS.into_iter().enumerate() {
        let mut varied = device.clone();
        let spec = &mut varied.spec;
        if method.sleeps() {
            spec.predict = ((factor * spec.predict as f64).ceil() as usize).min(MAX_EPOCHS_APART);
        } else {
            // The factors are powers of two, so the scenario gives these very bounds.
            let given = spec.max_errors.values_mut().chain([&mut spec.max_error]).flatten();
            let own = varied.channels.iter_mut().map(|channel| &mut channel.max_error);
            given.chain(own).chain([&mut spec.mean_steps]).for_each(|bound| *bound *= factor);
        }
        let mut progress =
            |_: &str, done| progress("", (index as f64 + done) / FACTORS.len() as f64);
        let figures = match factor {
            1.0 => Ok(now.figures.clone()),
            _ => varied.run(method, &mut progress).map(|outcome| outcome.figures),
        };
        points.extend(figures.map(|figures| Point { factor, spec: varied.spec, figures }));
    }
    points
}
