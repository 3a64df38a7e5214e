//! A deadband as Zigbee's attribute reporting, in the form that Zigbee2MQTT takes.

use quietmote_trace::Trace;
use serde_json::json;

use super::{decimal, quoted};
use crate::device::{Channel, Device};

/// Intervals are 16-bit seconds, and a maximum of 65535 would turn reporting off.
const MAX_INTERVAL_S: f64 = 65_534.0;
const MAX_CHANGE: f64 = 32_767.0;

struct Attribute {
    cluster: &'static str,
    /// What one count is, and how many make one of the channel's units.
    count: &'static str,
    counts_per_unit: f64,
}

/// `None` unless the channel is a standard measurement in a known unit.
fn attribute(channel: &Channel) -> Option<Attribute> {
    let named = Trace::new(vec![channel.name.clone()], Vec::new());
    let is = |quantity: &str| named.column(quantity).is_some();
    let unit = channel.unit.to_lowercase();
    let (cluster, count, counts_per_unit) =
        match unit.trim_start_matches("deg").trim_start_matches(['°', ' ']) {
            "" | "c" | "k" if is("temperature") => ("msTemperatureMeasurement", "0.01 °C", 100.0),
            "f" if is("temperature") => ("msTemperatureMeasurement", "0.01 °C", 100.0 / 1.8),
            "" | "%" | "%rh" | "rh" if is("humidity") => ("msRelativeHumidity", "0.01%", 100.0),
            "pa" if is("pressure") => ("msPressureMeasurement", "1 hPa", 0.01),
            "hpa" | "mbar" if is("pressure") => ("msPressureMeasurement", "1 hPa", 1.0),
            "kpa" if is("pressure") => ("msPressureMeasurement", "1 hPa", 10.0),
            _ => return None,
        };
    Some(Attribute { cluster, count, counts_per_unit })
}

pub fn reporting(device: &Device) -> String {
    let seconds = |epochs: usize| (epochs as f64 * device.epoch_seconds).ceil();
    // A report in every epoch is the most that was simulated.
    let wanted =
        [device.spec.min_interval_epochs.max(1), device.spec.heartbeat_epochs].map(seconds);
    let [least, most] = wanted.map(|seconds| seconds.min(MAX_INTERVAL_S) as u16);
    let mut text =
        "Publish each line of JSON to zigbee2mqtt/bridge/request/device/reporting/configure,\n\
                    with your device's name and endpoint. Wake a battery device first.\n"
            .to_owned();
    if most == 0 {
        text += "A maximum interval of 0 asks for reports on change only.\n";
    }
    if wanted.iter().any(|&seconds| seconds > MAX_INTERVAL_S) {
        text +=
            &format!("An interval was cut to {MAX_INTERVAL_S} s, the longest that Zigbee has.\n");
    }
    for channel in &device.channels {
        let (name, bound) = (quoted(&channel.label()), decimal(channel.max_error));
        let Some(Attribute { cluster, count, counts_per_unit }) = attribute(channel) else {
            text += &format!(
                "\n{name} is not a temperature, humidity or pressure in a known unit. On its own\n\
                 cluster, set the intervals to {least} s and {most} s, and the change to {bound}\n\
                 in the attribute's counts.\n"
            );
            continue;
        };
        // 0.29 times 100 falls just short of 29.
        let counts = (channel.max_error * counts_per_unit + 1e-9).floor();
        let coarse = if counts < 1.0 { ", which is coarser than the bound" } else { "" };
        let request = json!({
            "id": "YOUR_DEVICE",
            "endpoint": 1,
            "cluster": cluster,
            "attribute": "measuredValue",
            "minimum_report_interval": least,
            "maximum_report_interval": most,
            "reportable_change": counts.clamp(1.0, MAX_CHANGE) as u16,
        });
        text += &format!("\n{name} within {bound}, in counts of {count}{coarse}:\n{request}\n");
    }
    text
}
