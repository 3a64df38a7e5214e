//! What the fuzz targets share. `scripts/fuzz` builds and runs them.

use std::io::{Cursor, Write};

use peak_alloc::PeakAlloc;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Deflate alone can make a thousand bytes of one.
const HEAP_BYTES_PER_INPUT_BYTE: usize = 8_000;
const FREE_HEAP_BYTES: usize = 64 << 20;

/// Panics if `work` asks for memory out of proportion to its input. Memory that is never touched
/// counts too, since it does in a browser.
pub fn in_proportion(input: &[u8], work: impl FnOnce()) {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    work();
    let used = HEAP.peak_usage().saturating_sub(before);
    let allowed = FREE_HEAP_BYTES + HEAP_BYTES_PER_INPUT_BYTE * input.len();
    assert!(used <= allowed, "{} bytes of input took {used} bytes of memory", input.len());
}

/// What comes before and after the first `mark`.
pub fn cut<'a>(bytes: &'a [u8], mark: &[u8]) -> (&'a [u8], Option<&'a [u8]>) {
    match bytes.windows(mark.len()).position(|window| window == mark) {
        Some(at) => (&bytes[..at], Some(&bytes[at + mark.len()..])),
        None => (bytes, None),
    }
}

/// An input of members that each follow a line `==name` becomes a zip, so that mutations get past
/// its checksums. Any other is the file itself.
pub fn file_of(input: &[u8]) -> Vec<u8> {
    let Some(members) = input.strip_prefix(b"==") else { return input.to_vec() };
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let (mut zip, mut rest) = (ZipWriter::new(Cursor::new(Vec::new())), Some(members));
    while let Some(members) = rest {
        let member;
        (member, rest) = cut(members, b"\n==");
        let (name, contents) = cut(member, b"\n");
        if zip.start_file(String::from_utf8_lossy(name), stored).is_ok() {
            zip.write_all(contents.unwrap_or_default()).expect("a vector takes any bytes");
        }
    }
    zip.finish().map(Cursor::into_inner).unwrap_or_default()
}
