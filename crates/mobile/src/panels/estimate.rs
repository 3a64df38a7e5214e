//! How well the learned estimate does on seeds that it was not trained on.

use quietmote_lab::format::count;
use quietmote_lab::mobile::{FeatureSet, Target};
use quietmote_lab::{Axis, Graph, Heat, Ink, Lane, Marks, Panel, Picture, Progress, Words};

use super::name_of;
use crate::Mobile;
use crate::learning::{Basis, Estimator, Rehearsal};
use crate::statistics::{mean, variance};

const SETS: [(FeatureSet, &str); 3] =
    [(FeatureSet::Paper, "Paper's"), (FeatureSet::Rates, "Rates"), (FeatureSet::Both, "Both")];
const MODELS: [&str; 4] = ["Constant", "By strategy", "Linear", "RBF network"];
const MAX_DOTS: usize = 600;

pub fn panel(lab: &Mobile, progress: Progress) -> Panel {
    let (target, chosen) = (lab.scenario.mobile.target, lab.scenario.mobile.features);
    let (training, held_out) = (lab.school.training(progress), lab.school.held_out(progress));
    let truths = |of: &'_ Rehearsal| -> Vec<f64> {
        of.examples.iter().flat_map(|example| example.truths(target)).collect()
    };
    let (constant, truths) = (mean(truths(training).into_iter()).unwrap_or(0.0), truths(held_out));
    let mut scores = vec![r_squared(&truths, &vec![constant; truths.len()]); SETS.len()];
    for basis in [Basis::Constant, Basis::Linear] {
        let fit = |(set, _)| Estimator::fit(training, target, set, basis);
        scores.extend(SETS.map(fit).map(|fit| r_squared(&truths, &estimates(&fit, held_out))));
    }
    for (set, _) in SETS {
        scores.push(r_squared(
            &truths,
            &estimates(lab.school.estimator(target, set, progress), held_out),
        ));
    }
    let cell = |score: &Option<f64>| match score {
        Some(score) => {
            (format!("{score:.3}").replace('-', "−"), Ink::Signed(0.8 * score.max(0.0).powi(2)))
        }
        None => ("–".to_owned(), Ink::Signed(0.0)),
    };
    let heat = Heat {
        title: "R squared".to_owned(),
        across: "Features".to_owned(),
        down: String::new(),
        columns: SETS.map(|(_, name)| name.to_owned()).into(),
        rows: MODELS.map(str::to_owned).into(),
        cells: scores.iter().map(cell).collect(),
        marked: SETS
            .iter()
            .position(|(set, _)| *set == chosen)
            .map(|column| (column, MODELS.len() - 1)),
    };
    let words = match scores[0] {
        Some(_) => {
            "Each dot is one strategy tried at one moment. R squared is 1 for a perfect estimate, \
                    and 0 for one no better than the mean. *By strategy* is a constant for each."
        }
        None => "The truth is the same in every trial, so there is nothing to estimate.",
    };
    let caption = format!(
        "Trained on {}, tested on {} others",
        count(training.episodes, "seed"),
        held_out.episodes
    );
    Panel::new("Estimate", caption)
        .with(scatter(target, &truths, &estimates(lab.estimator(progress), held_out)))
        .with(Picture::Heat(heat))
        .saying(Words::Text(words.to_owned()))
}

fn estimates(estimator: &Estimator, of: &Rehearsal) -> Vec<f64> {
    let prospects = of.examples.iter().flat_map(|example| estimator.prospects(&example.features));
    prospects.map(|prospect| prospect.estimate).collect()
}

/// `None` if the truth does not vary.
fn r_squared(truths: &[f64], estimates: &[f64]) -> Option<f64> {
    let errors = truths.iter().zip(estimates).map(|(truth, estimate)| truth - estimate);
    let spread = variance(truths.iter().copied()).filter(|spread| *spread > 1e-12)?;
    Some(1.0 - mean(errors.map(|error| error * error))? / spread)
}

fn scatter(target: Target, truths: &[f64], estimates: &[f64]) -> Picture {
    // Steps of the golden ratio fall evenly on every moment and every strategy.
    let pick =
        |dot: usize| ((dot as f64 * 0.618_033_988_749_895).fract() * truths.len() as f64) as usize;
    let rounded = |value: f64| (1e3 * value).round() / 1e3;
    let dot = |at: usize| (rounded(truths[at]), rounded(estimates[at]));
    let mut dots: Vec<_> = (0..MAX_DOTS.min(truths.len())).map(pick).map(dot).collect();
    dots.sort_by(|a, b| a.0.total_cmp(&b.0));
    let axis = |kind: &str| Axis::new(format!("{kind} {}", name_of(target))).over(0.0..1.02);
    let lane = Lane::new(axis("Estimated"))
        .with("Perfect", Ink::Muted, Marks::Line(vec![(0.0, 0.0), (1.0, 1.0)]))
        .with("Trials", Ink::Hue(0), Marks::Dots(dots));
    Picture::Graph(Graph::new(axis("True"), vec![lane]))
}
