//! The top-k lab's bounds and names for people to read, beside every lab's numbers.

pub use quietmote_lab::format::*;
use quietmote_lab::{Report, Setup};
use quietmote_sim::topk::{Interval, Method};

pub fn interval(interval: Interval) -> String {
    let open = if interval.low.is_finite() { '[' } else { '(' };
    let close = if interval.high.is_finite() { ']' } else { ')' };
    format!("{open}{},\u{a0}{}{close}", number(interval.low), number(interval.high))
}

/// Readings and bounds as their owner knows them. A query for the lowest runs on negated ones.
#[derive(Clone, Copy)]
pub struct Units<'a> {
    unit: &'a str,
    pub is_negated: bool,
}

pub fn units(setup: &Setup) -> Units<'_> {
    Units { unit: &setup.unit, is_negated: setup.is_lowest }
}

impl Units<'_> {
    /// It also turns one of the owner's values back.
    pub fn real(self, value: f64) -> f64 {
        if self.is_negated { 0.0 - value } else { value }
    }

    pub fn number(self, value: f64) -> String {
        number(self.real(value))
    }

    pub fn quantity(self, value: f64) -> String {
        quantity(self.real(value), self.unit)
    }

    pub fn interval(self, Interval { low, high }: Interval) -> String {
        let (low, high) = (self.real(low), self.real(high));
        interval(Interval { low: low.min(high), high: low.max(high) })
    }

    pub fn filter(self, filter: Option<Interval>) -> String {
        filter.map_or("none".to_owned(), |filter| self.interval(filter))
    }
}

pub fn method(report: &Report) -> &str {
    if report.method == Method::External { &report.name } else { report.method.name() }
}

/// A saved chart has no footnote to say that a method [ran as lazy FILA](Report::gave_up_skipping).
pub(crate) fn label(report: &Report) -> String {
    tail(method(report), 13) + if report.gave_up_skipping() { " (lazy)" } else { "" }
}
