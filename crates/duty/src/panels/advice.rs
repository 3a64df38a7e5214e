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
        gain.map_or(String::new(), |gain| format!(": {} times as long", roughly(gain))),
    );
    let caption = "Chosen on the first half of the trace, and scored on the second";
    let mut panel = Panel::new("Advice", caption).saying(Words::Text(verdict));
    let allowed = share(device.spec.allowed_share);
    if !keeps_bounds(&best.training, &best.spec) {
        let text = "On this link no method keeps to the error budget, and this one comes nearest. \
                    Widen the bound, or allow a larger share outside.";
        panel.words.push(Words::Warning(text.to_owned()));
    } else if !keeps_bounds(test, &best.spec) {
        panel.words.push(Words::Warning(format!(
            "It kept to the {allowed} allowed outside on the first half, but not on the second."
        )));
    }
    let excess = test.airtime.filter(|airtime| airtime.is_over_budget);
    panel.words.extend(excess.map(|airtime| Words::Warning(wording::airtime(device, airtime))));
    let change =
        view.change(best.method, &best.spec, format!("{name} now has the advised settings."));
    let row = |name: &str, settings: String, figures: &Figures| {
        let shares = [figures.share_sent(), figures.pooled.share_outside()].map(share);
        [name.to_owned(), settings]
            .into_iter()
            .chain(shares)
            .chain([life(figures.life_days)])
            .collect()
    };
    let options = advice
        .options
        .iter()
        .map(|one| row(one.method.card().name, settings(device, one), &one.test));
    let rows = options.chain([row("Present rate", "every reading".to_owned(), present)]);
    let table = Table::new(&["Method", "Settings", "Sent", "Outside", "Battery"], rows);
    Ok(panel
        .saying(Words::Button(format!("Use {name}"), change))
        .saying(Words::Table("Each method at its best, on the second half".to_owned(), table)))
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
