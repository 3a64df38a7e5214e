//! RMSE, MAD and MAPE for every method, and the watched one channel by channel.

use quietmote_lab::format::count;
use quietmote_lab::{Panel, Progress, Table, Words};

use super::View;
use crate::figures::Errors;
use crate::outcome::Outcome;
use crate::wording::{self, figure, share};

const MEASURES: [&str; 5] = ["RMSE", "MAD", "MAPE", "Worst", "Outside"];

fn table(first: &str, last: &str, rows: impl Iterator<Item = (String, Errors, String)>) -> Table {
    let cells = rows.map(|(name, errors, more)| {
        let [rmse, mad, worst] = [errors.rmse(), errors.mad(), errors.worst()].map(figure);
        vec![name, rmse, mad, wording::mape(&errors), worst, share(errors.share_outside()), more]
    });
    Table::new(&[&[first][..], &MEASURES, &[last]].concat(), cells)
}

fn missed(outcome: &Outcome, channel: usize) -> String {
    outcome
        .slumbers
        .get(channel)
        .map_or("never asleep".to_owned(), |one| one.missed.len().to_string())
}

pub fn panel(view: &View, progress: Progress) -> Result<Panel, String> {
    let View { device, channel, selected, .. } = *view;
    let runs =
        device.spec.methods.iter().filter_map(|&method| view.duty.outcome(method, progress).ok());
    let rows = runs.map(|run| {
        (run.method.card().name.to_owned(), run.figures.channels[selected], missed(run, selected))
    });
    let methods = Words::Table(
        format!("Errors in {}", channel.label()),
        table("Method", "Missed events", rows),
    );
    let mut panel = Panel::new("Errors", "Over every reading, sent or not; gaps are left out");
    let watched = view.duty.outcome(view.method, progress).ok();
    panel.words.extend(watched.and_then(|outcome| story(view, outcome)).map(Words::Text));
    panel.words.push(methods);
    if channel.readings.contains(&0.0) {
        let text = "MAPE divides by each reading, and this channel has zeros. Use MAD or RMSE.";
        panel.words.push(Words::Warning(text.to_owned()));
    }
    if let Some(outcome) = watched.filter(|_| device.channels.len() > 1) {
        let rows = device.channels.iter().enumerate().map(|(index, channel)| {
            let last = if view.method.sleeps() {
                missed(outcome, index)
            } else {
                outcome.caused(index).to_string()
            };
            (channel.label(), outcome.figures.channels[index], last)
        });
        let last = if view.method.sleeps() { "Missed events" } else { "Messages caused" };
        let caption = format!("{}, channel by channel", view.method.card().name);
        panel.words.push(Words::Table(caption, table("Channel", last, rows)));
    }
    Ok(panel)
}

/// What the tables leave out about the watched method.
fn story(view: &View, outcome: &Outcome) -> Option<String> {
    let (device, figures, mut sentences) = (view.device, &outcome.figures, Vec::new());
    if let Some(busiest) = outcome.busiest_channel().filter(|_| device.channels.len() > 1) {
        let (name, caused) = (&device.channels[busiest].name, outcome.caused(busiest));
        sentences.push(format!("*{name}* causes most messages, {caused} of {}.", figures.sent));
    }
    let outside = figures.channels[view.selected].outside;
    if outside > 0 {
        let (name, time) = (&view.channel.name, wording::duration(device, outside));
        sentences.push(format!("The sink's copy of {name} is out of bounds for *{time}* in all."));
    }
    if figures.lost > 0 {
        sentences.push(format!("The link loses {}.", count(figures.lost, "message")));
    }
    sentences.extend(figures.airtime.map(|airtime| wording::airtime(device, airtime)));
    (!sentences.is_empty()).then(|| format!("{}: {}", view.method.card().name, sentences.join(" ")))
}
