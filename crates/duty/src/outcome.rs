//! One method's run on a device.

use quietmote_forecast::Grey;
use quietmote_lab::Progress;
use quietmote_lab::duty::Method;

use crate::device::Device;
use crate::figures::Figures;
use crate::methods::{Training, protocol};
use crate::schedule::{Schedule, Slumber};
use crate::{Exchange, Protocol, transmit};

pub struct Outcome {
    pub method: Method,
    pub exchange: Exchange,
    /// Over the whole trace.
    pub figures: Figures,
    /// A bounded method has one for each channel, and a sleeping one has a slumber instead.
    pub protocols: Vec<Box<dyn Protocol>>,
    pub slumbers: Vec<Slumber>,
}

impl Device {
    /// The error is a sentence on why the method cannot run.
    pub fn run(&self, method: Method, progress: Progress) -> Result<Outcome, String> {
        let (mut protocols, mut slumbers) = (Vec::new(), Vec::new());
        let exchange;
        if method == Method::Gm && self.spec.send < Grey::MIN_VALUES {
            return Err(format!("The grey model needs {} readings in a row.", Grey::MIN_VALUES));
        } else if method.sleeps() {
            let mut progress = |done| progress("Forecasting", done);
            (exchange, slumbers) = Schedule::of(&self.spec).run(self, method, &mut progress);
        } else {
            protocols = self.tune(method, progress)?;
            exchange = self.transmit(&protocols);
        }
        let figures = Figures::of(self, method, &exchange, 0..self.epochs());
        Ok(Outcome { method, exchange, figures, protocols, slumbers })
    }

    /// Each channel is tuned as if it were alone on a clean link.
    pub fn tune(
        &self,
        method: Method,
        progress: Progress,
    ) -> Result<Vec<Box<dyn Protocol>>, String> {
        let (epochs, count) = (self.leading(self.spec.tune_on), self.channels.len() as f64);
        let tuned = self.channels.iter().enumerate().map(|(index, channel)| {
            let progress = &mut |done| progress("Tuning", (index as f64 + done) / count);
            let training =
                Training { readings: &channel.readings[..epochs], spec: &self.spec, progress };
            protocol(method, self.briefing(channel), training)
        });
        tuned.collect()
    }

    pub fn transmit(&self, protocols: &[Box<dyn Protocol>]) -> Exchange {
        let pairs = self.channels.iter().zip(protocols);
        let channels: Vec<_> =
            pairs.map(|(one, protocol)| (&one.readings[..], &**protocol)).collect();
        transmit(&channels, &self.conditions())
    }

    /// The device as it is now, which sends every reading.
    pub fn at_present_rate(&self, epochs: std::ops::Range<usize>) -> Figures {
        let awake = self.with_schedule(1, 0);
        let (exchange, _) = Schedule::of(&awake.spec).run(&awake, Method::Hold, &mut |_| {});
        Figures::of(&awake, Method::Hold, &exchange, epochs)
    }
}

impl Outcome {
    /// `None` for a method that never sleeps.
    pub fn missed_events(&self) -> Option<usize> {
        self.method.sleeps().then(|| self.slumbers.iter().map(|one| one.missed.len()).sum())
    }

    pub fn interventions(&self) -> usize {
        self.slumbers.iter().map(|slumber| slumber.interventions.len()).sum()
    }

    /// The packets that a channel asked for, alone or with others.
    pub fn caused(&self, channel: usize) -> usize {
        self.exchange.packets.iter().filter(|packet| packet.due >> channel & 1 == 1).count()
    }

    /// The first of the channels that asked for most packets.
    pub fn busiest_channel(&self) -> Option<usize> {
        (0..self.protocols.len()).rev().max_by_key(|&channel| self.caused(channel))
    }
}
