//! The recent past in a few running means, and the regression's features from them.

use super::least_squares::blend;
use super::profile::Season;

pub const FEATURES: usize = 12;
const MEANS: usize = 8;
/// For four means of the stray, two of the softened stray, and one each of the profile's
/// expectation and novelty.
const GAINS: [f32; MEANS] = [0.5, 0.14, 0.03, 0.007, 1.0, 0.02, 0.04, 0.5];
/// A softened stray is at most 1 / this, so that a jump and a trend can have different sequels.
const SOFTNESS: f32 = 0.4;
const SWING_GAIN_PER_DAY: f32 = 7.0;
/// Keeps the swing small while the profile has been flat, as it is at night.
const SWING_CAUTION: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Recent {
    means: [f32; MEANS],
    /// Their ratio is the swing: by what share today outdoes the profile.
    agreement: f32,
    power: f32,
}

impl Recent {
    /// The slowest mean of the strays.
    pub fn drift(&self) -> f32 {
        self.means[3]
    }

    pub fn features(&self, season: &Season) -> [f32; FEATURES] {
        let caution = SWING_CAUTION * season.size * season.size + f32::MIN_POSITIVE;
        let swing = (self.agreement / (self.power + caution)).clamp(-1.0, 1.0);
        let mut features = [0.0; FEATURES];
        features[..MEANS].copy_from_slice(&self.means);
        let seasonal = [season.expected, season.novelty, season.bend, season.expected * swing];
        features[MEANS..].copy_from_slice(&seasonal);
        features
    }

    /// Takes an epoch's stray: its change, less the one that the profile expected.
    pub fn advance(&mut self, stray: f32, season: &Season, days_per_epoch: f32) {
        let soft = stray / (1.0 + SOFTNESS * stray.abs());
        let inputs = [stray, stray, stray, stray, soft, soft, season.expected, season.novelty];
        for ((mean, input), gain) in self.means.iter_mut().zip(inputs).zip(GAINS) {
            blend(mean, input, gain);
        }
        let (gain, limit) = ((SWING_GAIN_PER_DAY * days_per_epoch).min(0.5), 3.0 * season.size);
        blend(&mut self.agreement, stray.clamp(-limit, limit) * season.expected, gain);
        blend(&mut self.power, season.expected * season.expected, gain);
    }
}
