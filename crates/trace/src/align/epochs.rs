//! How long an epoch is, and how many there are.

use std::f64::consts::TAU;

use super::{setting, span};
use crate::recording::Series;
use crate::statistics::{Quantiles, share, steps};
use crate::{AlignOptions, EpochClock, Gaps, ReadError, Timeline};

const ROUND_SECONDS: [f64; 24] = [
    0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 20.0, 30.0, 60.0, 120.0,
    300.0, 600.0, 900.0, 1200.0, 1800.0, 3600.0, 21_600.0, 86_400.0,
];

/// How the rows come.
pub struct Pace {
    /// The usual time from one reading to the next.
    pub step: f64,
    /// The time from one burst of readings to the next, if they come in bursts.
    bursts: Option<f64>,
    pub logs_changes: bool,
}

/// The times between a series' readings.
pub fn gaps_of(series: &Series) -> impl Iterator<Item = f64> + Clone + '_ {
    let times = series
        .times
        .iter()
        .zip(&series.values)
        .filter(|(_, value)| !value.is_nan())
        .map(|(time, _)| time);
    times.clone().zip(times.skip(1)).map(|(before, after)| after - before).filter(|gap| *gap > 0.0)
}

impl Pace {
    pub fn of(series: &[&Series], timeline: Timeline, says_changes: bool) -> Self {
        let one_by_one = Self { step: 1.0, bursts: None, logs_changes: says_changes };
        if timeline == Timeline::Epochs {
            return one_by_one;
        }
        let gaps = Quantiles::of(
            series.iter().flat_map(|series| gaps_of(series)),
            series.iter().map(|series| series.times.len()).sum(),
        );
        // Lost messages make multiples of the period, which can outnumber it.
        let usual = Some(gaps.at(0.2))
            .filter(|&short| gaps.near(short).len() > gaps.near(gaps.median()).len())
            .unwrap_or(gaps.median());
        let near = gaps.near(usual);
        if near.is_empty() {
            return one_by_one;
        }
        let step = rounded(near.iter().sum::<f64>() / near.len() as f64, timeline);
        let is_irregular = gaps.at(0.95) > 2.5 * step && gaps.sample().len() >= 20;
        let logs_changes =
            says_changes || is_irregular && series.iter().all(|series| never_repeats(series));
        Self {
            step,
            bursts: burst_period(&gaps, step).map(|period| rounded(period, timeline)),
            logs_changes,
        }
    }
}

/// Values that recur, but never twice in a row, were written only when they changed.
fn never_repeats(series: &Series) -> bool {
    let sample = Quantiles::of(series.values.iter().copied().take(2000), 0);
    let recurring = share(steps(sample.sample()), |step| step == 0.0);
    share(steps(&series.values).take(2000), |step| step == 0.0) < 0.005 && recurring > 0.3
}

/// Most of the time passes in long gaps of one length.
fn burst_period(gaps: &Quantiles, step: f64) -> Option<f64> {
    let total: f64 = gaps.sample().iter().sum();
    let mut passed = 0.0;
    let pause = *gaps.sample().iter().find(|&&gap| {
        passed += gap;
        passed >= total / 2.0
    })?;
    let pauses = gaps.near(pause).len();
    let cycles: f64 = gaps.sample().iter().take_while(|&&gap| gap < 1.2 * pause).sum();
    (pause > 20.0 * step && pauses >= 8 && cycles < 1.25 * pause * pauses as f64)
        .then(|| cycles / pauses as f64)
}

fn rounded(length: f64, timeline: Timeline) -> f64 {
    let round = ROUND_SECONDS
        .into_iter()
        .find(|round| timeline.is_in_seconds() && (length / round - 1.0).abs() < 0.015);
    let whole = Some(length.round()).filter(|whole| (length / whole - 1.0).abs() < 0.003);
    round.or(whole).unwrap_or(format!("{length:.5e}").parse().unwrap_or(length))
}

