//! Numbers as people and spreadsheets write them.

use crate::DecimalMark;
use crate::limits::MAX_MAGNITUDE;
use crate::vocabulary::is_unit;

const GROUP_SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];
const MINUSES: [char; 2] = ['-', '\u{2212}'];

pub fn is_missing(cell: &str) -> bool {
    const WORDS: [&str; 16] = [
        "",
        "-",
        "--",
        "---",
        "?",
        "nan",
        "-nan",
        "na",
        "n/a",
        "#n/a",
        "null",
        "none",
        "mm",
        "missing",
        "unavailable",
        "unknown",
    ];
    WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub fn is_number(cell: &str) -> bool {
    parse_number(cell, DecimalMark::Point).is_some()
}

/// `mark` decides only a cell that can be read both ways, such as "1,234".
#[inline]
pub fn parse_number(cell: &str, mark: DecimalMark) -> Option<f64> {
    let other = if mark == DecimalMark::Point { DecimalMark::Comma } else { DecimalMark::Point };
    parse_with(cell, mark).or_else(|| parse_with(cell, other))
}

/// The mark that `cell` proves, if it can be read only one way.
pub fn proved_mark(cell: &str) -> Option<DecimalMark> {
    match (parse_with(cell, DecimalMark::Point), parse_with(cell, DecimalMark::Comma)) {
        (Some(_), None) => Some(DecimalMark::Point),
        (None, Some(_)) => Some(DecimalMark::Comma),
        _ => None,
    }
}

/// Whether its comma could mark decimals or thousands.
pub fn is_unclear(cell: &str) -> bool {
    cell.contains(',') && is_number(cell) && proved_mark(cell).is_none()
}

/// "21.5 °C" as its number and its unit.
pub fn split_unit(cell: &str) -> Option<(&str, &str)> {
    let end = cell.find(|c: char| {
        !(c.is_ascii_digit() || matches!(c, '.' | ',' | '+') || MINUSES.contains(&c))
    })?;
    let (number, unit) = (&cell[..end], cell[end..].trim_start());
    // A temperature may be followed by the same in another scale.
    let unit = unit
        .split_once(' ')
        .filter(|(first, _)| first.starts_with('°') && first.len() > 2)
        .map_or(unit, |(first, _)| first);
    (is_number(number) && is_unit(unit)).then_some((number, unit))
}

#[inline]
fn parse_with(cell: &str, mark: DecimalMark) -> Option<f64> {
    let value = match mark {
        DecimalMark::Point => {
            fast_float2::parse(cell).ok().or_else(|| parse_grouped(cell, '.', ','))
        }
        DecimalMark::Comma => parse_grouped(cell, ',', '.'),
    };
    value.filter(|value: &f64| value.abs() <= MAX_MAGNITUDE)
}

fn parse_grouped(cell: &str, decimal: char, thousands: char) -> Option<f64> {
    let (whole, fraction) = cell.split_once(decimal).unwrap_or((cell, "0"));
    let digits = whole.strip_prefix(MINUSES).or(whole.strip_prefix('+')).unwrap_or(whole);
    let mut groups = digits.split(|c| c == thousands || GROUP_SPACES.contains(&c));
    let leading = groups.next().filter(|group| group.starts_with(|c: char| c.is_ascii_digit()))?;
    let mut plain = String::with_capacity(cell.len() + 2);
    plain.extend([if whole.starts_with(MINUSES) { "-" } else { "" }, leading]);
    for group in groups {
        if group.len() != 3 || leading.len() > 3 || leading.starts_with('0') {
            return None;
        }
        plain.push_str(group);
    }
    plain.extend([".", fraction]);
    fast_float2::parse(plain).ok().filter(|_| !fraction.is_empty())
}

/// What to multiply by to turn one unit into the other, as from "kW" to "W".
pub fn conversion(from: &str, to: &str) -> Option<f64> {
    fn split(unit: &str) -> (i32, &str) {
        let prefixes = [('M', 6), ('k', 3), ('m', -3), ('µ', -6)];
        let prefixed = prefixes
            .into_iter()
            .find_map(|(prefix, power)| Some((power, unit.strip_prefix(prefix)?)));
        prefixed.filter(|(_, base)| is_unit(base)).unwrap_or((0, unit))
    }
    let ((from_power, from), (to_power, to)) = (split(from), split(to));
    (from == to).then(|| libm::exp10(f64::from(from_power - to_power)))
}
