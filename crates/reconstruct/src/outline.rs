//! What is known before any method has run.

mod settings;

use quietmote_lab::format::{count, percent};
use quietmote_lab::{Outline, Timeline};

use crate::frame::MAX_CHANNELS;
use crate::{Reconstruct, hiding, panels, score};

/// A frame of up to this many rows is pictured whole.
const WIDEST_SPAN_ROWS: usize = 300;
const FEW_READINGS: usize = 10;
const MOST_NOTES: usize = 12;

const HELP: [&str; 5] = [
    "Each lane is one sensor. *Dots* are the readings that a method is given, and *rings* are those hidden from it. The thick line is its estimate, and the shaded *band* should hold 95% of the readings.",
    "*Press* a reading to hide it, or *drag* along a lane to silence that sensor for a while. Every method then learns again without those readings. Press a gap to close it.",
    "*MOGP* is one Gaussian process for all the sensors. It learns which of them move together, so the others can stand in for a silent one. The other methods see each sensor alone.",
    "Sharing pays in an *outage* of one sensor. When whole rows are hidden, as in the paper, no sensor is left to stand in, and the paper's MOGP is about as good as a process for each.",
    "A band says how sure the model is, and a model can be sure and wrong. The *Trust* tab rehearses the outage where the truth is known.",
];

fn heading(study: &Reconstruct) -> String {
    let (spec, trial) = (study.spec(), study.shown());
    let share = hiding::random_share(spec);
    let [first, last] = hiding::outage_rows(&trial.frame, spec);
    let parts = [
        (share > 0.0).then(|| format!("{} of rows hidden", percent(share))),
        spec.test_rows.as_ref().map(|rows| format!("{} hidden", count(rows.len(), "test row"))),
        spec.outage_channel
            .as_ref()
            .map(|name| format!("{name} silent for {}", count(last + 1 - first, "row"))),
        (!spec.gaps.is_empty()).then(|| count(spec.gaps.len(), "gap")),
        (study.frames.len() > 1).then(|| count(study.frames.len(), "frame")),
        (hiding::splits(spec) > 1).then(|| count(spec.repeats, "seed")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "Nothing hidden".to_owned() } else { parts.join(", ") }
}

fn notes(study: &Reconstruct) -> Vec<String> {
    let frame = &study.shown().frame;
    let mut notes = Vec::new();
    for trial in &study.trials {
        let place = if study.frames.len() > 1 {
            format!(" in {}", trial.frame.title())
        } else {
            String::new()
        };
        for (channel, name) in trial.frame.names().enumerate() {
            let note = match trial.seen.spreads[channel] {
                None => format!("No reading of {name} is left{place}, so it cannot be estimated."),
                Some(_) if !trial.seen.outputs.contains(&channel) => {
                    format!(
                        "Only one value of {name} is seen{place}, so that is its estimate, without a band."
                    )
                }
                Some(spread) if spread.count < FEW_READINGS => {
                    format!(
                        "Fewer than {FEW_READINGS} readings of {name} are seen{place}, so do not trust its band."
                    )
                }
                Some(_) => continue,
            };
            if notes.len() < MOST_NOTES && !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
    let all = frame.trace.nodes().len();
    if all > MAX_CHANNELS && study.scenario.trace.channels.is_empty() && frame.channels() > 1 {
        notes.push(format!(
            "These are the first {} of {all} channels. Up to {MAX_CHANNELS} can be chosen.",
            frame.channels()
        ));
    }
    if study
        .trials
        .iter()
        .all(|trial| !(0..trial.frame.truth.len()).any(|cell| trial.is_hidden(cell)))
    {
        notes.push("No reading is hidden, so there is no error to measure.".to_owned());
    }
    frame.trace.notes.iter().cloned().chain(notes).collect()
}

pub fn outline(study: &Reconstruct) -> Outline {
    let (spec, frame) = (study.spec(), &study.shown().frame);
    let [first, last] = hiding::outage_rows(frame, spec);
    let start = if spec.outage_channel.is_some() {
        first.midpoint(last).min(frame.rows() - 1)
    } else {
        frame.rows().min(WIDEST_SPAN_ROWS) / 2
    };
    let span = frame.rows().min(WIDEST_SPAN_ROWS);
    let is_used =
        |(column, name): (usize, &String)| (name.clone(), frame.columns.contains(&column));
    Outline {
        heading: heading(study),
        notes: notes(study),
        watched: study.scenario.methods().first().copied().unwrap_or_default().to_owned(),
        columns: score::COLUMNS.map(|(name, meaning)| (name.to_owned(), meaning.to_owned())).into(),
        channels: frame.trace.nodes().iter().enumerate().map(is_used).collect(),
        sections: settings::sections(study),
        tabs: panels::tabs(),
        timeline: Timeline {
            steps: frame.rows(),
            start,
            span,
            pace: 0.0,
            stride: 1,
            opens_playing: false,
        },
        takes_drags: true,
        help: HELP.map(str::to_owned).into(),
    }
}
