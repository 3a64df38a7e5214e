//! The Quietmote page, and the top-k worker that shares its code.

mod app;
mod browser;
mod bundles;
mod library;
mod reader;
mod shell;
mod study;
pub mod topk;
mod widgets;

pub use app::App;
