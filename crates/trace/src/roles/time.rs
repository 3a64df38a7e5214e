//! Finding each row's time: in a stamp, split over columns, as a number, or nowhere.

use std::borrow::Cow;

use super::{Cast, dates, numeric_time};
use crate::cell::{RawDate, zone_in};
use crate::sheet::Column;
use crate::statistics::{extent, steps};
use crate::{DateOrder, ReadError, ReadOptions, Role, Timeline};

pub const DAY: f64 = 86_400.0;
const HOUR: &str = "hour hr hh time hhmm";
const MINUTE: &str = "minute min mn mm";
const SECOND: &str = "second sec ss";

pub type Columns<'a> = [(usize, &'a Column)];

pub struct Found {
    pub timeline: Timeline,
    pub times: Vec<f64>,
}

/// The columns used, and what they gave.
pub type Guess = Option<(Vec<usize>, Timeline, Vec<f64>)>;

pub fn find(
    cast: &mut Cast,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Found, ReadError> {
    let (columns, is_chosen) = cast.candidates(Role::Time);
    let rows = cast.sheet.rows();
    let guess = stamped(cast, &columns, options, notes)?
        .or_else(|| split(&columns, rows, cast.sheet.has_header))
        .or_else(|| numeric_time::find(&columns, is_chosen, options.time_unit))
        .or_else(|| clock_only(&columns));
    let Some((used, timeline, mut times)) = guess else {
        if is_chosen {
            let message = format!("the column {:?} holds no times", columns[0].1.name);
            return Err(ReadError::Setting { key: "read.columns", message });
        }
        notes.push("There is no time column, so the rows are taken in order.".to_owned());
        // A line of prose among the rows is no epoch.
        let is_data = |row| {
            cast.sheet.columns.iter().any(|column| !column.number(row).is_nan())
                || cast.sheet.columns.iter().all(|column| column.text(row).is_none())
        };
        return Ok(Found {
            timeline: Timeline::Rows,
            times: (0..rows).map(|row| if is_data(row) { 0.0 } else { f64::NAN }).collect(),
        });
    };
    used.into_iter().for_each(|index| cast.roles[index] = Some(Role::Time));
    times.resize(rows, f64::NAN);
    Ok(Found { timeline, times })
}

/// The first of the columns that change most, since others, such as a query's start, seldom do.
pub fn liveliest<'a>(
    columns: impl Iterator<Item = (usize, &'a Column)>,
    values: fn(&Column) -> &[f64],
) -> Option<(usize, &'a Column)> {
    let changes = |column: &Column| {
        steps(values(column))
            .take(20_000)
            .filter(|step| *step != 0.0)
            .count()
            .max(column.stamps.dates.len().min(20_000))
    };
    let scored: Vec<_> = columns.map(|entry| (changes(entry.1), entry)).collect();
    let most = scored.iter().map(|(changes, _)| *changes).max()?;
    scored.into_iter().find(|(changes, _)| *changes * 10 >= most * 9).map(|(_, entry)| entry)
}

fn named<'a>(columns: &Columns<'a>, after: usize, names: &str) -> Option<(usize, &'a Column)> {
    columns.iter().copied().find(|(index, column)| {
        *index >= after
            && column.words.all_in(&[names, "utc gmt lst"])
            && column.words.any_in(names)
            && column.is_numeric()
    })
}

/// Each row's time of day from neighbouring columns of hours, minutes and seconds.
fn clock_parts(columns: &Columns, after: usize, rows: usize) -> (Vec<usize>, Vec<f64>) {
    let (mut used, mut clocks) = (Vec::new(), vec![0.0; rows]);
    for (names, seconds) in [(HOUR, 3600.0), (MINUTE, 60.0), (SECOND, 1.0)] {
        let next = used.last().map(|last| last + 1);
        let found = named(columns, next.unwrap_or(after), names)
            .filter(|(index, _)| next.is_none_or(|next| next == *index));
        let Some((index, column)) = found else { break };
        // Many loggers pack the whole clock into the hour, as 1430 or 143000.
        let greatest = extent(column.numbers.iter().copied()).1;
        let packing = if greatest > 2400.0 { 1.0 } else { 100.0 };
        for (row, clock) in clocks.iter_mut().enumerate() {
            let (count, packed) = (column.number(row), column.number(row) * packing);
            *clock += match used.is_empty() && greatest > 99.0 {
                true => {
                    (packed / 1e4).floor() * 3600.0
                        + (packed / 100.0).floor() % 100.0 * 60.0
                        + packed % 100.0
                }
                false => count * seconds,
            };
        }
        used.push(index);
    }
    (used, clocks)
}

/// The columns beside the date in column `date` that give each row's time of day, and that time.
pub fn time_of_day(columns: &Columns, date: usize, rows: usize) -> (Vec<usize>, Vec<f64>) {
    let others: Vec<_> = columns.iter().copied().filter(|(index, _)| *index != date).collect();
    let clocks = |&(index, column): &(usize, &Column)| match column.stamps.dates.is_empty() {
        true => Some((vec![index], column.stamps.clocks.clone())),
        false => dotted_clocks(column).map(|clocks| (vec![index], clocks)),
    };
    let stamped = others.iter().filter(|(_, column)| column.is_stamped()).find_map(clocks);
    let (used, mut clocks) = stamped.unwrap_or_else(|| clock_parts(&others, 0, rows));
    clocks.resize(rows, f64::NAN);
    (used, clocks)
}

