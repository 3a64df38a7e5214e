//! The search for the filter that would have sent fewest messages.

use quietmote_lab::duty::LmsForm;

use super::{Filter, Lms};
use crate::methods::{Training, choices, quietest};
use crate::{Briefing, Node, wire};

const FORMS: [LmsForm; 2] = [LmsForm::Differences, LmsForm::Levels];
/// The usual winners come first, so that the others are given up sooner.
const STEPS: [f64; 8] = [0.01, 0.03, 0.003, 0.1, 0.001, 0.2, 0.4, 1.0];
const SHORT_TAPS: [usize; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const LONG_TAPS: [usize; 6] = [48, 64, 80, 96, 112, 128];

impl Lms {
    /// Tries a grid of forms, steps and lengths, then every length up to 32 with the best form and
    /// step. Longer filters come last, so allowing them never does worse.
    pub fn tuned(briefing: Briefing, Training { readings, spec, progress }: Training) -> Self {
        let carry = |&reading: &f64| (reading, wire::carried(reading, briefing.max_error));
        let readings: Vec<(f64, f64)> = readings.iter().map(carry).collect();
        let allowed = |lengths: &[usize]| {
            let within = lengths.iter().copied().filter(|&taps| taps <= spec.lms_max_taps);
            choices(spec.lms_taps, within)
        };
        let grid = |lengths: &[usize]| {
            let mut grid = Vec::new();
            for form in choices(spec.lms_form, FORMS) {
                for step in choices(spec.lms_step, STEPS) {
                    let lengths = allowed(lengths).into_iter();
                    grid.extend(lengths.map(|taps| Self { briefing, form, taps, step }));
                }
            }
            grid
        };
        let mut search = |candidates: &[Self], from: f64, share: f64| {
            let count = |lms: Self, limit| lms.messages(&readings, limit);
            quietest(candidates, count, &mut |done| progress(from + share * done))
        };
        let best = search(&grid(&SHORT_TAPS), 0.0, 0.8);
        if spec.lms_taps.is_some() {
            return best;
        }
        let between: Vec<usize> = (1..32).filter(|taps| !SHORT_TAPS.contains(taps)).collect();
        let finer = allowed(&between).into_iter().map(|taps| Self { taps, ..best });
        let rivals: Vec<Self> = [best].into_iter().chain(finer).chain(grid(&LONG_TAPS)).collect();
        search(&rivals, 0.8, 0.2)
    }

    /// For readings alone on a clean link, each with the value that its message would carry.
    fn messages(self, readings: &[(f64, f64)], limit: usize) -> usize {
        let (mut filter, mut messages) = (Filter::new(self), 0);
        for &(reading, carried) in readings {
            if filter.sense(reading) && !reading.is_nan() {
                filter.learn(carried);
                messages += 1;
                if messages >= limit {
                    break;
                }
            }
        }
        messages
    }
}
