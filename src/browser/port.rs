//! The page's end of a worker.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::Closure;
use web_sys::{Blob, Event, Worker};

use super::mail::{seal, unseal};
use super::release;

/// Dropping it stops the worker at once.
pub struct Port {
    worker: Worker,
    _listener: Closure<dyn FnMut(Event)>,
}

impl Port {
    /// `receive` gets `None` if the worker fails to load or dies.
    pub fn open<T: DeserializeOwned>(
        name: &str,
        mut receive: impl FnMut(Option<(T, Vec<Blob>)>) + 'static,
    ) -> Self {
        let worker = Worker::new(&release::address(&format!("worker.js?name={name}")))
            .expect("the address is valid");
        worker.post_message(&wasm_bindgen::module()).expect("a module can be posted");
        let listener = Closure::new(move |event: Event| receive(event.dyn_ref().map(unseal)));
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Self { worker, _listener: listener }
    }

    pub fn send(&self, body: &impl Serialize, blobs: &[Blob]) {
        self.worker.post_message(&seal(body, blobs)).expect("bytes and blobs can be posted");
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
