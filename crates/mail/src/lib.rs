//! Messages between the page and a worker: a typed body and any number of blobs.

pub mod blob;
pub mod reader;
pub mod study;

use js_sys::{Array, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

pub fn seal(body: &impl Serialize, blobs: &[Blob]) -> Array {
    let bytes = postcard::to_stdvec(body).expect("messages are plain data");
    let parts = Array::of1(&Uint8Array::from(&bytes[..]));
    blobs.iter().for_each(|blob| _ = parts.push(blob));
    parts
}

pub fn unseal<T: DeserializeOwned>(event: &MessageEvent) -> (T, Vec<Blob>) {
    let parts: Array = event.data().unchecked_into();
    let bytes = parts.get(0).unchecked_into::<Uint8Array>().to_vec();
    let body = postcard::from_bytes(&bytes).expect("page and worker come from one build");
    (body, parts.iter().skip(1).map(JsCast::unchecked_into).collect())
}

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// In a worker: handles every message from the page.
pub fn listen<T: DeserializeOwned>(mut handle: impl FnMut(T, Vec<Blob>) + 'static) {
    console_error_panic_hook::set_once();
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event| {
        let (body, blobs) = unseal(&event);
        handle(body, blobs);
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}

/// In a worker: writes to the page.
pub fn reply(body: &impl Serialize, blobs: &[Blob]) {
    scope().post_message(&seal(body, blobs)).expect("bytes and blobs can be posted");
}
