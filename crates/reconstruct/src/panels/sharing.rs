//! Which channels move together: as MOGP has learned it, and as measured.

use quietmote_lab::reconstruct::Method;
use quietmote_lab::{Heat, Ink, Look, Panel, Picture, Progress, Words};
use quietmote_mogp::Readings;

use super::{model, output_names};
use crate::Reconstruct;
use crate::score::NOTHING;
use crate::statistics::{Spread, mean};

/// Below this, one channel explains under a quarter of another's variance.
const USEFUL_CORRELATION: f64 = 0.5;

/// Pearson's, over the rows that have both.
fn measured(readings: Readings, a: usize, b: usize) -> Option<f64> {
    let pairs = (0..readings.rows()).map(|row| [readings.at(row, a), readings.at(row, b)]);
    let pairs = pairs.filter(|[x, y]| !(x + y).is_nan());
    let [of_a, of_b] = [0, 1].map(|side| Spread::of(pairs.clone().map(|pair| pair[side])));
    let (of_a, of_b) = (of_a?, of_b?);
    let covariance = mean(pairs.map(|[x, y]| (x - of_a.mean) * (y - of_b.mean)))?;
    Some(covariance / (of_a.deviation * of_b.deviation)).filter(|value| value.is_finite())
}

pub fn signed(value: f64) -> String {
    format!("{:.2}", (100.0 * value).round() / 100.0 + 0.0).replace('-', "−")
}

pub fn panel(study: &Reconstruct, look: &Look, progress: Progress) -> Result<Panel, String> {
    let (kernel, seen) = (&model(study, Method::Mogp, progress)?.kernel, &study.shown().seen);
    let names = output_names(study);
    let own = seen.outputs.binary_search(&study.channel(look)).unwrap_or(0);
    let strength = |other: &usize| kernel.correlation(own, *other).abs();
    let others = (0..names.len()).filter(|&other| other != own);
    let closest = others.max_by(|a, b| strength(a).total_cmp(&strength(b)));
    let heat = |title: &str, correlation: &dyn Fn(usize, usize) -> Option<f64>| {
        let cell = |pair: usize| match correlation(pair / names.len(), pair % names.len()) {
            Some(value) => (signed(value), Ink::Signed(value.clamp(-1.0, 1.0))),
            None => (NOTHING.to_owned(), Ink::Signed(0.0)),
        };
        Picture::Heat(Heat {
            title: title.to_owned(),
            columns: names.clone(),
            rows: names.clone(),
            cells: (0..names.len() * names.len()).map(cell).collect(),
            marked: closest.map(|closest| (closest, own)),
            ..Heat::default()
        })
    };
    let name = &names[own];
    let verdict = match closest.map(|other| (&names[other], kernel.correlation(own, other))) {
        None => format!("{name} is alone, so nothing can stand in for it."),
        Some((other, value)) if value.abs() < USEFUL_CORRELATION => {
            format!(
                "Nothing follows *{name}* closely: the best is {other}, at {}. Expect little help in an outage.",
                signed(value)
            )
        }
        Some((other, value)) => {
            let how = if value > 0.0 { "with" } else { "against" };
            format!(
                "*{name}* moves {how} *{other}* ({}), which can stand in for it while that link holds.",
                signed(value)
            )
        }
    };
    Ok(Panel::new("Sharing", "Correlation: 1 is in step, −1 is opposite, 0 is unrelated")
        .with(heat("Learned by MOGP", &|a, b| Some(kernel.correlation(a, b))))
        .with(heat("In the kept readings", &|a, b| measured(seen.scaled()?, a, b)))
        .saying(Words::Text(verdict)))
}
