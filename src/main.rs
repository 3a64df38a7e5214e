//! The page and the top-k worker are one program, so that what they share is downloaded once.

use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn show_page() {
    leptos::mount::mount_to_body(quietmote_web::App);
}

#[wasm_bindgen]
pub async fn serve_topk() -> Result<(), JsError> {
    Ok(quietmote_web::topk::serve().await?)
}
