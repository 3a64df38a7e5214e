//! The Quietmote page and its workers. Only this crate knows the browser.

mod app;
mod browser;
mod bundles;
mod library;
pub mod reader;
mod shell;
mod study;
pub mod topk;
mod widgets;

pub use app::App;
