//! Networks, radios and the protocols that run on them.
//!
//! A [`Layout`] becomes a [`Network`], whose messages a [`Radio`] prices. A top-k method is a
//! [`topk::Node`] and a [`topk::Base`], which share nothing but messages. `quietmote-lab` sets all
//! of this up from a scenario.
//!
//! ```
//! use quietmote_sim::{Layout, Network, Radio};
//!
//! assert_eq!(Network::route(Layout::star(12)).unwrap().depth(), 1);
//! assert!(Network::route(Layout::grid(64)).unwrap().depth() > 1);
//! // A message costs far more than its bytes, which is why staying quiet pays.
//! assert!(Radio::MICA2.sending_mj(16) < 1.2 * Radio::MICA2.sending_mj(8));
//! ```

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
