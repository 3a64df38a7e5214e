use futures::channel::oneshot;
use serde::de::DeserializeOwned;
use web_sys::Blob;

use super::wire::{Reading, Request};
use crate::browser::blob;
use crate::browser::port::Port;

/// A file that the page holds in memory.
#[derive(Clone)]
pub struct Opened {
    pub reading: Reading,
    pub file: Blob,
    pub trace: Blob,
    /// The link field that it came in, if it did.
    pub packed: Option<String>,
}

pub async fn open_file(file: Blob) -> Result<Opened, String> {
    open(Request::Read, file, None).await
}

pub async fn open_packed(packed: String) -> Result<Opened, String> {
    open(Request::Unpack, blob::from_bytes(packed.as_bytes()), Some(packed)).await
}

pub async fn pack(file: Blob) -> Result<String, String> {
    Ok(ask(Request::Pack, file).await?.0)
}

async fn open(request: Request, source: Blob, packed: Option<String>) -> Result<Opened, String> {
    let (reading, blobs) = ask(request, source).await?;
    Ok(Opened { reading, file: blobs[0].clone(), trace: blobs[1].clone(), packed })
}

/// The worker lives for one request, which frees its memory and lets dropping the future stop it.
async fn ask<T: DeserializeOwned + 'static>(
    request: Request,
    source: Blob,
) -> Result<(T, Vec<Blob>), String> {
    let (sender, answer) = oneshot::channel::<Option<(Result<T, String>, Vec<Blob>)>>();
    let mut sender = Some(sender);
    let port = Port::open("reader-worker", move |message| {
        _ = sender.take().map(|sender| sender.send(message))
    });
    port.send(&request, &[source]);
    let (body, blobs) =
        answer.await.ok().flatten().ok_or("the file reader failed to load or ran out of memory")?;
    Ok((body?, blobs))
}
