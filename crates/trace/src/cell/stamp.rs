//! Dates and times of day, in any usual spelling.
//!
//! Which number is the day cannot be told from one cell, so a cell is only taken apart here. The
//! calendar is jiff's, once the whole column has shown its order.

use jiff::civil::{Date, date};

use crate::DateOrder;
use crate::vocabulary::is_in;

const MONTHS: [&str; 12] = [
    "jan ene",
    "feb fév",
    "mar mär mrz mrt",
    "apr abr avr",
    "may mai mei",
    "jun",
    "jul",
    "aug ago aoû",
    "sep",
    "oct okt",
    "nov",
    "dec dez dic déc",
];
const FILLERS: &str = "t h at of st nd rd th 年 月 日 mon tue wed thu fri sat sun monday tuesday \
                       wednesday thursday friday saturday sunday";
const ZONES: [(&str, i32); 9] = [
    ("z utc gmt", 0),
    ("cet bst", 1),
    ("cest eet", 2),
    ("eest", 3),
    ("edt", -4),
    ("est cdt", -5),
    ("cst mdt", -6),
    ("mst pdt", -7),
    ("pst", -8),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamp {
    pub date: Option<RawDate>,
    /// Seconds since midnight.
    pub clock: Option<f64>,
    /// Seconds east of Greenwich.
    pub offset: Option<i32>,
}

/// Three numbers as written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RawDate {
    pub parts: [u32; 3],
    /// Where the spelling shows it.
    pub order: Option<DateOrder>,
    pub dotted: bool,
}

impl RawDate {
    /// Seconds from 1970 to this day's midnight, if there is such a day.
    pub fn midnight(self, order: DateOrder) -> Option<f64> {
        let [a, b, c] = self.parts;
        let (year, month, day) = match self.order.unwrap_or(order) {
            DateOrder::Day => (c, b, a),
            DateOrder::Month => (c, a, b),
            DateOrder::Year => (a, b, c),
        };
        let year = year + [2000, 1900, 0][usize::from(year >= 69) + usize::from(year >= 100)];
        let day =
            Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?;
        Some(day.duration_since(date(1970, 1, 1)).as_secs_f64())
    }

    pub fn year_first(parts: [u32; 3]) -> Self {
        Self { parts, order: Some(DateOrder::Year), dotted: false }
    }
}

/// A run of digits, and the byte before it.
#[derive(Clone, Copy, Default)]
struct Run {
    value: u64,
    digits: usize,
    lead: u8,
}

#[derive(Default)]
struct Pieces {
    runs: [Run; 10],
    count: usize,
    month: Option<u32>,
    afternoon: Option<bool>,
    zone: Option<i32>,
}

impl Pieces {
    fn of(cell: &str) -> Option<Self> {
        let (bytes, mut at, mut pieces) = (cell.as_bytes(), 0, Self::default());
        let is_letter = |byte: u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        while at < bytes.len() {
            let start = at;
            if bytes[at].is_ascii_digit() {
                let mut value = 0_u64;
                while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
                    (value, at) =
                        (value.checked_mul(10)?.checked_add(u64::from(digit - b'0'))?, at + 1);
                }
                let lead = start.checked_sub(1).map_or(b' ', |before| bytes[before]);
                *pieces.runs.get_mut(pieces.count)? = Run { value, digits: at - start, lead };
                pieces.count += 1;
            } else if is_letter(bytes[at]) {
                at += bytes[at..].iter().take_while(|&&byte| is_letter(byte)).count();
                pieces.take_word(cell[start..at].trim())?;
            } else if matches!(bytes[at], b'(' | b'[') && pieces.count >= 4 {
                break;
            } else if matches!(
                bytes[at],
                b' ' | b'-' | b':' | b'.' | b'/' | b',' | b'+' | b'_' | b'@'
            ) {
                at += 1;
            } else {
                return None;
            }
        }
        Some(pieces)
    }

    fn take_word(&mut self, word: &str) -> Option<()> {
        if word == "T" || word.is_empty() || is_in(word, FILLERS) {
        } else if let Some((_, hours)) = ZONES.iter().find(|(names, _)| is_in(word, names)) {
            self.zone = Some(hours * 3600);
        } else if is_in(word, "am pm a p") {
            self.afternoon = Some(word.starts_with(['p', 'P']));
        } else if let Some(month) =
            MONTHS.iter().position(|names| is_in(&word.chars().take(3).collect::<String>(), names))
        {
            self.month = Some(month as u32 + 1);
        } else {
            // The "m" of "p.m.", or a zone that is not known here.
            let is_harmless = self.count >= 2
                && (word == "m"
                    || word.len() <= 5 && word.bytes().all(|byte| byte.is_ascii_uppercase()));
            is_harmless.then_some(())?;
        }
        Some(())
    }
}

