//! Carries a device's messages to the sink, one epoch at a time. It alone sees both ends.

use std::ops::Range;

use quietmote_sim::Radio;
use quietmote_trace::Random;

use crate::packet::{ID_BYTES, pack, unpack};
use crate::{Cause, Protocol};

/// One bit each in [`Packet::due`].
pub const MAX_CHANNELS: usize = 16;
const LOSS_STREAM: u64 = 7;

/// When packets may leave, and whether they arrive. The default holds back and loses nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// The fewest epochs from one packet to the next.
    pub min_interval: usize,
    /// The most epochs from one packet to the next, given a reading. Zero for no limit.
    pub heartbeat: usize,
    /// The chance that a packet is lost. Nobody finds out.
    pub loss: f64,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packet {
    pub epoch: usize,
    /// With the id.
    pub bytes: usize,
    /// A bit for each channel that asked for it. A heartbeat or a scheduled packet has none.
    pub due: u16,
    pub is_lost: bool,
}

/// What was sent, and what the sink made of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exchange {
    /// For each channel and epoch. NaN until the sink has one.
    pub estimates: Vec<Vec<f64>>,
    pub packets: Vec<Packet>,
    /// What follows each packet's id, end to end.
    pub bodies: Vec<u8>,
}

pub(crate) fn energy_mj(packets: &[Packet], radio: &Radio) -> f64 {
    packets.iter().fold(0.0, |sum, packet| sum + radio.sending_mj(packet.bytes))
}

impl Exchange {
    pub fn energy_mj(&self, radio: &Radio) -> f64 {
        energy_mj(&self.packets, radio)
    }

    pub fn packets_in(&self, epochs: &Range<usize>) -> &[Packet] {
        let before = |epoch: usize| self.packets.partition_point(|packet| packet.epoch < epoch);
        &self.packets[before(epochs.start)..before(epochs.end)]
    }

    /// Adds a packet, and returns its body.
    pub(crate) fn send(
        &mut self,
        epoch: usize,
        messages: &[Vec<u8>],
        usual_bytes: usize,
        due: u16,
        is_lost: bool,
    ) -> &[u8] {
        let start = self.bodies.len();
        pack(messages, usual_bytes, &mut self.bodies);
        let bytes = ID_BYTES + self.bodies.len() - start;
        self.packets.push(Packet { epoch, bytes, due, is_lost });
        &self.bodies[start..]
    }
}

impl Conditions {
    /// Whether each epoch's packet would be lost, so that all methods meet the same bad moments.
    pub(crate) fn losses(&self) -> impl Iterator<Item = bool> + use<> {
        let (mut random, loss) = (Random::new(self.seed, LOSS_STREAM), self.loss);
        std::iter::repeat_with(move || loss > 0.0 && random.uniform() < loss)
    }
}

/// Runs one method on 1 to [`MAX_CHANNELS`] series of equal length, in which NaN is a gap.
pub fn transmit(channels: &[(&[f64], &dyn Protocol)], conditions: &Conditions) -> Exchange {
    let (epochs, usual_bytes) = (channels[0].0.len(), channels[0].1.usual_bytes());
    let mut nodes: Vec<_> = channels.iter().map(|(_, protocol)| protocol.node()).collect();
    let mut sinks: Vec<_> = channels.iter().map(|(_, protocol)| protocol.sink()).collect();
    let mut estimates: Vec<Vec<f64>> = nodes.iter().map(|_| Vec::with_capacity(epochs)).collect();
    let (mut exchange, mut messages) = (Exchange::default(), vec![Vec::new(); channels.len()]);
    for (epoch, is_lost) in conditions.losses().take(epochs).enumerate() {
        let (mut due, mut has_reading) = (0, false);
        for (channel, node) in nodes.iter_mut().enumerate() {
            let reading = channels[channel].0[epoch];
            due |= u16::from(node.sense(reading) && !reading.is_nan()) << channel;
            has_reading |= !reading.is_nan();
        }
        let silence = exchange.packets.last().map_or(usize::MAX, |last| epoch - last.epoch);
        let is_overdue = conditions.heartbeat > 0 && silence >= conditions.heartbeat;
        let mut arrived = None;
        if has_reading && (due != 0 || is_overdue) && silence >= conditions.min_interval {
            let otherwise = if is_overdue { Cause::Heartbeat } else { Cause::Company };
            for (channel, (node, message)) in nodes.iter_mut().zip(&mut messages).enumerate() {
                let reading = channels[channel].0[epoch];
                let cause = if due >> channel & 1 == 1 { Cause::Due } else { otherwise };
                message.clear();
                if !reading.is_nan() {
                    node.speak(reading, cause, message);
                }
            }
            let body = exchange.send(epoch, &messages, usual_bytes, due, is_lost);
            arrived = (!is_lost).then(|| unpack(body, channels.len(), usual_bytes));
        }
        for (sink, held) in sinks.iter_mut().zip(&mut estimates) {
            let message = arrived.as_mut().and_then(Iterator::next);
            let estimate = sink.step(message.filter(|bytes| !bytes.is_empty()));
            let last = held.last().copied().unwrap_or(f64::NAN);
            held.push(if estimate.is_finite() { estimate } else { last });
        }
    }
    Exchange { estimates, ..exchange }
}
