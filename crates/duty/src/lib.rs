//! The duty-cycle lab: one device that speaks seldom, and what that costs in accuracy.
//!
//! A `device` runs a sleeping `schedule`, or a bounded [`Protocol`] through the `engine`. The
//! `figures`, `panels` and exports are all read from the resulting [`Exchange`].

mod advice;
mod device;
mod engine;
mod export;
mod figures;
mod frontier;
mod log;
pub mod methods;
mod outcome;
mod outline;
pub mod packet;
mod panels;
mod protocol;
mod schedule;
mod score;
mod study;
pub mod wire;
mod wording;

pub use engine::{Conditions, Exchange, MAX_CHANNELS, Packet, transmit};
pub use protocol::{Briefing, Cause, MAX_MESSAGE_BYTES, Node, Protocol, Sink};
pub use study::Duty;
