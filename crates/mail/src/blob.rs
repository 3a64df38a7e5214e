//! Blobs carry bulk data: they cross between threads without being copied.

use js_sys::{Array, Uint8Array};
use web_sys::{Blob, FileReaderSync};

pub fn from_bytes(bytes: &[u8]) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))
        .expect("bytes make a blob")
}

pub fn join(parts: &[Blob]) -> Blob {
    Blob::new_with_blob_sequence(&parts.iter().collect::<Array>()).expect("blobs make a blob")
}

/// In pieces, so that a large file is never in memory twice. Only workers may block like this.
pub fn read(blob: &Blob) -> Result<Vec<u8>, &'static str> {
    const PIECE: usize = 8 << 20;
    let mut bytes = vec![0; blob.size() as usize];
    for (start, piece) in (0..).step_by(PIECE).zip(bytes.chunks_mut(PIECE)) {
        let slice = blob.slice_with_f64_and_f64(start as f64, (start + piece.len()) as f64);
        let buffer = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let buffer = buffer.ok().filter(|buffer| buffer.byte_length() as usize == piece.len());
        Uint8Array::new(
            &buffer
                .ok_or("the browser could not read it; it may be a folder, or have changed")?
                .into(),
        )
        .copy_to(piece);
    }
    Ok(bytes)
}
