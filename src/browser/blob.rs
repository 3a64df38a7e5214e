//! Blobs from the network, and to the user's disk.

use js_sys::{Array, JsString, Uint8Array};
use leptos::prelude::{document, set_timeout, window};
pub use quietmote_mail::blob::{from_bytes, join, read};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlAnchorElement, Response, Url};

pub fn from_text(text: &JsString) -> Blob {
    Blob::new_with_str_sequence(&Array::of1(text)).expect("text makes a blob")
}

pub async fn bytes(blob: &Blob) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&JsFuture::from(blob.array_buffer()).await.ok()?).to_vec())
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