pub struct Epochs {
    pub clock: EpochClock,
    /// A float, because it is not yet known to be sane.
    pub count: f64,
    /// For each series.
    pub bins: Vec<Bins>,
}

/// The stretches of time that a series' epochs cover.
#[derive(Clone, Copy)]
pub struct Bins {
    origin: f64,
    step: f64,
}

impl Bins {
    /// Nodes take turns, so each one's bins are centred on its own turn, where jitter cannot
    /// push a reading into the next.
    fn of(series: &Series, clock: EpochClock, pace: f64) -> Self {
        let times = &series.times[series.times.partition_point(|&time| time < clock.start)..];
        let angles = times.iter().take(200).map(|time| TAU * (time - clock.start) / clock.step);
        let (x, y) =
            angles.fold((0.0, 0.0), |(x, y), angle| (x + libm::cos(angle), y + libm::sin(angle)));
        let keeps_turn = clock.step == pace
            && libm::hypot(x, y) > 0.7 * times.len().min(200) as f64
            && clock.timeline != Timeline::Epochs;
        let turn = if keeps_turn { (libm::atan2(y, x) / TAU + 1.1) % 1.0 - 0.1 } else { 0.0 };
        Self {
            origin: clock.start + turn * clock.step - clock.step.min(pace) / 2.0,
            step: clock.step,
        }
    }

    pub fn epoch_of(self, time: f64) -> f64 {
        ((time - self.origin) / self.step).floor()
    }
}

pub fn choose(
    series: &[&Series],
    timeline: Timeline,
    pace: &Pace,
    gaps: Gaps,
    options: &AlignOptions,
    notes: &mut Vec<String>,
) -> Result<Epochs, ReadError> {
    let bursts = pace.bursts.filter(|_| gaps != Gaps::Hold);
    let step = options.epoch_seconds.or(bursts).unwrap_or(pace.step);
    if !(step > 0.0 && step.is_finite()) {
        return setting("align.epoch_seconds", "an epoch must be longer than zero".to_owned());
    }
    let parse = |key, text: &Option<String>, example: f64| match text
        .as_ref()
        .map(|text| (text, timeline.parse(text)))
    {
        Some((text, None)) => {
            setting(key, format!("{text:?} is not a time like {}", timeline.spell(example)))
        }
        parsed => Ok(parsed.and_then(|(_, time)| time)),
    };
    let (usual_start, usual_end) = match timeline {
        Timeline::Epochs | Timeline::Rows => {
            (0.0, series.iter().map(|series| series.times.len()).max().unwrap_or(1) as f64 - 1.0)
        }
        _ => span::well_covered(series, bursts.unwrap_or(pace.step), gaps == Gaps::Hold),
    };
    let start = parse("align.start", &options.start, usual_start)?.unwrap_or(usual_start);
    let end = parse("align.end", &options.end, usual_end)?.unwrap_or(usual_end);
    if end < start {
        return setting(
            "align.end",
            format!(
                "the span ends at {}, before it starts at {}",
                timeline.spell(end),
                timeline.spell(start)
            ),
        );
    }
    let clock = EpochClock { timeline, start, step };
    let bins: Vec<Bins> = series.iter().map(|series| Bins::of(series, clock, pace.step)).collect();
    let last_epoch = |(series, bins): (&&Series, &Bins)| {
        let last = series.times[..series.times.partition_point(|&time| time <= end)]
            .last()
            .filter(|_| timeline != Timeline::Epochs);
        last.map_or(0.0, |&time| bins.epoch_of(time))
    };
    let epochs = 1.0
        + series.iter().zip(&bins).map(last_epoch).fold(((end - start) / step).floor(), f64::max);
    if !matches!(timeline, Timeline::Epochs | Timeline::Rows) {
        let why = if bursts == Some(step) { ", one for each burst of readings" } else { "" };
        notes.push(format!(
            "From {} to {} there are {epochs} epochs of {}{why}.",
            timeline.spell(start),
            timeline.spell(end),
            timeline.spell_length(step)
        ));
    }
    Ok(Epochs { clock, count: epochs, bins })
}
