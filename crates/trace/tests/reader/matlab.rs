//! MATLAB files, laid out as in that format's reference.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::harness::{error, read, series};

/// An array's class, and the type of its numbers.
const DOUBLE: [u32; 2] = [6, 9];
const INT32: [u32; 2] = [12, 5];
const CHARACTERS: [u32; 2] = [4, 16];

fn element(kind: u32, contents: &[u8]) -> Vec<u8> {
    [&kind.to_le_bytes(), &(contents.len() as u32).to_le_bytes(), contents].concat()
}

/// It is named "D".
fn array([class, kind]: [u32; 2], [rows, columns]: [u32; 2], numbers: &[u8]) -> Vec<u8> {
    let words = [6, 8, class, 0, 5, 8, rows, columns, 0x0001_0001, u32::from(b'D')];
    element(14, &[words.map(u32::to_le_bytes).concat(), element(kind, numbers)].concat())
}

fn compressed(inner: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(inner).unwrap();
    element(15, &encoder.finish().unwrap())
}

fn file(elements: &[Vec<u8>]) -> Vec<u8> {
    [format!("{:124}\0\u{1}IM", "MATLAB 5.0 MAT-file").into_bytes(), elements.concat()].concat()
}

fn square() -> Vec<u8> {
    array(DOUBLE, [2, 2], &[1.5, 0.5, 3.5, -4.5].map(f64::to_le_bytes).concat())
}

pub fn matlab() -> Vec<u8> {
    file(&[compressed(&square())])
}

#[test]
fn a_matrix_gives_its_columns() {
    for file in [matlab(), file(&[array(CHARACTERS, [1, 8], b"a remark"), square()])] {
        assert_eq!(series(&read(file).inspect()), ["D 1: 2 0.5..1.5", "D 2: 2 -4.5..3.5"]);
    }
}

#[test]
fn whole_numbers_are_read() {
    let numbers = array(INT32, [2, 1], &[70_000, -3].map(i32::to_le_bytes).concat());
    assert_eq!(series(&read(file(&[numbers])).inspect()), ["D: 2 -3..70000"]);
}

#[test]
fn compression_does_not_nest() {
    let nested = file(&[compressed(&compressed(&square()))]);
    assert!(error(nested).ends_with("(it holds something that is no array)"));
}

#[test]
fn dimensions_past_the_limits_are_refused() {
    for dimensions in [[30_000_000, 1], [1 << 16, 1 << 16], [u32::MAX, 0]] {
        assert!(error(file(&[array(DOUBLE, dimensions, &[])])).contains("past the limit"));
    }
}
