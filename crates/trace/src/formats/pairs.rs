//! Logs such as `t=12, temp=21.5` or `10:00:01 -> Temp: 21.5 C`.

use super::{Progress, numbered_lines};
use crate::cell::{Stamp, is_number, is_typed, proved_mark};
use crate::sheet::Sheet;
use crate::statistics::share;
use crate::{DecimalMark, ReadError, ReadOptions};

/// The sign between keys and values, if this is such a log.
pub fn sign_of(text: &str) -> Option<char> {
    let head = &text[..text.floor_char_boundary(1 << 15)];
    // The end of the sample is past any preamble of "name: value" lines.
    let lines: Vec<&str> =
        head.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect();
    let lines = lines[lines.len() / 2..].iter().rev().take(60);
    ['=', ':'].into_iter().find(|&sign| {
        share(lines.clone(), |line| {
            let pairs = pairs_in(line, sign);
            let cells = line.split([',', ';', '\t']).filter(|cell| is_number(cell.trim()));
            let loose = cells
                .count()
                .saturating_sub(pairs.iter().filter(|(_, value)| value.contains(',')).count());
            pairs.iter().any(|(key, value)| *key != "time" && is_typed(value)) && loose <= 1
        }) >= 0.4
    })
}

pub fn read(
    text: &str,
    sign: char,
    options: &ReadOptions,
    progress: Progress,
) -> Result<Sheet, ReadError> {
    let mut sheet = Sheet::new(&format!("A log of key{sign}value pairs"));
    let values =
        text.lines().take(1000).flat_map(|line| pairs_in(line, sign)).map(|(_, value)| value);
    sheet.decimal =
        options.decimal.or({ values }.find_map(proved_mark)).unwrap_or(DecimalMark::Point);
    let (mut prose, mut in_row) = (Vec::new(), Vec::new());
    for (number, line) in numbered_lines(text, progress) {
        let pairs = pairs_in(line, sign);
        if line.starts_with('#') || !pairs.iter().any(|(key, _)| *key != "time") {
            prose.push(number);
            continue;
        }
        let columns =
            pairs.iter().map(|(key, _)| sheet.column_named(key)).collect::<Result<Vec<_>, _>>()?;
        // Some loggers print one pair to a line, so a row lasts until a key comes again.
        if sheet.rows() == 0 || columns.iter().any(|column| in_row.contains(column)) {
            sheet.add_row(number)?;
            in_row.clear();
        }
        for (column, (_, value)) in columns.into_iter().zip(pairs) {
            if !in_row.contains(&column) {
                sheet.set(column, value);
                in_row.push(column);
            }
        }
    }
    sheet.note_lines(&prose, &format!("there is no key{sign}value pair"));
    Ok(sheet)
}

/// A comma between digits is a decimal mark, unless it also starts a pair.
fn segments(line: &str) -> impl Iterator<Item = &str> {
    let bytes = line.as_bytes();
    let is_digit = move |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let cuts = line.match_indices([',', ';', '|', '\t', '&']).map(|(at, _)| at);
    let cuts = cuts
        .filter(move |&at| bytes[at] != b',' || !(at > 0 && is_digit(at - 1) && is_digit(at + 1)));
    let mut start = 0;
    cuts.chain([line.len()])
        .map(move |end| line[std::mem::replace(&mut start, end + 1)..end].trim_matches([' ', '"']))
}

fn pairs_in(line: &str, sign: char) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    for segment in segments(line) {
        // A key has a letter in it, which the digits before a clock's colon have not.
        let is_sign = |&at: &usize| {
            let before = segment[..at].trim_end();
            let stem = before.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_iso = stem
                .strip_suffix('T')
                .is_some_and(|date| date.ends_with(|c: char| c.is_ascii_digit()));
            sign == '='
                || stem == before
                || stem.ends_with(|c: char| c.is_alphabetic() || c == '_') && !is_iso
        };
        let signs: Vec<usize> =
            segment.match_indices(sign).map(|(at, _)| at).filter(is_sign).collect();
        let (time, mut key) =
            split_time(&segment[..signs.first().copied().unwrap_or(segment.len())]);
        pairs.extend(time.map(|time| ("time", time)));
        // A simulator's log has a field such as "ID:4" before the mote's own line.
        let tag = segment.split_once(':').filter(|(key, id)| {
            signs.is_empty()
                && line.contains(sign)
                && is_number(id)
                && key.starts_with(char::is_alphabetic)
        });
        pairs.extend(tag);
        key = key.rsplit("] ").next().unwrap_or(key);
        for (index, &at) in signs.iter().enumerate() {
            let (value, next_key) = match signs.get(index + 1) {
                Some(&next) => split_key(&segment[at + 1..next]),
                None => (segment[at + 1..].trim(), ""),
            };
            // InfluxDB's line protocol ends with the time, and marks whole numbers with "i".
            let (value, time) = match value.rsplit_once(' ') {
                Some((value, time))
                    if time.len() >= 10 && time.bytes().all(|byte| byte.is_ascii_digit()) =>
                {
                    (value, Some(time))
                }
                _ => (value, None),
            };
            let value = value.strip_suffix('i').filter(|whole| is_number(whole)).unwrap_or(value);
            pairs.extend((!key.is_empty()).then_some((key, value.trim_matches(['"', '\'']))));
            pairs.extend(time.map(|time| ("time", time)));
            key = next_key;
        }
    }
    pairs
}

/// The value of one pair, and the key of the next.
fn split_key(between: &str) -> (&str, &str) {
    let (value, key) = between.trim().rsplit_once(' ').unwrap_or(("", between));
    (value.trim(), key.trim())
}

/// A time at the start of the text before a sign, and the key after it.
pub fn split_time(lead: &str) -> (Option<&str>, &str) {
    const ORNAMENTS: [char; 6] = [' ', '[', ']', '-', '>', ':'];
    let ends = lead.match_indices(' ').map(|(at, _)| at).take(7).chain([lead.len()]);
    let is_time = |&end: &usize| {
        let text = lead[..end].trim_matches(ORNAMENTS);
        let is_followed =
            end < lead.len() || text.ends_with(|c: char| c.is_ascii_digit() || c == 'Z');
        is_followed && (Stamp::parse(text).is_some() || is_number(text))
    };
    match ends.filter(is_time).last() {
        Some(end) => {
            (Some(lead[..end].trim_matches(ORNAMENTS)), lead[end..].trim_matches(ORNAMENTS))
        }
        None => (None, lead.trim()),
    }
}
