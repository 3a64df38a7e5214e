//! The top-k lab.

mod bench;
mod film;
mod inquiries;
mod jobs;
mod key_sheet;
mod keys;
mod lab;
mod playback;
mod player;
mod side;
mod story;
mod touch;
pub(crate) mod views;
mod wire;
pub mod worker;

pub(crate) use lab::Lab;
