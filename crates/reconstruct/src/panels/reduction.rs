//! Error against readings kept, and what the target lets a node leave out.

use quietmote_lab::format::{energy, percent, roughly};
use quietmote_lab::reconstruct::{Method, Showing};
use quietmote_lab::{Axis, Graph, Ink, Lane, Look, Marks, Panel, Picture, Progress, Table, Words};
use quietmote_mogp::{Remainder, block_rows};

use super::{model, process};
use crate::Reconstruct;
use crate::errors::Outcome;
use crate::score::NOTHING;

/// The last few readings are too few for an error to mean much.
const LAST_KEPT_SHARE: f64 = 0.95;
/// A logarithmic axis cannot show zero.
const LEAST_ERROR: f64 = 1e-4;

fn channels(outcome: &Outcome) -> Table {
    let (trial, spell) =
        (outcome.trial, |text: Option<String>| text.unwrap_or_else(|| NOTHING.to_owned()));
    let row = |(&channel, target): (&usize, &f64)| {
        let result = &outcome.channels[channel];
        let target = trial.seen.spreads[channel].map(|spread| roughly(target * spread.deviation));
        let figures = [result.dropped_share.map(percent), target, result.dropped.rmse.map(roughly)];
        [trial.frame.label(channel)].into_iter().chain(figures.map(spell)).collect()
    };
    Table::new(
        &["Sensor", "Dropped", "Target", "Reached"],
        trial.seen.outputs.iter().zip(&trial.targets).map(row),
    )
}

pub fn panel(study: &Reconstruct, look: &Look, progress: Progress) -> Result<Panel, String> {
    let (watched, trial, spec) = (process(look), study.shown(), study.spec());
    let outcome = Outcome::of(study, trial, watched, progress)?;
    let (Some(readings), Some(dropped), Some([kept_mj, all_mj])) =
        (trial.seen.scaled(), outcome.dropped_share, outcome.energies_mj)
    else {
        return Err("No channel varies, so one reading of each is enough.".to_owned());
    };
    let rows = block_rows(readings);
    let blocks = (0..readings.rows() / rows).map(|index| index * rows..(index + 1) * rows);
    let block =
        blocks.rev().max_by_key(|block| readings.part(block.clone()).count()).unwrap_or(0..rows);
    let mut lane = Lane::new(Axis::new("RMSE of the rest, in standard deviations").logarithmic());
    for method in [Method::Gp, Method::Mogp] {
        let kernel = &model(study, method, progress)?.kernel;
        let (curve, card) =
            (kernel.error_curve(readings.part(block.clone()), &trial.targets), method.card());
        let points = |square: fn(&Remainder) -> f64| {
            let shown = curve.iter().filter(|point| point.kept_share <= LAST_KEPT_SHARE);
            shown
                .map(|point| (100.0 * point.kept_share, square(point).sqrt().max(LEAST_ERROR)))
                .collect()
        };
        if method == watched {
            lane = lane.with(
                &format!("{} expects", card.name),
                Ink::Muted,
                Marks::Line(points(|point| point.expected)),
            );
        }
        let real: Vec<(f64, f64)> = points(|point| point.real);
        let stop = real.iter().copied().find(|point| point.0 >= 100.0 * (1.0 - dropped) - 1e-9);
        lane = lane.with(card.name, card.ink, Marks::Bold(real));
        if let Some((kept, error)) = stop.filter(|_| method == watched && rows == readings.rows()) {
            lane = lane.with("Enough", Ink::Plain, Marks::Pin(kept, error));
        }
    }
    if spec.targets.is_empty() {
        lane = lane.with("Target", Ink::Alarm, Marks::Level(spec.target));
    }
    let across = match rows == readings.rows() {
        true => "Readings kept (%)".to_owned(),
        false => format!("Readings kept (%), in rows {} to {}", block.start, block.end - 1),
    };
    let text = format!(
        "{} keeps the reading it is least sure of, until each sensor is within its target. \
        It drops *{}*, which saves *{}* of {}.",
        watched.card().name,
        percent(dropped),
        energy(all_mj - kept_mj),
        energy(all_mj)
    );
    let (label, other) = match spec.picture {
        Showing::Filled => ("Show the kept readings", Showing::Reduced),
        Showing::Reduced => ("Show all the readings", Showing::Filled),
    };
    Ok(Panel::new("Reduction", "How few readings give back the rest")
        .with(Picture::Graph(Graph::new(Axis::new(across).over(0.0..100.0), vec![lane])))
        .saying(Words::Text(text))
        .saying(Words::Button(label.to_owned(), study.changed(|spec| spec.picture = other)))
        .saying(Words::Table("RMSE of the dropped readings".to_owned(), channels(&outcome))))
}
