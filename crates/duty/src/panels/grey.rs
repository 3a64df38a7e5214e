//! GM(1,1) worked through for the cycle under the cursor.

use quietmote_forecast::Grey;
use quietmote_lab::duty::{GreyForm, Method};
use quietmote_lab::format::{number, roughly};
use quietmote_lab::{Axis, Graph, Ink, Lane, Marks, Panel, Picture, Progress, Table, Words};

use super::View;
use crate::schedule::Schedule;
use crate::schedule::forecasts::grey_window;

/// A longer sleep is drawn only this far.
const MAX_HORIZON: usize = 500;

/// Numbered from `first`.
fn numbered(first: usize, values: &[f64]) -> Vec<(f64, f64)> {
    (first..).zip(values).map(|(k, &value)| (k as f64, value)).collect()
}

fn five_digits(value: f64) -> String {
    number(format!("{value:.4e}").parse().unwrap_or(value))
}

pub fn panel(view: &View, progress: Progress) -> Result<Panel, String> {
    let View { device, channel, selected, .. } = *view;
    let (outcome, schedule) =
        (view.duty.outcome(Method::Gm, progress)?, Schedule::of(&device.spec));
    let (slumber, estimates) = (&outcome.slumbers[selected], &outcome.exchange.estimates[selected]);
    let cycle = view.cursor / schedule.cycle() * schedule.cycle();
    let asleep = (cycle + schedule.send).min(device.epochs());
    let sleep = asleep..(asleep + schedule.predict.min(MAX_HORIZON)).min(device.epochs());
    let window = grey_window(&slumber.heard[cycle..asleep], schedule.send);
    let grey = Grey::fit(window).map_err(|cause| {
        format!("In the cycle from epoch {cycle}, {cause}. The sink keeps its last value.")
    })?;
    let (working, length) = (grey.working(window), window.len());
    let (first, ink) = (asleep - length, Method::Gm.card().ink);

    let totals = Lane::new(Axis::new("Running total X(k)"))
        .with("", ink, Marks::Line(numbered(1, &working.accumulated)))
        .with("Total", ink, Marks::Dots(numbered(1, &working.accumulated)))
        .with(
            "Mean of neighbours z(k)",
            Ink::Hue(1),
            Marks::Rings(
                numbered(2, &working.neighbour_means)
                    .into_iter()
                    .map(|(k, mean)| (k - 0.5, mean))
                    .collect(),
            ),
        );
    let curve = [&working.fitted[..], &estimates[sleep.clone()]].concat();
    let night = length as f64 + 0.5..curve.len() as f64 + 0.5;
    let forecast = Lane::new(Axis::new(channel.label()))
        .with("Asleep", Ink::Muted, Marks::Spans(vec![night]))
        .with("Truth", Ink::Muted, Marks::Line(numbered(1, &channel.readings[first..sleep.end])))
        .with("Model", ink, Marks::Bold(numbered(1, &curve)))
        .with("Sent", ink, Marks::Dots(numbered(1, window)));
    let graph = |lane| Picture::Graph(Graph::new(Axis::new("k"), vec![lane]));
    let caption = format!("Fitted to epochs {first} to {}", asleep - 1);
    let mut panel =
        Panel::new("GM(1,1), step by step", caption).with(graph(totals)).with(graph(forecast));

    if let Some((_, cause)) =
        slumber.interventions.iter().find(|(guarded, _)| guarded.start == asleep)
    {
        panel.words.push(Words::Warning(format!("The guard stepped in: {cause}.")));
    }
    let raised = match grey.shift {
        0.0 => String::new(),
        shift => {
            format!(" The readings were first raised by {}, to make them positive.", roughly(shift))
        }
    };
    let rolls = match device.spec.gm_form {
        GreyForm::Plain => "",
        GreyForm::Rolling => " The rolling form then fits again after each forecast.",
    };
    panel.words.push(Words::Text(format!(
        "Least squares on x(k) + a z(k) = b gives *a = {}* and *b = {}*, which is valid since \
         |a| < 2. Then x(k + 1) = (x(1) − b/a)(1 − exp a) exp(−ak).{raised}{rolls}",
        roughly(grey.a),
        five_digits(grey.b),
    )));
    let row = |index: usize| {
        let mean = index.checked_sub(1).and_then(|before| working.neighbour_means.get(before));
        let cells = [window.get(index), working.accumulated.get(index), mean, curve.get(index)];
        let cells = cells.map(|cell| cell.map_or(String::new(), |&value| five_digits(value)));
        [(index + 1).to_string()].into_iter().chain(cells).collect()
    };
    let table = Table::new(
        &["k", "Sent x(k)", "Total X(k)", "Mean z(k)", "Model"],
        (0..curve.len()).map(row),
    );
    Ok(panel.saying(Words::Table("The steps in numbers".to_owned(), table)))
}
