//! A deadband as ESPHome's sensor filters.

use super::{decimal, quoted};
use crate::device::Device;

/// The order matters. `delta` takes whatever it passes as sent, so nothing after it may drop a
/// value, and nothing beside it may send another: either would break the bound.
pub fn filters(device: &Device) -> String {
    let period =
        |epochs: usize| match (1000.0 * epochs as f64 * device.epoch_seconds).round().max(1.0) {
            milliseconds if milliseconds % 1000.0 == 0.0 => format!("{}s", milliseconds / 1000.0),
            milliseconds => format!("{milliseconds}ms"),
        };
    let (least, most) = (device.spec.min_interval_epochs, device.spec.heartbeat_epochs);
    let mut lines =
        vec!["# Merge each entry with that sensor's own, which names its platform.".to_owned()];
    if least > 1 {
        lines.push(
            "# throttle looks once in each interval, so a change can wait longer than simulated."
                .into(),
        );
    }
    if most > 0 {
        lines.push(
            "# heartbeat repeats the last value passed, on a timer that changes do not reset."
                .into(),
        );
    }
    lines.push("sensor:".into());
    for channel in &device.channels {
        lines.push(format!("  - name: {}", quoted(&channel.name)));
        lines.push(format!("    update_interval: {}", period(1)));
        lines.push("    filters:".into());
        lines.extend((least > 1).then(|| format!("      - throttle: {}", period(least))));
        lines.push(format!("      - delta: {}", decimal(channel.max_error)));
        if most > 0 {
            lines.push("      - heartbeat:".into());
            lines.push(format!("          period: {}", period(most)));
            lines.push("          optimistic: true".into());
        }
    }
    lines.join("\n") + "\n"
}
