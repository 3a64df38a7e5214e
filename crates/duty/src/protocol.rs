//! What an error-bounded method is: two state machines for one channel, which share only bytes.
//!
//! In each epoch, gaps included, the [engine](crate::transmit) calls in this order:
//!
//! 1. [`Node::sense`], always;
//! 2. [`Node::speak`], if a packet leaves now and the channel has a reading;
//! 3. [`Sink::step`], always, with the message if one arrived.
//!
//! Nothing is acknowledged, so a node takes each message that it writes as received. Being due
//! is only a request: a minimum interval can put off the packet, and the node must then carry on
//! from what the sink really holds.

use quietmote_sim::Radio;

/// The longest message, whose length still fits a byte.
pub const MAX_MESSAGE_BYTES: usize = 255;

/// All that both halves know beforehand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Briefing {
    /// In the channel's unit. It may be zero, or smaller than the readings' last digit.
    pub max_error: f64,
    /// Above zero.
    pub epoch_seconds: f64,
    /// A message of n bytes that goes alone costs `radio.sending_mj(ID_BYTES + n)`.
    pub radio: Radio,
}

impl Briefing {
    /// The test by which a method is judged. An estimate that is NaN fails it.
    #[inline]
    pub fn allows(&self, reading: f64, estimate: f64) -> bool {
        (reading - estimate).abs() <= self.max_error
    }
}

/// Why a node is asked for a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It said that it was due.
    Due,
    /// The device has been silent too long. This is the chance to repair an unseen loss.
    Heartbeat,
    /// Another channel is due. A message costs only its bytes, and the node may write none.
    Company,
}

/// A method with its settings, for one channel.
pub trait Protocol: Send + Sync {
    fn node(&self) -> Box<dyn Node>;

    fn sink(&self) -> Box<dyn Sink>;

    /// Plain text from which a firmware author could write both halves, with these settings.
    fn specification(&self) -> String;

    /// What was tuned or chosen, in a few words.
    fn settings(&self) -> String {
        String::new()
    }

    /// A packet of several channels needs no length bytes if every message is this long.
    fn usual_bytes(&self) -> usize {
        crate::wire::SHORT_BYTES
    }
}

/// The half on the device. It sees its channel's readings, and hears nothing.
pub trait Node {
    /// Begins an epoch, whose reading is finite, or NaN in a gap. Returns whether a message is
    /// due, which it must be if the sink's estimate would not be [allowed](Briefing::allows)
    /// without one. In a gap the answer is ignored.
    fn sense(&mut self, reading: f64) -> bool;

    /// Writes up to [`MAX_MESSAGE_BYTES`] into the empty `message`, after which the sink's
    /// estimate of this epoch's `reading` must be allowed. The engine adds the device's id.
    fn speak(&mut self, reading: f64, cause: Cause, message: &mut Vec<u8>);
}

/// The half at the sink. To it a gap, a lost message and a good forecast are the same silence.
pub trait Sink {
    /// Returns the epoch's estimate, or NaN before it has any. A message is exactly what one
    /// [`Node::speak`] wrote, so its length can carry meaning, and it is never empty. Any earlier
    /// ones, the first too, may have been lost: the estimate may then be wrong, but must not
    /// panic. In place of one that is not finite, the engine keeps the last.
    fn step(&mut self, message: Option<&[u8]>) -> f64;
}
