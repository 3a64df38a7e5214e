//! Blobs carry bulk data: they cross between threads without being copied.

use js_sys::{Array, Uint8Array};
use leptos::prelude::{document, set_timeout, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, FileReaderSync, HtmlAnchorElement, Response, Url};

pub fn from_bytes(bytes: &[u8]) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))
        .expect("bytes make a blob")
}

pub fn join(parts: &[Blob]) -> Blob {
    Blob::new_with_blob_sequence(&parts.iter().collect::<Array>()).expect("blobs make a blob")
}

/// Only workers may block like this.
pub fn read(blob: &Blob) -> Result<Vec<u8>, String> {
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(blob));
    let buffer =
        buffer.or(Err("the browser could not read it; it may be a folder, or have changed"))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

pub async fn fetch(address: &str) -> Result<Blob, JsValue> {
    let response: Response = JsFuture::from(window().fetch_with_str(address)).await?.dyn_into()?;
    if !response.ok() {
        return Err(response.into());
    }
    JsFuture::from(response.blob()?).await?.dyn_into()
}

pub fn download(blob: &Blob, name: &str) {
    let address = Url::create_object_url_with_blob(blob).expect("a blob has an address");
    let anchor: HtmlAnchorElement =
        document().create_element("a").expect("a is a tag").unchecked_into();
    anchor.set_href(&address);
    anchor.set_download(name);
    anchor.click();
    set_timeout(move || drop(Url::revoke_object_url(&address)), std::time::Duration::from_secs(60));
}
