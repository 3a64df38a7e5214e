//! Which of the columns without a role hold no readings.

use super::Groups;
use crate::Timeline;
use crate::sheet::{Column, Sheet};
use crate::statistics::{share, steps};
use crate::vocabulary::{
    BOOKKEEPING, CALENDAR, COUNTER, LATITUDE, LONGITUDE, NODE, NUMBERING, PLACE, TIME, VALUE, Words,
};

pub const A_COUNTER: &str = "a counter";

pub fn why_not_readings(
    column: &Column,
    index: usize,
    sheet: &Sheet,
    timeline: Timeline,
    nodes: Option<&Groups>,
) -> Option<&'static str> {
    let words = &column.words;
    let is_empty = column.number_count + column.text_count + column.stamps.count == 0;
    if timeline == Timeline::Epochs {
        let is_node = column.number_count > 0 || is_empty && !column.name.starts_with("column ");
        return (!is_node).then_some(if is_empty { "empty" } else { "text" });
    }
    Some(match () {
        () if is_empty => "empty",
        () if column.is_stamped() => "another time",
        // A platform's one value column also holds other entities' "on" and "off".
        () if !column.is_numeric() && (column.number_count == 0 || !words.all_in(&[VALUE])) => {
            "text"
        }
        () if column.is_metadata => "about the radio link",
        () if words.all_in(&[LATITUDE, LONGITUDE, "gps deg degrees decimal"])
            && !words.all_in(&["deg degrees"]) =>
        {
            "a position"
        }
        () if words.all_in(&["elevation altitude elev alt m"]) && column.is_constant() => {
            "a position"
        }
        () if words.ends_in(BOOKKEEPING) && !words.any_in("air water")
            || words.any_in("flag qc qn unnamed") =>
        {
            "a flag"
        }
        () if words.all_in(&["epoch"]) => A_COUNTER,
        () if words.all_in(&[CALENDAR, "of"])
            || words.any_in(TIME) && (is_monotonic(column) || words.any_in("fract")) =>
        {
            "another time"
        }
        () if is_id_name(words) && column.is_whole() => "an id",
        () if index == 0 && sheet.has_header && column.name == "column 1" && column.is_whole() => {
            A_COUNTER
        }
        () if words.all_in(&["channel type"]) && column.is_whole() => "an id",
        () if is_counter(column, index == 0 || !sheet.has_header, nodes) => A_COUNTER,
        () => return None,
    })
}

pub fn is_id_name(words: &Words) -> bool {
    words.ends_in("id uid serial sn code")
        || words.all_in(&[NODE, PLACE, NUMBERING])
            && words.ends_in("no nr num number location site")
}

/// Nearly always rising, or nearly always falling.
pub fn is_monotonic(column: &Column) -> bool {
    let rising =
        share(steps(&column.numbers).filter(|step| *step != 0.0).take(10_000), |step| step > 0.0);
    !(0.15..0.8).contains(&rising)
}

/// A sensor can climb by one for a while, so a column with another name must do so all along.
pub fn is_counter(column: &Column, is_likely: bool, nodes: Option<&Groups>) -> bool {
    if column.numbers.iter().take(1000).any(|number| number.fract().abs() > 0.0) {
        return false;
    }
    let is_named = column.name == "#"
        || column.words.ends_in(COUNTER)
        || column.words.any_in("seq sequence")
        || column.words.all_in(&[COUNTER, NUMBERING, "n f"]);
    let counts = |changes: &[f64]| {
        let direction =
            if share(changes.iter(), |change| *change < 0.0) > 0.5 { -1.0 } else { 1.0 };
        let by_one = share(changes.iter(), |change| change * direction == 1.0);
        let onwards = share(changes.iter(), |change| change * direction > 0.0);
        let is_unnamed = !column.words.any_in(VALUE) && column.words.quantity().is_none();
        is_likely && is_unnamed && changes.len() >= 4 && by_one >= 0.4 && onwards >= 0.9
            || changes.len() >= 30 && by_one >= 0.98
    };
    let sample = &column.numbers[..column.numbers.len().min(50_000)];
    let within_nodes =
        || nodes.is_some_and(|nodes| counts(&nodes.changes(sample).collect::<Vec<_>>()));
    is_named && (is_monotonic(column) || nodes.is_some())
        || counts(&steps(sample).collect::<Vec<_>>())
        || within_nodes()
}
