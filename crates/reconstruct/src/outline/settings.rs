//! The lab's own settings, in plain words.

use quietmote_lab::format::{number, roughly};
use quietmote_lab::{Control, Entry, Section};
use serde_json::Value;

use crate::{Reconstruct, hiding};

fn control(key: &str, label: &str, hint: &str, entry: Entry) -> Control {
    Control::new(&format!("reconstruct.{key}"), label, hint, entry)
}

fn first_few(study: &Reconstruct) -> Vec<Control> {
    let (spec, frame) = (study.spec(), &study.shown().frame);
    let mut controls = Vec::new();
    if study.frames.len() > 1 {
        let frames = Entry::choice(study.frames.iter().map(|frame| (frame.index, frame.title())));
        controls.push(control(
            "frame",
            "Frame",
            "The file in the picture. The results cover them all.",
            frames,
        ));
    }
    let channels = frame.names().map(|name| (Value::from(name), name));
    let channels = Entry::choice([(Value::Null, "None")].into_iter().chain(channels));
    controls.push(control(
        "outage_channel",
        "Silent sensor",
        "It has an outage, while the others go on.",
        channels,
    ));
    if spec.outage_channel.is_some() || spec.outage_rows.is_some() {
        let [first, last] = hiding::outage_rows(frame, spec);
        let rows = Entry::Numbers(format!("{first} {last}"));
        controls.push(control(
            "outage_rows",
            "Silent rows",
            "The first and the last, counted from 0.",
            rows,
        ));
    }
    let share = Entry::Optional(number(hiding::random_share(spec)));
    let pictures = Entry::choice([("filled", "Hidden readings"), ("reduced", "Fewest readings")]);
    controls.extend([
        control(
            "test_share",
            "Rows hidden at random",
            "A share, in every sensor at once. The paper hides 0.2.",
            share,
        ),
        control(
            "picture",
            "Picture",
            "Fill in what is hidden, or keep only what is needed.",
            pictures,
        ),
    ]);
    controls
}

fn reduction(study: &Reconstruct) -> Vec<Control> {
    let trial = study.shown();
    let own_target = |&channel: &usize| {
        let usual = study.spec().target * trial.seen.spreads[channel]?.deviation;
        let (key, label) =
            (format!("targets.{}", trial.frame.name(channel)), trial.frame.label(channel));
        Some(control(
            &key,
            &format!("Target for {label}"),
            "An RMSE in its own unit.",
            Entry::Optional(roughly(usual)),
        ))
    };
    let messages = Entry::choice([("row", "A row of readings"), ("reading", "One reading")]);
    let hint = "The RMSE allowed in dropped readings, in standard deviations.";
    [control("target", "Error target", hint, Entry::Number)]
        .into_iter()
        .chain(trial.seen.outputs.iter().filter_map(own_target))
        .chain([control(
            "message_per",
            "A message holds",
            "Sensors on one node can share a message.",
            messages,
        )])
        .collect()
}

pub fn sections(study: &Reconstruct) -> Vec<Section> {
    let testing = vec![
        control(
            "repeats",
            "Random splits",
            "Each hides other rows, for a mean and a spread.",
            Entry::Whole,
        ),
        control(
            "test_rows",
            "Test rows",
            "Hidden in every sensor, counted from 0.",
            Entry::Numbers("none".to_owned()),
        ),
    ];
    let window = Entry::Optional("automatic".to_owned());
    let hedge = Entry::choice([(true, "Hedge"), (false, "Most likely fit")]);
    let search = Entry::choice([(false, "As given"), (true, "By grid search")]);
    let models = vec![
        control(
            "latents",
            "Latent functions",
            "MOGP mixes this many, each with its own pace.",
            Entry::Whole,
        ),
        control("iterations", "Training steps", "The most that MOGP takes.", Entry::Whole),
        control(
            "hedge",
            "On rough readings",
            "The paper's most likely fit follows their noise. The hedge does not, and also follows held values.",
            hedge,
        ),
        control(
            "window_rows",
            "Window",
            "The most rows solved exactly. Longer is much slower.",
            window,
        ),
        control(
            "svr_search",
            "SVR's settings",
            "A search cross-validates C and gamma for each sensor.",
            search,
        ),
        control("svr_c", "SVR's C", "Higher follows the readings more closely.", Entry::Number),
        control(
            "svr_gamma",
            "SVR's gamma",
            "Higher bends more sharply. It is per row squared.",
            Entry::Number,
        ),
        control("trees", "Trees", "In each forest.", Entry::Whole),
    ];
    vec![
        Section::new("", first_few(study)),
        Section::new("Reduction", reduction(study)),
        Section::new("Testing", testing),
        Section::new("Models", models),
    ]
}
