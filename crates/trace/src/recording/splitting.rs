//! One sheet's rows, split into series.

use std::sync::Arc;

use super::{Recording, Series};
use crate::limits::{MAX_NODES, MAX_SERIES};
use crate::roles::{self, Groups, Reading};
use crate::sheet::Sheet;
use crate::statistics::share;
use crate::vocabulary::VALUE;
use crate::{ReadError, ReadOptions, Role, TableSummary, Timeline};

impl Recording {
    pub(super) fn of_sheet(sheet: &mut Sheet, options: &ReadOptions) -> Result<Self, ReadError> {
        let reading = roles::assign(sheet, options)?;
        let groups =
            Groups::crossed(&[reading.nodes.as_ref(), reading.channels.as_ref()], sheet.rows());
        let mut members = vec![Vec::new(); groups.names.len()];
        let mut unplaced = Vec::new();
        for row in 0..sheet.rows() {
            match groups.of(row).filter(|_| !reading.times[row].is_nan()) {
                Some(group) => members[group].push(row as u32),
                None => unplaced.push(sheet.line(row)),
            }
        }
        let values: Vec<usize> = (0..sheet.columns.len())
            .filter(|&index| reading.roles[index].0 == Role::Value)
            .collect();
        if reading.nodes.as_ref().is_some_and(|nodes| nodes.names.len() > MAX_NODES)
            || members.len() * values.len() > MAX_SERIES
        {
            return Err(ReadError::TooManyNodes);
        }
        members.retain(|rows| !rows.is_empty());
        let time = |row: &u32| reading.times[*row as usize];
        if share(members.iter().flat_map(|rows| rows.windows(2)).take(10_000), |pair| {
            time(&pair[0]) > time(&pair[1])
        }) > 0.5
        {
            sheet.notes.push("The rows run newest first, and were put in time order.".to_owned());
            members.iter_mut().for_each(|rows| rows.reverse());
        }
        members.iter_mut().for_each(|rows| rows.sort_by(|a, b| time(a).total_cmp(&time(b))));
        check_cells(sheet, &reading, &values, &members)?;
        sheet.note_lines(
            &unplaced,
            if reading.nodes.is_some() {
                "there is no time or no node"
            } else {
                "there is no time"
            },
        );

        let logs_changes = sheet
            .columns
            .iter()
            .zip(&reading.roles)
            .any(|(column, (role, _))| *role == Role::Time && column.words.any_in("changed"));
        let tables = vec![TableSummary::of(sheet, &reading.roles)];
        let series = split(sheet, &reading, &values, &members);
        let (rows, notes) = (members.iter().map(Vec::len).sum(), std::mem::take(&mut sheet.notes));
        Ok(Self { series, timeline: reading.timeline, rows, tables, notes, logs_changes })
    }
}

/// A table of epochs is used as it stands, so a flaw in it is an error. In a log it is a note.
fn check_cells(
    sheet: &mut Sheet,
    reading: &Reading,
    values: &[usize],
    members: &[Vec<u32>],
) -> Result<(), ReadError> {
    let is_strict = reading.timeline == Timeline::Epochs;
    if let Some(error) = sheet.ragged.take().filter(|_| is_strict) {
        return Err(error);
    }
    let mut words = Vec::new();
    for column in values
        .iter()
        .map(|&index| &sheet.columns[index])
        .filter(|column| column.text_count + column.stamps.count > 0)
    {
        let is_word = |row: &usize| {
            column.number(*row).is_nan()
                && (column.text(*row).is_some()
                    || column.stamps.clocks.get(*row).is_some_and(|clock| !clock.is_nan()))
        };
        words.extend(
            members
                .iter()
                .flatten()
                .map(|&row| row as usize)
                .filter(is_word)
                .map(|row| (row, column)),
        );
    }
    if let Some(&(row, column)) = words.iter().min_by_key(|(row, _)| *row) {
        let cell = column.text(row).unwrap_or("a date").chars().take(40).collect();
        let error =
            ReadError::NotANumber { line: sheet.line(row), column: column.name.clone(), cell };
        if is_strict {
            return Err(error);
        }
        sheet.notes.push(format!(
            "Cells that hold no number count as missing: {}. The first is on {error}.",
            words.len()
        ));
    }
    let time = |row: u32| reading.times[row as usize];
    match members
        .iter()
        .flat_map(|rows| rows.windows(2))
        .find(|pair| is_strict && time(pair[0]) == time(pair[1]))
    {
        Some(pair) => Err(ReadError::RepeatedEpoch {
            line: sheet.line(pair[0].max(pair[1]) as usize),
            epoch: time(pair[0]),
        }),
        None => Ok(()),
    }
}

#[inline(never)]
fn gather(numbers: &[f64], rows: &[u32]) -> Vec<f64> {
    rows.iter().map(|&row| numbers.get(row as usize).copied().unwrap_or(f64::NAN)).collect()
}

/// Frees each column as it goes, so that the table is never held twice.
fn split(
    sheet: &mut Sheet,
    reading: &Reading,
    values: &[usize],
    members: &[Vec<u32>],
) -> Vec<Series> {
    let times: Vec<Arc<[f64]>> =
        members.iter().map(|rows| gather(&reading.times, rows).into()).collect();
    let units = reading.roles.iter().position(|(role, _)| *role == Role::Unit);
    let mut series = Vec::new();
    for &index in values {
        let column = std::mem::take(&mut sheet.columns[index]);
        // Among several columns of readings, a unit belongs to the one before it or of its quantity.
        let is_own = |&units: &usize| {
            let quantity = sheet.columns[units].words.quantity();
            values.len() == 1
                || column.words.all_in(&[VALUE])
                || if quantity.is_some() {
                    quantity == column.words.quantity()
                } else {
                    units == index + 1
                }
        };
        let units = units.filter(is_own);
        for (rows, times) in members.iter().zip(&times) {
            let first = rows[0] as usize;
            let name = |groups: &Option<Groups>| {
                groups.as_ref().and_then(|groups| Some(groups.names[groups.of(first)?].clone()))
            };
            let channel = match name(&reading.channels) {
                Some(quantity) if values.len() > 1 => format!("{quantity} {}", column.name),
                quantity => quantity.unwrap_or(column.name.clone()),
            };
            let unit = units
                .and_then(|units| sheet.columns[units].text(first))
                .unwrap_or(&column.unit)
                .to_owned();
            let values = gather(&column.numbers, rows);
            series.push(Series {
                node: name(&reading.nodes),
                channel,
                unit,
                times: times.clone(),
                values,
            });
        }
    }
    series
}
