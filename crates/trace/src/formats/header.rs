//! Where the data begins, and which of the rows above it name its columns and units.

use std::collections::BTreeSet;

use super::dialect::{Dialect, Row};
use crate::cell::{Stamp, is_missing};
use crate::statistics::share;
use crate::vocabulary::{TIME, Words, is_unit};
use crate::{ReadError, Separator};

pub struct Heading {
    pub first_data_line: usize,
    /// The header's line and a name for each column.
    pub names: Option<(usize, Vec<String>)>,
    pub units: Vec<String>,
    /// Lines above the data that are neither.
    pub other_lines: usize,
}

/// What the rows of data look like.
struct Shape {
    typed: Vec<bool>,
    /// A column that every such row fills, and whether it holds stamps.
    anchor: (usize, bool),
}

impl Shape {
    fn of(dialect: &Dialect) -> Option<Self> {
        let body: Vec<&Row> = dialect
            .sample
            .iter()
            .filter(|row| row.cells.len() == dialect.width && row.typed.contains(&true))
            .collect();
        let body = &body[body.len() / 2..];
        let is_typed = |column: usize| {
            share(body.iter().filter(|row| !is_missing(&row.cells[column])), |row| {
                row.typed[column]
            }) >= 0.5
        };
        let typed: Vec<bool> = (0..dialect.width).map(is_typed).collect();
        let is_full =
            |column: &usize| typed[*column] && share(body.iter(), |row| row.typed[*column]) > 0.8;
        let stamped = |column: &usize| {
            share(body.iter().take(5), |row| Stamp::parse(&row.cells[*column]).is_some()) > 0.5
        };
        let full = (0..dialect.width).filter(is_full);
        let anchor = full.clone().take(12).find(stamped).map(|column| (column, true));
        let anchor = anchor.or(full.map(|column| (column, false)).next());
        Some(Self {
            anchor: anchor
                .or(typed.iter().position(|&typed| typed).map(|column| (column, false)))?,
            typed,
        })
    }

    fn fits(&self, row: &Row) -> bool {
        let (anchor, is_stamp) = self.anchor;
        let is_anchored = row.typed.get(anchor) == Some(&true)
            && (!is_stamp || Stamp::parse(&row.cells[anchor]).is_some());
        let cells = row.cells.iter().zip(&row.typed).zip(&self.typed);
        let judged = cells.filter(|((cell, _), expected)| **expected && !is_missing(cell));
        is_anchored
            && row.cells.len() * 2 > self.typed.len()
            && share(judged, |((_, typed), _)| *typed) >= 0.5
    }

    /// How much a row looks like the names of these columns. Zero means not at all.
    fn naming(&self, names: &[String]) -> usize {
        let width = self.typed.len();
        let distinct: BTreeSet<&String> =
            names.iter().take(width).filter(|name| !name.is_empty()).collect();
        let named_typed = names
            .iter()
            .zip(&self.typed)
            .filter(|(name, typed)| **typed && !name.is_empty())
            .count();
        let typed = self.typed.iter().filter(|typed| **typed).count();
        let names_time =
            names.iter().take(12).any(|name| name.len() < 40 && Words::of(name).any_in(TIME));
        let is_too_wide = names.iter().skip(width).any(|name| !name.is_empty());
        if named_typed * 2 < typed || distinct.len() < width.min(2) || is_too_wide && !names_time {
            return 0;
        }
        let plain = distinct.iter().filter(|name| name.len() == 1 || !is_unit(name)).count();
        1 + distinct.len() + plain + if names_time && !is_too_wide { width } else { 0 }
    }
}

