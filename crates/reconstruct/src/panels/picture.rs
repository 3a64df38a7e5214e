//! A lane for each channel: the truth, what the method was given, and its estimate.

use std::ops::Range;

use quietmote_lab::format::{moment, percent, quantity, roughly};
use quietmote_lab::reconstruct::{Method, Showing};
use quietmote_lab::{Axis, Graph, Ink, Lane, Look, Marks, Panel, Picture, Progress, Words};

use crate::methods::Estimate;
use crate::{Reconstruct, hiding};

/// The share of the height that the selected lane has, where the others have one each.
const SELECTED_WEIGHT: f64 = 2.0;

/// To about a hundredth of the channel's standard deviation.
fn spell_at(study: &Reconstruct, estimate: &Estimate, row: usize, channel: usize) -> String {
    let frame = &study.shown().frame;
    let (cell, name) = (row * frame.channels() + channel, frame.name(channel));
    let (mean, truth) = (estimate.means[cell], frame.truth[cell]);
    if mean.is_nan() {
        return format!("{name} cannot be estimated");
    }
    let digits = (2.5 - libm::log10(frame.deviations[channel].max(1e-9))).clamp(0.0, 9.0) as usize;
    let reach = estimate.band(cell).map(|(_, high)| format!(" ± {}", roughly(high - mean)));
    let really =
        (!truth.is_nan()).then(|| format!(", really {}", quantity(truth, frame.unit(channel))));
    let mean = format!("{mean:.digits$}").replace('-', "−");
    format!(
        "{name} at row {row}: {mean}{}{}",
        reach.unwrap_or_default(),
        really.unwrap_or_default()
    )
}

pub fn panel(study: &Reconstruct, look: &Look, progress: Progress) -> Result<Panel, String> {
    let (method, trial, spec) = (crate::method(&look.method)?, study.shown(), study.spec());
    let (frame, card, selected) = (&trial.frame, method.card(), study.channel(look));
    let reduced =
        if spec.picture == Showing::Reduced { trial.reduced(method, progress)? } else { None };
    let estimate = match reduced {
        Some(reduced) => &reduced.estimate,
        None => &trial.fit(method, progress)?.estimate,
    };
    let is_seen = |cell: usize| !trial.seen.cells[cell].is_nan();
    let is_kept = |cell: usize| reduced.map_or(is_seen(cell), |reduced| reduced.is_kept[cell]);
    let silences = hiding::silences(frame, spec);
    // A straight line across an outage shows what the watched method adds.
    let is_compared =
        method != Method::Linear && reduced.is_none() && spec.methods.contains(&Method::Linear);
    let linear =
        if is_compared { Some(&trial.fit(Method::Linear, progress)?.estimate.means) } else { None };
    let lane = |channel: usize| {
        let cells = || {
            look.steps(frame.rows()).map(move |row| (row as f64, row * frame.channels() + channel))
        };
        let points = |values: &[f64], is_shown: &dyn Fn(usize) -> bool| {
            cells()
                .filter(|&(_, cell)| is_shown(cell))
                .map(|(row, cell)| (row, values[cell]))
                .collect()
        };
        let band = cells()
            .filter_map(|(row, cell)| estimate.band(cell).map(|(low, high)| (row, low, high)));
        let own = silences.iter().filter(|silence| silence.0 == channel);
        let mut spans: Vec<_> =
            own.map(|(_, rows)| *rows.start() as f64 - 0.5..*rows.end() as f64 + 0.5).collect();
        spans.sort_by(|a, b| a.start.total_cmp(&b.start));
        let bridge = |(row, cell): (f64, usize)| {
            let is_near = |span: &Range<f64>| span.start - 1.0 < row && row < span.end + 1.0;
            Some((row, if spans.iter().any(is_near) { linear?[cell] } else { f64::NAN }))
        };
        let bridges: Vec<(f64, f64)> = cells().filter_map(bridge).collect();
        let mut lane = Lane::new(Axis::new(frame.label(channel)))
            .with("Silent", Ink::Muted, Marks::Spans(spans))
            .with("95% band", card.ink, Marks::Band(band.collect()))
            .with("Straight line", Method::Linear.card().ink, Marks::Line(bridges))
            .with("Truth", Ink::Muted, Marks::Line(points(&frame.truth, &|_| true)))
            .with(
                "Hidden",
                Ink::Alarm,
                Marks::Rings(points(&frame.truth, &|cell| trial.is_hidden(cell))),
            )
            .with(
                &format!("{} estimate", card.name),
                card.ink,
                Marks::Bold(points(&estimate.means, &|_| true)),
            )
            .with("Kept", Ink::Plain, Marks::Dots(points(&frame.truth, &is_kept)));
        lane.layers.retain(|layer| match &layer.marks {
            Marks::Spans(spans) => !spans.is_empty(),
            Marks::Band(band) => !band.is_empty(),
            Marks::Line(points) => points.iter().any(|point| !point.1.is_nan()),
            _ => true,
        });
        let is_selected = channel == selected;
        Lane { is_selected, weight: if is_selected { SELECTED_WEIGHT } else { 1.0 }, ..lane }
    };
    let row = (look.cursor.round() as usize).min(frame.rows() - 1);
    let graph = Graph {
        cursor: Some(look.cursor),
        clock: frame.trace.clock,
        ..Graph::new(
            Axis::new("Row").over(look.window.clone()),
            (0..frame.channels()).map(lane).collect(),
        )
    };
    let title = match reduced {
        Some(_) => {
            let count = |test: &dyn Fn(usize) -> bool| {
                (0..frame.truth.len()).filter(|&cell| test(cell)).count() as f64
            };
            format!(
                "{} from {} of the readings",
                card.name,
                percent(count(&is_kept) / count(&is_seen))
            )
        }
        None if spec.picture == Showing::Reduced => {
            format!("{} has no band, so it keeps every reading", card.name)
        }
        None => format!("{} fills in the hidden readings", card.name),
    };
    let mut panel = Panel::new(
        &title,
        spell_at(study, estimate, row, selected) + ". Press or drag to hide readings.",
    )
    .with(Picture::Graph(graph));
    panel.clock = frame.trace.clock.map_or(format!("row {row}"), |clock| moment(Some(clock), row));
    panel.ticks = silences.iter().flat_map(|(_, rows)| [*rows.start(), *rows.end()]).collect();
    panel.ticks.sort_unstable();
    if !spec.gaps.is_empty() {
        let cleared = study.changed(|spec| spec.gaps.clear());
        panel.words.push(Words::Button("Close my gaps".to_owned(), cleared));
    }
    Ok(panel)
}
