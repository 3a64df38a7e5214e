//! Settings and specifications for real devices.

pub mod esphome;
pub mod firmware;
pub mod zigbee;

/// A user's text in quotes and on one line, which is a string in both JSON and YAML.
fn quoted(text: &str) -> String {
    // YAML takes these for line ends, or refuses them.
    let is_unsafe = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    serde_json::Value::from(text.replace(is_unsafe, " ")).to_string()
}

/// Seven digits, and never an exponent, which YAML 1.1 would read as text.
fn decimal(value: f64) -> String {
    format!("{value:.6e}").parse().unwrap_or(value).to_string()
}
