//! Delimited text as rows of cells, whatever its separator and decimal mark.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::ReadError;
use crate::limits::MAX_FILE_BYTES;
use crate::number::{DecimalMark, is_number};

/// In order of preference: a file with semicolons or tabs may also have decimal commas.
const SEPARATORS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];
const SAMPLE_BYTES: usize = 1 << 16;
const SAMPLE_ROWS: usize = 60;

pub struct Table<'a> {
    text: Cow<'a, str>,
    separator: u8,
    /// The usual number of cells in a row.
    pub width: usize,
    decimal: DecimalMark,
}

pub struct Row {
    cells: csv::StringRecord,
    /// Where the reader stood before this row, which may be before some blank lines.
    offset: usize,
}

impl Row {
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim)
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }
}

impl<'a> Table<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, ReadError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(ReadError::TooManyBytes);
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
        let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
        if text.contains('\0') {
            return Err(ReadError::Binary);
        }
        let (_, separator, width) = SEPARATORS
            .into_iter()
            .rev()
            .map(|separator| {
                let (width, rows) = usual_width(&text, separator);
                (if width > 1 { rows } else { 0 }, separator, width)
            })
            .max_by_key(|&(rows, ..)| rows)
            .expect("there are separators to try");
        if width == 0 {
            return Err(ReadError::Empty);
        }
        let decimal = decimal_mark(&text, separator);
        Ok(Self { text, separator, width, decimal })
    }

    /// Every row but for blank ones and comments.
    pub fn rows(&self) -> impl Iterator<Item = Row> + '_ {
        rows(&self.text, self.separator)
    }

    /// Counted here because `csv` miscounts after CRLF and blank lines.
    pub fn line_of(&self, row: &Row) -> usize {
        let start =
            self.text.len() - self.text[row.offset..].trim_start_matches(['\r', '\n']).len();
        let before = &self.text[..start];
        1 + before.matches('\n').count().max(before.matches('\r').count())
    }

    pub fn try_number(&self, cell: &str) -> Option<f64> {
        self.decimal.parse(cell)
    }

    /// The number in a cell, or an error that says where it is.
    pub fn number(&self, row: &Row, column: usize, name: &str) -> Result<f64, ReadError> {
        let cell = row.cell(column);
        self.try_number(cell).ok_or_else(|| {
            let ambiguous = self.decimal == DecimalMark::Unclear && is_number(cell);
            let (line, column) = (self.line_of(row), name.to_owned());
            let cell = cell.chars().take(40).collect();
            if ambiguous {
                ReadError::AmbiguousComma { line, column, cell }
            } else {
                ReadError::NotANumber { line, column, cell }
            }
        })
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> + '_ {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader
        .into_records()
        .map(move |cells| {
            let cells = cells.expect("flexible reading of valid text cannot fail");
            let offset = cells.position().map_or(0, |position| position.byte() as usize);
            let aligned_by_spaces = separator == b' ';
            if aligned_by_spaces {
                return Row {
                    cells: cells.iter().filter(|cell| !cell.is_empty()).collect(),
                    offset,
                };
            }
            Row { cells, offset }
        })
        .filter(|row| row.cells().any(|cell| !cell.is_empty()) && !row.cell(0).starts_with("# "))
        .filter(move |row| separator != b' ' || !row.cell(0).starts_with('#'))
}

/// The commonest width among the first rows, and how many rows have it.
fn usual_width(text: &str, separator: u8) -> (usize, usize) {
    let mut sample = Vec::new();
    for row in rows(text, separator).take(SAMPLE_ROWS) {
        sample.push(row.width());
        if sample.len() >= 8 && row.offset > SAMPLE_BYTES * 16 {
            break;
        }
    }
    let tally = sample.iter().map(|&width| (width, sample.iter().filter(|&&w| w == width).count()));
    tally.max_by_key(|&(width, count)| (count, width)).unwrap_or((0, 0))
}

fn decimal_mark(text: &str, separator: u8) -> DecimalMark {
    let commas_in_cells = if separator == b',' { text.contains('"') } else { text.contains(',') };
    if !commas_in_cells {
        return DecimalMark::Point;
    }
    // The first column is skipped: it holds ids or times, which follow other rules.
    let proved =
        rows(text, separator).find_map(|row| row.cells().skip(1).find_map(DecimalMark::proved_by));
    proved.unwrap_or(DecimalMark::Unclear)
}
