//! Numbers as people and spreadsheets write them.

use crate::limits::MAX_MAGNITUDE;

/// The character before the fraction, which is the same throughout a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
    /// Every comma is followed by three digits, so it might separate thousands.
    Unclear,
}

const GROUP_SPACES: [char; 4] = [' ', '\u{a0}', '\u{202f}', '\''];

pub fn is_missing(cell: &str) -> bool {
    const WORDS: [&str; 8] = ["", "-", "nan", "na", "n/a", "#n/a", "null", "none"];
    WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub fn is_number(cell: &str) -> bool {
    DecimalMark::Point.parse(cell).or_else(|| DecimalMark::Comma.parse(cell)).is_some()
}

impl DecimalMark {
    /// The mark that `cell` proves, if it can be read only one way.
    pub fn proved_by(cell: &str) -> Option<Self> {
        match (Self::Point.parse(cell), Self::Comma.parse(cell)) {
            (Some(_), None) => Some(Self::Point),
            (None, Some(_)) => Some(Self::Comma),
            _ => None,
        }
    }

    pub fn parse(self, cell: &str) -> Option<f64> {
        let value = match self {
            Self::Point => cell.parse().ok().or_else(|| parse_grouped(cell, '.', ',')),
            Self::Comma => parse_grouped(cell, ',', '.'),
            Self::Unclear if cell.contains(',') => None,
            Self::Unclear => Self::Point.parse(cell),
        };
        value.filter(|value: &f64| value.abs() <= MAX_MAGNITUDE)
    }
}

fn parse_grouped(cell: &str, decimal: char, thousands: char) -> Option<f64> {
    let (whole, fraction) = cell.split_once(decimal).unwrap_or((cell, ""));
    let digits = whole.strip_prefix(['-', '\u{2212}', '+']).unwrap_or(whole);
    let mut plain = String::from(if whole.starts_with(['-', '\u{2212}']) { "-" } else { "" });
    let mut groups = digits.split(|c| c == thousands || GROUP_SPACES.contains(&c));
    let leading = groups.next()?;
    plain.push_str(leading);
    for group in groups {
        if group.len() != 3 || !(1..=3).contains(&leading.len()) || leading.starts_with('0') {
            return None;
        }
        plain.push_str(group);
    }
    if !fraction.is_empty() {
        plain.extend([".", fraction]);
    }
    plain.parse().ok()
}
