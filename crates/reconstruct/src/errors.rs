//! Estimates against the truth, channel by channel, and summaries over the trials.

use quietmote_lab::Progress;
use quietmote_lab::reconstruct::Method;

use crate::Reconstruct;
use crate::methods::Estimate;
use crate::reduction::energy_mj;
use crate::statistics::{Spread, mean, root_mean_square};
use crate::trial::Trial;

/// Each is `None` if it has no meaning, as when nothing in the channel was hidden.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    pub rmse: Option<f64>,
    /// Over the channel's standard deviation.
    pub scaled_rmse: Option<f64>,
    pub coverage: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ChannelResult {
    pub hidden: Errors,
    pub dropped: Errors,
    pub dropped_share: Option<f64>,
}

/// One method in one trial.
pub struct Outcome<'a> {
    pub trial: &'a Trial,
    pub channels: Vec<ChannelResult>,
    pub dropped_share: Option<f64>,
    /// Of sending the kept readings, and of sending all that were seen.
    pub energies_mj: Option<[f64; 2]>,
    pub log_likelihood: Option<f64>,
}

pub type Measure = fn(&ChannelResult) -> Option<f64>;

impl Errors {
    pub fn of(
        truth: &[f64],
        estimate: &Estimate,
        cells: impl Iterator<Item = usize> + Clone,
        deviation: f64,
    ) -> Self {
        let rmse = root_mean_square(cells.clone().map(|cell| estimate.means[cell] - truth[cell]));
        let holds = |cell: usize| {
            estimate.band(cell).map(|(low, high)| (low..=high).contains(&truth[cell]))
        };
        let scaled_rmse = rmse.filter(|_| deviation > 0.0).map(|rmse| rmse / deviation);
        Self { rmse, scaled_rmse, coverage: mean(cells.filter_map(holds).map(f64::from)) }
    }
}

impl<'a> Outcome<'a> {
    pub fn of(
        study: &Reconstruct,
        trial: &'a Trial,
        method: Method,
        progress: Progress,
    ) -> Result<Self, String> {
        let (fit, reduced) = (trial.fit(method, progress)?, trial.reduced(method, progress)?);
        let (frame, is_seen) = (&trial.frame, |cell: usize| !trial.seen.cells[cell].is_nan());
        let dropped_share = |cells: &mut dyn Iterator<Item = usize>| {
            let is_kept = &reduced?.is_kept;
            mean(cells.filter(|&cell| is_seen(cell)).map(|cell| f64::from(!is_kept[cell])))
        };
        let of_channel = |channel: usize| {
            let hidden = trial.cells_of(channel).filter(|&cell| trial.is_hidden(cell));
            // A target is a share of the spread that was seen, so this error is too.
            let dropped = reduced.zip(trial.seen.spreads[channel]).map(|(reduced, seen)| {
                let cells =
                    trial.cells_of(channel).filter(|&cell| is_seen(cell) && !reduced.is_kept[cell]);
                Errors::of(&frame.truth, &reduced.estimate, cells, seen.deviation)
            });
            ChannelResult {
                hidden: Errors::of(&frame.truth, &fit.estimate, hidden, frame.deviations[channel]),
                dropped: dropped.unwrap_or_default(),
                dropped_share: dropped_share(&mut trial.cells_of(channel)),
            }
        };
        let cost = |is_sent: &dyn Fn(usize) -> bool| {
            energy_mj(frame, &study.radio, study.spec().message_per, is_sent)
        };
        Ok(Self {
            trial,
            channels: (0..frame.channels()).map(of_channel).collect(),
            dropped_share: dropped_share(&mut (0..frame.truth.len())),
            energies_mj: reduced
                .map(|reduced| [cost(&|cell| reduced.is_kept[cell]), cost(&is_seen)]),
            log_likelihood: fit.model.as_ref().map(|model| model.log_likelihood()),
        })
    }

    pub fn all(
        study: &'a Reconstruct,
        method: Method,
        progress: Progress,
    ) -> Result<Vec<Self>, String> {
        study.of_each_trial(progress, |trial, progress| Self::of(study, trial, method, progress))
    }

    /// The mean over the channels.
    pub fn mean(&self, measure: Measure) -> Option<f64> {
        mean(self.channels.iter().filter_map(measure))
    }
}

/// One channel's figure, over the trials that have it.
pub fn channel_spread(outcomes: &[Outcome], name: &str, measure: Measure) -> Option<Spread> {
    Spread::of(outcomes.iter().filter_map(|outcome| {
        measure(&outcome.channels[outcome.trial.frame.names().position(|own| own == name)?])
    }))
}

/// Every frame's, each once.
pub fn channel_names(study: &Reconstruct) -> Vec<&str> {
    let mut names = Vec::new();
    for name in study.frames.iter().flat_map(|frame| frame.names()) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    names
}
