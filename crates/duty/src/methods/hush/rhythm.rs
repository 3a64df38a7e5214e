//! Finds the day's length when the epoch's is not to be believed, as in a file without times.
//! Each likely length is tested for whether one cycle rises and falls as the last few did.

use super::least_squares::blend;

/// In epochs: a week of days, and a day at the usual logging intervals from 2 hours to 1 minute.
const LENGTHS: [u32; 10] = [7, 12, 24, 48, 72, 96, 144, 288, 720, 1440];
/// Every length divides this.
const COMMON_EPOCHS: u32 = 10_080;
/// The means span so many cycles or so many epochs, whichever is longer.
const MEMORY_CYCLES: f32 = 8.0;
const MEMORY_EPOCHS: f32 = 200.0;
/// The share of a rhythm's power that must recur for it to be taken up, and to be kept.
const FOUND_SHARE: f32 = 0.3;
const LOST_SHARE: f32 = 0.1;
/// In bounds. A smaller rhythm would save nothing.
const LEAST_SIZE: f32 = 0.3;
const CHANGE_LIMIT: f32 = 4.0;

/// The changes of a cycle, weighted by two triangle waves that are a quarter of it apart.
#[derive(Clone, Copy, Debug, Default)]
struct Beat {
    sums: [f32; 2],
    /// Running means of finished sums, and of their squares. They start from zero, so the share
    /// that recurs cannot be high until several cycles agree.
    means: [f32; 2],
    power: f32,
}

impl Beat {
    fn recurring_power(&self) -> f32 {
        self.means[0] * self.means[0] + self.means[1] * self.means[1]
    }

    fn recurs(&self, share: f32) -> bool {
        self.recurring_power() > (share * self.power).max(LEAST_SIZE * LEAST_SIZE)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Rhythm {
    beats: [Beat; LENGTHS.len()],
    epoch: u32,
    found: Option<usize>,
}

impl Rhythm {
    /// Real loggers divide the day evenly. The epoch assumed for a file without times does not.
    pub fn is_wanted(clock_day_epochs: f64) -> bool {
        clock_day_epochs < 3.0 || clock_day_epochs != libm::floor(clock_day_epochs)
    }

    /// The day's length in epochs, if it is not the clock's.
    pub fn length(&self) -> Option<u32> {
        self.found.map(|index| LENGTHS[index])
    }

    /// Takes an epoch's change in bounds, which is NaN in a gap.
    pub fn observe(&mut self, change: f32) {
        let change = if change.is_nan() { 0.0 } else { change.clamp(-CHANGE_LIMIT, CHANGE_LIMIT) };
        self.epoch = (self.epoch + 1) % COMMON_EPOCHS;
        for (beat, length) in self.beats.iter_mut().zip(LENGTHS) {
            let place = self.epoch % length;
            let turn = place as f32 / length as f32;
            let quarter_on = if turn < 0.75 { turn + 0.25 } else { turn - 0.75 };
            for (sum, turn) in beat.sums.iter_mut().zip([turn, quarter_on]) {
                *sum += change * ((4.0 * turn - 2.0).abs() - 1.0);
            }
            if place == 0 {
                let gain = (length as f32 / MEMORY_EPOCHS).min(1.0 / MEMORY_CYCLES);
                let [a, b] = std::mem::take(&mut beat.sums);
                blend(&mut beat.means[0], a, gain);
                blend(&mut beat.means[1], b, gain);
                blend(&mut beat.power, a * a + b * b, gain);
            }
        }
    }

    /// Takes up the strongest rhythm that recurs.
    pub fn reconsider(&mut self) {
        let is_candidate = |&index: &usize| {
            self.beats[index].recurs(if self.found == Some(index) {
                LOST_SHARE
            } else {
                FOUND_SHARE
            })
        };
        // A change of length starts the profile afresh, so the one in use has a head start.
        let strength = |index: usize| {
            self.beats[index].recurring_power() * if self.found == Some(index) { 2.0 } else { 1.0 }
        };
        let candidates = (0..LENGTHS.len()).filter(is_candidate);
        self.found = candidates.max_by(|&a, &b| strength(a).total_cmp(&strength(b)));
    }
}
