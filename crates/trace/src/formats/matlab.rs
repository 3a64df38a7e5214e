//! MATLAB files of versions 5 to 7. Each vector, or column of a matrix, is a column.

mod screening;

use matfile::{MatFile, NumericData};

use crate::ReadError;
use crate::sheet::Sheet;

const FORMAT: &str = "MATLAB";

pub fn read(bytes: &[u8]) -> Result<Sheet, ReadError> {
    if bytes.starts_with(b"MATLAB 7.3") {
        return Err(ReadError::damaged(FORMAT, "version 7.3 is not read; save it with -v7"));
    }
    let file = MatFile::parse(&screening::numeric_arrays(bytes)?[..])
        .or(Err(ReadError::damaged(FORMAT, "its arrays cannot be decoded")))?;
    let mut arrays: Vec<_> = file.arrays().iter().collect();
    arrays.sort_by_key(|array| array.name());

    let (mut sheet, mut columns) = (Sheet::new(FORMAT), Vec::new());
    for array in arrays {
        let values = real_parts(array.data());
        let length = match array.size()[..] {
            [1, length] | [length, _] if length > 1 => length,
            _ => continue,
        };
        for (number, column) in (1..).zip(values.chunks(length)) {
            let name = if length == values.len() {
                array.name().to_owned()
            } else {
                format!("{} {number}", array.name())
            };
            sheet.add_column(&name)?;
            columns.push(column.to_vec());
        }
    }
    for row in 0..columns.iter().map(Vec::len).max().ok_or(ReadError::NoReadings)? {
        sheet.add_row(row + 1)?;
        for (index, column) in columns.iter().enumerate() {
            sheet.set(index, &column.get(row).map(f64::to_string).unwrap_or_default());
        }
    }
    Ok(sheet)
}

fn real_parts(data: &NumericData) -> Vec<f64> {
    macro_rules! widen {
        ($($kind:ident)*) => {
            match data {
                NumericData::Double { real, .. } => real.clone(),
                $(NumericData::$kind { real, .. } => real.iter().map(|&value| value as f64).collect(),)*
            }
        };
    }
    widen!(Int8 UInt8 Int16 UInt16 Int32 UInt32 Int64 UInt64 Single)
}
