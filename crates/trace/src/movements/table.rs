//! A row for each fix: a time, a node, and x and y or latitude and longitude.

use std::collections::{BTreeMap, BTreeSet};

use super::{Movements, check_size, fault, in_reach};
use crate::cell::conversion;
use crate::sheet::{Column, Sheet};
use crate::statistics::extent;
use crate::vocabulary::Words;
use crate::vocabulary::{CALENDAR, COUNTER, LATITUDE, LONGITUDE, NODE, NUMBERING, PLACE, TIME};
use crate::{Point, ReadError, ReadOptions, Timeline, formats, places, roles};

/// What moves, where it is not called a node.
const MOVERS: &str = "vehicle veh user person agent track tracker taxi bus car individual animal";
/// Words that may go with an axis's name. With any other, as in "accel_x", it is a reading.
const QUALIFIERS: &str = "pos position coord coordinate location loc gps utm m km mm cm ft \
                          metres meters deg degrees decimal";
/// Other columns that a log of movements may have.
const ASIDES: &str = "speed velocity vx vy heading bearing course angle alt altitude elevation \
                      accuracy hdop satellites";

/// The columns' places in the sheet.
struct Layout {
    node: usize,
    axes: [usize; 2],
    in_degrees: bool,
    /// `None` if it is split over several, or has to be recognised by its cells.
    time: Option<usize>,
}

fn is_time(column: &Column) -> bool {
    column.is_stamped()
        || column.words.any_in(TIME)
        || column.words.all_in(&["t s ms sec secs seconds"])
}

fn lay_out(sheet: &Sheet) -> Option<Layout> {
    let columns = &sheet.columns;
    if !sheet.has_header {
        let layout = Layout { node: 1, axes: [2, 3], in_degrees: false, time: Some(0) };
        return (columns.len() == 4).then_some(layout);
    }
    let axis = |names: &str| {
        let is_axis =
            |words: &Words| words.any_in(names) && words.all_in(&[names, QUALIFIERS, MOVERS, NODE]);
        columns.iter().position(|column| is_axis(&column.words))
    };
    let metres = axis("x xpos posx easting").zip(axis("y ypos posy northing"));
    let (x, y) = metres.or(axis(LONGITUDE).zip(axis(LATITUDE)))?;
    let others = || (0..columns.len()).filter(|index| ![x, y].contains(index));
    let named = |names: &&str| {
        let is_id =
            |column: &Column| !column.is_stamped() && (column.is_whole() || !column.is_numeric());
        others().find(|&at| columns[at].words.any_in(names) && is_id(&columns[at]))
    };
    let node = [NODE, MOVERS, NUMBERING, PLACE].iter().find_map(named)?;
    let times: Vec<usize> = others().filter(|&at| at != node && is_time(&columns[at])).collect();
    let time = (times.len() == 1).then(|| times[0]);
    Some(Layout { node, axes: [x, y], in_degrees: metres.is_none(), time })
}

fn sheet_of(name: &str, bytes: &[u8]) -> Result<Sheet, ReadError> {
    let mut sheets = formats::read(name, bytes, &ReadOptions::default(), &mut |_| {})?;
    let index = sheets.iter().position(|sheet| lay_out(sheet).is_some());
    Ok(sheets.swap_remove(index.ok_or(ReadError::NotMovements)?))
}

/// It has names, nodes that come back, and nothing that a sensor might have read.
pub fn is_in(name: &str, head: &[u8]) -> bool {
    let Ok(sheet) = sheet_of(name, head) else { return false };
    let Some(Layout { node, axes, .. }) = lay_out(&sheet) else { return false };
    let is_reading = |(index, column): (usize, &Column)| {
        let (low, high) = extent(column.numbers.iter().copied());
        let is_known = index == node || axes.contains(&index) || is_time(column);
        let is_aside = column.name.is_empty()
            || column.words.any_in(ASIDES) && column.words.quantity().is_none()
            || column.words.all_in(&[CALENDAR, COUNTER, NUMBERING])
            || column.words.all_in(&["z", QUALIFIERS]) && low == high;
        column.is_numeric() && !is_known && !is_aside
    };
    let ids: BTreeSet<_> = (0..sheet.rows()).map(|row| sheet.columns[node].key(row)).collect();
    sheet.has_header
        && ids.len() < sheet.rows()
        && sheet.columns.iter().any(is_time)
        && !sheet.columns.iter().enumerate().any(is_reading)
}

pub fn read(name: &str, bytes: &[u8]) -> Result<Movements, ReadError> {
    read_sheet(name, bytes).map_err(|error| match error {
        // A file of movements has no settings with which to answer these.
        ReadError::AmbiguousDates { line, cell } => {
            fault(line, format!("{cell} could be day-first or month-first; write the year first"))
        }
        ReadError::AmbiguousDecimal { line, cell } => fault(
            line,
            format!("the comma in {cell:?} could mark decimals or thousands; use decimal points"),
        ),
        ReadError::NoReadings | ReadError::AmbiguousSeparator { .. } => ReadError::NotMovements,
        other => other,
    })
}

