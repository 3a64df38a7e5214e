//! Numbers for people to read.

use quietmote_trace::{EpochClock, Timeline};

/// At most seven significant digits, which hides the noise of binary fractions.
pub fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.6e}").parse().unwrap_or(value);
    let text = match rounded.abs() {
        0.0 => "0".to_owned(),
        f64::INFINITY => format!("{rounded}").replace("inf", "∞"),
        1e-5..1e10 => format!("{rounded}"),
        _ => format!("{rounded:e}"),
    };
    text.replace('-', "−")
}

/// To three significant digits, for numbers that were computed and not read.
pub fn roughly(value: f64) -> String {
    number(format!("{value:.2e}").parse().unwrap_or(value))
}

pub fn quantity(value: f64, unit: &str) -> String {
    if unit.is_empty() { number(value) } else { format!("{}\u{a0}{unit}", number(value)) }
}

pub fn days(days: Option<f64>) -> String {
    match days {
        None => "never".to_owned(),
        Some(days) if days >= 100.0 => format!("{days:.0}\u{a0}d"),
        Some(days) => format!("{}\u{a0}d", roughly(days)),
    }
}

/// In mJ, J or kJ, to about three digits.
pub fn energy(energy_mj: f64) -> String {
    let (value, unit) = match energy_mj {
        ..999.5 => (energy_mj, "mJ"),
        ..999_500.0 => (energy_mj / 1e3, "J"),
        _ => (energy_mj / 1e6, "kJ"),
    };
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.*}\u{a0}{unit}", if value == 0.0 { 0 } else { decimals })
}

pub fn bytes(count: f64) -> String {
    match count {
        ..1e6 => format!("{}\u{a0}kB", (count / 1e3).ceil()),
        _ => format!("{:.1}\u{a0}MB", count / 1e6),
    }
}

/// "1 node" or "3 nodes".
pub fn count(count: usize, noun: &str) -> String {
    format!("{count}\u{a0}{noun}{}", if count == 1 { "" } else { "s" })
}

/// The end of a long name, where ids usually differ.
pub fn tail(name: &str, characters: usize) -> String {
    match name.chars().count() {
        length if length <= characters => name.to_owned(),
        length => std::iter::once('…').chain(name.chars().skip(length + 1 - characters)).collect(),
    }
}

/// A share from 0 to 1, with a decimal where it matters.
pub fn percent(share: f64) -> String {
    let is_near_an_end = (share > 0.0 && share < 0.0995) || (0.99..1.0).contains(&share);
    format!("{:.*}%", usize::from(is_near_an_end), 100.0 * share)
}

/// When an epoch is: its date, or its time from the start, or else its number.
pub fn moment(clock: Option<EpochClock>, epoch: usize) -> String {
    match clock {
        Some(clock) if matches!(clock.timeline, Timeline::Calendar { .. }) => clock.spell(epoch),
        Some(clock) if clock.timeline == Timeline::Elapsed => {
            let seconds = (clock.step * epoch as f64) as u64;
            let (day, within) = (seconds / 86_400 + 1, seconds % 86_400);
            format!("day {day}, {:02}:{:02}:{:02}", within / 3600, within / 60 % 60, within % 60)
        }
        _ => format!("epoch {epoch}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_a_person_would_write_them() {
        assert_eq!(number(0.1 + 0.2), "0.3");
        assert_eq!(number(-101_325.5), "−101325.5");
        assert_eq!(number(2e-9), "2e−9");
        assert_eq!(
            [0.0, 0.76, 999.7, 34_996.0].map(energy),
            ["0 mJ", "0.76 mJ", "1.00 J", "35.0 J"].map(|text| text.replace(' ', "\u{a0}"))
        );
        assert_eq!(tail("vlinder07", 4), "…r07");
    }
}
