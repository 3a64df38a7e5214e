//! A second sink, written from the exported specification alone, must agree with the real one.

use std::collections::{BTreeSet, VecDeque};
use std::f64::consts::TAU;

use quietmote_duty::methods::hush::Hush;
use quietmote_duty::packet::ID_BYTES;
use quietmote_duty::{Briefing, Conditions, transmit, wire};
use quietmote_trace::Random;

use super::{awkward, briefing, river};

struct Bits(VecDeque<i64>);

impl Bits {
    fn u(&mut self, n: i64) -> i64 {
        (0..n).fold(0, |value, _| 2 * value + self.0.pop_front().unwrap_or(0))
    }

    fn count(&mut self, k: i64) -> i64 {
        let w = (k..24).find(|_| self.u(1) == 0).unwrap_or(24);
        (1 << w) + self.u(w) - (1 << k)
    }

    fn signed(&mut self, k: i64) -> f64 {
        let count = self.count(k) as f64;
        if count != 0.0 && self.u(1) == 1 { -count } else { count }
    }
}

/// The names are the specification's.
#[derive(Default)]
struct Sink {
    e: f64,
    s: f64,
    last_level: Option<i64>,
    /// Digits, ten to the places, and p.
    lattice: Option<[f64; 3]>,
    harmonics: Vec<[f64; 2]>,
    length: f64,
    t: f64,
    d: f64,
    start: Option<f64>,
    /// H, c, and h0 with s0.
    curve: Option<(f64, [f64; 7], [f64; 2])>,
    /// The parts of the format that have been met.
    met: BTreeSet<String>,
}

impl Sink {
    fn shape(&self) -> [f64; 2] {
        let days =
            if self.length == 0.0 { self.d * (self.s / 86400.0) } else { self.d / self.length };
        let x = TAU * days.fract();
        (1..).map(f64::from).zip(&self.harmonics).fold([0.0; 2], |[height, slope], (j, [a, b])| {
            let (sin, cos) = (j * x).sin_cos();
            [height + 0.1 * (a * cos + b * sin), slope + 0.1 * j * (b * cos - a * sin)]
        })
    }

    fn take(&mut self, bytes: &[u8]) {
        if self.e == 0.0 || bytes[0] == 0xFF {
            let number = wire::read(&bytes[usize::from(self.e != 0.0)..]);
            (self.start, self.curve, self.t) = (Some(number), None, 0.0);
            self.met.insert(format!("plain, marked: {}", self.e != 0.0));
            return;
        }
        let bits =
            bytes.iter().flat_map(|&byte| (0..8).rev().map(move |at| (byte >> at & 1).into()));
        let bits = &mut Bits(bits.collect());
        let form = bits.u(2);
        let level = if form < 3 {
            let (n, Some(last)) = (6 + 2 * form, self.last_level) else { return };
            let low = bits.u(n);
            (last - (1 << (n - 1))..).find(|level| level.rem_euclid(1 << n) == low).unwrap()
        } else {
            self.take_whole(bits)
        };
        let h = [0.01, 3.0, 8.0, 20.0, 50.0, 128.0, 400.0, 2000.0][bits.u(3) as usize];
        let c = [1, 1, 0, 0, 0, 0, 0].map(|k| bits.signed(k));
        self.met.extend((0..7).filter(|&at| c[at] != 0.0).map(|at| format!("term {at}")));
        self.met.insert(format!("form {form}"));
        (self.last_level, self.t) = (Some(level), 0.0);
        (self.start, self.curve) =
            (Some(level as f64 * (0.22 * self.e)), Some((h, c, self.shape())));
    }

    fn take_whole(&mut self, bits: &mut Bits) -> i64 {
        let n = bits.u(6);
        let level = bits.u(n) * (1 - 2 * bits.u(1));
        if bits.u(1) == 1 {
            let digits = bits.count(1) as f64;
            self.lattice = (digits != 0.0)
                .then(|| [digits, 10_f64.powi(bits.u(4) as i32), bits.u(5) as f64 / 32.0]);
            self.met.insert(format!("lattice: {}", self.lattice.is_some()));
        }
        if bits.u(1) == 1 {
            let orders = &[4, 2, 1, 1, 0, 0, 0][..bits.u(3) as usize];
            self.harmonics = orders.iter().map(|&k| [bits.signed(k), bits.signed(k)]).collect();
            self.met.extend((0..orders.len()).map(|j| format!("harmonic {j}")));
            self.length = if orders.is_empty() { 0.0 } else { bits.count(0) as f64 };
            self.met.insert(format!("own length: {}", self.length > 0.0));
            self.d = 0.0;
        }
        level
    }

    fn epoch(&mut self, message: Option<&[u8]>) -> Option<f64> {
        (self.t, self.d) = (self.t + 1.0, self.d + 1.0);
        message.into_iter().for_each(|bytes| self.take(bytes));
        let Some((half, c, [h0, s0])) = self.curve.filter(|_| self.t > 0.0) else {
            return self.start;
        };
        let (t, [height, slope]) = (self.t, self.shape());
        let (h, s, t1) = (height - h0, slope - s0, (t - half) / (t + half));
        let [t2, t3, t4] = [2.0, 3.0, 4.0].map(|degree| (degree * t1.acos()).cos());
        let bends = c[0] * (t1 + 1.0) + c[4] * (t2 - 1.0) + c[5] * (t3 + 1.0) + c[6] * (t4 - 1.0);
        let rest = h + c[1] * 0.11 * h + c[2] * 0.05 * s + c[3] * 0.25 * t / half.max(1.0);
        let y = self.start? + self.e * (0.4 * bends + rest);
        let snap = |[digits, power, p]: [f64; 3]| {
            ((y * power / digits - p + 0.5).floor() + p) * digits / power
        };
        Some(self.lattice.map_or(y, snap))
    }
}

#[test]
fn every_part_of_the_format_reads_back_as_specified_with_and_without_loss() {
    let mut met = BTreeSet::new();
    for (seed, e) in (0..24).zip([0.0, 0.004, 0.013, 0.05, 0.11, 0.7].into_iter().cycle()) {
        let mut readings = [river(seed, 12), awkward(&mut Random::new(seed, 0), 1.0)].concat();
        readings.iter_mut().for_each(|reading| *reading = reading.clamp(-1e30, 1e30));
        let conditions = Conditions { loss: 0.1 * (seed / 6) as f64, seed, ..Default::default() };
        let s = if seed % 5 == 0 { 31.0 } else { 900.0 };
        let hush = Hush::new(Briefing { epoch_seconds: s, ..briefing(e) });
        let exchange = transmit(&[(&readings, &hush)], &conditions);
        let (mut packets, mut bodies) = (exchange.packets.iter().peekable(), &exchange.bodies[..]);
        let mut sink = Sink { e, s, ..Sink::default() };
        for (epoch, &real) in exchange.estimates[0].iter().enumerate() {
            let message = packets.next_if(|packet| packet.epoch == epoch).and_then(|packet| {
                bodies.split_off(..packet.bytes - ID_BYTES).filter(|_| !packet.is_lost)
            });
            let agrees = |ours: f64| (ours - real).abs() <= e * 1e-6 + real.abs() * 1e-14;
            assert!(
                sink.epoch(message).map_or(real.is_nan(), agrees),
                "seed {seed}, epoch {epoch}"
            );
        }
        met.append(&mut sink.met);
    }
    // Two plain forms, four others, with and without a lattice or a length, the harmonics and the terms.
    assert_eq!(met.len(), 2 + 4 + 2 + 2 + 7 + 7, "{met:?}");
}
