//! The lab's figures as a person would say them.

use quietmote_lab::format::{count, percent, quantity, roughly};
use quietmote_trace::Timeline;

use crate::device::{Channel, Device};
use crate::figures::{Airtime, Errors};

const YEAR_DAYS: f64 = 365.25;
/// In place of a figure over no readings.
const NO_DATA: &str = "no data";

pub fn life(days: Option<f64>) -> String {
    match days {
        None => "no drain".to_owned(),
        Some(days) if days >= 2.0 * YEAR_DAYS => format!("{}\u{a0}y", roughly(days / YEAR_DAYS)),
        Some(days) => format!("{}\u{a0}d", roughly(days)),
    }
}

pub fn figure(value: Option<f64>) -> String {
    value.map_or(NO_DATA.to_owned(), roughly)
}

/// To three digits, with the channel's unit.
pub fn amount(value: f64, channel: &Channel) -> String {
    quantity(format!("{value:.2e}").parse().unwrap_or(value), &channel.unit)
}

/// A share that is not zero never reads as zero.
pub fn share(share: f64) -> String {
    if share > 0.0 && share < 0.0005 { "<0.1%".to_owned() } else { percent(share) }
}

pub fn mape(errors: &Errors) -> String {
    match (errors.mape(), errors.mad()) {
        (Some(mape), _) => format!("{}%", roughly(mape)),
        (None, Some(_)) => "undefined".to_owned(),
        (None, None) => NO_DATA.to_owned(),
    }
}

pub fn duration(device: &Device, epochs: usize) -> String {
    Timeline::Elapsed.spell_length(epochs as f64 * device.epoch_seconds)
}

pub fn airtime(device: &Device, airtime: Airtime) -> String {
    let [daily, busiest, budget] =
        [airtime.daily_s, airtime.busiest_day_s, device.spec.airtime_budget_s].map(roughly);
    let verdict = match airtime.days_over_budget {
        _ if !airtime.is_over_budget => format!("within the budget of {budget} s"),
        0 => format!("a rate over the budget of {budget} s"),
        days => format!("over the budget of {budget} s on {}", count(days, "day")),
    };
    let peak =
        if busiest == daily { String::new() } else { format!(", and {busiest} s on its busiest") };
    format!("It is on the air for {daily} s a day{peak}: {verdict}.")
}
