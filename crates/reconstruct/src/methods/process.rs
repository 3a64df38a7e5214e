//! The two Gaussian processes: one for all the outputs, or one for each.

use quietmote_mogp::{Effort, Kernel, Readings, Training, Windows, train};

use super::{each_output, interleaved};

/// Of the time, on a long trace.
const TRAINING_SHARE: f64 = 0.8;

/// In scaled units, over the outputs.
pub struct Model {
    pub kernel: Kernel,
    /// One for each process.
    pub trainings: Vec<Training>,
    /// Each shared function's mean, row by row.
    pub latents: Vec<Vec<f64>>,
    pub training_windows: Windows,
    pub posterior_rows: usize,
}

/// With the means and variances of the outputs' cells.
type Fitted = (Model, Vec<f64>, Vec<f64>);

impl Model {
    pub fn log_likelihood(&self) -> f64 {
        self.trainings.iter().map(|training| training.log_likelihood).sum()
    }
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
        (training.kernel.clone(), Windows::for_posterior(readings, window_rows));
    let progress = &mut |share| progress(TRAINING_SHARE + (1.0 - TRAINING_SHARE) * share);
    let posterior = kernel.posterior(readings, &windows, progress)?;
    let (trainings, latents, posterior_rows) = (vec![training], posterior.latents, windows.rows);
    let model = Model { kernel, trainings, latents, training_windows, posterior_rows };
    Some((model, posterior.means, posterior.variances))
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
