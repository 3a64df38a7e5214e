//! From what is seen to an estimate of every cell.

mod holds;
mod learners;
mod linear;
mod process;

use quietmote_lab::Progress;
use quietmote_lab::reconstruct::{Method, ReconstructSpec};
use quietmote_models::Normal;
use quietmote_mogp::{Effort, Readings};

pub use self::learners::Svr;
pub use self::process::Model;
use crate::frame::column;
use crate::seen::Seen;

/// A method and every setting that it depends on, so that equal recipes give equal fits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipe {
    Mogp {
        effort: Effort,
        window_rows: Option<usize>,
    },
    Gp {
        window_rows: Option<usize>,
    },
    /// Without settings, a search finds them.
    Svr(Option<Svr>),
    Forest {
        trees: usize,
        seed: u64,
    },
    Linear,
}

/// For each cell of a frame, in its channel's unit.
pub struct Estimate {
    /// NaN in a channel without readings.
    pub means: Vec<f64>,
    /// Of a reading, so with its noise. NaN where there is no band.
    pub variances: Vec<f64>,
}

pub struct Fit {
    pub estimate: Estimate,
    pub model: Option<Model>,
    /// What a search chose for each output.
    pub searched: Vec<Svr>,
}

impl Estimate {
    /// From the outputs' scaled means, and their variances unless that is empty.
    pub fn unscaled(seen: &Seen, means: &[f64], variances: &[f64]) -> Self {
        let means = seen.each_cell(|scale, cell| {
            let scaled = cell.map_or(0.0, |cell| means[cell]);
            scale.map_or(f64::NAN, |scale| scale.mean + scale.deviation * scaled)
        });
        let variances = seen.each_cell(|scale, cell| {
            let known = scale.zip(cell.and_then(|cell| variances.get(cell)));
            known.map_or(f64::NAN, |(scale, scaled)| scale.deviation * scale.deviation * scaled)
        });
        Self { means, variances }
    }

    /// Where 95% of readings should fall.
    pub fn band(&self, cell: usize) -> Option<(f64, f64)> {
        let (mean, variance) = (self.means[cell], self.variances[cell]);
        (variance >= 0.0).then(|| Normal { mean, variance }.band())
    }
}

/// Does something with each output's series alone.
fn each_output<T>(
    readings: Readings,
    progress: &mut dyn FnMut(f64),
    mut fit: impl FnMut(&[f64], &mut dyn FnMut(f64)) -> Option<T>,
) -> Option<Vec<T>> {
    let of_output = |output| {
        let series: Vec<f64> = column(readings.cells, readings.outputs, output).collect();
        fit(&series, &mut |share| progress((output as f64 + share) / readings.outputs as f64))
    };
    (0..readings.outputs).map(of_output).collect()
}

/// Row by row, from output by output.
fn interleaved<T>(outputs: &[T], series: impl Fn(&T) -> &[f64]) -> Vec<f64> {
    let (rows, series) = (series(&outputs[0]).len(), &series);
    (0..rows).flat_map(|row| outputs.iter().map(move |output| series(output)[row])).collect()
}

/// The rows that have a reading, and those readings.
fn points(series: &[f64]) -> Vec<(usize, f64)> {
    series.iter().copied().enumerate().filter(|(_, value)| !value.is_nan()).collect()
}

impl Recipe {
    pub fn new(method: Method, spec: &ReconstructSpec, seed: u64) -> Self {
        let &ReconstructSpec { latents, iterations, hedge, window_rows, trees, .. } = spec;
        match method {
            Method::Mogp => {
                Self::Mogp { effort: Effort { latents, iterations, hedges: hedge }, window_rows }
            }
            Method::Gp => Self::Gp { window_rows },
            Method::Svr => Self::Svr(
                (!spec.svr_search).then_some(Svr { c: spec.svr_c, gamma: spec.svr_gamma }),
            ),
            Method::Forest => Self::Forest { trees, seed },
            Method::Linear => Self::Linear,
        }
    }

    pub fn fit(self, seen: &Seen, progress: Progress) -> Result<Fit, String> {
        let (mut model, mut searched) = (None, Vec::new());
        let Some(readings) = seen.scaled() else {
            return Ok(Fit { estimate: Estimate::unscaled(seen, &[], &[]), model, searched });
        };
        let progress = &mut |share| progress("Fitting", share);
        let without_band =
            |outputs: Vec<Vec<f64>>| (interleaved(&outputs, |series| series), Vec::new());
        let mut of_process = |(trained, means, variances)| {
            model = Some(trained);
            (means, variances)
        };
        let scaled = match self {
            Self::Mogp { effort, window_rows } => {
                process::joint(readings, effort, window_rows, progress).map(&mut of_process)
            }
            Self::Gp { window_rows } => {
                process::separate(readings, window_rows, progress).map(of_process)
            }
            Self::Svr(given) => each_output(readings, progress, |series, progress| {
                let svr =
                    given.or_else(|| Svr::search(series).inspect(|&best| searched.push(best)))?;
                svr.fill(series, progress)
            })
            .map(without_band),
            Self::Forest { trees, seed } => each_output(readings, progress, |series, progress| {
                learners::forest(series, trees, seed, progress)
            })
            .map(without_band),
            Self::Linear => each_output(readings, progress, |series, _| Some(linear::fill(series)))
                .map(without_band),
        };
        let (means, variances) = scaled.ok_or("It could not be fitted to these readings.")?;
        Ok(Fit { estimate: Estimate::unscaled(seen, &means, &variances), model, searched })
    }
}
