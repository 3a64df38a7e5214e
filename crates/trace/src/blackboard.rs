//! A small table as a lecturer types or pastes it, with a row or a column for each node.

use crate::cell::{is_missing, is_number, is_unclear, parse_number, proved_mark};
use crate::{DecimalMark, Trace};

/// The table travels in a link. Anything longer is better opened as a file.
pub const MAX_TABLE_BYTES: usize = 64_000;

const EPOCH_WORDS: [&str; 7] = ["epochs", "epoch", "time", "round", "step", "t", "#"];
const NODE_WORDS: [&str; 7] = ["node", "nodes", "sensor", "sensors", "mote", "id", "name"];
/// What a spreadsheet adds under or beside the readings.
const SUMMARY_WORDS: [&str; 4] = ["total", "sum", "average", "mean"];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TableError {
    #[error("the table is over {} kB; open it as a file instead", MAX_TABLE_BYTES / 1000)]
    TooLong,
    #[error("the table has no readings; type a row for each node, such as “A 20 21 25”")]
    Empty,
    #[error(
        "it is not clear whether the rows or the columns are nodes; start each node's row with a \
         name such as A, or put the names in the first row"
    )]
    Unnamed,
    #[error(
        "the row that starts with “{start}” has {cells} cells, and the last row {width}; type - \
         for a missing reading"
    )]
    Ragged { start: String, cells: usize, width: usize },
    #[error(
        "two nodes are called “{0}”; a name with spaces needs commas or tabs between the cells"
    )]
    Repeated(String),
    #[error("“{cell}”, a reading of node {node}, is not a number")]
    NotANumber { cell: String, node: String },
    #[error(
        "the comma in “{0}” could mark decimals or thousands; write it with a point or without"
    )]
    UnclearComma(String),
}

type Rows = Vec<Vec<String>>;

/// Reads a few readings that were typed out, with a line for each node.
pub fn read_table(text: &str) -> Result<Trace, TableError> {
    if text.len() > MAX_TABLE_BYTES {
        return Err(TableError::TooLong);
    }
    let rows = by_node(without_summaries(squared(split(text))?))?;
    let (names, epochs): (Vec<String>, _) =
        (rows.iter().map(|row| row[0].clone()).collect(), rows[0].len());
    if let Some(at) = (1..names.len()).find(|&at| names[..at].contains(&names[at])) {
        return Err(TableError::Repeated(names[at].clone()));
    }
    let mark = rows.iter().flat_map(|row| &row[1..]).find_map(|cell| proved_mark(cell));
    let reading = |row: &Vec<String>, epoch: usize| match &row[epoch] {
        cell if is_missing(cell) => Ok(f64::NAN),
        cell if mark.is_none() && is_unclear(cell) => Err(TableError::UnclearComma(cell.clone())),
        cell => parse_number(cell, mark.unwrap_or(DecimalMark::Point))
            .ok_or_else(|| TableError::NotANumber { cell: cell.clone(), node: row[0].clone() }),
    };
    let cells = (1..epochs).flat_map(|epoch| rows.iter().map(move |row| reading(row, epoch)));
    let readings = cells.collect::<Result<Vec<f64>, _>>()?;
    if readings.iter().all(|reading| reading.is_nan()) {
        return Err(TableError::Empty);
    }
    Ok(Trace::new(names, readings))
}

/// Lines as cells. The last line, which is never a title, shows the separator.
fn split(text: &str) -> Rows {
    let has_content = |line: &&str| line.chars().any(char::is_alphanumeric);
    let lines: Vec<&str> =
        text.trim_start_matches('\u{feff}').lines().filter(has_content).collect();
    let last = lines.last().copied().unwrap_or_default();
    let words = |line: &str| -> Vec<String> {
        line.split_whitespace().map(|word| word.trim_end_matches([',', ':']).to_owned()).collect()
    };
    let is_spaced = words(last).iter().filter(|word| is_number(word)).count() > 1;
    let separator = ['\t', '|', ';'].into_iter().find(|&mark| last.contains(mark));
    let Some(separator) = separator.or((last.contains(',') && !is_spaced).then_some(',')) else {
        return lines.into_iter().map(words).collect();
    };
    let cells = |line: &str| {
        // A colon after a name, as in "A: 1,2,3", parts it from its readings.
        let line = match line.split_once(": ").filter(|(name, _)| !name.contains(separator)) {
            Some((name, readings)) => format!("{name}{separator}{readings}"),
            None => line.to_owned(),
        };
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).delimiter(separator as u8);
        let record = reader.from_reader(line.as_bytes()).records().flatten().next();
        let cell = |cell: &str| cell.trim().trim_end_matches(':').to_owned();
        record.iter().flatten().map(cell).collect()
    };
    lines.into_iter().map(cells).collect()
}

