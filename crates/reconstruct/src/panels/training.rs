//! How the likelihood rose in training, and what was learned.

use quietmote_lab::format::{count, quantity, roughly};
use quietmote_lab::reconstruct::Method;
use quietmote_lab::{Axis, Graph, Ink, Lane, Look, Marks, Panel, Picture, Progress, Words};

use super::{model, output_names, process};
use crate::Reconstruct;
use crate::score::model_json;

fn steps(climb: &[f64]) -> Vec<(f64, f64)> {
    (1..).map(f64::from).zip(climb.iter().copied()).collect()
}

pub fn panel(study: &Reconstruct, look: &Look, progress: Progress) -> Result<Panel, String> {
    let (method, trial) = (process(look), study.shown());
    let (model, card) = (model(study, method, progress)?, method.card());
    let output = trial.seen.outputs.binary_search(&study.channel(look)).unwrap_or(0);
    let (channel, name) = (trial.seen.outputs[output], &output_names(study)[output]);
    let training = &model.trainings[if method == Method::Gp { output } else { 0 }];
    let mut lane = Lane::new(Axis::new("Log likelihood"));
    for climb in &training.abandoned {
        lane = lane.with("Other starts", Ink::Muted, Marks::Line(steps(climb)));
    }
    let kept = if method == Method::Gp { format!("GP of {name}") } else { card.name.to_owned() };
    lane = lane.with(&kept, card.ink, Marks::Bold(steps(&training.climb)));

    let deviation = trial.seen.spreads[channel].map_or(0.0, |spread| spread.deviation);
    let noise = deviation * model.kernel.noise_variances[output].sqrt();
    let noise =
        quantity(format!("{noise:.1e}").parse().unwrap_or(noise), trial.frame.unit(channel));
    let (windows, rows) = (&model.training_windows, trial.frame.rows());
    let extent = match windows.rows == rows {
        true => format!("all {rows} rows at once"),
        false => format!(
            "{} of {} rows, and estimates in windows of {}",
            count(windows.starts.len(), "window"),
            windows.rows,
            model.posterior_rows
        ),
    };
    let text = format!(
        "Training looks for the paces, weights and noise that make the kept readings most likely. \
        {} trained on {extent}. It takes *{noise}* of {name} for noise.",
        card.name
    );
    let caption = format!(
        "Log likelihood {} after {}",
        roughly(training.log_likelihood),
        count(training.climb.len(), "step")
    );
    let listing = Words::Listing {
        label: "What was learned".to_owned(),
        file_name: format!("{}.json", card.id),
        text: format!("{:#}", model_json(trial, model)),
    };
    Ok(Panel::new("Training", caption)
        .with(Picture::Graph(Graph::new(Axis::new("Step"), vec![lane])))
        .saying(Words::Text(text))
        .saying(listing))
}
