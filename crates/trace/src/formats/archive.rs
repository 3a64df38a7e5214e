//! gzip and zip, unpacked within the limit.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::{Progress, read_one};
use crate::limits::{MAX_FILE_BYTES, MAX_NODES};
use crate::sheet::Sheet;
use crate::vocabulary::is_in;
use crate::{ReadError, ReadOptions};

/// The length of a stream, if it is within `limit`. Nothing is kept, so a bomb costs no memory.
fn measure(stream: impl Read, limit: usize) -> io::Result<Option<usize>> {
    let length = io::copy(&mut stream.take(limit as u64 + 1), &mut io::sink())?;
    Ok((length <= limit as u64).then_some(length as usize))
}

/// The stream is opened twice: first to measure it.
pub fn inflate<R: Read>(
    format: &'static str,
    open: impl Fn() -> R,
    limit: usize,
) -> Result<Vec<u8>, ReadError> {
    let damaged = |cause| ReadError::damaged(format, cause);
    let length = measure(open(), limit).map_err(damaged)?;
    let mut inner = vec![0; length.ok_or(ReadError::TooManyBytes)?];
    open().read_exact(&mut inner).map_err(damaged)?;
    Ok(inner)
}

pub fn gunzip(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    inflate("gzip", || MultiGzDecoder::new(bytes), MAX_FILE_BYTES)
}

/// An archive whose members really unpack within the limit, whatever sizes they declare.
pub fn open_zip<'a>(
    bytes: &'a [u8],
    format: &'static str,
) -> Result<ZipArchive<Cursor<&'a [u8]>>, ReadError> {
    let mut zip =
        ZipArchive::new(Cursor::new(bytes)).map_err(|cause| ReadError::damaged(format, cause))?;
    if zip.len() > 2 * MAX_NODES {
        return Err(ReadError::TooManyNodes);
    }
    let mut room = MAX_FILE_BYTES;
    for index in 0..zip.len() {
        let member = zip.by_index(index).map_err(|cause| ReadError::damaged(format, cause))?;
        room -= measure(member, room)
            .map_err(|cause| ReadError::damaged(format, cause))?
            .ok_or(ReadError::TooManyBytes)?;
    }
    Ok(zip)
}

/// Members that hold no table, such as a README, are passed over with a note.
pub fn read_zip(
    bytes: &[u8],
    options: &ReadOptions,
    progress: Progress,
) -> Result<Vec<Sheet>, ReadError> {
    let mut zip = open_zip(bytes, "zip")?;
    let (members, mut sheets, mut passed) = (zip.len(), Vec::new(), Vec::new());
    for index in 0..members {
        let mut member = zip.by_index(index).map_err(|cause| ReadError::damaged("zip", cause))?;
        let name = String::from_utf8_lossy(member.name_raw()).into_owned();
        if member.is_dir()
            || name.split('/').any(|part| part.starts_with('.') || part == "__MACOSX")
        {
            continue;
        }
        let mut contents = Vec::new();
        member.read_to_end(&mut contents).map_err(|cause| ReadError::damaged("zip", cause))?;
        let is_prose =
            name.split(['/', '.']).any(|part| is_in(part, "readme license licence md pdf html"));
        let mut report = |share: f64| progress((index as f64 + share) / members as f64);
        match if is_prose {
            Err(ReadError::NoReadings)
        } else {
            read_one(&name, &contents, options, &mut report)
        } {
            Ok(sheet) => sheets.push(sheet),
            Err(ReadError::Empty | ReadError::Binary { .. } | ReadError::NoReadings) => {
                passed.push(name)
            }
            Err(error) => return Err(error),
        }
    }
    sheets.sort_by(|a, b| a.name.cmp(&b.name));
    let first = sheets.first_mut().ok_or(ReadError::NoReadings)?;
    if !passed.is_empty() {
        first
            .notes
            .push(format!("These files in the archive hold no table: {}.", passed.join(", ")));
    }
    Ok(sheets)
}
