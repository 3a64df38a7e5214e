//! The recommended method, beside the device's present rate.

use quietmote_lab::format::roughly;
use quietmote_lab::{Panel, Progress, Table, Words};

use super::View;
use crate::advice::{Choice, keeps_bounds};
use crate::device::Device;
use crate::figures::Figures;
use crate::wording::{self, life, share};

pub fn panel(view: &View, progress: Progress) -> Result<Panel, String> {
    let (device, advice) = (view.device, view.duty.advice(progress)?);
    let (best, present) = (&advice.options[0], &advice.present);
    let (name, test) = (best.method.card().name, &best.test);
    let gain = test.life_days.zip(present.life_days).map(|(new, old)| new / old);
    let verdict = format!(
        "Use *{name}*{}. It speaks in {} of the epochs and leaves {} of the readings out of \
         bounds. The battery lasts *{}*, against {} when every reading is sent{}.",
        Some(settings(device, best))
            .filter(|text| !text.is_empty())
            .map_or(String::new(), |text| format!(" ({text})")),
        share(test.share_sent()),
        share(test.pooled.share_outside()),
        life(test.life_days),
        life(present.life_days),
        gain.filter(|gain| *gain > 1.01)
            .map_or(String::new(), |gain| format!(": {} times as long", roughly(gain))),
    );
    let caption = "Chosen on the first half of the trace, and scored on the second";
    let mut panel = Panel::new("Advice", caption).saying(Words::Text(verdict));
    let allowed = share(best.spec.allowed_share);
    if best.spec.allowed_share != device.spec.allowed_share {
        panel.words.push(Words::Text(format!(
            "No method can keep a bound through lost messages, so {allowed} of the readings may be \
             outside: as many as are lost. You can set another share under *Bounds*."
        )));
    }
    if !keeps_bounds(&best.training, &best.spec) {
        panel.words.push(Words::Warning(shortfall(device, &advice.options)));
    } else if !keeps_bounds(test, &best.spec) {
        panel.words.push(Words::Warning(format!(
            "It kept to the {allowed} allowed outside on the first half, but not on the second."
        )));
    }
    let excess = test.airtime.filter(|airtime| airtime.is_over_budget);
    panel.words.extend(excess.map(|airtime| Words::Warning(wording::airtime(device, airtime))));
    let change =
        view.change(best.method, &best.spec, format!("{name} now has the advised settings."));
    let row = |name: &str, settings: String, early: Option<&Figures>, figures: &Figures| {
        let early = early.map(|early| share(early.pooled.share_outside())).unwrap_or_default();
        let shares = [figures.share_sent(), figures.pooled.share_outside()].map(share);
        [name.to_owned(), settings]
            .into_iter()
            .chain(shares)
            .chain([life(figures.life_days), early])
            .collect()
    };
    let options = advice.options.iter().map(|one| {
        row(
            one.method.card().name,
            settings(device, one)
                + if one.training.is_over_airtime() { " (over the airtime)" } else { "" },
            Some(&one.training),
            &one.test,
        )
    });
    let rows = options.chain([row("Present rate", "every reading".to_owned(), None, present)]);
    let table =
        Table::new(&["Method", "Settings", "Sent", "Outside", "Battery", "Outside at first"], rows);
    Ok(panel.saying(Words::Button(format!("Use {name}"), change)).saying(Words::Table(
        "Each method on the second half, ranked by the first".to_owned(),
        table,
    )))
}

/// Why nothing keeps to the error budget.
fn shortfall(device: &Device, options: &[Choice]) -> String {
    let is_held_back =
        |one: &Choice| one.spec.min_interval_epochs > device.spec.min_interval_epochs;
    if options.iter().any(is_held_back) {
        return format!(
            "Keeping the bound would break LoRaWAN's airtime budget of {}\u{a0}s a day, and this \
             comes nearest within it. Widen the bound, or choose a faster rate or another radio \
             under *Radio*.",
            roughly(device.spec.airtime_budget_s)
        );
    }
    "On this link no method keeps to the error budget, and this one came nearest on the first half. \
     Widen the bound, or allow a larger share outside."
        .to_owned()
}

fn settings(device: &Device, choice: &Choice) -> String {
    let spec = &choice.spec;
    if choice.method.sleeps() {
        return match spec.predict {
            0 => "never sleeping".to_owned(),
            predict => format!("send {}, sleep for {predict}", spec.send),
        };
    }
    let tuned = match &choice.tuned[..] {
        [] => None,
        [only] => Some(only.clone()),
        _ => Some("tuned for each channel".to_owned()),
    };
    let interval = |name: &str, epochs: usize| {
        (epochs > 0).then(|| format!("{name} {}", wording::duration(device, epochs)))
    };
    let parts = [
        tuned,
        interval("minimum interval", spec.min_interval_epochs),
        interval("heartbeat", spec.heartbeat_epochs),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
