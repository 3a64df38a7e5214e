//! The paper's two experiments, on the selected channel.

use quietmote_forecast::Arima;
use quietmote_lab::duty::Method;
use quietmote_lab::format::{count, roughly};
use quietmote_lab::{Axis, Change, Gesture, Graph, Heat, Ink, Lane, Marks, Panel, Picture};
use quietmote_lab::{Progress, Words};

use super::View;
use crate::device::Device;
use crate::figures::Errors;
use crate::schedule::{Schedule, forecasts};

const SENDS: [usize; 4] = [4, 6, 8, 10];
const SLEEPS: [usize; 5] = [2, 4, 6, 8, 10];
const TRAINING_LENGTHS: [usize; 7] = [4, 6, 10, 15, 20, 25, 35];
const LONGEST: usize = TRAINING_LENGTHS[TRAINING_LENGTHS.len() - 1];
/// The most places in the trace from which each model forecasts.
const ORIGINS: usize = 200;
const MAX_HORIZON: usize = 100;

pub fn panel(view: &View, progress: Progress) -> Result<Panel, String> {
    let horizon = view.device.spec.predict.clamp(1, MAX_HORIZON);
    let mut panel = Panel::new("The paper's experiments", format!("On {}", view.channel.label()));
    let too_short = format!("The series is too short: the table needs over {} readings.", SENDS[3]);
    panel.pictures.push(Picture::Heat(table(view, progress).ok_or(too_short)?));
    let mut text = "Left, the grey model's error while asleep; press a cell to use it. ".to_owned();
    match by_training_length(view, horizon, progress) {
        Some((graph, origins)) => {
            panel.pictures.push(Picture::Graph(graph));
            let places = count(origins, "place");
            text += &format!("Right, forecasts of the next {horizon} from {places} in the trace.");
        }
        None => {
            text +=
                &format!("Comparing it with ARIMA needs {} readings in a row.", LONGEST + horizon)
        }
    }
    Ok(panel.saying(Words::Text(text)))
}

pub fn touch(view: &View, gesture: Gesture) -> Option<Change> {
    let (column, row) =
        Some(gesture.from).filter(|at| gesture.picture == 0 && at.0 >= 0.0 && at.1 >= 0.0)?;
    let (&send, &predict) = (SENDS.get(row as usize)?, SLEEPS.get(column as usize)?);
    let hint = format!("The device now sends {send} and sleeps for {predict}.");
    Some(view.change(Method::Gm, &view.device.with_schedule(send, predict).spec, hint))
}

/// The paper's relative error, or the absolute one where zeros leave that undefined.
fn table(view: &View, progress: Progress) -> Option<Heat> {
    let alone = Device { channels: vec![view.channel.clone()], ..view.device.clone() };
    let mut cells: Vec<Errors> = Vec::new();
    for (send, predict) in SENDS.into_iter().flat_map(|send| SLEEPS.map(|predict| (send, predict)))
    {
        progress("Trying each schedule", cells.len() as f64 / (SENDS.len() * SLEEPS.len()) as f64);
        let (exchange, _) = Schedule { send, predict }.run(
            &alone.with_schedule(send, predict),
            Method::Gm,
            &mut |_| {},
        );
        let asleep = Schedule { send, predict }.sleeps(0..alone.epochs()).flatten();
        let pairs =
            asleep.map(|epoch| (view.channel.readings[epoch], exchange.estimates[0][epoch]));
        cells.push(Errors::of(pairs, view.channel.max_error));
    }
    let all =
        |measure: fn(&Errors) -> Option<f64>| cells.iter().map(measure).collect::<Option<Vec<_>>>();
    let (title, values) = match all(Errors::mape) {
        Some(values) => ("MAPE (%)", values),
        None => ("MAD (zeros leave no MAPE)", all(Errors::mad)?),
    };
    let least = values.iter().copied().fold(f64::INFINITY, f64::min);
    let spread = values.iter().fold(f64::MIN_POSITIVE, |most, value| most.max(value - least));
    let spec = &view.device.spec;
    let column = SLEEPS.iter().position(|&predict| predict == spec.predict);
    Some(Heat {
        title: title.to_owned(),
        across: "Readings slept through".to_owned(),
        down: "Sent".to_owned(),
        columns: SLEEPS.map(|predict| predict.to_string()).into(),
        rows: SENDS.map(|send| send.to_string()).into(),
        cells: values
            .iter()
            .map(|&value| (roughly(value), Ink::Signed(-(value - least) / spread)))
            .collect(),
        marked: column.zip(SENDS.iter().position(|&send| send == spec.send)),
    })
}

/// With the number of origins. Every model and length forecasts the same readings.
fn by_training_length(view: &View, horizon: usize, progress: Progress) -> Option<(Graph, usize)> {
    let (readings, length) = (&view.channel.readings, LONGEST + horizon);
    let unbroken = || readings.split(|value| value.is_nan()).flat_map(|run| run.windows(length));
    let stride = Some(unbroken().count().div_ceil(ORIGINS)).filter(|&stride| stride > 0)?;
    let stretches: Vec<&[f64]> = unbroken().step_by(stride).collect();
    let forecast = |method: Method, past: &[f64]| {
        let mut values = match method {
            Method::Gm => forecasts::grey(past, horizon, &view.device.spec).values,
            Method::Arima => {
                let beliefs = Arima::select(past).map(|model| model.forecast(horizon));
                beliefs.unwrap_or_default().iter().map(|belief| belief.mean).collect()
            }
            _ => Vec::new(),
        };
        values.resize(horizon, past[past.len() - 1]);
        values
    };
    let mut lane = Lane::new(Axis::new("RMSE"));
    for method in [Method::Gm, Method::Arima, Method::Hold] {
        let spots = TRAINING_LENGTHS.into_iter().filter_map(|training| {
            progress("Fitting each length", training as f64 / LONGEST as f64);
            let pairs = stretches.iter().flat_map(|stretch| {
                let (past, future) = stretch[LONGEST - training..].split_at(training);
                future.iter().copied().zip(forecast(method, past))
            });
            Some((
                training as f64,
                Errors::of(pairs, 0.0).rmse()?,
                format!("from {training} readings"),
            ))
        });
        let (spots, card) = (spots.collect(), method.card());
        lane = lane.with(card.name, card.ink, Marks::Spots { spots, is_joined: true });
    }
    Some((Graph::new(Axis::new("Readings fitted"), vec![lane]), stretches.len()))
}
