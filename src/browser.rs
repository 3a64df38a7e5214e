//! Thin wrappers over the browser's interfaces.

pub mod blob;
pub mod mail;
pub mod port;
pub mod preferences;
pub mod shelf;
