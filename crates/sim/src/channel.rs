//! Which hops arrive.

use std::sync::Arc;

use quietmote_trace::Random;

use crate::{Address, Deliveries, Layout, Routing};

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

/// Decides which transmissions arrive.
pub trait Channel: Clone + Send + Sync + 'static {
    fn deliver(&mut self, from: Address, to: &[Address]) -> Delivery;

    /// How often an unacknowledged transmission is repeated. `None` if nothing is acknowledged.
    fn retries(&self) -> Option<usize> {
        None
    }
}

/// Every hop arrives, as the paper assumes.
#[derive(Clone, Copy, Debug)]
pub struct Lossless;

impl Channel for Lossless {
    fn deliver(&mut self, _from: Address, _to: &[Address]) -> Delivery {
        Delivery::default()
    }
}

/// The chance that one receiver misses one transmission.
#[derive(Clone, Debug)]
pub enum Loss {
    Uniform(f64),
    /// This much at the full radio range, and less by the square of the distance.
    ByDistance(f64, Layout),
    Measured(Deliveries),
}

impl Loss {
    fn chance(&self, from: Address, to: Address) -> f64 {
        match self {
            Self::Uniform(chance) => *chance,
            Self::ByDistance(at_range, layout) => {
                let squared_m = layout.place(from).squared_distance(layout.place(to));
                at_range * squared_m / (layout.range_m * layout.range_m)
            }
            Self::Measured(deliveries) => {
                1.0 - Routing::delivery(deliveries, from, to).unwrap_or(0.0)
            }
        }
    }
}

/// Seeded, independent losses, with acknowledgements and retries.
#[derive(Clone, Debug)]
pub struct Lossy {
    loss: Arc<Loss>,
    retries: usize,
    random: Random,
}

impl Lossy {
    pub fn new(loss: Loss, retries: usize, seed: u64) -> Self {
        Self { loss: Arc::new(loss), retries, random: Random::new(seed, 3) }
    }
}

/// `None` is a lossless channel.
impl Channel for Option<Lossy> {
    #[inline]
    fn deliver(&mut self, from: Address, to: &[Address]) -> Delivery {
        let Some(Lossy { loss, random, .. }) = self else { return Delivery::default() };
        let is_lost = |receiver: &Address| random.uniform() < loss.chance(from, *receiver);
        Delivery { lost: to.iter().copied().filter(is_lost).collect() }
    }

    fn retries(&self) -> Option<usize> {
        self.as_ref().map(|lossy| lossy.retries)
    }
}
