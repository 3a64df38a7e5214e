//! Wide tables: one row for each epoch and one column for each node.

use std::collections::BTreeSet;

use crate::limits::{MAX_NODES, MAX_READINGS};
use crate::number::{is_missing, is_number};
use crate::table::{Row, Table};
use crate::{ReadError, Trace};

const TIME_WORDS: [&str; 12] = [
    "",
    "epoch",
    "time",
    "timestamp",
    "date",
    "datetime",
    "t",
    "step",
    "index",
    "sample",
    "round",
    "row",
];

/// Reads a wide table. An empty cell makes that node absent for that epoch.
pub fn read_trace(bytes: &[u8]) -> Result<Trace, ReadError> {
    let table = Table::new(bytes)?;
    let mut rows = table.rows().peekable();
    let header = find_header(&table, &mut rows)?;
    let first_cell = rows.peek().ok_or(ReadError::NoReadings)?.cell(0);
    let timed = names_time(header.cell(0)) || !(is_number(first_cell) || is_missing(first_cell));
    let first_node = usize::from(timed);
    let nodes = node_names(&table, &header, first_node)?;

    let (mut readings, mut times) = (Vec::new(), Vec::new());
    for row in rows {
        check_width(&table, &row, first_node + nodes.len())?;
        if readings.len() + nodes.len() > MAX_READINGS {
            return Err(ReadError::TooManyReadings);
        }
        for (column, node) in (first_node..).zip(&nodes) {
            let absent = is_missing(row.cell(column));
            readings.push(if absent { f64::NAN } else { table.number(&row, column, node)? });
        }
        if timed {
            times.push(time_key(&table, &row, header.cell(0))?);
        }
    }
    let absences = readings.iter().filter(|reading| reading.is_nan()).count();
    if absences == readings.len() {
        return Err(ReadError::NoReadings);
    }

    let mut notes = Vec::new();
    if let Some(order) = time_order(&table, &times)? {
        let width = nodes.len();
        readings =
            order.iter().flat_map(|&row| &readings[row * width..][..width]).copied().collect();
        notes.push("The rows were put in time order.".to_owned());
    }
    if absences > 0 {
        notes.push(format!("Cells without a reading: {absences}. Those nodes are absent there."));
    }
    let mut trace = Trace::new(nodes, readings);
    trace.notes = notes;
    Ok(trace)
}

/// Titles above the header fill few of their cells.
fn find_header(table: &Table, rows: &mut impl Iterator<Item = Row>) -> Result<Row, ReadError> {
    let header = rows
        .find(|row| row.filled() * 2 > table.width || row.cell(0).eq_ignore_ascii_case("epoch"))
        .ok_or(ReadError::NoHeader)?;
    let is_data = |cell: &str| is_number(cell) || is_missing(cell);
    let starts_like_data = header.cell(0).starts_with(|c: char| c.is_ascii_digit() || c == '-');
    if starts_like_data && header.cells().skip(1).all(is_data) {
        return Err(ReadError::NoHeader);
    }
    Ok(header)
}

pub fn names_time(header: &str) -> bool {
    let first_word = header.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    TIME_WORDS.iter().any(|word| first_word.eq_ignore_ascii_case(word))
}

fn node_names(table: &Table, header: &Row, first_node: usize) -> Result<Vec<String>, ReadError> {
    let mut names: Vec<String> = header.cells().skip(first_node).map(str::to_owned).collect();
    while names.pop_if(|name| name.is_empty()).is_some() {}
    if names.is_empty() {
        return Err(ReadError::NoReadings);
    }
    if names.len() > MAX_NODES {
        return Err(ReadError::TooManyNodes);
    }
    let mut seen = BTreeSet::new();
    for (column, name) in (first_node + 1..).zip(&names) {
        if name.is_empty() {
            return Err(ReadError::UnnamedColumn { line: table.line_of(header), column });
        }
        if !seen.insert(name) {
            return Err(ReadError::RepeatedNode { line: table.line_of(header), id: name.clone() });
        }
    }
    Ok(names)
}

fn check_width(table: &Table, row: &Row, expected: usize) -> Result<(), ReadError> {
    if row.width() < expected || row.cells().skip(expected).any(|cell| !cell.is_empty()) {
        return Err(ReadError::Ragged { line: table.line_of(row), found: row.width(), expected });
    }
    Ok(())
}

/// A number as it stands; any other time as its groups of digits.
fn time_key(table: &Table, row: &Row, name: &str) -> Result<Vec<f64>, ReadError> {
    let cell = row.cell(0);
    if let Some(number) = table.try_number(cell) {
        return Ok(vec![number]);
    }
    let groups: Vec<f64> = cell.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
    if groups.is_empty() {
        table.number(row, 0, name).map(|number| vec![number])
    } else {
        Ok(groups)
    }
}

/// The order to read the rows in, if it is not the file's own.
fn time_order(table: &Table, times: &[Vec<f64>]) -> Result<Option<Vec<usize>>, ReadError> {
    let mut order: Vec<usize> = (0..times.len()).collect();
    if times.iter().all(|time| time.len() == 1) {
        order.sort_by(|&a, &b| times[a][0].total_cmp(&times[b][0]));
    } else if times.windows(2).filter(|pair| pair[0] > pair[1]).count() * 2 > times.len() {
        // In any spelling of dates, most steps change only the finest field.
        order.reverse();
    }
    if let Some(pair) = order.windows(2).find(|pair| times[pair[0]] == times[pair[1]]) {
        let mut rows = table.rows();
        find_header(table, &mut rows)?;
        let row = rows.nth(pair[0].max(pair[1])).expect("this row was read before");
        return Err(ReadError::RepeatedEpoch {
            line: table.line_of(&row),
            epoch: row.cell(0).into(),
        });
    }
    Ok((!order.is_sorted()).then_some(order))
}
