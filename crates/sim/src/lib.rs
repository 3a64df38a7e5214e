//! Networks, radios and the protocols that run on them.

mod channel;
mod clusters;
mod layout;
mod network;
mod radio;
mod regions;
mod routing;
pub mod topk;

pub use channel::{Channel, Delivery, Loss, Lossless, Lossy};
pub use clusters::{Cluster, k_means, squared_distance};
pub use layout::Layout;
pub use network::{Address, Disconnected, Network};
pub use radio::{Lora, Radio};
pub use routing::{Deliveries, Routing};
