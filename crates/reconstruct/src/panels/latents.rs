//! The functions that MOGP's channels share, and how much of each they take.

use quietmote_lab::format::roughly;
use quietmote_lab::reconstruct::Method;
use quietmote_lab::{Axis, Graph, Heat, Ink, Lane, Look, Marks, Panel, Picture, Progress, Words};

use super::sharing::signed;
use super::{model, output_names};
use crate::Reconstruct;

/// The least distance between two curves, in their prior standard deviations.
const APART: f64 = 5.0;

pub fn panel(study: &Reconstruct, _: &Look, progress: Progress) -> Result<Panel, String> {
    let model = model(study, Method::Mogp, progress)?;
    let latents = &model.kernel.latents;
    let letters: Vec<String> = ('A'..).take(latents.len()).map(String::from).collect();
    // One lane with the curves stacked leaves them more room than a lane for each.
    let mut lane =
        Lane::new(Axis { names: letters.iter().rev().cloned().collect(), ..Axis::default() });
    for (index, means) in model.latents.iter().enumerate() {
        let level = (latents.len() - 1 - index) as f64;
        let apart = means.iter().fold(APART, |apart, mean| apart.max(2.0 * mean.abs()));
        let points = (0..).zip(means).map(|(row, mean)| (f64::from(row), level + mean / apart));
        lane = lane.with("", Ink::Hue(index), Marks::Bold(points.collect()));
    }
    let weight = |&weight: &f64| (signed(weight), Ink::Signed(weight.clamp(-1.0, 1.0)));
    let paces = letters.iter().zip(latents);
    let mixing = Heat {
        title: "How much each sensor takes".to_owned(),
        down: "Pace".to_owned(),
        columns: output_names(study),
        rows: paces
            .map(|(letter, latent)| format!("{letter}: {} rows", roughly(latent.length_rows)))
            .collect(),
        cells: latents.iter().flat_map(|latent| &latent.weights).map(weight).collect(),
        ..Heat::default()
    };
    let text = "Each sensor is a weighted sum of these curves, plus wiggles and noise of its own. \
        A curve that two sensors both take lets one stand in for the other.";
    Ok(Panel::new("Latent functions", "What the sensors share, from quick to slow")
        .with(Picture::Graph(Graph::new(Axis::new("Row"), vec![lane])))
        .with(Picture::Heat(mixing))
        .saying(Words::Text(text.to_owned())))
}
