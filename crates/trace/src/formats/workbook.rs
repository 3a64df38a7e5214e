//! Excel workbooks. A worksheet is rewritten as CSV, so that titles, headers and units are found
//! by the same rules.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use super::archive::open_zip;
use super::{Progress, delimited};
use crate::limits::{MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES};
use crate::sheet::Sheet;
use crate::{ReadError, ReadOptions, Separator};

pub fn is_workbook(bytes: &[u8]) -> bool {
    let has_workbook = |zip: zip::ZipArchive<_>| zip.index_for_name("xl/workbook.xml").is_some();
    bytes.starts_with(b"PK") && zip::ZipArchive::new(Cursor::new(bytes)).is_ok_and(has_workbook)
}

/// Without a choice, the worksheet with the most numbers is read.
pub fn read(bytes: &[u8], options: &ReadOptions, progress: Progress) -> Result<Sheet, ReadError> {
    open_zip(bytes, "xlsx")?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = workbook.sheet_names();
    if let Some(wanted) = options.sheet.as_ref().filter(|wanted| !names.contains(wanted)) {
        let message = format!("there is no sheet {wanted:?}, only {}", names.join(", "));
        return Err(ReadError::Setting { key: "read.sheet", message });
    }
    let mut best: Option<(usize, &String, String)> = None;
    for name in
        names.iter().filter(|&name| options.sheet.as_ref().is_none_or(|wanted| wanted == name))
    {
        let (text, numbers) = as_csv(&mut workbook, name)?;
        if best.as_ref().is_none_or(|(most, ..)| numbers > *most) {
            best = Some((numbers, name, text));
        }
    }
    let (_, name, text) =
        best.filter(|(.., text)| !text.trim().is_empty()).ok_or(ReadError::Empty)?;
    let mut sheet = delimited::read(
        &text,
        &ReadOptions { separator: Some(Separator::Comma), ..options.clone() },
        progress,
    )?;
    sheet.format = format!("Excel sheet {name:?}");
    if names.len() > 1 {
        sheet.notes.push(format!("Of the sheets {}, {name} was read.", names.join(", ")));
    }
    Ok(sheet)
}

fn damaged(cause: XlsxError) -> ReadError {
    ReadError::damaged("xlsx", cause)
}

/// Cells are streamed: one far corner would make calamine's dense range enormous.
fn as_csv(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<(String, usize), ReadError> {
    const LAST_ROW: u32 = 1 << 20;
    let mut cells = match workbook.worksheet_cells_reader(name) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(Default::default()),
        cells => cells.map_err(damaged)?,
    };
    let (mut text, mut numbers, mut at, mut width) = (String::new(), 0, (0, 0), 0);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let Some(value) = spell(cell.get_value()) else { continue };
        let (row, column) = cell.get_position();
        if column as usize >= MAX_COLUMNS {
            return Err(ReadError::TooManyColumns);
        }
        width = width.max(column);
        if text.len() > MAX_FILE_BYTES
            || row > LAST_ROW
            || u64::from(row) * u64::from(width) > MAX_CELLS as u64
        {
            return Err(ReadError::TooManyCells);
        }
        if row > at.0 {
            text.push_str(&",".repeat((width - at.1) as usize));
            text.push_str(&"\n".repeat((row - at.0) as usize));
            at.1 = 0;
        }
        text.push_str(&",".repeat(column.saturating_sub(at.1) as usize));
        text.push_str(&value);
        numbers += usize::from(!value.starts_with('"'));
        at = (row.max(at.0), column.max(at.1));
    }
    text.extend([",".repeat((width - at.1) as usize), "\n".into()]);
    Ok((text, numbers))
}

fn spell(value: &DataRef) -> Option<String> {
    let quoted =
        |text: &str| format!("\"{}\"", text.replace('"', "\"\"").replace(['\r', '\n'], " "));
    Some(match value {
        DataRef::Int(number) => number.to_string(),
        // A true number must never look like "1.250", which beside decimal commas is a thousand.
        DataRef::Float(number) => {
            let text = number.to_string();
            if text.rsplit_once('.').is_some_and(|(_, fraction)| fraction.len() == 3) {
                text + "0"
            } else {
                text
            }
        }
        DataRef::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let millis = (time.as_f64() * 86_400_000.0).round() as u64;
            format!(
                "{:02}:{:02}:{:06.3}",
                millis / 3_600_000,
                millis / 60_000 % 60,
                (millis % 60_000) as f64 / 1e3
            )
        }
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, 0) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, milli) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}")
            }
        },
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            quoted(text)
        }
        DataRef::SharedString(text) => quoted(text),
        DataRef::Bool(truth) => quoted(&truth.to_string()),
        DataRef::Error(error) => quoted(&error.to_string()),
        DataRef::Empty => return None,
    })
}
