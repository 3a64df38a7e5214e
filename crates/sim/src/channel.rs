use crate::Address;

/// What became of one transmission.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Delivery {
    /// The addressed receivers that missed it.
    pub lost: Vec<Address>,
}

impl Delivery {
    pub fn reached(&self, receiver: Address) -> bool {
        !self.lost.contains(&receiver)
    }
}

/// Decides which hops arrive.
pub trait Channel: Clone + Send + Sync + 'static {
    fn deliver(&mut self, from: Address, to: &[Address]) -> Delivery;
}

/// Every hop arrives, as the paper assumes.
#[derive(Clone, Copy, Debug)]
pub struct Lossless;

impl Channel for Lossless {
    fn deliver(&mut self, _from: Address, _to: &[Address]) -> Delivery {
        Delivery::default()
    }
}
