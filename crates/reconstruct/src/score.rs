//! A method's row of results, and the rest of its JSON.

use quietmote_lab::format::{percent, roughly};
use quietmote_lab::reconstruct::Method;
use quietmote_lab::{Cell, Progress, Row, Score};
use quietmote_mogp::{Kernel, Latent};
use serde_json::{Map, Value, json};

use crate::Reconstruct;
use crate::errors::{Measure, Outcome, channel_names, channel_spread};
use crate::methods::Model;
use crate::statistics::{Spread, mean};
use crate::trial::Trial;

pub const NOTHING: &str = "–";

pub const COLUMNS: [(&str, &str); 5] = [
    (
        "Error/SD",
        "RMSE of the hidden readings, over each channel's standard deviation. Guessing the mean scores about 1.",
    ),
    ("In band", "The share of hidden readings inside the 95% band."),
    ("Dropped", "The share of the other readings that need not be sent, within the error target."),
    ("Saved", "The share of radio energy that dropping them saves."),
    ("Time", "To train on one frame and estimate it."),
];

const HEDGE_REMARK: &str = "These readings are rough, so it hedges and follows values that a sensor \
    holds. A lead over GP then comes from that, not from sharing. Turn the hedge off for the paper's model.";

fn kernel_json(Kernel { latents, noise_variances }: &Kernel) -> Value {
    let latent = |Latent { length_rows, weights, own_variances }: &Latent| json!({ "length_rows": length_rows, "weights": weights, "own_variances": own_variances });
    json!({ "latents": latents.iter().map(latent).collect::<Value>(), "noise_variances": noise_variances })
}

/// The trained hyperparameters, which apply to each channel less its mean and over its deviation.
pub fn model_json(trial: &Trial, model: &Model) -> Value {
    let scales = || trial.seen.outputs.iter().filter_map(|&channel| trial.seen.spreads[channel]);
    let mut whole = kernel_json(&model.kernel);
    whole["channels"] =
        trial.seen.outputs.iter().map(|&channel| trial.frame.name(channel)).collect();
    whole["means"] = scales().map(|scale| scale.mean).collect();
    whole["deviations"] = scales().map(|scale| scale.deviation).collect();
    if let Some(shrunk) = model.shrunk() {
        whole["cautious"] = kernel_json(&shrunk.kernel);
        whole["cautious"]["log_likelihood"] = shrunk.log_likelihood.into();
    }
    whole
}

fn details(study: &Reconstruct, method: Method, outcomes: &[Outcome]) -> Result<Value, String> {
    let by_channel = |outcomes: &[Outcome], measure: Measure, part: fn(Spread) -> f64| {
        let entry = |name: &str| {
            Some((name.to_owned(), part(channel_spread(outcomes, name, measure)?).into()))
        };
        channel_names(study).into_iter().filter_map(entry).collect::<Map<_, _>>()
    };
    let means = |outcomes: &[Outcome], measure: Measure| {
        by_channel(outcomes, measure, |spread| spread.mean)
    };
    let of_trial = |outcome: &Outcome| {
        let trial = outcome.trial;
        let fit = trial.fit(method, &mut |_, _| {})?;
        let mut entry = json!({
            "frame": trial.frame.title(),
            "seed": trial.seed,
            "test_rows": trial.test_rows,
            "rmse": means(std::slice::from_ref(outcome), |channel| channel.hidden.rmse),
            "scaled_rmse": outcome.mean(|channel| channel.hidden.scaled_rmse),
        });
        if let Some(model) = &fit.model {
            entry["log_likelihood"] = model.log_likelihood().into();
            entry["model"] = model_json(trial, model);
        }
        for (&channel, svr) in trial.seen.outputs.iter().zip(&fit.searched) {
            entry["searched"][trial.frame.name(channel)] =
                json!({ "c": svr.c, "gamma": svr.gamma });
        }
        Ok(entry)
    };
    Ok(json!({
        "rmse": means(outcomes, |channel| channel.hidden.rmse),
        "rmse_spread": by_channel(outcomes, |channel| channel.hidden.rmse, Spread::sample_deviation),
        "channel_coverage": means(outcomes, |channel| channel.hidden.coverage),
        "channel_dropped_share": means(outcomes, |channel| channel.dropped_share),
        "channel_reduced_rmse": means(outcomes, |channel| channel.dropped.rmse),
        "trials": outcomes.iter().map(of_trial).collect::<Result<Vec<_>, String>>()?,
    }))
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.001 => "<1\u{a0}ms".to_owned(),
        ..0.9995 => format!("{:.0}\u{a0}ms", 1000.0 * seconds),
        _ => format!("{seconds:.1}\u{a0}s"),
    }
}

pub fn score(study: &Reconstruct, method: Method, progress: Progress) -> Result<Score, String> {
    let outcomes = Outcome::all(study, method, progress)?;
    let over_trials =
        |figure: &dyn Fn(&Outcome) -> Option<f64>| mean(outcomes.iter().filter_map(figure));
    let error = Spread::of(
        outcomes.iter().filter_map(|outcome| outcome.mean(|channel| channel.hidden.scaled_rmse)),
    );
    let coverage = over_trials(&|outcome| outcome.mean(|channel| channel.hidden.coverage));
    let dropped_share = over_trials(&|outcome| outcome.dropped_share);
    let energy_mj = over_trials(&|outcome| outcome.energies_mj.map(|[kept, _]| kept));
    let saved_mj = over_trials(&|outcome| outcome.energies_mj.map(|[kept, all]| all - kept));
    let seconds = over_trials(&|outcome| outcome.trial.fit_seconds(method));
    let figures = [
        error.map(|error| error.mean),
        coverage,
        dropped_share,
        over_trials(&|outcome| outcome.mean(|channel| channel.dropped.scaled_rmse)),
        energy_mj,
        saved_mj,
        over_trials(&|outcome| outcome.log_likelihood),
        seconds,
    ];
    let cells = figures.map(|figure| figure.map_or(Cell::Empty, Cell::Number));
    let is_hedged = outcomes.iter().any(|outcome| {
        let model =
            outcome.trial.fit(method, &mut |_, _| {}).ok().and_then(|fit| fit.model.as_ref());
        model.is_some_and(|model| model.shrunk().is_some())
    });
    let saved_share = saved_mj.zip(energy_mj).map(|(saved, spent)| saved / (saved + spent));
    let shown = [
        error.map(|error| roughly(error.mean)),
        coverage.map(percent),
        dropped_share.map(percent),
        saved_share.filter(|share| share.is_finite()).map(percent),
        seconds.map(duration),
    ];
    Ok(Score {
        row: Row {
            method: method.card().id.to_owned(),
            cells: cells
                .into_iter()
                .chain([if is_hedged { HEDGE_REMARK.into() } else { Cell::Empty }])
                .collect(),
        },
        shown: shown.map(|text| text.unwrap_or_else(|| NOTHING.to_owned())).into(),
        details: details(study, method, &outcomes)?.to_string(),
    })
}
