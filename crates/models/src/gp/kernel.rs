use serde::{Deserialize, Serialize};

/// How many length scales the kernel has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Kernel {
    /// One for all inputs.
    Isotropic,
    /// One for each input: automatic relevance determination.
    Ard,
}

/// The parameters of the paper's equation 11.
#[derive(Clone, Debug, PartialEq)]
pub struct Hyperparameters {
    pub signal_variance: f64,
    /// One shared scale, or one for each input.
    pub length_scales: Vec<f64>,
    pub noise_variance: f64,
}

impl Hyperparameters {
    /// From the logarithms of the signal variance, the length scales and the noise variance.
    pub fn from_logs(logs: &[f64]) -> Self {
        let [signal, lengths @ .., noise] = logs else { panic!("there are at least three") };
        Self {
            signal_variance: libm::exp(*signal),
            length_scales: lengths.iter().copied().map(libm::exp).collect(),
            noise_variance: libm::exp(*noise),
        }
    }

    pub(super) fn logs(&self) -> Vec<f64> {
        let values = [&[self.signal_variance], &self.length_scales[..], &[self.noise_variance]];
        values.concat().into_iter().map(libm::log).collect()
    }

    /// The least and the greatest that training tries, with this many length scales. They suit
    /// standardized data, and the noise floor keeps constant series well-posed.
    pub(crate) fn bounds(lengths: usize) -> [Self; 2] {
        [(1e-4, 1e-1, 1e-3), (1e3, 1e3, 1e2)].map(|(signal_variance, length, noise_variance)| {
            Self { signal_variance, length_scales: vec![length; lengths], noise_variance }
        })
    }
}
