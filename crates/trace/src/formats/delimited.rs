//! Text with a separator between its cells.

use super::Progress;
use super::dialect::{Dialect, Records};
use super::header::{self, Heading};
use crate::cell::{is_missing, is_typed, is_unclear, proved_mark};
use crate::sheet::Sheet;
use crate::vocabulary::{SENDER, Words};
use crate::{DecimalMark, ReadError, ReadOptions, Separator};

pub fn read(text: &str, options: &ReadOptions, progress: Progress) -> Result<Sheet, ReadError> {
    let dialect = options
        .separator
        .map_or_else(|| Dialect::sniff(text), |separator| Dialect::sample(text, separator))?;
    let (dialect, heading) = match header::find(&dialect, options.header_line) {
        Err(ReadError::NoReadings) => named_links(text).ok_or(ReadError::NoReadings)?,
        heading => (dialect, heading?),
    };
    let decimal =
        options.decimal.map_or_else(|| dialect.decimal_mark(text, heading.first_data_line), Ok)?;
    let mut sheet = Sheet::new(&describe(&dialect, &heading, decimal));
    sheet.decimal = decimal;
    add_columns(&mut sheet, &dialect, &heading)?;

    if options.decimal.is_none() {
        mark_columns(&mut sheet, &dialect, heading.first_data_line);
    }

    let splits_decimal = splits_decimal(&dialect, &heading);
    if splits_decimal {
        sheet.columns.pop();
        sheet.notes.push(
            "The rows have one cell more than the header, so their last comma is read as a \
             decimal mark."
                .to_owned(),
        );
    }

    let mut body =
        Body { dialect: &dialect, splits_decimal, misshapen: Vec::new(), short: Vec::new() };
    let mut records = Records::new(text, dialect.separator);
    let mut next_report = 1 << 15;
    while records.advance() {
        if records.line >= heading.first_data_line {
            body.add(&records, &mut sheet)?;
        }
        if sheet.rows() >= next_report {
            next_report += 1 << 15;
            let share = records.offset() as f64 / text.len() as f64;
            sheet.reserve(share);
            progress(share);
        }
    }
    sheet.note_lines(
        &body.misshapen,
        &format!("the cells do not fit the {} columns", dialect.width),
    );
    if let Some(first) = body.short.first() {
        let count = body.short.len();
        sheet.notes.push(format!(
            "Lines that end early: {count}, the first being line {first}. Their last cells count \
             as missing."
        ));
    }
    Ok(sheet)
}

/// The rows below the header, and the lines among them that had the wrong number of cells.
struct Body<'a> {
    dialect: &'a Dialect,
    splits_decimal: bool,
    misshapen: Vec<usize>,
    short: Vec<usize>,
}

impl Body<'_> {
    #[inline(never)]
    fn add(&mut self, records: &Records, sheet: &mut Sheet) -> Result<(), ReadError> {
        let (line, record, Dialect { width, is_aligned, separator, .. }) =
            (records.line, &records.record, self.dialect);
        let (width, columns) = (*width, sheet.columns.len());
        let is_blank = record.as_slice().trim_ascii_start().is_empty();
        if is_blank || record.as_slice().starts_with('#') && record.len() != width {
            return Ok(());
        }
        if record.as_slice().ends_with('\n') && records.is_last() {
            return Err(ReadError::OpenQuote { line });
        }
        let drop_empty = *is_aligned || *separator == Separator::Space && record.len() != width;
        let cells = records.cells(drop_empty);
        let found = if drop_empty { cells.clone().count() } else { record.len() };
        if self.splits_decimal && (found == width || found == columns) {
            let cells: Vec<&str> = cells.collect();
            sheet.add_row(line)?;
            cells[..columns - 1]
                .iter()
                .enumerate()
                .for_each(|(column, cell)| sheet.set(column, cell));
            sheet.set(columns - 1, &cells[columns - 1..].join("."));
            return Ok(());
        }
        if found != width {
            let (is_short, is_long) =
                (found < width, cells.clone().skip(columns).any(|cell| !cell.is_empty()));
            if is_short && cells.clone().any(is_typed) || is_long {
                sheet.ragged.get_or_insert(ReadError::Ragged { line, found, expected: width });
            }
            if is_short && records.ends_abruptly() {
                sheet.note_lines(
                    &[line],
                    &format!("it has {found} of {width} cells, so the file seems cut short"),
                );
                return Ok(());
            }
            // Between runs of spaces, there is no telling which cell is the missing one.
            if is_long || is_short && (record.len() != found || *is_aligned) {
                self.misshapen.push(line);
                return Ok(());
            }
            self.short.extend(is_short.then_some(line));
        }
        sheet.add_row(line)?;
        // Unlike a `for` loop, this compiles to one function.
        cells.enumerate().for_each(|(column, cell)| {
            if column < columns {
                sheet.set(column, cell);
            }
        });
        Ok(())
    }
}