impl Stamp {
    #[inline]
    pub fn parse(cell: &str) -> Option<Self> {
        plain_clock(cell.as_bytes())
            .map(|clock| Self { clock: Some(clock), ..Self::default() })
            .or_else(|| Self::take_apart(cell))
    }

    fn take_apart(cell: &str) -> Option<Self> {
        let pieces = Pieces::of(cell).filter(|pieces| pieces.count >= 2)?;
        let runs = &pieces.runs[..pieces.count];
        if let [day @ Run { digits: 8, .. }, time @ Run { digits: 4 | 6, .. }] = runs {
            let seconds = time.value * if time.digits == 4 { 100 } else { 1 };
            return Some(Self {
                offset: pieces.zone,
                ..Self::compact(day.value * 1_000_000 + seconds)?
            });
        }
        let date_runs = 3 - usize::from(pieces.month.is_some());
        let colon = runs.iter().skip(1).position(|run| run.lead == b':');
        let (mut day, mut rest) = runs.split_at(colon.unwrap_or(date_runs.min(runs.len())));
        let mut stamp = Self { offset: pieces.zone, ..Self::default() };
        let year_last;
        // As in "Mon Jan 2 15:04:05 2006".
        if let ([first], [clock @ .., year @ Run { digits: 4, lead: b' ', .. }]) = (day, rest) {
            year_last = [*first, *year];
            (day, rest) = (&year_last, clock);
        }
        if !day.is_empty() {
            stamp.date = Some(raw_date(day, pieces.month)?);
        }
        if !rest.is_empty() {
            let (clock, zone) = clock(rest, pieces.afternoon)
                .filter(|(clock, _)| day.is_empty() || *clock <= 86_401.0)?;
            stamp.clock = Some(clock);
            stamp.offset = if zone.is_empty() { stamp.offset } else { Some(offset(zone)?) };
        }
        Some(stamp)
    }

    /// From yyyymmddhhmmss.
    pub fn compact(digits: u64) -> Option<Self> {
        let pair = |place: u32| (digits / 100_u64.pow(place) % 100) as u32;
        let date = RawDate::year_first([pair(6) * 100 + pair(5), pair(4), pair(3)]);
        let is_valid =
            (19..=21).contains(&pair(6)) && pair(2) <= 24 && pair(1) < 60 && pair(0) < 60;
        let clock = f64::from(pair(2) * 3600 + pair(1) * 60 + pair(0));
        date.midnight(DateOrder::Year).filter(|_| is_valid).map(|_| Self {
            date: Some(date),
            clock: Some(clock),
            offset: None,
        })
    }
}

/// "hh:mm:ss" with any fraction. Large logs have millions, and this is several times quicker.
#[inline]
fn plain_clock(cell: &[u8]) -> Option<f64> {
    let [h1, h2, b':', m1 @ b'0'..=b'5', m2, b':', s1 @ b'0'..=b'5', s2, rest @ ..] = cell else {
        return None;
    };
    let number = |digits: &[u8]| {
        digits.iter().try_fold(0_u32, |sum, digit| {
            digit.is_ascii_digit().then(|| sum * 10 + u32::from(digit - b'0'))
        })
    };
    let fraction = match rest {
        [] => 0.0,
        [b'.', digits @ ..] if digits.len() <= 9 => {
            f64::from(number(digits)?) / f64::from(10_u32.pow(digits.len() as u32))
        }
        _ => return None,
    };
    Some(
        f64::from(number(&[*h1, *h2])? * 3600 + number(&[*m1, *m2])? * 60 + number(&[*s1, *s2])?)
            + fraction,
    )
}

