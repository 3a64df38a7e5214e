//! The user's files in IndexedDB, so that they outlast a reload.
//!
//! Version 1 has one store, "files", from a file's digest to `{ digest, name, saved, blob }`.

use js_sys::{Array, Function, Object, Promise, Reflect};
use leptos::prelude::window;
use quietmote_lab::Digest;
use wasm_bindgen::prelude::Closure;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

const DATABASE: &str = "quietmote";
const VERSION: u32 = 1;
const STORE: &str = "files";

#[derive(Clone)]
pub struct Shelved {
    pub digest: Digest,
    pub name: String,
    /// Milliseconds since 1970.
    pub saved: f64,
    pub blob: Blob,
}

/// Oldest first.
pub async fn list() -> Result<Vec<Shelved>, JsValue> {
    let records: Array =
        transact(IdbTransactionMode::Readonly, IdbObjectStore::get_all).await?.dyn_into()?;
    let file = |record: JsValue| {
        let field = |name: &str| Reflect::get(&record, &name.into()).ok();
        Some(Shelved {
            digest: Digest::from_hex(field("digest")?.as_string()?),
            name: field("name")?.as_string()?,
            saved: field("saved")?.as_f64()?,
            blob: field("blob")?.dyn_into().ok()?,
        })
    };
    let mut files: Vec<Shelved> = records.iter().filter_map(file).collect();
    files.sort_by(|a, b| a.saved.total_cmp(&b.saved));
    Ok(files)
}

pub async fn put(file: &Shelved) -> Result<(), JsValue> {
    let (record, key) = (Object::new(), JsValue::from(file.digest.as_str()));
    let fields = [
        ("digest", key.clone()),
        ("name", file.name.as_str().into()),
        ("saved", file.saved.into()),
        ("blob", file.blob.clone().into()),
    ];
    for (name, value) in fields {
        Reflect::set(&record, &name.into(), &value)?;
    }
    transact(IdbTransactionMode::Readwrite, |store| store.put_with_key(&record, &key))
        .await
        .map(drop)
}

pub async fn delete(digest: &Digest) -> Result<(), JsValue> {
    transact(IdbTransactionMode::Readwrite, |store| store.delete(&digest.as_str().into()))
        .await
        .map(drop)
}

/// Waits for the transaction and not the request: a full disk shows only when it aborts.
async fn transact(
    mode: IdbTransactionMode,
    act: impl FnOnce(&IdbObjectStore) -> Result<IdbRequest, JsValue>,
) -> Result<JsValue, JsValue> {
    let database = open().await?;
    let transaction = database.transaction_with_str_and_mode(STORE, mode);
    // It closes once the transaction ends, so that a later release can upgrade it from another tab.
    database.close();
    let transaction = transaction?;
    let request = act(&transaction.object_store(STORE)?)?;
    settled(|resolve, reject| {
        transaction.set_oncomplete(Some(resolve));
        transaction.set_onabort(Some(reject));
    })
    .await?;
    request.result()
}

async fn open() -> Result<IdbDatabase, JsValue> {
    let request = window().indexed_db()?.ok_or(JsValue::NULL)?.open_with_u32(DATABASE, VERSION)?;
    let opening = request.clone();
    let create = Closure::once(move || {
        opening.result()?.unchecked_into::<IdbDatabase>().create_object_store(STORE)
    });
    request.set_onupgradeneeded(Some(create.as_ref().unchecked_ref()));
    settled(|resolve, reject| {
        request.set_onsuccess(Some(resolve));
        request.set_onerror(Some(reject));
    })
    .await?;
    request.result()?.dyn_into()
}

fn settled(mut connect: impl FnMut(&Function, &Function)) -> JsFuture {
    Promise::new(&mut |resolve, reject| connect(&resolve, &reject)).into()
}
