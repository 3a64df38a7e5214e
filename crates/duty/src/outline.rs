//! The lab's settings, tabs and notes.

use quietmote_lab::duty::Method;
use quietmote_lab::format::{count, number, roughly};
use quietmote_lab::{Control, Entry, Outline, Scenario, Section, Timeline};
use quietmote_trace::Trace;
use serde_json::Value;

use crate::device::{Channel, Device, TWO_AA_CELLS_J};
use crate::schedule::Schedule;
use crate::{panels, score, wording};

const SPAN_EPOCHS: usize = 160;

const HELP: [&str; 4] = [
    "One device reports to a *sink*, which keeps a copy of its readings. The grey line is the \
     truth, the bold one is that copy, and the strip below is their difference.",
    "*Grey model*, *ARIMA* and *Hold* sleep on a schedule. Asleep, the device senses nothing, so \
     nothing limits the error and a short event can pass unseen.",
    "*Deadband*, *LMS*, *DBP* and *Hush* keep sensing, and speak only when the sink's forecast \
     is off by more than the *bound*. It holds unless a message is lost or held back.",
    "LMS and DBP are tuned with hindsight on the whole trace, which flatters them. *Advice* \
     tunes on the first half and scores on the second.",
];

pub fn outline(scenario: &Scenario, trace: &Trace, device: &Device) -> Outline {
    let methods = &scenario.duty.methods;
    let watched = methods.first().unwrap_or(&Method::Gm).card().id.to_owned();
    let is_used = |name: &String| device.channels.iter().any(|channel| channel.name == *name);
    let (steps, span) = (device.epochs(), SPAN_EPOCHS.min(device.epochs()));
    let subject = match &device.channels[..] {
        [only] => format!("{} within ±{}", only.name, wording::amount(only.max_error, only)),
        several => count(several.len(), "channel"),
    };
    let (length, step) = (wording::duration(device, steps), wording::duration(device, 1));
    Outline {
        heading: format!("{subject}, every {step} for {length}"),
        notes: notes(scenario, trace, device),
        watched,
        columns: score::columns(device),
        channels: trace.nodes().iter().map(|name| (name.clone(), is_used(name))).collect(),
        sections: sections(scenario, trace, device),
        tabs: panels::tabs(),
        timeline: Timeline {
            steps,
            start: opening_epoch(device).unwrap_or(span / 2),
            span,
            pace: 12.0,
            stride: 1,
            opens_playing: false,
        },
        takes_drags: false,
        help: HELP.map(str::to_owned).into(),
    }
}

/// The largest event that the schedule hides, since a newcomer would not think to look for it.
fn opening_epoch(device: &Device) -> Option<usize> {
    let events = Schedule::of(&device.spec).hidden_events(&device.channels[0]);
    events.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(peak, _)| peak)
}

