//! Thin wrappers over the browser's interfaces.

pub mod blob;
pub mod clipboard;
pub mod port;
pub mod preferences;
pub mod release;
pub mod restart;
pub mod shelf;
pub mod ticker;

pub use quietmote_mail as mail;
