//! How delimited text is cut into cells.

use csv::StringRecord;

use crate::cell::{is_missing, is_typed, is_unclear, proved_mark};
use crate::limits::MAX_COLUMNS;
use crate::statistics::share;
use crate::{DecimalMark, ReadError, Separator};

const SAMPLE_ROWS: usize = 1000;
const SAMPLE_CELLS: usize = 4000;
const MIN_SAMPLE_ROWS: usize = 40;

/// The first rows of a text under one separator.
pub struct Dialect {
    pub separator: Separator,
    pub sample: Vec<Row>,
    /// The number of cells in the rows that hold the data.
    pub width: usize,
    /// Whether runs of spaces part the cells. With single ones, two in a row enclose an empty cell.
    pub is_aligned: bool,
}

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    pub typed: Vec<bool>,
}

/// Reads records and counts their lines, which `csv` miscounts after CRLF and blank lines.
pub struct Records<'a> {
    reader: csv::Reader<&'a [u8]>,
    text: &'a [u8],
    /// Lines end in CR alone, as on old Macs, which `csv` does not count.
    ends_in_returns: bool,
    pub record: StringRecord,
    pub line: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        let delimiter = match separator {
            Separator::Comma => b',',
            Separator::Semicolon => b';',
            Separator::Tab => b'\t',
            Separator::Bar => b'|',
            Separator::Space => b' ',
            Separator::None => 0,
        };
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).buffer_capacity(1 << 16);
        let ends_in_returns = !text.contains('\n');
        let text = text.as_bytes();
        Self {
            reader: builder.from_reader(text),
            text,
            ends_in_returns,
            record: StringRecord::new(),
            line: 0,
        }
    }

    /// Moves to the next record, if there is one.
    #[inline(never)]
    pub fn advance(&mut self) -> bool {
        let skipped =
            self.text[self.offset()..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        self.line = match self.ends_in_returns {
            true => self.line + 1 + skipped.count(),
            false => {
                self.reader.position().line() as usize
                    + skipped.filter(|byte| **byte == b'\n').count()
            }
        };
        self.reader
            .read_record(&mut self.record)
            .expect("flexible reading of valid text cannot fail")
    }

    pub fn is_last(&self) -> bool {
        self.offset() == self.text.len()
    }

    /// Whether this is the last record, and has no end of line.
    pub fn ends_abruptly(&self) -> bool {
        self.is_last() && !matches!(self.text.last(), Some(b'\r' | b'\n'))
    }

    /// How many bytes have been read.
    pub fn offset(&self) -> usize {
        self.reader.position().byte() as usize
    }

    #[inline]
    pub fn cells(&self, drop_empty: bool) -> impl Iterator<Item = &str> + Clone {
        self.record.iter().map(trim).filter(move |cell| !(drop_empty && cell.is_empty()))
    }
}

/// Also drops the quotes that a space before them hid from `csv`.
#[inline]
fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'#'..=b'~', .., b'#'..=b'~'] | [b'#'..=b'~'] => cell,
        [b' ', b'"', .., b'"'] => &cell[2..cell.len() - 1],
        _ => cell.trim(),
    }
}

impl Dialect {
    pub fn sample(text: &str, separator: Separator) -> Result<Self, ReadError> {
        let is_aligned = separator == Separator::Space;
        let (mut records, mut sample, mut typed_cells, mut single_spaced) =
            (Records::new(text, separator), Vec::new(), 0, 0);
        while sample.len() < SAMPLE_ROWS
            && (typed_cells < SAMPLE_CELLS || sample.len() < MIN_SAMPLE_ROWS)
            && records.advance()
        {
            let cells: Vec<String> = records
                .cells(is_aligned)
                .take(MAX_COLUMNS + 1)
                .map(|cell| cell.chars().take(500).collect())
                .collect();
            if cells.iter().all(String::is_empty) {
                continue;
            }
            let is_comment = cells[0].starts_with('#')
                && !cells[0][1..].starts_with(|c: char| c.is_ascii_digit());
            let typed: Vec<bool> = cells.iter().map(|cell| !is_comment && is_typed(cell)).collect();
            typed_cells += typed.iter().filter(|typed| **typed).count();
            single_spaced += usize::from(cells.len() == records.record.len());
            sample.push(Row { line: records.line, cells, typed });
        }
        // Prose above the data also has rows, so a row counts by its numbers and times.
        let mut weights = std::collections::BTreeMap::new();
        for row in &sample {
            *weights.entry(row.cells.len()).or_insert(0) +=
                row.typed.iter().filter(|typed| **typed).count();
        }
        let width =
            weights.into_iter().max_by_key(|&(_, weight)| weight).map_or(0, |(width, _)| width);
        if width > MAX_COLUMNS && separator != Separator::Space {
            return Err(ReadError::TooManyColumns);
        }
        let is_aligned = is_aligned && single_spaced * 2 < sample.len();
        Ok(Self { separator, sample, width, is_aligned })
    }

