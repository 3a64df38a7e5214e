//! Networks, radios and the protocols that run on them.

mod channel;
mod layout;
mod network;
mod radio;
pub mod topk;

pub use channel::{Channel, Delivery, Lossless};
pub use layout::Layout;
pub use network::{Address, Disconnected, Network};
pub use radio::Radio;
