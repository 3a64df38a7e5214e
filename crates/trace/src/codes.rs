//! Numbers that loggers write when they have no reading.

use std::collections::BTreeMap;

use crate::recording::Series;
use crate::statistics::{Quantiles, steps};
use crate::vocabulary::Words;

/// In order.
const CODES: [f64; 24] = [
    -999999.0, -99999.0, -32768.0, -9999.9, -9999.0, -7999.0, -6999.0, -999.99, -999.9, -999.0,
    -200.0, -127.0, -99.99, -99.9, -99.0, 99.0, 327.67, 999.0, 999.9, 3276.7, 9999.0, 9999.9,
    32767.0, 99999.0,
];

#[inline]
fn is_listed(value: f64) -> bool {
    value.abs() >= 99.0 && CODES.binary_search_by(|code| code.total_cmp(&value)).is_ok()
}

#[inline(never)]
fn note_codes(values: &[f64], present: &mut Vec<f64>) {
    for value in values {
        if is_listed(*value) && !present.contains(value) {
            present.push(*value);
        }
    }
}

/// Replaces codes with NaN, and says so. `chosen` overrides the search.
pub fn remove(series: &mut [Series], chosen: Option<&[f64]>) -> Option<String> {
    let mut channels: BTreeMap<String, Vec<&mut Series>> = BTreeMap::new();
    series
        .iter_mut()
        .for_each(|series| channels.entry(series.channel.clone()).or_default().push(series));
    let verdicts: Vec<Vec<(f64, Verdict)>> = channels
        .values()
        .map(|channel| if chosen.is_some() { Vec::new() } else { judge(channel) })
        .collect();
    let is_proved =
        |code: f64| verdicts.iter().flatten().any(|&verdict| verdict == (code, Verdict::Code));

    let mut counts: Vec<(f64, usize)> = Vec::new();
    for (channel, verdicts) in channels.values_mut().zip(&verdicts) {
        let found = verdicts
            .iter()
            .filter(|(code, verdict)| *verdict != Verdict::Reading && is_proved(*code));
        for code in found.map(|(code, _)| *code).chain(chosen.into_iter().flatten().copied()) {
            let cells = channel
                .iter_mut()
                .flat_map(|series| &mut series.values)
                .filter(|value| **value == code);
            let count = cells.map(|value| *value = f64::NAN).count();
            match counts.iter_mut().find(|(known, _)| *known == code) {
                Some((_, total)) => *total += count,
                None => counts.push((code, count)),
            }
        }
    }
    let listed: Vec<String> = counts
        .iter()
        .filter(|(_, count)| *count > 0)
        .map(|(code, count)| format!("{code} ({count} times)"))
        .collect();
    (!listed.is_empty()).then(|| format!("Taken to mean no reading: {}.", listed.join(", ")))
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Code,
    /// A code if another channel shows that the file uses it.
    Likely,
    Reading,
}

/// A code stands far from all real readings, and is reached by a leap. A signal of −99 dBm or a
/// flux of −200 W/m² has neighbours.
fn judge(channel: &[&mut Series]) -> Vec<(f64, Verdict)> {
    let values = || channel.iter().flat_map(|series| &series.values).copied();
    let mut present: Vec<f64> = Vec::new();
    channel.iter().for_each(|series| note_codes(&series.values, &mut present));
    if present.is_empty() {
        return Vec::new();
    }
    let real: Vec<f64> = values().filter(|&value| !value.is_nan() && !is_listed(value)).collect();
    let usual_step = Quantiles::of(steps(&real).map(f64::abs), real.len()).median();
    let is_signal = Words::of(&format!("{} {}", channel[0].channel, channel[0].unit)).quantity()
        == Some("signal");
    let verdict = |code: f64| {
        let nearest = real.iter().map(|value| (value - code).abs()).fold(f64::INFINITY, f64::min);
        let beyond = real.iter().filter(|&&value| value / code > 1.0).count();
        let is_apart =
            nearest > code.abs() * if code < 0.0 { 0.1 } else { 0.5 } && beyond * 100 <= real.len();
        let is_leap = nearest > 3.0 * usual_step || usual_step.is_nan() || code <= -999.0;
        match () {
            () if !is_apart || is_signal && code > -150.0 && code < 0.0 => Verdict::Reading,
            // The largest 16-bit number, in hundredths or tenths, is no accident.
            () if [327.67, 3276.7].contains(&code) => Verdict::Code,
            // A lone spike can land on a round number, so a positive code must come more than once.
            () if code > 0.0
                && (real.is_empty()
                    || code < 9999.0 && values().filter(|&value| value == code).count() < 3) =>
            {
                Verdict::Likely
            }
            () if is_leap => Verdict::Code,
            () => Verdict::Likely,
        }
    };
    present.into_iter().map(|code| (code, verdict(code))).collect()
}
