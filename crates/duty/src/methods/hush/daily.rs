//! The day's usual shape as the sink knows it: a few harmonics, which a message can replace.

use std::f64::consts::TAU;

use super::bits::{Reader, Writer, thrifty_round};

pub const HARMONICS: usize = 7;
const COUNT_BITS: u32 = 3;
const AMPLITUDE_ORDERS: [u32; HARMONICS] = [4, 2, 1, 1, 0, 0, 0];
/// In bounds.
const AMPLITUDE_UNIT: f64 = 0.1;

/// The day's shape at one moment, in bounds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sway {
    pub height: f64,
    /// Per radian of the day.
    pub slope: f64,
}

impl Sway {
    pub fn since(self, earlier: Self) -> Self {
        Self { height: self.height - earlier.height, slope: self.slope - earlier.slope }
    }
}

/// The cosine's and the sine's amplitude in each harmonic. Its day starts when it is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Daily {
    amplitudes: [[i32; 2]; HARMONICS],
    /// How many harmonics there are, up to the last that is not zero.
    count: usize,
    /// In epochs, if it is not the clock's.
    length: Option<u32>,
}

impl Daily {
    /// From amplitudes in bounds.
    pub fn nearest(amplitudes: [[f64; 2]; HARMONICS], length: Option<u32>) -> Self {
        let whole = |amplitude: f64| thrifty_round((amplitude / AMPLITUDE_UNIT) as f32);
        let amplitudes = amplitudes.map(|pair| pair.map(whole));
        let count = amplitudes.iter().rposition(|&pair| pair != [0, 0]).map_or(0, |last| last + 1);
        Self { amplitudes, count, length: length.filter(|_| count > 0) }
    }

    pub fn is_flat(&self) -> bool {
        self.count == 0
    }

    /// How many of its days pass in so many epochs.
    pub fn days(&self, epochs: f64, clock_days_per_epoch: f64) -> f64 {
        self.length.map_or(epochs * clock_days_per_epoch, |length| epochs / f64::from(length))
    }

    pub fn at(&self, epochs: f64, clock_days_per_epoch: f64) -> Sway {
        let (mut height, mut slope, mut turns) = (0.0, 0.0, 0.0);
        if !self.is_flat() {
            let days = self.days(epochs, clock_days_per_epoch);
            for (pair, [cos, sin]) in self.amplitudes[..self.count].iter().zip(harmonics(days)) {
                let [a, b] = pair.map(f64::from);
                turns += 1.0;
                height += a * cos + b * sin;
                slope += turns * (b * cos - a * sin);
            }
        }
        Sway { height: AMPLITUDE_UNIT * height, slope: AMPLITUDE_UNIT * slope }
    }

    pub fn write(&self, writer: &mut impl Writer) {
        writer.put(self.count as u64, COUNT_BITS);
        for (pair, order) in self.amplitudes[..self.count].iter().zip(AMPLITUDE_ORDERS) {
            pair.iter().for_each(|&amplitude| writer.put_signed(amplitude, order));
        }
        if !self.is_flat() {
            writer.put_count(self.length.unwrap_or(0), 0);
        }
    }

    pub fn read(reader: &mut Reader) -> Self {
        let (mut amplitudes, count) = ([[0; 2]; HARMONICS], reader.take(COUNT_BITS) as usize);
        for (pair, order) in amplitudes[..count].iter_mut().zip(AMPLITUDE_ORDERS) {
            *pair = [reader.take_signed(order), reader.take_signed(order)];
        }
        let length = if count > 0 { reader.take_count(0) } else { 0 };
        Self { amplitudes, count, length: (length > 0).then_some(length) }
    }
}

/// The cosine and sine of 1, 2, 3 and more turns a day.
pub fn harmonics(days: f64) -> impl Iterator<Item = [f64; 2]> {
    let (sin, cos) = libm::sincos(TAU * (days - libm::floor(days)));
    let turned = move |[c, s]: &[f64; 2]| Some([c * cos - s * sin, s * cos + c * sin]);
    std::iter::successors(Some([cos, sin]), turned)
}
