//! `matfile` inflates without a limit and to any depth, prints what it does not know, and passes
//! over an array that is cut short. So it is given only whole numeric arrays, already inflated.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use flate2::read::ZlibDecoder;

use super::FORMAT;
use crate::ReadError;
use crate::formats::archive::inflate;
use crate::limits::{MAX_CELLS, MAX_FILE_BYTES, MAX_ROWS};

const HEADER_BYTES: usize = 128;
const TAG_BYTES: usize = 8;
const MATRIX: usize = 14;
const COMPRESSED: usize = 15;
const NUMERIC_CLASSES: RangeInclusive<u8> = 6..=15;
const INT32_CLASS: u8 = 12;
const INT64_CLASS: u8 = 14;

/// The same file with nothing else in it.
pub fn numeric_arrays(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    let (header, mut rest) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(cut_short)?;
    let order = Order { is_little_endian: header.ends_with(b"IM") };
    let (mut file, mut room, mut cells) = (header.to_vec(), MAX_FILE_BYTES, 0_usize);
    while rest.len() >= TAG_BYTES {
        let element = order.first_element(rest)?;
        let (inflated, length) = match order.word(element, 0)? {
            COMPRESSED => {
                let inflated = inflate(FORMAT, || ZlibDecoder::new(&element[TAG_BYTES..]), room)?;
                room -= inflated.len();
                (inflated.into(), element.len())
            }
            _ => (Cow::from(element), element.len().next_multiple_of(TAG_BYTES)),
        };
        rest = rest.get(length..).unwrap_or_default();
        let array = order.first_element(&inflated)?;
        if order.word(array, 0)? != MATRIX {
            return Err(ReadError::damaged(FORMAT, "it holds something that is no array"));
        }
        // After the array's tag and that of its flags, the class is a word's lowest byte.
        let class_at = 2 * TAG_BYTES + if order.is_little_endian { 0 } else { 3 };
        if !array.get(class_at).is_some_and(|class| NUMERIC_CLASSES.contains(class)) {
            continue;
        }
        cells = cells.saturating_add(order.cells(array)?);
        if cells > MAX_CELLS {
            return Err(ReadError::TooManyCells);
        }
        let start = file.len();
        file.extend(array);
        file.resize(file.len().next_multiple_of(TAG_BYTES), 0);
        // `matfile` refuses every int32 array, but widens the same numbers gladly.
        if array[class_at] == INT32_CLASS {
            file[start + class_at] = INT64_CLASS;
        }
    }
    Ok(file)
}

#[derive(Clone, Copy)]
struct Order {
    is_little_endian: bool,
}

impl Order {
    fn word(self, bytes: &[u8], index: usize) -> Result<usize, ReadError> {
        let word = *bytes.as_chunks().0.get(index).ok_or_else(cut_short)?;
        let read = if self.is_little_endian { u32::from_le_bytes } else { u32::from_be_bytes };
        Ok(read(word) as usize)
    }

    /// With its tag.
    fn first_element(self, bytes: &[u8]) -> Result<&[u8], ReadError> {
        bytes.get(..self.word(bytes, 1)?.saturating_add(TAG_BYTES)).ok_or_else(cut_short)
    }

    /// The dimensions follow the flags, with their length in bytes before them.
    fn cells(self, array: &[u8]) -> Result<usize, ReadError> {
        (8..8 + self.word(array, 7)? / 4).try_fold(1_usize, |cells, index| {
            let length = self.word(array, index)?;
            let product = cells.checked_mul(length).filter(|&product| product <= MAX_CELLS);
            product.filter(|_| length <= MAX_ROWS).ok_or(ReadError::TooManyCells)
        })
    }
}

fn cut_short() -> ReadError {
    ReadError::damaged(FORMAT, "an array ends early")
}
