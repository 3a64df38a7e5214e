use quietmote_lab::{Digest, Link};
use quietmote_trace::limits::MAX_FILE_BYTES;
use quietmote_trace::{ReadError, holds_positions, read_positions, read_trace};
use web_sys::Blob;

use super::wire::{Reading, Request};
use crate::browser::{blob, mail};

pub fn serve() {
    mail::listen(|request, blobs| {
        let bytes = contents(request, &blobs[0]);
        match (request, bytes) {
            (_, Err(cause)) => mail::reply(&Err::<(), _>(cause), &[]),
            (Request::Pack, Ok(bytes)) => mail::reply(&Ok::<_, ()>(Link::pack(&bytes)), &[]),
            (Request::Read | Request::Unpack, Ok(bytes)) => read(&bytes),
        }
    });
}

fn contents(request: Request, source: &Blob) -> Result<Vec<u8>, String> {
    if source.size() > MAX_FILE_BYTES as f64 {
        return Err(ReadError::TooManyBytes.to_string());
    }
    let bytes = blob::read(source)?;
    match request {
        Request::Unpack => {
            Link::unpack(&String::from_utf8_lossy(&bytes)).map_err(|error| error.to_string())
        }
        Request::Read | Request::Pack => Ok(bytes),
    }
}

fn read(bytes: &[u8]) {
    let trace = read_trace(bytes);
    let reading = Reading {
        digest: Digest::of(bytes),
        looks_like_positions: holds_positions(bytes),
        nodes: trace.as_ref().map(|trace| trace.nodes().to_vec()).map_err(ToString::to_string),
        positions: read_positions(bytes).map_err(|error| error.to_string()),
    };
    let encoded = trace.ok().and_then(|trace| postcard::to_stdvec(&trace).ok()).unwrap_or_default();
    // The file is copied, so that a later change on disk cannot part it from its digest.
    mail::reply(&Ok::<_, ()>(reading), &[blob::from_bytes(bytes), blob::from_bytes(&encoded)]);
}