fn read_sheet(name: &str, bytes: &[u8]) -> Result<Movements, ReadError> {
    let mut sheet = sheet_of(name, bytes)?;
    let layout = lay_out(&sheet).ok_or(ReadError::NotMovements)?;
    sheet.ragged.take().map_or(Ok(()), Err)?;
    check_size(0, sheet.rows())?;
    let mut movements = Movements { notes: std::mem::take(&mut sheet.notes), ..Default::default() };
    let taken = [layout.node, layout.axes[0], layout.axes[1]];
    let (timeline, times) = roles::times(&sheet, &taken, layout.time, &mut movements.notes)?;
    if timeline == Timeline::Rows {
        return Err(ReadError::NotMovements);
    }

    let (mut indices, mut fixes, mut unplaced) = (BTreeMap::new(), Vec::new(), Vec::new());
    for (row, &time) in times.iter().enumerate() {
        let (line, node) = (sheet.line(row), &sheet.columns[layout.node]);
        let Some(place) = place(&sheet, &layout, row)? else {
            unplaced.extend(node.key(row).map(|_| line));
            continue;
        };
        let key = node.key(row).ok_or_else(|| fault(line, "it names no node"))?;
        if time.is_nan() {
            return Err(fault(line, "its time is missing or cannot be read"));
        }
        let index = *indices.entry(key).or_insert_with(|| {
            movements.ids.extend(node.id(row));
            movements.ids.len() - 1
        });
        check_size(movements.ids.len(), 0)?;
        fixes.push((index, in_reach(line, time)?, place, line));
    }
    fixes.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    fixes.dedup_by_key(|(node, time, place, _)| (*node, *time, *place));
    if let Some(pair) = fixes.windows(2).find(|at| (at[0].0, at[0].1) == (at[1].0, at[1].1)) {
        let (id, other) = (&movements.ids[pair[0].0], pair[0].3);
        let cause = format!("line {other} has the node {id:?} elsewhere at the same time");
        return Err(fault(pair[1].3, cause));
    }
    if layout.in_degrees {
        places::to_metres(fixes.iter_mut().map(|fix| &mut fix.2).collect());
    }
    let (first, last) = extent(fixes.iter().map(|fix| fix.1));
    let each_node = fixes.len() as f64 / movements.ids.len() as f64;
    // A spreadsheet counts days from 1899. As seconds, these would be hundreds of fixes in each.
    let in_days = timeline == Timeline::Counted
        && (30_000.0..70_000.0).contains(&first)
        && (last - first) / each_node < 0.005;
    let seconds = |time: f64| match in_days {
        true => ((time - first) * 864_000.0).round() / 10.0,
        false => time - first,
    };
    if timeline == Timeline::Counted {
        let unit = if in_days { "a spreadsheet's days" } else { "seconds" };
        movements.notes.push(format!("The times have no unit, and are taken as {unit}."));
    }
    let tracks = fixes.chunk_by(|a, b| a.0 == b.0);
    movements.waypoints =
        tracks.map(|track| track.iter().map(|fix| (seconds(fix.1), fix.2)).collect()).collect();

    sheet.note_lines(&unplaced, "there is no place");
    movements.notes.append(&mut sheet.notes);
    if !sheet.has_header {
        movements.notes.push("The columns are taken as time, node, x and y.".to_owned());
    }
    Ok(movements)
}

/// `None` where a receiver had no fix.
fn place(sheet: &Sheet, layout: &Layout, row: usize) -> Result<Option<Point>, ReadError> {
    let (line, columns) = (sheet.line(row), layout.axes.map(|index| &sheet.columns[index]));
    let is_header = columns[0].text(row) == Some(&columns[0].name);
    if is_header || columns.iter().any(|column| column.key(row).is_none()) {
        return Ok(None);
    }
    let coordinate = |axis: usize| {
        let (column, most_degrees) = (columns[axis], [360.0, 90.0][axis]);
        let name = if sheet.has_header { &column.name } else { ["x", "y"][axis] };
        let metres_each = match &column.unit[..] {
            "ft" => 0.3048,
            "cm" => 0.01,
            unit => conversion(unit, "m").unwrap_or(1.0),
        };
        match column.number(row) {
            number if number.is_nan() => {
                let cell = column.id(row).unwrap_or_default();
                Err(ReadError::NotANumber { line, column: name.to_owned(), cell })
            }
            number if layout.in_degrees && number.abs() > most_degrees => {
                Err(fault(line, format!("{name} is {number}, past {most_degrees} degrees")))
            }
            number => in_reach(line, number * metres_each),
        }
    };
    Ok(Some(Point { x: coordinate(0)?, y: coordinate(1)? }))
}