/// Without titles and empty margins, and with every row as long as the last.
fn squared(mut rows: Rows) -> Result<Rows, TableError> {
    let filled = |row: &[String]| row.iter().filter(|cell| !cell.is_empty()).count();
    let numbers = |row: &[String]| row.iter().filter(|cell| is_number(cell)).count();
    let full = rows.last().map(|row| filled(row)).ok_or(TableError::Empty)?;
    let is_title = |row: &[String], next: &[String]| {
        let is_header = (full - 1..=full).contains(&filled(row)) || filled(row) == filled(next);
        (numbers(row) == 0 || numbers(row) == 1 && filled(row) > 2 || filled(row) == 1)
            && (!is_header || numbers(next) == 0)
    };
    let titles = rows.windows(2).take_while(|pair| is_title(&pair[0], &pair[1])).count();
    rows.drain(..titles);

    let is_used = |column: &usize| {
        rows.iter().any(|row| row.get(*column).is_some_and(|cell| !cell.is_empty()))
    };
    let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
    let (first, last) = ((0..widest).find(is_used), (0..widest).rfind(is_used));
    for row in &mut rows {
        row.truncate(last.map_or(0, |last| last + 1));
        row.drain(..first.unwrap_or(0).min(row.len()));
    }
    let width = rows[rows.len() - 1].len();
    // Spaces cannot show an empty corner.
    if rows[0].len() + 1 == width && (numbers(&rows[0]) == 0 || step(&rows[0]) == Some(1.0)) {
        rows[0].insert(0, String::new());
    }
    match rows.iter().find(|row| row.len() != width) {
        Some(row) => Err(TableError::Ragged { start: row[0].clone(), cells: row.len(), width }),
        None => Ok(rows),
    }
}

fn without_summaries(mut rows: Rows) -> Rows {
    let is_summary =
        |cell: &String| SUMMARY_WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word));
    while rows.len() > 1 && is_summary(&rows[rows.len() - 1][0]) {
        rows.pop();
    }
    while rows[0].len() > 1 && rows[0].last().is_some_and(is_summary) {
        rows.iter_mut().for_each(|row| _ = row.pop());
    }
    rows
}

/// A row for each node: its name, then its readings.
fn by_node(rows: Rows) -> Result<Rows, TableError> {
    let corner = rows[0][0].to_lowercase();
    let (says_epoch, says_node) =
        (EPOCH_WORDS.contains(&&corner[..]), NODE_WORDS.contains(&&corner[..]));
    let columns: Rows =
        (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at].clone()).collect()).collect();
    let has_corner = says_epoch || says_node || corner.is_empty();
    let are_names = |cells: &[String]| {
        let cells = if cells.len() == 1 && !has_corner { cells } else { &cells[1..] };
        2 * cells.iter().filter(|cell| !is_missing(cell) && !is_epoch(cell)).count() > cells.len()
    };
    let mut nodes = match (are_names(&columns[0]), are_names(&rows[0])) {
        (true, false) => rows,
        (false, true) => columns,
        _ if says_node => rows,
        _ if says_epoch => columns,
        _ => return Err(TableError::Unnamed),
    };
    let are_labels = nodes[0][1..].iter().all(|cell| is_epoch(cell) && !is_number(cell));
    // A node may be called T.
    if has_corner && (corner != "t" || step(&nodes[0][1..]).is_some()) || are_labels {
        nodes.remove(0);
    }
    match nodes.iter().any(|node| node[0].is_empty()) {
        true => Err(TableError::Unnamed),
        false if nodes.is_empty() => Err(TableError::Empty),
        false => Ok(nodes),
    }
}

/// What the cells count up by, if they do.
fn step(cells: &[String]) -> Option<f64> {
    let epochs: Vec<f64> = cells.iter().map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
    let step = epochs.get(1).map_or(1.0, |second| second - epochs[0]);
    (step > 0.0 && epochs.windows(2).all(|pair| pair[1] - pair[0] == step)).then_some(step)
}

/// Such as "3", "t3", "Epoch 3" or a time.
fn is_epoch(cell: &str) -> bool {
    let lower = cell.to_lowercase();
    let number = EPOCH_WORDS.iter().find_map(|word| lower.strip_prefix(word)).unwrap_or(&lower);
    let is_time = cell.starts_with(|c: char| c.is_ascii_digit())
        && cell.matches([':', '-', '/']).count() > usize::from(!cell.contains(':'));
    is_time || is_number(number.trim_start_matches([' ', '=', '_']))
}
