//! Times written as plain numbers: Unix times, packed dates, uptimes and counts.

use super::readings::{is_counter, is_monotonic};
use super::time::{Columns, DAY, Guess, liveliest, time_of_day};
use crate::cell::Stamp;
use crate::sheet::Column;
use crate::statistics::{Quantiles, share, steps};
use crate::vocabulary::{COUNTER, NODE, NUMBERING, TIME, Words};
use crate::{DateOrder, TimeUnit, Timeline};

/// The unit in which a number is a date between 2000 and 2100.
fn unix_unit(number: f64) -> Option<TimeUnit> {
    let units =
        [TimeUnit::Seconds, TimeUnit::Milliseconds, TimeUnit::Microseconds, TimeUnit::Nanoseconds];
    units.into_iter().find(|unit| (9.4e8..4.2e9).contains(&unit.to_seconds(number)))
}

fn middle(column: &Column) -> f64 {
    Quantiles::of(column.numbers.iter().copied().take(2000), 0).median()
}

fn is_epoch(column: &Column) -> bool {
    column.words.all_in(&["epoch"])
}

fn choose<'a>(columns: &Columns<'a>, is_chosen: bool) -> Option<(usize, &'a Column)> {
    let numeric = columns.iter().copied().filter(|(_, column)| column.is_numeric());
    let is_time = |&(index, column): &(usize, &Column)| {
        let is_first = index == 0
            && (column.words.all_in(&["t ms s sec secs seconds"])
                || column.name.starts_with("column ") && !column.is_whole());
        let is_date = unix_unit(middle(column)).is_some()
            && !column.words.any_in(NUMBERING)
            && !column.words.any_in(NODE);
        let is_named = column.words.any_in(TIME) && column.words.quantity().is_none();
        let ticks = is_first && share(steps(&column.numbers), |step| step >= 0.0) > 0.98;
        let stands_still = || column.number_count > 1 && column.is_constant();
        is_chosen
            || is_epoch(column)
            || is_named && (is_date || index == 0)
            || (ticks || (is_named || is_date) && is_monotonic(column)) && !stands_still()
    };
    let is_count = |&(index, column): &(usize, &Column)| {
        let is_index = column.name.starts_with("column ")
            && column.is_whole()
            && column.numbers.is_sorted_by(|a, b| a < b)
            && column.number_count > 1;
        index == 0
            && (is_index
                || column.words.all_in(&[COUNTER, NUMBERING, "reading n"])
                    && !column.words.all_in(&["id"])
                    && is_counter(column, true, None))
    };
    let is_day =
        |(_, column): &(usize, &Column)| column.words.all_in(&["date datum fecha yyyymmdd"]);
    let epoch = numeric.clone().next().filter(|(index, column)| *index == 0 && is_epoch(column));
    let found = epoch
        .or(numeric.clone().find(is_day))
        .or_else(|| liveliest(numeric.clone().filter(is_time), |column| &column.numbers));
    found.or_else(|| numeric.clone().find(is_count))
}

pub fn find(columns: &Columns, is_chosen: bool, unit: Option<TimeUnit>) -> Guess {
    let (index, column) = choose(columns, is_chosen)?;
    let (typical, numbers) = (middle(column), column.numbers.iter().copied());
    let scale = 10_f64.powi(13 - typical.max(1.0).log10() as i32);
    let compact = |number: f64| {
        Stamp::compact((number * scale) as u64)
            .and_then(|stamp| Some(stamp.date?.midnight(DateOrder::Year)? + stamp.clock?))
    };
    let is_compact = [1.0, 1e2, 1e4, 1e6].contains(&scale)
        && !is_epoch(column)
        && share(numbers.clone().take(2000), |number| compact(number).is_some()) > 0.98;
    let unit = unit
        .or(unix_unit(typical))
        .or(column.words.time_unit())
        .or(Words::of(&column.unit).time_unit());
    let (timeline, times) = match unit {
        _ if is_compact => (
            Timeline::Calendar { offset: None },
            numbers.map(|number| compact(number).unwrap_or(f64::NAN)).collect(),
        ),
        Some(unit) => {
            let is_unix = (9.4e8..4.2e9).contains(&unit.to_seconds(typical));
            (
                if is_unix { Timeline::Calendar { offset: Some(0) } } else { Timeline::Elapsed },
                numbers.map(|number| unit.to_seconds(number)).collect(),
            )
        }
        // Spreadsheets count days from the end of 1899.
        None if column.words.any_in("date datetime") && (30_000.0..70_000.0).contains(&typical) => {
            (
                Timeline::Calendar { offset: None },
                numbers.map(|days| ((days - 25_569.0) * DAY).round()).collect(),
            )
        }
        None => {
            (if is_epoch(column) { Timeline::Epochs } else { Timeline::Counted }, numbers.collect())
        }
    };
    let (mut used, mut times): (_, Vec<f64>) = (vec![index], times);
    if timeline == (Timeline::Calendar { offset: None })
        && times.iter().all(|time| time.is_nan() || time % DAY == 0.0)
    {
        let (others, clocks) = time_of_day(columns, index, times.len());
        times.iter_mut().zip(clocks).for_each(|(time, clock)| *time += clock);
        used.extend(others);
    }
    Some((used, timeline, times))
}
