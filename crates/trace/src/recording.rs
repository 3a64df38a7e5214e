//! Readings as they were recorded: one series for each node and channel, each with its own times.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::limits::{MAX_NODES, MAX_SERIES};
use crate::roles::{self, Groups, Reading};
use crate::sheet::Sheet;
use crate::statistics::{extent, share};
use crate::vocabulary::VALUE;
use crate::{
    Contents, Document, FileError, ReadError, ReadOptions, Role, TableSummary, Timeline, codes,
    places,
};

pub struct Recording {
    pub(crate) series: Vec<Series>,
    pub(crate) timeline: Timeline,
    pub(crate) rows: usize,
    pub(crate) tables: Vec<TableSummary>,
    pub(crate) notes: Vec<String>,
    /// The time column says that rows are written on change.
    pub(crate) logs_changes: bool,
}

pub struct Series {
    pub node: Option<String>,
    pub channel: String,
    pub unit: String,
    /// In order. The channels of a node share them.
    pub times: Arc<[f64]>,
    /// NaN where a row has no reading.
    pub values: Vec<f64>,
}

impl Recording {
    /// Files that name no nodes are one node each, unless they follow one another in time.
    pub fn new(documents: Vec<Document>, options: &ReadOptions) -> Result<Self, FileError> {
        let mut sheets: Vec<Sheet> = Vec::new();
        for mut document in documents {
            if document.sheets.len() > 1 && document.holds(Contents::Readings) {
                document.sheets.retain(|sheet| places::contents(sheet) == Contents::Readings);
            }
            sheets.append(&mut document.sheets);
        }
        let name = sheets.first().map(|sheet| sheet.name.clone()).unwrap_or_default();
        let read = |mut sheet: Sheet| {
            Self::of_sheet(&mut sheet, options).map_err(|cause| cause.in_file(&sheet.name))
        };
        let parts = sheets.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
        Self::join(parts, options).map_err(|cause| cause.in_file(&name))
    }

    fn of_sheet(sheet: &mut Sheet, options: &ReadOptions) -> Result<Self, ReadError> {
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

    fn join(mut parts: Vec<Self>, options: &ReadOptions) -> Result<Self, ReadError> {
        let setting = |key, message| Err(ReadError::Setting { key, message });
        let known = |name: &String| {
            parts.iter().flat_map(|part| &part.tables[0].columns).any(|column| column.name == *name)
        };
        if let Some(name) = options.columns.keys().find(|name| !known(name)) {
            return setting("read.columns", format!("there is no column {name:?}"));
        }
        let on_calendar = |part: &Self| matches!(part.timeline, Timeline::Calendar { .. });
        if let Some(odd) = parts.iter().find(|part| on_calendar(part) != on_calendar(&parts[0])) {
            let (first, odd) = (&parts[0].tables[0].name, &odd.tables[0].name);
            return setting(
                "read.columns",
                format!("only one of {first} and {odd} has dates, so they cannot be lined up"),
            );
        }
        let mut notes =
            if parts.len() > 1 { name_nodes_after_files(&mut parts) } else { Vec::new() };
        let mut parts = parts.into_iter();
        let mut whole = parts.next().ok_or(ReadError::Empty)?;
        for mut part in parts {
            part.notes.retain(|note| !whole.notes.contains(note));
            notes.extend(
                part.notes.iter().take(3).map(|note| format!("{}: {note}", part.tables[0].name)),
            );
            whole.series.append(&mut part.series);
            whole.tables.append(&mut part.tables);
            whole.rows += part.rows;
            whole.timeline =
                if whole.timeline == Timeline::Epochs { Timeline::Counted } else { whole.timeline };
        }
        whole.notes.extend(notes.into_iter().take(12));
        whole.series = merge(whole.series);
        if whole.timeline != Timeline::Epochs || options.missing.is_some() {
            whole.notes.extend(codes::remove(&mut whole.series, options.missing.as_deref()));
        }
        let has_readings = |series: &Series| series.values.iter().any(|value| !value.is_nan());
        if !whole.series.iter().any(has_readings) {
            return Err(ReadError::NoReadings);
        }
        whole.series.retain(|series| whole.timeline == Timeline::Epochs || has_readings(series));
        Ok(whole)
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

fn name_nodes_after_files(parts: &mut [Recording]) -> Vec<String> {
    let span = |part: &Recording| {
        extent(
            part.series
                .iter()
                .flat_map(|series| [series.times[0], series.times[series.times.len() - 1]]),
        )
    };
    let mut spans: Vec<(f64, f64)> = parts.iter().map(span).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    if spans.windows(2).all(|pair| pair[0].1 <= pair[1].0) {
        return vec![format!(
            "The {} files follow one another in time, so they are read as one.",
            parts.len()
        )];
    }
    let mut notes = Vec::new();
    let channels = |part: &Recording| {
        part.series.iter().map(|series| series.channel.clone()).collect::<Vec<_>>()
    };
    let first = channels(&parts[0]);
    // Loggers put their serial numbers into their headers.
    if parts[1..].iter().all(|part| {
        part.series.len() == first.len() && channels(part).iter().all(|name| !first.contains(name))
    }) {
        parts
            .iter_mut()
            .flat_map(|part| part.series.iter_mut().zip(&first))
            .for_each(|(series, name)| series.channel.clone_from(name));
        notes.push(
            "The files name their columns differently, so the columns are matched by their order."
                .to_owned(),
        );
    }
    let stem = |path: &str| path.rsplit_once('.').map_or(path, |(stem, _)| stem).to_owned();
    let short = |path: &str| stem(path.rsplit(['/', '\\']).next().unwrap_or(path));
    let are_distinct =
        parts.iter().map(|part| short(&part.tables[0].name)).collect::<BTreeSet<_>>().len()
            == parts.len();
    let mut named = 0;
    for part in
        parts.iter_mut().filter(|part| part.series.iter().all(|series| series.node.is_none()))
    {
        let path = &part.tables[0].name;
        let node = if are_distinct { short(path) } else { path.clone() };
        part.series.iter_mut().for_each(|series| series.node = Some(node.clone()));
        named += 1;
    }
    notes
        .extend((named > 0).then(|| format!("Each of {named} files is one node, named after it.")));
    notes
}

/// Joins the series that several files have for one node and channel.
fn merge(all: Vec<Series>) -> Vec<Series> {
    let (mut places, mut pieces) = (BTreeMap::new(), Vec::<Vec<Series>>::new());
    for series in all {
        let place =
            *places.entry((series.node.clone(), series.channel.clone())).or_insert(pieces.len());
        pieces.resize_with(pieces.len().max(place + 1), Vec::new);
        pieces[place].push(series);
    }
    let join = |mut pieces: Vec<Series>| {
        if pieces.len() > 1 {
            let mut rows: Vec<(f64, f64)> = pieces
                .iter()
                .flat_map(|piece| piece.times.iter().copied().zip(piece.values.iter().copied()))
                .collect();
            rows.sort_by(|a, b| a.0.total_cmp(&b.0));
            (pieces[0].times, pieces[0].values) =
                (rows.iter().map(|row| row.0).collect(), rows.iter().map(|row| row.1).collect());
        }
        pieces.swap_remove(0)
    };
    pieces.into_iter().map(join).collect()
}
