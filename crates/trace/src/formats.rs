//! From bytes to sheets, by what the bytes are and not by the file's name.

mod archive;
mod delimited;
mod dialect;
mod header;
mod json;
mod matlab;
mod pairs;
mod workbook;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

pub use self::archive::gunzip;
use crate::limits::MAX_FILE_BYTES;
use crate::sheet::Sheet;
use crate::{ReadError, ReadOptions};

/// Told the share of a file that has been read.
pub type Progress<'a> = &'a mut dyn FnMut(f64);

pub fn read(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
    progress: Progress,
) -> Result<Vec<Sheet>, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooManyBytes);
    }
    match bytes {
        [0x1f, 0x8b, ..] => {
            let inner = gunzip(bytes)?;
            Ok(vec![read_one(name.trim_end_matches(".gz"), &inner, options, progress)?])
        }
        [b'P', b'K', 3, 4, ..] if !workbook::is_workbook(bytes) => {
            archive::read_zip(bytes, options, progress)
        }
        _ => Ok(vec![read_one(name, bytes, options, progress)?]),
    }
}

fn read_one(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
    progress: Progress,
) -> Result<Sheet, ReadError> {
    let sheet = if workbook::is_workbook(bytes) {
        workbook::read(bytes, options, progress)
    } else if bytes.starts_with(b"MATLAB") {
        matlab::read(bytes)
    } else {
        read_text(bytes, options, progress)
    };
    sheet.map(|mut sheet| {
        name.clone_into(&mut sheet.name);
        sheet
    })
}

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    const SAMPLE_BYTES: usize = 1 << 14;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
    let (whole, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    // A logger that loses power leaves the rest of its last block as zeros.
    let text = whole.trim_end_matches(['\0', '\u{1a}']);
    if let Some(at) = memchr::memchr(0, text.as_bytes()) {
        return Err(ReadError::Binary { line: 1 + text[..at].matches('\n').count() });
    }
    if text.trim().is_empty() {
        return Err(if bytes.contains(&0) {
            ReadError::Binary { line: 1 }
        } else {
            ReadError::Empty
        });
    }
    let length = text.len();
    Ok(match whole {
        Cow::Borrowed(whole) => whole[..length].into(),
        Cow::Owned(mut whole) => {
            whole.truncate(length);
            whole.into()
        }
    })
}

fn read_text(bytes: &[u8], options: &ReadOptions, progress: Progress) -> Result<Sheet, ReadError> {
    let text = &*decode(bytes)?;
    if options.separator.is_none() {
        if json::is_json(text) {
            return json::read(text, progress);
        }
        if let Some(sign) = pairs::sign_of(text) {
            return pairs::read(text, sign, options, progress);
        }
    }
    delimited::read(text, options, progress)
}

/// The lines of a text with their numbers, reporting progress now and then.
fn numbered_lines<'a>(
    text: &'a str,
    progress: Progress<'a>,
) -> impl Iterator<Item = (usize, &'a str)> {
    let mut read = 0;
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(ending)).filter_map(move |(number, line): (usize, &str)| {
        read += line.len() + 1;
        if number.is_multiple_of(1 << 14) {
            progress(read as f64 / text.len() as f64);
        }
        Some((number, line.trim())).filter(|(_, line)| !line.is_empty())
    })
}
