//! What a recording's times mean, and how they are written.

use jiff::Timestamp;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use crate::DateOrder;
use crate::cell::Stamp;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Timeline {
    /// Seconds since 1970: in UTC if the file gives an offset, and else by the logger's own clock.
    Calendar { offset: Option<i32> },
    /// Seconds since some start.
    Elapsed,
    /// Numbers with no known unit.
    Counted,
    /// The rows' order.
    Rows,
    /// A column `epoch` in a wide table, whose rows and values stand as they are.
    Epochs,
}

impl Timeline {
    /// ISO 8601, or `None` where there is no calendar.
    pub fn iso(self, time: f64) -> Option<String> {
        let Self::Calendar { offset } = self else { return None };
        let micros = ((time + f64::from(offset.unwrap_or(0))) * 1e6).round();
        let local = Offset::UTC.to_datetime(Timestamp::from_microsecond(micros as i64).ok()?);
        let zone = offset.map(|seconds| {
            let minutes = seconds.abs() / 60;
            format!(
                "{}{:02}:{:02}",
                if seconds < 0 { '-' } else { '+' },
                minutes / 60,
                minutes % 60
            )
        });
        let digits = if local.subsec_nanosecond() == 0 { 0 } else { 6 };
        Some(format!("{local:.digits$}{}", zone.unwrap_or_default()))
    }

    /// For people, and for [`Self::parse`].
    pub fn spell(self, time: f64) -> String {
        let rounded = (time * 1e3).round() / 1e3;
        let shorten = |iso: String| {
            if iso.contains('.') {
                format!("{}{}", &iso[..iso.len().min(23)], iso.get(26..).unwrap_or_default())
            } else {
                iso
            }
        };
        self.iso(rounded).map_or(rounded.to_string(), |iso| shorten(iso).replace('T', " "))
    }

    pub fn spell_length(self, length: f64) -> String {
        let units = [(86_400.0, " d"), (3600.0, " h"), (60.0, " min"), (1.0, " s")];
        let fits = |(size, _): &(f64, &str)| {
            self.is_in_seconds() && (length >= 2.0 * size || length == *size || *size == 1.0)
        };
        let (size, unit) = units.into_iter().find(fits).unwrap_or((1.0, ""));
        format!("{}{unit}", format!("{:.3e}", length / size).parse().unwrap_or(length))
    }

    /// A time that the user typed. Without a zone, it is in the file's.
    pub fn parse(self, text: &str) -> Option<f64> {
        let Self::Calendar { offset } = self else {
            return text.trim().parse().ok().filter(|time: &f64| time.is_finite());
        };
        let stamp = Stamp::parse(text.trim())?;
        let midnight = stamp.date.filter(|date| date.order.is_some())?.midnight(DateOrder::Year)?;
        Some(
            midnight + stamp.clock.unwrap_or(0.0)
                - f64::from(offset.map_or(0, |own| stamp.offset.unwrap_or(own))),
        )
    }

    pub fn is_in_seconds(self) -> bool {
        matches!(self, Self::Calendar { .. } | Self::Elapsed)
    }
}
