//! Times that are not on a calendar, made to run on within each series.

use super::Groups;
use crate::Timeline;
use crate::statistics::Quantiles;

/// Numbers each series' rows where there is no time, and carries an uptime across restarts.
pub fn mend(
    times: &mut [f64],
    timeline: Timeline,
    groups: &[Option<&Groups>; 2],
    notes: &mut Vec<String>,
) {
    if matches!(timeline, Timeline::Calendar { .. } | Timeline::Epochs) {
        return;
    }
    let series = Groups::crossed(groups, times.len());
    let changes = Quantiles::of(series.changes(times).filter(|change| *change != 0.0), times.len());
    let step = changes.median();
    let can_restart = changes.at(0.2) > 0.0;
    // For each series: its last time as written, and what is added to its times.
    let mut clocks = vec![(f64::NAN, 0.0); series.names.len()];
    let mut restarts = 0;
    for (row, time) in times.iter_mut().enumerate().filter(|(_, time)| !time.is_nan()) {
        let Some((last, added)) = series.of(row).map(|series| &mut clocks[series]) else {
            continue;
        };
        if timeline == Timeline::Rows {
            (*time, *added) = (*added, *added + 1.0);
            continue;
        }
        if can_restart && *time < *last - 3.0 * step {
            (*added, restarts) = (*added + *last + step - *time, restarts + 1);
        }
        (*last, *time) = (*time, *time + *added);
    }
    if restarts > 0 {
        notes.push(format!(
            "Restarts of the time, as after a reset: {restarts}. Each stretch is put after the \
             one before."
        ));
    }
}
