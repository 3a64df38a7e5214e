//! The files of this build of the site, online or not.

use leptos::prelude::{document, window};

/// Each release has a folder of its own, so that no cache can give a new page an old file.
pub fn address(path: &str) -> String {
    let meta = document().query_selector("meta[name=release]").ok().flatten();
    format!("{}/{path}", meta.and_then(|meta| meta.get_attribute("content")).unwrap_or_default())
}

/// Starts the service worker that keeps the site for use without a network.
pub async fn keep_offline() {
    // Insecure pages have no service workers, and sandboxed frames throw when asked for them.
    let container = js_sys::Reflect::get(&window().navigator(), &"serviceWorker".into());
    if container.is_ok_and(|container| container.is_object()) {
        let registration = window().navigator().service_worker().register("offline.js");
        _ = wasm_bindgen_futures::JsFuture::from(registration).await;
    }
}
