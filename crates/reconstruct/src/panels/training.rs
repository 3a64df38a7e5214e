//! How the likelihood rose in training, and what was learned.

use quietmote_lab::format::count;
use quietmote_lab::reconstruct::Method;
use quietmote_lab::{Axis, Graph, Ink, Lane, Look, Marks, Panel, Picture, Progress, Words};
use quietmote_mogp::Training;

use super::{model, output_names, process};
use crate::Reconstruct;
use crate::score::model_json;

fn steps(training: &Training) -> Vec<(f64, f64)> {
    (1..).map(f64::from).zip(training.climb.iter().copied()).collect()
}

pub fn panel(study: &Reconstruct, look: &Look, progress: Progress) -> Result<Panel, String> {
    let (method, trial) = (process(look), study.shown());
    let (model, card) = (model(study, method, progress)?, method.card());
    let output = trial.seen.outputs.binary_search(&study.channel(look)).unwrap_or(0);
    let (trainings, name) = match method {
        Method::Gp => (&model.trainings[output], format!("GP of {}", output_names(study)[output])),
        _ => (&model.trainings[0], card.name.to_owned()),
    };
    let mut lane = Lane::new(Axis::new("Log likelihood"));
    for other in &trainings.plain[1..] {
        lane = lane.with("From other starts", Ink::Muted, Marks::Line(steps(other)));
    }
    let best = trainings.best();
    lane = lane.with(&name, card.ink, Marks::Bold(steps(best)));
    let mut text =
        "Training looks for the paces, weights and noise that make the kept readings most likely."
            .to_owned();
    if let Some(shrunk) = &trainings.shrunk {
        lane = lane.with("Cautious fit", Ink::Hue(5), Marks::Line(steps(shrunk)));
        text += " These are rough, so hidden rows get the mean of a more cautious fit and a GP for each sensor, or a neighbour's value where a sensor repeats itself.";
    }
    let (windows, steps) = (&model.training_windows, count(best.climb.len(), "step"));
    let caption = match windows.rows == trial.frame.rows() {
        true => format!("{steps}, on all {} rows at once", windows.rows),
        false => format!(
            "{steps}, on {} of {} rows. It estimates in windows of {}",
            count(windows.starts.len(), "window"),
            windows.rows,
            model.posterior_rows
        ),
    };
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
