//! One column, whose cells are typed as they arrive.

use std::collections::HashMap;

use crate::DecimalMark;
use crate::cell::{RawDate, Stamp, conversion, is_missing, parse_number, split_unit};
use crate::limits::{MAX_MAGNITUDE, MAX_NODES};
use crate::statistics::steps;
use crate::vocabulary::{NODE, NUMBERING, PLACE, Words, unit_in};

/// How many rows keep their text, for the preview.
const SHOWN_ROWS: usize = 6;
/// Past this many different texts, a column is free text and the rest are not kept.
const MAX_TEXTS: usize = 4 * MAX_NODES;

/// Each cell is a number, a stamp, a text or missing. A list is only as long as its last entry.
#[derive(Default)]
pub struct Column {
    pub name: String,
    pub words: Words,
    pub unit: String,
    /// Holds no readings, whatever its name.
    pub is_metadata: bool,
    /// Where its own cells show another mark than the file's.
    pub decimal: Option<DecimalMark>,
    pub shown: Vec<String>,
    pub numbers: Vec<f64>,
    pub number_count: usize,
    pub stamps: Stamps,
    /// Counted from 1, into `texts`.
    labels: Vec<u32>,
    texts: Vec<String>,
    label_of: HashMap<String, u32>,
    /// Texts that are not also numbers.
    pub text_count: usize,
    /// An id such as "1E5" must survive being a number.
    keeps_spelling: bool,
    has_unit_suffix: bool,
}

#[derive(Default)]
pub struct Stamps {
    /// Each date with the row from which it holds.
    pub dates: Vec<(usize, RawDate)>,
    /// Seconds from that date's midnight in UTC, where the zone is known.
    pub clocks: Vec<f64>,
    pub has_clock: bool,
    pub offset: Option<i32>,
    pub count: usize,
    /// Dates repeat for thousands of rows, so the last cell is remembered.
    last: (String, Stamp),
}

#[inline]
fn put<T: Copy>(list: &mut Vec<T>, row: usize, value: T, nothing: T) {
    if list.len() != row {
        list.resize(row, nothing);
    }
    list.push(value);
}

impl Column {
    pub fn rename(&mut self, name: &str) {
        self.name = name.to_owned();
        self.words = Words::of(name);
        self.keeps_spelling = self.words.all_in(&[NODE, PLACE, NUMBERING]);
        if !self.has_unit_suffix {
            self.unit = unit_in(name).unwrap_or_default().to_owned();
        }
    }

    #[inline]
    pub(super) fn set(&mut self, row: usize, cell: &str, decimal: DecimalMark) {
        if row < SHOWN_ROWS {
            self.shown.resize(row, String::new());
            self.shown.push(cell.chars().take(60).collect());
        }
        let expects_stamp = self.stamps.count > 0;
        if cell.is_empty() || expects_stamp && self.stamps.set(row, cell) {
            return;
        }
        if let Some(number) = parse_number(cell, decimal) {
            put(&mut self.numbers, row, number, f64::NAN);
            self.number_count += 1;
            let is_padded = matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]) || number > 9e15;
            if self.keeps_spelling || is_padded {
                self.set_label(row, cell);
            }
        } else {
            self.set_other(row, cell, decimal);
        }
    }

    fn set_other(&mut self, row: usize, cell: &str, decimal: DecimalMark) {
        let is_known_text = self.label_of.contains_key(cell);
        if !is_known_text && (is_missing(cell) || self.stamps.set(row, cell)) {
            return;
        }
        // Only the first value may bring a unit, or a slip such as "2m" would pass for a reading.
        let is_first = self.number_count + self.text_count == 0 && !self.keeps_spelling;
        let with_unit = (is_first || self.has_unit_suffix).then(|| split_unit(cell)).flatten();
        if let Some((_, unit)) = with_unit.filter(|_| is_first) {
            (self.unit, self.has_unit_suffix) = (unit.to_owned(), true);
        }
        let value =
            |(number, unit)| Some(parse_number(number, decimal)? * conversion(unit, &self.unit)?);
        if let Some(number) =
            with_unit.and_then(value).filter(|number| number.abs() <= MAX_MAGNITUDE)
        {
            put(&mut self.numbers, row, number, f64::NAN);
            self.number_count += 1;
        } else {
            self.text_count += 1;
            self.set_label(row, cell);
        }
    }

    fn set_label(&mut self, row: usize, cell: &str) {
        let label = self.label_of.get(cell).copied().unwrap_or_else(|| {
            if self.texts.len() < MAX_TEXTS {
                self.texts.push(cell.to_owned());
                self.label_of.insert(cell.to_owned(), self.texts.len() as u32);
            }
            self.texts.len() as u32
        });
        put(&mut self.labels, row, label, 0);
    }

    pub fn number(&self, row: usize) -> f64 {
        self.numbers.get(row).copied().unwrap_or(f64::NAN)
    }

    pub fn text(&self, row: usize) -> Option<&str> {
        let label = self.labels.get(row)?.checked_sub(1)?;
        Some(&self.texts[label as usize])
    }

    /// Equal for cells with the same [`Self::id`].
    pub fn key(&self, row: usize) -> Option<(u32, u64)> {
        match self.labels.get(row) {
            Some(&label) if label > 0 => Some((label, 0)),
            _ => Some(self.number(row))
                .filter(|number| !number.is_nan())
                .map(|number| (0, number.to_bits())),
        }
    }

    /// The cell as an id.
    pub fn id(&self, row: usize) -> Option<String> {
        let number = Some(self.number(row)).filter(|number| !number.is_nan());
        self.text(row).map(str::to_owned).or(number.map(|number| number.to_string()))
    }

    /// Mostly numbers, or numbers and a few words such as "Ice" for when there are none.
    pub fn is_numeric(&self) -> bool {
        let words = if self.texts.len() <= 3 { self.text_count.min(10) } else { self.text_count };
        self.number_count > 0 && self.number_count >= words.max(self.stamps.count)
    }

    pub fn is_whole(&self) -> bool {
        self.is_numeric()
            && self.numbers.iter().all(|number| number.is_nan() || number.fract() == 0.0)
    }

    pub fn is_constant(&self) -> bool {
        self.number_count > 0 && steps(&self.numbers).all(|step| step == 0.0)
    }

    pub fn is_stamped(&self) -> bool {
        self.stamps.count > self.number_count.max(self.text_count)
    }
}

impl Stamps {
    /// Returns whether the cell was a stamp.
    #[inline]
    fn set(&mut self, row: usize, cell: &str) -> bool {
        let remembered = (!self.has_clock && self.last.0 == cell).then_some(self.last.1);
        let Some(stamp @ Stamp { date, clock, offset }) = remembered.or_else(|| Stamp::parse(cell))
        else {
            return false;
        };
        if remembered.is_none() && clock.is_none() {
            self.last = (cell.to_owned(), stamp);
        }
        // A time of day among full dates cannot be placed.
        if date.is_none() && !self.dates.is_empty() {
            return false;
        }
        if let Some(date) =
            date.filter(|date| self.dates.last().is_none_or(|(_, last)| last != date))
        {
            self.dates.push((row, date));
        }
        self.offset = self.offset.or(offset);
        let shift = f64::from(offset.or(self.offset).unwrap_or(0));
        put(&mut self.clocks, row, clock.unwrap_or(0.0) - shift, f64::NAN);
        self.has_clock |= clock.is_some();
        self.count += 1;
        true
    }
}