    pub fn sniff(text: &str) -> Result<Self, ReadError> {
        let head = &text[..text.floor_char_boundary(1 << 18)];
        let mut best = None;
        for (separator, symbol) in [
            (Separator::Tab, '\t'),
            (Separator::Semicolon, ';'),
            (Separator::Bar, '|'),
            (Separator::Comma, ','),
            (Separator::Space, ' '),
        ] {
            if !head.contains(symbol) {
                continue;
            }
            let dialect = Self::sample(text, separator)?;
            let (rows, cells) = dialect.fit();
            // Commas and spaces also occur inside cells, so they must explain the rows better.
            let is_plain = !matches!(separator, Separator::Comma | Separator::Space);
            if dialect.width > 1 && cells > 0.0 && is_plain && rows >= 0.5 {
                return Ok(dialect);
            }
            if dialect.width > 1
                && rows * cells > best.as_ref().map_or(0.0, |(score, _)| *score) + 1e-9
            {
                best = Some((
                    rows * cells * if separator == Separator::Comma { 1.2 } else { 1.0 },
                    dialect,
                ));
            }
        }
        match best {
            Some((_, dialect)) if dialect.separator == Separator::Comma && dialect.width == 2 => {
                dialect.unless_decimal(text)
            }
            Some((score, dialect)) if score > 0.1 || dialect.separator == Separator::Comma => {
                Ok(dialect)
            }
            _ => Self::sample(text, Separator::None),
        }
    }

    fn body(&self) -> impl Iterator<Item = &Row> + Clone {
        self.sample.iter().filter(|row| row.cells.len() == self.width && row.typed.contains(&true))
    }

    /// The share of the last rows that this separator cuts, and of their cells that make sense.
    fn fit(&self) -> (f64, f64) {
        let last = self.sample.iter().skip(self.sample.len() / 2);
        let filled = self
            .body()
            .flat_map(|row| row.cells.iter().zip(&row.typed))
            .filter(|(cell, _)| !is_missing(cell));
        let is_uncut = |cell: &str| {
            cell.split([' ', ',']).any(is_typed)
                && cell.contains(if self.separator == Separator::Space { ',' } else { ' ' })
        };
        let sense = share(filled.clone(), |(_, typed)| *typed)
            + 2.0 * share(filled, |(cell, typed)| *typed || !is_uncut(cell));
        (share(last, |row| row.cells.len() > 1), sense / 3.0)
    }

    /// Lines such as "21,5" are one number if the header is one name, and two if the first counts.
    fn unless_decimal(self, text: &str) -> Result<Self, ReadError> {
        let digits =
            |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
        let could_be = self
            .body()
            .all(|row| digits(row.cells[0].trim_start_matches('-')) && digits(&row.cells[1]));
        let firsts: Vec<f64> = self.body().filter_map(|row| row.cells[0].parse().ok()).collect();
        let header = self.sample.iter().take_while(|row| !row.typed[0]).last();
        let first = self.body().next();
        match (header, first) {
            (Some(header), _) if could_be && header.cells.len() == 1 => {
                Self::sample(text, Separator::None)
            }
            (None, Some(row)) if could_be && !firsts.is_sorted_by(|a, b| a < b) => {
                Err(ReadError::AmbiguousSeparator { line: row.line, cell: row.cells.join(",") })
            }
            _ => Ok(self),
        }
    }

    /// By the first number from `first_line` on that can be read only one way.
    pub fn decimal_mark(&self, text: &str, first_line: usize) -> Result<DecimalMark, ReadError> {
        if memchr::memchr(
            if self.separator == Separator::Comma { b'"' } else { b',' },
            text.as_bytes(),
        )
        .is_none()
        {
            return Ok(DecimalMark::Point);
        }
        let (mut records, mut unclear) = (Records::new(text, self.separator), None);
        while records.advance() {
            let cells = records.cells(true).filter(|_| records.line >= first_line);
            // A time such as "0.5" may sit beside readings with commas, so those are asked first.
            let with_comma = cells.clone().filter(|cell| cell.contains(','));
            if let Some(mark) =
                with_comma.clone().chain(cells.clone().skip(1)).find_map(proved_mark)
            {
                return Ok(mark);
            }
            unclear = unclear.or_else(|| {
                Some((records.line, { with_comma }.find(|cell| is_unclear(cell))?.to_owned()))
            });
        }
        match unclear {
            None => Ok(DecimalMark::Point),
            Some((line, cell)) => Err(ReadError::AmbiguousDecimal { line, cell }),
        }
    }
}
