//! Reading files, in a worker of its own so that a slow one can be abandoned.

mod client;
mod wire;
pub mod worker;

pub use client::{NamedBlob, Reader};
pub use wire::{Loaded, Sorted};