fn notes(scenario: &Scenario, trace: &Trace, device: &Device) -> Vec<String> {
    let (battery, mut notes) = (&scenario.battery, trace.notes.clone());
    let listed = |is_meant: &dyn Fn(&Channel) -> bool, say: &dyn Fn(&Channel) -> String| {
        let meant = device.channels.iter().filter(|channel| is_meant(channel));
        Some(meant.map(say).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
    };
    let bound =
        |one: &Channel| format!("±{} for {}", wording::amount(one.max_error, one), one.name);
    if let Some(bounds) = listed(&|channel| channel.is_automatic, &bound) {
        let steps = number(device.spec.mean_steps);
        notes.push(format!("With no bound set, it is {steps} mean steps: {bounds}."));
    }
    let is_chosen = !scenario.trace.channels.is_empty() || scenario.trace.channel.is_some();
    if !is_chosen && trace.nodes().len() > device.channels.len() {
        let (used, all) = (device.channels.len(), trace.nodes().len());
        notes.push(format!("These are the first {used} of {all} channels."));
    }
    if let Some(names) = listed(&|channel| channel.readings.contains(&0.0), &|one| one.name.clone())
    {
        notes.push(format!("MAPE is undefined for {names}, where a reading is zero."));
    }
    if battery.epoch_seconds.is_none()
        && trace.clock.is_none_or(|clock| !clock.timeline.is_in_seconds())
    {
        let step = wording::duration(device, 1);
        notes.push(format!("The data has no times, so an epoch is taken as {step}."));
    }
    if device.radio.lora.is_some() {
        let factor = scenario.radio.spreading_factor;
        notes.push(format!("The radio is LoRaWAN, at a spreading factor of {factor}."));
    }
    if battery.capacity_j.is_none() {
        notes.push(format!("Battery life assumes two AA cells, or {TWO_AA_CELLS_J} J."));
    }
    if device.resting_mj + device.sensing_mj == 0.0 {
        notes.push(
            "With no sleep or sensing power set, battery life is the radio's alone.".to_owned(),
        );
    }
    notes
}

fn sections(scenario: &Scenario, trace: &Trace, device: &Device) -> Vec<Section> {
    let control = Control::new;
    let optional = |text: &str| Entry::Optional(text.to_owned());
    // The scenario may call a channel by another spelling, which its control must then keep.
    let bound = |channel: &Channel| {
        let is_its = |name: &&String| trace.column(name) == trace.column(&channel.name);
        let name = scenario.duty.max_errors.keys().rfind(is_its).unwrap_or(&channel.name);
        let label = format!("Bound for {}", channel.label());
        let hint = "The largest error allowed.";
        control(
            &format!("duty.max_errors.{name}"),
            &label,
            hint,
            optional(&roughly(channel.max_error)),
        )
    };
    let mut first: Vec<Control> = device.channels.iter().map(bound).collect();
    first.extend([
        control(
            "duty.send",
            "Send",
            "Readings that a sleeping method sends in a row.",
            Entry::Whole,
        ),
        control(
            "duty.predict",
            "Then sleep for",
            "Readings that it then sleeps through.",
            Entry::Whole,
        ),
    ]);
    let bounds = vec![
        control(
            "duty.max_error",
            "Bound for all channels",
            "For each that has none of its own.",
            optional("automatic"),
        ),
        control(
            "duty.mean_steps",
            "Automatic bound",
            "In mean steps from one reading to the next.",
            Entry::Number,
        ),
        control(
            "duty.allowed_share",
            "Share allowed outside",
            "For the advice: 0.01 lets 1% of readings break the bound.",
            Entry::Number,
        ),
    ];
    let mut link = vec![
        control(
            "duty.min_interval_epochs",
            "Minimum interval",
            "The fewest epochs between a bounded method's messages.",
            Entry::Whole,
        ),
        control(
            "duty.heartbeat_epochs",
            "Heartbeat",
            "The most epochs between them; 0 for no limit.",
            Entry::Whole,
        ),
        control(
            "faults.loss",
            "Loss",
            "The share of messages that vanish unnoticed, such as 0.1.",
            Entry::Number,
        ),
    ];
    link.extend(device.radio.lora.map(|_| {
        control(
            "duty.airtime_budget_s",
            "Airtime budget",
            "Seconds a day that LoRaWAN may be on the air.",
            Entry::Number,
        )
    }));
    let forms = [
        (Value::Null, "Tuned"),
        ("differences".into(), "Differences"),
        ("levels".into(), "Levels"),
    ];
    let models = vec![
        control(
            "duty.gm_form",
            "Grey model",
            "The rolling form fits again after each forecast.",
            Entry::choice([("plain", "Plain"), ("rolling", "Rolling")]),
        ),
        control(
            "duty.guard",
            "Guard",
            "Repeats the last value when a grey forecast runs away.",
            Entry::choice([(true, "On"), (false, "Off")]),
        ),
        control(
            "duty.tune_on",
            "Tune on",
            "The leading share of the trace that LMS and DBP are tuned on.",
            Entry::Number,
        ),
        control(
            "duty.lms_form",
            "LMS works on",
            "The readings, or their changes.",
            Entry::choice(forms),
        ),
        control(
            "duty.lms_taps",
            "LMS taps",
            "Past values in its forecast, 1 to 128.",
            optional("tuned"),
        ),
        control(
            "duty.lms_max_taps",
            "Most taps tried",
            "With 128, it can see yesterday's 15-minute readings.",
            Entry::Whole,
        ),
        control("duty.lms_step", "LMS step", "How fast it learns, 0 to 2.", optional("tuned")),
        control(
            "duty.dbp_window",
            "DBP window",
            "Readings that give the slope, 2 to 384.",
            optional("tuned"),
        ),
        control(
            "duty.dbp_edge",
            "DBP edge",
            "Readings averaged at each end of the window.",
            optional("tuned"),
        ),
    ];
    [("", first), ("Bounds", bounds), ("Link", link), ("Models", models)]
        .map(|(name, controls)| Section::new(name, controls))
        .into()
}