/// A list of links between named nodes is the one table with no numbers to find it by.
fn named_links(text: &str) -> Option<(Dialect, Heading)> {
    [Separator::Comma, Separator::Semicolon, Separator::Tab, Separator::Space].into_iter().find_map(
        |separator| {
            let dialect = Dialect::sample(text, separator).ok()?;
            let header = dialect
                .sample
                .first()
                .filter(|row| row.cells.len() == 2 && Words::of(&row.cells[0]).all_in(&[SENDER]))?;
            let names = Some((header.line, header.cells.clone()));
            let heading = Heading {
                first_data_line: header.line + 1,
                names,
                units: Vec::new(),
                other_lines: 0,
            };
            Some((Dialect { width: 2, ..dialect }, heading))
        },
    )
}

/// Some loggers write "11,5" unquoted at the end of a row of commas.
fn splits_decimal(dialect: &Dialect, heading: &Heading) -> bool {
    let is_one_short =
        heading.names.as_ref().is_some_and(|(_, names)| names.len() + 1 == dialect.width);
    let mut rows = dialect
        .sample
        .iter()
        .filter(|row| row.line >= heading.first_data_line && row.cells.len() == dialect.width);
    let is_split = |cells: &[String]| match cells {
        [.., whole, fraction] => whole.parse::<i32>().is_ok() && fraction.parse::<u32>().is_ok(),
        _ => false,
    };
    dialect.separator == Separator::Comma && is_one_short && rows.all(|row| is_split(&row.cells))
}

fn add_columns(sheet: &mut Sheet, dialect: &Dialect, heading: &Heading) -> Result<(), ReadError> {
    let names = heading.names.as_ref().map_or(&[][..], |(_, names)| names);
    sheet.has_header = heading.names.is_some();
    for index in 0..dialect.width.max(names.len()) {
        sheet.add_column(names.get(index).map_or("", String::as_str))?;
        if let Some(unit) =
            heading.units.get(index).filter(|unit| !is_missing(unit) || *unit == "mm")
        {
            sheet.columns[index].unit = unit.trim_matches(['(', ')', '[', ']']).to_owned();
        }
    }
    Ok(())
}

/// Files pasted together can mix marks. Beside 988, "1,046" is a thousand whatever other columns do.
fn mark_columns(sheet: &mut Sheet, dialect: &Dialect, first_line: usize) {
    let mut doubtful = Vec::new();
    for (index, column) in sheet.columns.iter_mut().enumerate() {
        let rows = dialect.sample.iter().filter(|row| row.line >= first_line);
        let cells = rows.filter_map(|row| row.cells.get(index).map(String::as_str));
        column.decimal = cells.clone().find_map(proved_mark);
        if let (None, Some(cell)) = (column.decimal, cells.clone().find(|cell| is_unclear(cell))) {
            if cells.clone().any(|cell| cell.parse::<i32>().is_ok_and(|whole| whole.abs() >= 100)) {
                column.decimal = Some(DecimalMark::Point);
            } else if sheet.decimal == DecimalMark::Comma {
                doubtful.push(format!("{cell} in {}", column.name));
            }
        }
    }
    let with = |mark| sheet.columns.iter().find(|column| column.decimal == Some(mark));
    if let (Some(comma), Some(point)) = (with(DecimalMark::Comma), with(DecimalMark::Point)) {
        let note = format!(
            "{} is read with a decimal point and {} with a decimal comma; check both.",
            point.name, comma.name
        );
        sheet.notes.push(note);
    }
    if !doubtful.is_empty() {
        sheet.notes.push(format!(
            "Commas are read as decimal marks, also in {}.",
            doubtful[..doubtful.len().min(5)].join(" and ")
        ));
    }
}

fn describe(dialect: &Dialect, heading: &Heading, decimal: DecimalMark) -> String {
    let separator = match dialect.separator {
        Separator::Comma => "Text with commas between cells",
        Separator::Semicolon => "Text with semicolons between cells",
        Separator::Tab => "Text with tabs between cells",
        Separator::Bar => "Text with bars between cells",
        Separator::Space => "Text with spaces between cells",
        Separator::None => "Text in one column",
    };
    let decimal = if decimal == DecimalMark::Comma { ", decimal commas" } else { "" };
    let header = heading
        .names
        .as_ref()
        .map_or("no header".to_owned(), |(line, _)| format!("a header on line {line}"));
    let others = match heading.other_lines {
        0 => String::new(),
        lines => format!(" (other lines above the data: {lines})"),
    };
    format!("{separator}{decimal} and {header}{others}")
}
