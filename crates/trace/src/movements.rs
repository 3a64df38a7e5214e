//! Where moving nodes are, and when.

mod bonnmotion;
mod ns2;
mod table;

use std::borrow::Cow;
use std::io::Read;

use flate2::read::MultiGzDecoder;
use serde::{Deserialize, Serialize};

use crate::cell::parse_number;
use crate::limits::{MAX_FILE_BYTES, MAX_NODES, MAX_WAYPOINTS};
use crate::{DecimalMark, FileError, Point, ReadError, formats};

/// As much as tells what a file is.
const HEAD_BYTES: usize = 1 << 18;
/// Metres or seconds. Below this a float still tells millimetres apart.
const MAX_COORDINATE: f64 = 1e11;

type Track = Vec<(f64, Point)>;

/// Where each node is over time, as a file gives it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Movements {
    pub ids: Vec<String>,
    /// For each node, in time order: seconds, and its place in metres. It goes straight between them.
    pub waypoints: Vec<Vec<(f64, Point)>>,
    pub notes: Vec<String>,
}

impl Movements {
    /// Whether a dropped file holds movements, by its name and its beginning.
    pub fn are_in(name: &str, bytes: &[u8]) -> bool {
        if is_named_so(name) {
            return true;
        }
        let head = head_of(bytes);
        let is_script = |text: Cow<str>| ns2::is_in(&text) || bonnmotion::is_surely_in(&text);
        formats::decode(&head).is_ok_and(is_script) || table::is_in(name, &head)
    }

    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        Self::read_any(name, bytes).map_err(|cause| cause.in_file(name))
    }

    fn read_any(name: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(ReadError::TooManyBytes);
        }
        let bytes = if is_gzip(bytes) { Cow::Owned(formats::gunzip(bytes)?) } else { bytes.into() };
        let movements = match formats::decode(&bytes) {
            Ok(text) if ns2::is_in(&text) => ns2::read(&text),
            Ok(text) if bonnmotion::is_in(&text, is_named_so(name)) => bonnmotion::read(&text),
            _ => table::read(name, &bytes),
        }?;
        if movements.ids.is_empty() { Err(ReadError::NotMovements) } else { Ok(movements) }
    }
}

fn is_named_so(name: &str) -> bool {
    let name = name.to_lowercase();
    [".movements", ".ns_movements"].iter().any(|end| name.trim_end_matches(".gz").ends_with(end))
}

fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

/// Unpacked, and without a line that is cut short.
fn head_of(bytes: &[u8]) -> Vec<u8> {
    let mut head = Vec::new();
    let source: Box<dyn Read> =
        if is_gzip(bytes) { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
    // What a damaged file gives before it fails still tells its kind.
    _ = source.take(HEAD_BYTES as u64).read_to_end(&mut head);
    if let Some(end) = memchr::memrchr(b'\n', &head).filter(|_| head.len() == HEAD_BYTES) {
        head.truncate(end);
    }
    head
}

/// The lines that say something, with their numbers.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
    let lines = lines.map(|line| line.split('#').next().unwrap_or_default().trim());
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

fn fault(line: usize, cause: impl Into<String>) -> ReadError {
    ReadError::BadMovement { line, cause: cause.into() }
}

fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

/// Simulators never group thousands, so a comma can only mark decimals.
fn number(line: usize, word: &str) -> Result<f64, ReadError> {
    let mark = if word.contains(',') { DecimalMark::Comma } else { DecimalMark::Point };
    let number = parse_number(word, mark);
    in_reach(line, number.ok_or_else(|| fault(line, excerpt(word) + " is not a number"))?)
}

fn in_reach(line: usize, number: f64) -> Result<f64, ReadError> {
    let error = || fault(line, format!("{number:e} is past the limit of {MAX_COORDINATE:e}"));
    (number.abs() <= MAX_COORDINATE).then_some(number).ok_or_else(error)
}

fn check_size(nodes: usize, waypoints: usize) -> Result<(), ReadError> {
    let fits = nodes <= MAX_NODES && waypoints <= MAX_WAYPOINTS;
    fits.then_some(()).ok_or(ReadError::TooManyMovements)
}
