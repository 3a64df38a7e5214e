//! The duty-cycle lab: one device that speaks seldom, and what that costs in accuracy.
//!
//! A `device` runs a sleeping `schedule`, or a bounded [`Protocol`] through the `engine`. The
//! `figures`, `panels` and exports are all read from the resulting [`Exchange`].
//!
//! ```
//! use quietmote_lab::{Lab, Materials, Study};
//! use quietmote_duty::Duty;
//!
//! let scenario = (Lab::Duty.profile().opening)();
//! let river = scenario.reading().unwrap().make(scenario.seed)?.unwrap();
//! let materials = Materials { traces: vec![river.into()], movements: None, seconds: || 0.0 };
//! let study = Duty::prepare(&scenario, &materials, None)?;
//!
//! let column = Lab::Duty.metric("max_abs_error").unwrap();
//! let error = |method| study.run(method, &mut |_, _| {}).row.cells[column].number().unwrap();
//! assert!(error("deadband") < error("hold"));
//! # Ok::<(), quietmote_lab::ScenarioError>(())
//! ```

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
