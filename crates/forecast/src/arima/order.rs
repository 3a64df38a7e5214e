use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How many autoregressive terms, differences and moving-average terms a model has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub p: usize,
    pub d: usize,
    pub q: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum OrderError {
    #[error("an order is three whole numbers p,d,q, such as 1,1,0")]
    Malformed,
    #[error("p and q can be at most {}, and d at most {}", Order::MAX_TERMS, Order::MAX_D)]
    TooHigh,
}

impl Order {
    /// The largest p, and the largest q.
    pub const MAX_TERMS: usize = 12;
    pub const MAX_D: usize = 2;

    pub(super) fn check(self) -> Result<Self, OrderError> {
        let is_allowed = self.p.max(self.q) <= Self::MAX_TERMS && self.d <= Self::MAX_D;
        is_allowed.then_some(self).ok_or(OrderError::TooHigh)
    }

    /// How many numbers the Kalman filter carries from step to step.
    pub(super) fn state_size(self) -> usize {
        (self.p + self.d).max(self.q + 1)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({},{},{})", self.p, self.d, self.q)
    }
}

/// Reads `1,1,0`, with or without brackets.
impl FromStr for Order {
    type Err = OrderError;

    fn from_str(text: &str) -> Result<Self, OrderError> {
        let parts = text.trim().trim_matches(['(', ')']).split(',');
        match parts.map(|part| part.trim().parse().ok()).collect::<Vec<_>>()[..] {
            [Some(p), Some(d), Some(q)] => Self { p, d, q }.check(),
            _ => Err(OrderError::Malformed),
        }
    }
}
