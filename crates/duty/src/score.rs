//! A run as a row of results, and as JSON.

use quietmote_lab::duty::Method;
use quietmote_lab::format::{count, energy, roughly};
use quietmote_lab::{Cell, Row, Score};
use serde_json::{Map, Value, json};

use crate::device::Device;
use crate::outcome::Outcome;
use crate::wording;

pub fn columns(device: &Device) -> Vec<(String, String)> {
    let worst = match is_in_bounds(device) {
        true => "The worst error in the sink's copy, as a multiple of its channel's bound.",
        false => "The largest error in the sink's copy.",
    };
    let columns = [
        ("Sent", "Messages, as a share of the epochs that have a reading."),
        ("Energy", "What the device's radio spent."),
        (if is_in_bounds(device) { "× bound" } else { "Worst" }, worst),
        ("Outside", "The share of readings that the sink had wrong by more than the bound."),
        ("Battery", "How long the battery would last, with sleep and sensing."),
    ];
    columns.map(|(name, meaning)| (name.to_owned(), meaning.to_owned())).into()
}

/// Channels in different units can only be compared by their bounds.
fn is_in_bounds(device: &Device) -> bool {
    device.channels.len() > 1 && device.channels.iter().any(|channel| channel.max_error > 0.0)
}

fn worst(device: &Device, outcome: &Outcome) -> String {
    let figures = &outcome.figures;
    if !is_in_bounds(device) {
        return wording::figure(figures.pooled.worst());
    }
    let bounded = device.channels.iter().zip(&figures.channels).filter(|one| one.0.max_error > 0.0);
    let multiples =
        bounded.filter_map(|(channel, errors)| Some(errors.worst()? / channel.max_error));
    multiples.reduce(f64::max).map_or(wording::figure(None), roughly)
}

pub fn score(device: &Device, outcome: &Outcome) -> Score {
    let (figures, errors) = (&outcome.figures, &outcome.figures.pooled);
    let numbers = [
        Some(figures.energy_mj),
        Some(errors.readings as f64),
        Some(figures.sent as f64),
        errors.rmse(),
        errors.worst(),
        errors.mad(),
        errors.mape(),
        Some(errors.share_outside()),
        outcome.missed_events().map(|events| events as f64),
        Some(figures.idle_mj),
        figures.life_days,
        figures.airtime.map(|airtime| airtime.daily_s),
    ];
    let remark = Some(remarks(device, outcome).join(" ")).filter(|text| !text.is_empty());
    let numbers = numbers.map(|number| number.map_or(Cell::Empty, Cell::Number));
    let cells = numbers.into_iter().chain([remark.map_or(Cell::Empty, Cell::Text)]).collect();
    Score {
        row: Row { method: outcome.method.card().id.to_owned(), cells },
        shown: vec![
            wording::share(figures.share_sent()),
            energy(figures.energy_mj),
            worst(device, outcome),
            wording::share(errors.share_outside()),
            wording::life(figures.life_days),
        ],
        details: details(device, outcome).to_string(),
    }
}

fn remarks(device: &Device, outcome: &Outcome) -> Vec<String> {
    let (figures, mut remarks) = (&outcome.figures, Vec::new());
    if outcome.method.sleeps() && device.epochs() <= device.spec.send {
        remarks.push("The series is too short: it ends before the first sleep.".to_owned());
    }
    if outcome.interventions() > 0 {
        remarks.push(format!("The guard stepped in {}.", count(outcome.interventions(), "time")));
    }
    if outcome.method == Method::Lms && figures.has_diverged(device) {
        remarks.push(
            "After lost messages the sink's filter differs from the node's, and runs away."
                .to_owned(),
        );
    }
    if figures.pooled.unknown > 0 {
        let readings = count(figures.pooled.unknown, "reading");
        remarks.push(format!("The sink had no estimate yet for {readings}."));
    }
    let excess = figures.airtime.filter(|airtime| airtime.is_over_budget);
    remarks.extend(excess.map(|airtime| wording::airtime(device, airtime)));
    remarks
}

fn details(device: &Device, outcome: &Outcome) -> Value {
    let figures = &outcome.figures;
    let channels = device.channels.iter().enumerate().map(|(index, channel)| {
        let (errors, protocol) = (&figures.channels[index], outcome.protocols.get(index));
        let entry = json!({
            "max_error": channel.max_error,
            "readings": errors.readings,
            "rmse": errors.rmse(),
            "max_abs_error": errors.worst(),
            "mad": errors.mad(),
            "mape": errors.mape(),
            "out_of_bounds": errors.share_outside(),
            "missed_events": outcome.slumbers.get(index).map(|slumber| slumber.missed.len()),
            "caused": protocol.map(|_| outcome.caused(index)),
            "settings": protocol.map(|protocol| protocol.settings().replace('\u{a0}', " ")),
        });
        (channel.name.clone(), entry)
    });
    json!({
        "channels": channels.collect::<Map<_, _>>(),
        "busiest_channel": outcome.busiest_channel().map(|index| &device.channels[index].name),
        "rows": figures.rows,
        "lost": figures.lost,
        "guarded": (outcome.method == Method::Gm).then(|| outcome.interventions()),
        "busiest_day_airtime_seconds": figures.airtime.map(|airtime| airtime.busiest_day_s),
        "days_over_budget": figures.airtime.map(|airtime| airtime.days_over_budget),
    })
}
