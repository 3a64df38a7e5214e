//! Derivative-based prediction, after Raza and others: the sink follows a line, whose slope the
//! node takes from the two edges of a window of readings. There is no time tolerance, and the line
//! starts at the reading, so that the bound always holds.

use std::iter::successors;

use super::{Training, choices, quietest};
use crate::wire::{self, SHORT_BYTES};
use crate::{Briefing, Cause, Node, Protocol, Sink};

pub const MAX_WINDOW: usize = 384;
const WINDOWS: [usize; 18] = [2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dbp {
    pub briefing: Briefing,
    pub window: usize,
    /// The readings averaged at each end of the window.
    pub edge: usize,
}

#[derive(Clone, Copy)]
struct Line {
    level: f64,
    slope: f64,
    /// The epoch at which it has that level.
    start: f64,
}

/// The sink's half, and the node's copy of it.
struct Follower {
    line: Line,
    epoch: f64,
}

struct Watcher {
    dbp: Dbp,
    follower: Follower,
    /// Epochs and their readings, without gaps.
    recent: Vec<(f64, f64)>,
}

impl Line {
    const UNKNOWN: Self = Self { level: f64::NAN, slope: 0.0, start: 0.0 };

    fn at(self, epoch: f64) -> f64 {
        self.level + self.slope * (epoch - self.start)
    }
}

impl Dbp {
    /// Tries each window with edges of 1, 2, 4 and so on, up to half of it.
    pub fn tuned(briefing: Briefing, Training { readings, spec, progress }: Training) -> Self {
        let timed = readings.iter().enumerate().map(|(epoch, &reading)| (epoch as f64, reading));
        let points: Vec<(f64, f64)> = timed.filter(|point| !point.1.is_nan()).collect();
        let carry = |point: &(f64, f64)| wire::carried(point.1, briefing.max_error);
        let levels: Vec<f64> = points.iter().map(carry).collect();
        let mut candidates = Vec::new();
        for window in choices(spec.dbp_window, WINDOWS) {
            let edges =
                choices(spec.dbp_edge, successors(Some(1_usize), |edge| edge.checked_mul(2)));
            let fitting = edges.into_iter().filter(|&edge| edge <= window / 2);
            candidates.extend(fitting.map(|edge| Self { briefing, window, edge }));
        }
        let count = |dbp: Self, limit| {
            let (mut line, mut messages) = (Line::UNKNOWN, 0);
            for (index, &(epoch, reading)) in points.iter().enumerate() {
                if !briefing.allows(reading, line.at(epoch)) {
                    let slope = wire::read(&dbp.slope(&points[..=index]));
                    line = Line { level: levels[index], slope, start: epoch };
                    messages += 1;
                    if messages >= limit {
                        break;
                    }
                }
            }
            messages
        };
        quietest(&candidates, count, progress)
    }

    /// As it is sent.
    fn slope(&self, points: &[(f64, f64)]) -> [u8; SHORT_BYTES] {
        let window = &points[points.len().saturating_sub(self.window)..];
        let edge = self.edge.min(window.len() / 2);
        let pairs = window.iter().zip(&window[window.len() - edge..]);
        let (run, rise) = pairs.fold((0.0, 0.0), |(run, rise), (old, new)| {
            (run + (new.0 - old.0), rise + (new.1 - old.1))
        });
        wire::short(if edge == 0 { 0.0 } else { rise / run })
    }
}

impl Protocol for Dbp {
    fn node(&self) -> Box<dyn Node> {
        Box::new(Watcher { dbp: *self, follower: Follower::START, recent: Vec::new() })
    }

    fn sink(&self) -> Box<dyn Sink> {
        Box::new(Follower::START)
    }

    fn settings(&self) -> String {
        format!("window {}, edge {}", self.window, self.edge)
    }

    fn usual_bytes(&self) -> usize {
        2 * SHORT_BYTES
    }

    fn specification(&self) -> String {
        let Self { window, edge, .. } = self;
        format!(
            "A message is a slope, as a short number, and then the reading: usually 8 bytes. The\n\
             estimate k epochs after a message is reading + slope * k, with both as decoded.\n\
             A message is due when there is none yet, or when |reading - estimate| > max_error.\n\
             The node keeps its last {window} readings, this one too, with their epochs. With\n\
             L the lesser of {edge} and half their number, rounded down, it pairs the L oldest\n\
             with the L newest, in order. The slope is the sum of the pairs' rises over the\n\
             sum of the epochs between them, or 0 if L is 0."
        )
    }
}

impl Follower {
    const START: Self = Self { line: Line::UNKNOWN, epoch: 0.0 };

    fn receive(&mut self, message: &[u8]) {
        let (slope, level) = message.split_at(SHORT_BYTES);
        self.line = Line { level: wire::read(level), slope: wire::read(slope), start: self.epoch };
    }
}

impl Sink for Follower {
    fn step(&mut self, message: Option<&[u8]>) -> f64 {
        self.epoch += 1.0;
        message.into_iter().for_each(|bytes| self.receive(bytes));
        self.line.at(self.epoch)
    }
}

impl Node for Watcher {
    fn sense(&mut self, reading: f64) -> bool {
        let estimate = self.follower.step(None);
        if self.recent.len() == 2 * self.dbp.window {
            self.recent.drain(..self.dbp.window);
        }
        self.recent.extend((!reading.is_nan()).then_some((self.follower.epoch, reading)));
        !self.dbp.briefing.allows(reading, estimate)
    }

    fn speak(&mut self, reading: f64, _: Cause, message: &mut Vec<u8>) {
        message.extend(self.dbp.slope(&self.recent));
        wire::write(reading, self.dbp.briefing.max_error, message);
        self.follower.receive(message);
    }
}
