//! The span in which most nodes report, which stray rows must not stretch.

use std::collections::BTreeMap;

use crate::recording::Series;
use crate::statistics::extent;

/// A node counts as reporting if it has a reading in a window of this many steps.
const WINDOW_STEPS: f64 = 20.0;

#[derive(Clone, Copy)]
struct Window {
    nodes: usize,
    readings: usize,
    first: f64,
    last: f64,
}

/// A node that `holds` its value reports from its first row on.
pub fn well_covered(series: &[&Series], step: f64, holds: bool) -> (f64, f64) {
    let mut windows: BTreeMap<i64, Window> = BTreeMap::new();
    for series in series {
        let times: Vec<f64> = series
            .times
            .iter()
            .zip(&series.values)
            .filter(|(_, value)| !value.is_nan())
            .map(|(time, _)| *time)
            .collect();
        let index = |time: &f64| (time / (WINDOW_STEPS * step)).floor() as i64;
        let mut rest = &times[..];
        while let Some(&first) = rest.first() {
            let end = (index(&first) as f64 + 1.0) * WINDOW_STEPS * step;
            let run = &rest[..rest.iter().take_while(|&&time| time < end).count().max(1)];
            let last = run[run.len() - 1];
            rest = &rest[run.len()..];
            let window = windows.entry(index(&first)).or_insert(Window {
                nodes: 0,
                readings: 0,
                first,
                last,
            });
            *window = Window {
                nodes: window.nodes + 1,
                readings: window.readings + run.len(),
                first: window.first.min(first),
                last: window.last.max(last),
            };
        }
    }
    let peak = windows.values().map(|window| window.nodes).max().unwrap_or(0);
    let busy: Vec<Window> =
        windows.into_values().filter(|window| holds || window.nodes * 2 >= peak).collect();
    let kept = without_strays(&busy, WINDOW_STEPS * step);
    extent(kept.iter().flat_map(|window| [window.first, window.last]))
}

/// Cuts off the few readings beyond a gap that dwarfs the rest. The more they are, the longer the
/// gap must be.
fn without_strays(mut windows: &[Window], width: f64) -> &[Window] {
    loop {
        let gap_before = |&at: &usize| windows[at].first - windows[at - 1].last;
        let Some(cut) = (1..windows.len()).max_by(|a, b| gap_before(a).total_cmp(&gap_before(b)))
        else {
            return windows;
        };
        let readings =
            |side: &[Window]| side.iter().map(|window| window.readings).sum::<usize>() as f64;
        let (before, after) = windows.split_at(cut);
        let (body, strays) =
            if readings(before) >= readings(after) { (before, after) } else { (after, before) };
        let share = readings(strays) / readings(windows);
        if gap_before(&cut) <= body.len() as f64 * width * f64::max(1.0, 100.0 * share) {
            return windows;
        }
        windows = body;
    }
}