/// A row's cells without a comment's "#", and lined up with the data.
fn as_names(row: &Row, first_data: Option<&Row>, separator: Separator) -> Vec<String> {
    let mut names = row.cells.clone();
    // A header pasted from a web page is spaced with no-break spaces.
    if separator == Separator::Space && names.len() == 1 {
        names = names[0].split_whitespace().map(str::to_owned).collect();
        names.resize(names.len().max(1), String::new());
    }
    if names[0] == "#" && separator == Separator::Space {
        names.remove(0);
    } else if names[0] != "#" {
        names[0] = names[0].trim_start_matches(['#', ' ']).to_owned();
    }
    // One name often covers a date and a time that a space parts, and R leaves its row names unnamed.
    let Some(data) =
        first_data.map(|row| &row.cells).filter(|cells| !cells[cells.len() - 1].is_empty())
    else {
        return names;
    };
    let is_clock = |cell: &String| Stamp::parse(cell).is_some_and(|stamp| stamp.date.is_none());
    let clock = data.iter().position(is_clock).filter(|_| separator == Separator::Space);
    let has_row_names = data[0] == "1" && !names.iter().any(|name| Words::of(name).any_in("epoch"));
    match (data.len().saturating_sub(names.len()), clock, has_row_names) {
        (1, Some(clock), _) => names.insert(clock, String::new()),
        (1, None, true) => names.insert(0, String::new()),
        (2, Some(clock), true) => {
            [0, clock].into_iter().for_each(|place| names.insert(place, String::new()))
        }
        _ => {}
    }
    names
}

pub fn find(dialect: &Dialect, header_line: Option<usize>) -> Result<Heading, ReadError> {
    let shape = Shape::of(dialect).ok_or(ReadError::NoReadings)?;
    let rows = &dialect.sample;
    let data_from = |from: usize| (from..rows.len()).find(|&index| shape.fits(&rows[index]));
    let names_of =
        |index: usize, start: usize| as_names(&rows[index], rows.get(start), dialect.separator);
    // Of equal rows, the last is the header if it is the only column, and else the first.
    let best_above = |start: usize| {
        let scored = (0..start).map(|index| {
            (
                shape.naming(&names_of(index, start)),
                if dialect.width == 1 { index } else { start - index },
                index,
            )
        });
        scored.max().filter(|(score, ..)| *score > 0).map(|(.., index)| index)
    };

    let (header, start) = match header_line {
        Some(0) => (None, data_from(0)),
        Some(line) => {
            let message = format!("line {line} is empty, or too far down to be the header");
            let header = rows
                .iter()
                .position(|row| row.line == line)
                .ok_or(ReadError::Setting { key: "read.header_line", message })?;
            (Some(header), data_from(header + 1))
        }
        None => {
            let start = data_from(0).ok_or(ReadError::NoReadings)?;
            // A logger's own details, above its header, can look like a row of data.
            let later = (start..rows.len().min(start + 30)).find(|&index| {
                !shape.fits(&rows[index]) && shape.naming(&rows[index].cells) > 2 * dialect.width
            });
            match (best_above(start), later) {
                (None, Some(header)) if dialect.width > 1 && header - start < 6 => {
                    (Some(header), data_from(header + 1))
                }
                (header, _) => (header, Some(start)),
            }
        }
    };
    let start = start.ok_or(ReadError::NoReadings)?;

    let is_units = |&index: &usize| {
        let names = names_of(index, start);
        let cells =
            names.iter().zip(&shape.typed).filter(|(cell, typed)| **typed && !cell.is_empty());
        names.len() >= dialect.width && share(cells, |(cell, _)| is_unit(cell)) >= 0.34
    };
    let beside =
        header.into_iter().flat_map(|header| (header + 1..start).chain(header.checked_sub(1)));
    let units = { beside }.find(is_units);
    // Rows just above the first full one are data too if they only lack its anchor.
    let lacks_anchor = |index: &usize| {
        rows[*index].cells.len() == dialect.width
            && rows[*index].typed.contains(&true)
            && !shape.anchor.1
            && Some(*index) != units
    };
    let start = header
        .and_then(|header| (header + 1..start).rev().take_while(lacks_anchor).last())
        .unwrap_or(start);
    // Names that repeat are the lower halves of names on two rows.
    let full_names = |header: usize| {
        let names = names_of(header, start);
        let repeats = (1..names.len())
            .any(|index| !names[index].is_empty() && names[..index].contains(&names[index]));
        let above = header.checked_sub(1).filter(|&above| {
            repeats && Some(above) != units && rows[above].cells.len() == names.len()
        });
        let Some(above) = above else { return names };
        rows[above]
            .cells
            .iter()
            .zip(names)
            .map(|(upper, lower)| format!("{upper} {lower}").trim().to_owned())
            .collect()
    };
    Ok(Heading {
        first_data_line: rows[start].line,
        names: header.map(|index| (rows[index].line, full_names(index))),
        units: units.map(|index| names_of(index, start)).unwrap_or_default(),
        other_lines: start - header.iter().chain(&units).count(),
    })
}
