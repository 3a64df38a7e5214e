//! Readings that no working sensor could give. They are pointed out, and left for the user to exclude.

use serde::{Deserialize, Serialize};

use crate::recording::Series;
use crate::statistics::Quantiles;
use crate::vocabulary::Words;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspects {
    pub count: usize,
    /// The one furthest out.
    pub worst: f64,
    /// The range that leaves them out.
    pub valid: [f64; 2],
}

impl Suspects {
    pub(crate) fn note(&self) -> String {
        let Self { count, worst, valid: [low, high] } = self;
        format!(
            "Readings that look impossible, outside {low} to {high}: {count}, such as {worst}. \
             They are kept unless you exclude them."
        )
    }

    pub(crate) fn note_on(&self, channel: &str) -> String {
        let Self { count, worst, valid: [low, high] } = self;
        format!(
            "Unusual readings of {channel}, outside {low} to {high}: {count}, such as {worst}. They are kept."
        )
    }
}

/// Among series of one quantity.
pub fn suspects(series: &[&Series]) -> Option<Suspects> {
    let values = || series.iter().flat_map(|series| &series.values).copied();
    let spread = Quantiles::of(values(), series.iter().map(|series| series.values.len()).sum());
    let valid @ [low, high] = possible_range(series.first()?, &spread)?;
    let excess = |value: &f64| (low - value).max(value - high);
    let outside = || values().filter(|value| excess(value) > 0.0);
    Some(Suspects {
        worst: outside().max_by(|a, b| excess(a).total_cmp(&excess(b)))?,
        count: outside().count(),
        valid,
    })
}

fn possible_range(series: &Series, spread: &Quantiles) -> Option<[f64; 2]> {
    let (usual, quartiles) = (spread.median(), spread.at(0.75) - spread.at(0.25));
    let is_fahrenheit = series.unit.ends_with('F') || series.unit.is_empty() && usual > 45.0;
    match Words::of(&series.channel).quantity() {
        // Beyond any weather, where the usual reading shows that this is not an oven or a freezer.
        Some("temperature") if is_fahrenheit && (-40.0..115.0).contains(&usual) => {
            Some([-130.0, 160.0])
        }
        Some("temperature") if (-40.0..45.0).contains(&usual) => {
            Some([if usual > 10.0 && quartiles < 10.0 { -35.0 } else { -90.0 }, 70.0])
        }
        Some("humidity") if (0.0..=100.0).contains(&usual) => Some([0.0, 105.0]),
        Some("pH") if (0.0..=14.0).contains(&usual) => Some([0.0, 14.0]),
        // Otherwise only a steady signal has values that it cannot reach.
        _ if quartiles > 0.0 && quartiles < 0.5 * usual.abs() => {
            let reach = f64::max(10.0 * quartiles, 2.0 * usual.abs());
            let round = |bound: f64| format!("{bound:.2e}").parse().unwrap_or(bound);
            Some([round(usual - reach), round(usual + reach)])
        }
        _ => None,
    }
}
