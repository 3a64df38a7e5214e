//! What else changes with a choice in the page.

use serde_json::Value;

use super::{LayoutKind, NetworkSpec, Scenario, TopkSpec, TraceSpec};
use crate::{Lab, Sample};

impl Scenario {
    /// Edits, a title and an event log belong to the readings that they were made on, and a typed
    /// table's lack of history and its layout to that table.
    pub fn replace_trace(&mut self, trace: TraceSpec) {
        if self.trace.table.is_some() && trace.table.is_none() {
            self.topk.history = TopkSpec::default().history;
            self.network.layout.take_if(|layout| *layout == LayoutKind::Star);
        }
        (self.trace, self.edits, self.title, self.topk.events) = (trace, Vec::new(), None, None);
        let is_bound_to_it =
            |key: &str| key.starts_with("trace.") || key.starts_with("duty.max_error");
        self.sweep.0.retain(|key, _| !is_bound_to_it(key));
        self.duty.forget_trace();
        self.reconstruct.forget_trace();
    }

    /// After a choice in the page: an outage goes with its channel. In a file that would be a mistake.
    pub fn drop_orphans(&mut self) {
        let (chosen, spec) = (&self.trace.channels, &mut self.reconstruct);
        spec.outage_channel.take_if(|name| !chosen.is_empty() && !chosen.contains(name));
        spec.outage_rows.take_if(|_| spec.outage_channel.is_none());
    }

    /// Without a sample, the lab makes its own readings.
    pub fn choose_sample(&mut self, sample: Option<Sample>) {
        let TraceSpec { nodes, epochs, .. } = self.trace;
        self.replace_trace(TraceSpec { sample, nodes, epochs, ..TraceSpec::default() });
        self.forget_sites();
        // This lab's first sample comes with an outage to show.
        if self.lab == Lab::Reconstruct && sample.as_ref() == Sample::of(self.lab).first() {
            let opening = (self.lab.profile().opening)();
            (self.trace, self.reconstruct) = (opening.trace, opening.reconstruct);
        }
    }

    /// For when the nodes are no longer those of the network's files.
    pub fn forget_sites(&mut self) {
        if matches!(self.network.kind(), LayoutKind::Positions | LayoutKind::Links) {
            self.network = NetworkSpec::default();
        }
    }

    /// Sweeps the lab's usual key, or else the values around a duty cycle's own bound.
    pub fn begin_sweep(&mut self, key: &str, values: Vec<Value>) {
        let own = self.duty.bound_sweep().filter(|_| self.lab == Lab::Duty);
        let own = own.map(|(key, bounds)| (key, bounds.into_iter().map(Into::into).collect()));
        self.sweep.0.extend([own.unwrap_or((key.into(), values))]);
    }
}