/// "18.00.00" is taken apart as a date until a real date is found beside it.
fn dotted_clocks(column: &Column) -> Option<Vec<f64>> {
    let dates = &column.stamps.dates;
    let is_clock = |(_, date): &(usize, RawDate)| {
        date.dotted && date.parts[0] <= 24 && date.parts[1] < 60 && date.parts[2] < 60
    };
    (!dates.is_empty() && dates.iter().all(is_clock)).then(|| {
        let at = |row: usize| {
            dates[dates.partition_point(|(first, _)| *first <= row).saturating_sub(1)].1.parts
        };
        let clocks = column.stamps.clocks.iter().enumerate();
        clocks
            .map(|(row, zero)| {
                zero + at(row).iter().fold(0.0, |sum, &part| sum * 60.0 + f64::from(part))
            })
            .collect()
    })
}

fn stamped(
    cast: &Cast,
    columns: &Columns,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Guess, ReadError> {
    let stamps = columns.iter().copied().filter(|(_, column)| column.is_stamped());
    let dated = stamps.clone().filter(|(_, column)| !column.stamps.dates.is_empty());
    let full = liveliest(dated.clone().filter(|(_, column)| column.stamps.has_clock), |column| {
        &column.stamps.clocks
    });
    let Some((index, date)) = full
        .filter(|(_, column)| steps(&column.stamps.clocks).any(|step| step != 0.0))
        .or(dated.min_by_key(|(_, column)| {
            column.stamps.dates[0].1.dotted
                && column.words.all_in(&["time zeit uhrzeit tijd hora heure"])
        }))
    else {
        return Ok(None);
    };

    let (mut used, mut clocks, mut zoned) = (vec![index], Cow::from(&date.stamps.clocks), date);
    let is_midnight = date.stamps.clocks.iter().all(|&clock| clock == 0.0 || clock.is_nan());
    if is_midnight {
        let (others, mut added) = time_of_day(columns, index, clocks.len());
        added
            .iter_mut()
            .enumerate()
            .for_each(|(row, clock)| *clock += clocks.get(row).unwrap_or(&f64::NAN));
        zoned = others.first().map_or(date, |&other| &cast.sheet.columns[other]);
        (clocks, used) = (added.into(), [used, others].concat());
    }
    let mut times = dates::resolve(cast.sheet, date, &clocks, options.dates, notes)?;
    let in_name = [zoned, date]
        .into_iter()
        .find_map(|column| zone_in(&column.name).or(zone_in(&column.unit)));
    if let (None, Some(offset)) = (zoned.stamps.offset, in_name) {
        times.iter_mut().for_each(|time| *time -= f64::from(offset));
    }
    Ok(Some((used, Timeline::Calendar { offset: zoned.stamps.offset.or(in_name) }, times)))
}

/// A year, and a month and day or a day of the year, in columns of their own.
fn split(columns: &Columns, rows: usize, has_header: bool) -> Guess {
    let within = |place: usize, range: std::ops::RangeInclusive<f64>| {
        let fits = |(_, column): &(usize, &Column)| {
            column.numbers.iter().all(|number| range.contains(number) && number.fract() == 0.0)
                && column.is_numeric()
        };
        columns.get(place).copied().filter(|_| !has_header).filter(fits)
    };
    let year = named(columns, 0, "year yr yy yyyy").or_else(|| within(0, 1900.0..=2100.0))?;
    let (month, day) = match named(columns, 0, "month mon mo mm").or_else(|| within(1, 1.0..=12.0))
    {
        Some(month) => {
            (Some(month), named(columns, 0, "day dy dd").or_else(|| within(2, 1.0..=31.0))?)
        }
        None => (
            None,
            named(columns, 0, "doy day of year julian jday")
                .filter(|day| day.0 != year.0)
                .or_else(|| named(columns, year.0 + 1, "doy day julian jday"))?,
        ),
    };
    let (mut used, mut times) = clock_parts(columns, day.0 + 1, rows);
    for (place, last, seconds) in [(3, 24.0, 3600.0), (4, 59.0, 60.0), (5, 59.0, 1.0)] {
        // Without names, a further column belongs to the time only if the times still repeat.
        let repeats = (1..rows)
            .any(|row| times[row] == times[row - 1] && day.1.number(row) == day.1.number(row - 1));
        let Some((index, column)) = within(place, 0.0..=last).filter(|_| repeats) else { break };
        times.iter_mut().enumerate().for_each(|(row, time)| *time += column.number(row) * seconds);
        used.push(index);
    }
    for (row, time) in times.iter_mut().enumerate() {
        let (year, day) = (year.1.number(row), day.1.number(row));
        let (parts, later) = month.map_or(([year, 1.0, 1.0], day - 1.0), |month| {
            ([year, month.1.number(row), day], 0.0 * year)
        });
        *time += RawDate::year_first(parts.map(|part| part as u32))
            .midnight(DateOrder::Year)
            .unwrap_or(f64::NAN)
            + later * DAY;
    }
    used.extend([Some(year), month, Some(day)].into_iter().flatten().map(|(index, _)| index));
    Some((used, Timeline::Calendar { offset: None }, times))
}

/// A time of day with no date. It passes midnight where it falls by more than half a day.
fn clock_only(columns: &Columns) -> Guess {
    let (index, column) = columns.iter().find(|(_, column)| column.is_stamped())?;
    let (mut days, mut last) = (0.0, f64::NAN);
    let unwrap = |&clock: &f64| {
        days += f64::from(clock - last < -DAY / 2.0) - f64::from(clock - last > DAY * 0.75);
        last = if clock.is_nan() { last } else { clock };
        clock + days * DAY
    };
    Some((vec![*index], Timeline::Elapsed, column.stamps.clocks.iter().map(unwrap).collect()))
}
