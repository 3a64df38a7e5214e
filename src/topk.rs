//! The top-k lab.

mod address;
mod film;
mod inputs;
mod jobs;
mod keys;
mod lab;
mod opening;
mod player;
mod story;
mod views;
mod wire;
pub mod worker;

pub use views::TopkLab;
