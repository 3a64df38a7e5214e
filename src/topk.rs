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
mod worker;

pub(crate) use lab::Lab;

use crate::bundles::{Fetched, from_bundle};

/// In a worker: answers the page from now on.
pub async fn serve() -> Fetched<()> {
    from_bundle!(engine, || -> () { worker::serve() }).await
}
