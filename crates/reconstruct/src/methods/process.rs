//! The two Gaussian processes: one for all the outputs, or one for each.

use quietmote_mogp::{Effort, Kernel, Posterior, Readings, Training, Trainings, Windows, train};

use super::holds::{self, mixture};
use super::{each_output, interleaved};
use crate::frame::column;

/// Of the time, on a long trace.
const TRAINING_SHARE: f64 = 0.8;

/// In scaled units, over the outputs.
pub struct Model {
    /// The most likely.
    pub kernel: Kernel,
    /// One for each process.
    pub trainings: Vec<Trainings>,
    /// Each shared function's mean, row by row.
    pub latents: Vec<Vec<f64>>,
    pub training_windows: Windows,
    pub posterior_rows: usize,
}

/// With the means and variances of the outputs' cells.
type Fitted = (Model, Vec<f64>, Vec<f64>);

impl Model {
    pub fn log_likelihood(&self) -> f64 {
        self.trainings.iter().map(|each| each.best().log_likelihood).sum()
    }

    /// The cautious fit, if the estimate is hedged.
    pub fn shrunk(&self) -> Option<&Training> {
        self.trainings[0].shrunk.as_ref()
    }
}

/// Each cell's mean and variance, when two models are equally likely to be right and a reading
/// may only repeat its neighbour.
fn hedged(
    readings: Readings,
    one: &Posterior,
    (_, means, variances): &Fitted,
) -> (Vec<f64>, Vec<f64>) {
    let of_output = |output| {
        let of_cell = |cell: usize| {
            mixture(
                [0.5; 2],
                [(one.means[cell], one.variances[cell]), (means[cell], variances[cell])],
            )
        };
        let mut estimates: Vec<_> =
            (output..means.len()).step_by(readings.outputs).map(of_cell).collect();
        let series: Vec<f64> = column(readings.cells, readings.outputs, output).collect();
        holds::allow_for(&series, &mut estimates);
        estimates.into_iter().unzip()
    };
    let parts: Vec<(Vec<f64>, Vec<f64>)> = (0..readings.outputs).map(of_output).collect();
    (interleaved(&parts, |part| &part.0), interleaved(&parts, |part| &part.1))
}

pub fn joint(
    readings: Readings,
    effort: Effort,
    window_rows: Option<usize>,
    progress: &mut dyn FnMut(f64),
) -> Option<Fitted> {
    let training_windows = Windows::for_training(readings, window_rows);
    let training =
        train(readings, &training_windows, effort, &mut |share| progress(TRAINING_SHARE * share))?;
    let (kernel, windows) =
        (training.best().kernel.clone(), Windows::for_posterior(readings, window_rows));
    let progress = &mut |share| progress(TRAINING_SHARE + (1.0 - TRAINING_SHARE) * share);
    let Posterior { mut means, mut variances, latents } =
        kernel.posterior(readings, &windows, progress)?;
    if let Some(shrunk) = &training.shrunk {
        let cautious = shrunk.kernel.posterior(readings, &windows, &mut |_| progress(1.0))?;
        let apart = separate(readings, window_rows, &mut |_| progress(1.0))?;
        (means, variances) = hedged(readings, &cautious, &apart);
    }
    let (trainings, posterior_rows) = (vec![training], windows.rows);
    let model = Model { kernel, trainings, latents, training_windows, posterior_rows };
    Some((model, means, variances))
}

pub fn separate(
    readings: Readings,
    window_rows: Option<usize>,
    progress: &mut dyn FnMut(f64),
) -> Option<Fitted> {
    let parts = each_output(readings, progress, |cells, progress| {
        joint(Readings { outputs: 1, cells }, Effort::SINGLE, window_rows, progress)
    })?;
    let (means, variances) =
        (interleaved(&parts, |part| &part.1), interleaved(&parts, |part| &part.2));
    let models = || parts.iter().map(|(model, ..)| model);
    let model = Model {
        kernel: Kernel::independent(&models().map(|model| &model.kernel).collect::<Vec<_>>()),
        trainings: models().flat_map(|model| model.trainings.clone()).collect(),
        latents: Vec::new(),
        training_windows: parts[0].0.training_windows.clone(),
        posterior_rows: parts[0].0.posterior_rows,
    };
    Some((model, means, variances))
}