fn raw_date(runs: &[Run], month: Option<u32>) -> Option<RawDate> {
    let part =
        |run: &Run| u32::try_from(run.value).ok().filter(|_| matches!(run.digits, 1 | 2 | 4));
    Some(match (runs, month) {
        ([year @ Run { digits: 4, .. }, day], Some(month)) | ([day, year], Some(month)) => {
            RawDate::year_first([part(year)?, month, part(day)?])
        }
        ([year @ Run { digits: 4, .. }, month @ Run { digits: 2, lead: b'-', .. }], None) => {
            RawDate::year_first([part(year)?, part(month)?, 1])
        }
        ([a @ Run { digits: 4, .. }, b, c], None) if b.lead != b',' => {
            RawDate::year_first([part(a)?, part(b)?, part(c)?])
        }
        ([a, b, c @ Run { digits: 2 | 4, .. }], None)
            if b.lead == c.lead && matches!(b.lead, b'/' | b'-' | b'.') =>
        {
            RawDate { parts: [part(a)?, part(b)?, part(c)?], order: None, dotted: b.lead == b'.' }
        }
        _ => return None,
    })
}

/// The seconds since midnight, and the runs that follow them.
fn clock(runs: &[Run], afternoon: Option<bool>) -> Option<(f64, &[Run])> {
    let fraction = |run: &Run| run.value as f64 / 10_u64.pow(run.digits.min(19) as u32) as f64;
    let (hour, minute, seconds, rest) = match runs {
        [minute, second @ Run { lead: b':', .. }, part @ Run { lead: b'.', .. }] => {
            return (second.value < 60).then(|| {
                (minute.value as f64 * 60.0 + second.value as f64 + fraction(part), &[][..])
            });
        }
        [hour, minute, second, part, rest @ ..]
            if second.lead == minute.lead
                && (matches!(part.lead, b'.' | b',') || part.digits == 3 && part.lead == b':') =>
        {
            (hour.value, minute, second.value as f64 + fraction(part), rest)
        }
        [hour, minute, second, rest @ ..] if second.lead == minute.lead => {
            (hour.value, minute, second.value as f64, rest)
        }
        [hour, minute, rest @ ..] => (hour.value, minute, 0.0, rest),
        _ => return None,
    };
    let hour = afternoon.map_or(hour, |afternoon| hour % 12 + 12 * u64::from(afternoon));
    let is_valid =
        minute.value < 60 && seconds < 61.0 && matches!(minute.lead, b':' | b'.' | b'-' | b'h');
    is_valid.then_some((hour as f64 * 3600.0 + minute.value as f64 * 60.0 + seconds, rest))
}

fn offset(runs: &[Run]) -> Option<i32> {
    let (lead, hours, minutes) = match runs {
        [both @ Run { digits: 4, .. }] => (both.lead, both.value / 100, both.value % 100),
        [hours] => (hours.lead, hours.value, 0),
        [hours, minutes @ Run { lead: b':', .. }] => (hours.lead, hours.value, minutes.value),
        _ => return None,
    };
    let sign = [(b'+', 1), (b'-', -1)].into_iter().find(|(symbol, _)| *symbol == lead)?.1;
    (hours <= 14 && minutes < 60).then(|| sign * (hours * 3600 + minutes * 60) as i32)
}

/// The zone in a column's name, as in "Date Time, GMT-04:00".
pub fn zone_in(name: &str) -> Option<i32> {
    let name = name.to_ascii_lowercase();
    let after = &name[name.find("utc").or(name.find("gmt"))? + 3..];
    let shift: String = after
        .trim_start()
        .chars()
        .take_while(|c| matches!(c, '0'..='9' | '+' | '-' | ':'))
        .collect();
    let pieces = Pieces::of(&shift)?;
    if pieces.count == 0 { Some(0) } else { offset(&pieces.runs[..pieces.count]) }
}
