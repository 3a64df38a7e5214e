//! Overrides of the reader's guesses. Whatever is left out is guessed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How files are read. Whatever is left out is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// What stands between a line's cells.
    pub separator: Option<Separator>,
    /// What stands before a number's decimals.
    pub decimal: Option<DecimalMark>,
    /// Which part of a date comes first.
    pub dates: Option<DateOrder>,
    /// What a time column of plain numbers counts.
    pub time_unit: Option<TimeUnit>,
    /// The line that names the columns, or 0 for none.
    pub header_line: Option<usize>,
    /// A worksheet's name.
    pub sheet: Option<String>,
    /// The numbers that stand for no reading.
    pub missing: Option<Vec<f64>>,
    /// What columns are taken for, by their names.
    pub columns: BTreeMap<String, Role>,
}

/// How rows become epochs. Whatever is left out is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct AlignOptions {
    /// The first time: in ISO 8601, or a number where there are no dates.
    #[cfg_attr(feature = "schema", schemars(extend("type" = ["string", "number", "null"])))]
    pub start: Option<String>,
    /// The last time, written like the first.
    #[cfg_attr(feature = "schema", schemars(extend("type" = ["string", "number", "null"])))]
    pub end: Option<String>,
    /// An epoch's length. Readings in one epoch are averaged.
    pub epoch_seconds: Option<f64>,
    /// What a node reads between its rows.
    pub gaps: Option<Gaps>,
    /// The most epochs in a row that are interpolated.
    pub max_gap: Option<usize>,
    /// Readings outside this range are left out.
    pub valid: Option<[f64; 2]>,
    /// Cuts one series into this many virtual nodes.
    pub slices: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Separator {
    Comma,
    Semicolon,
    Tab,
    Bar,
    Space,
    /// The file has one column.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum DateOrder {
    #[serde(rename = "day-first")]
    Day,
    #[serde(rename = "month-first")]
    Month,
    #[serde(rename = "year-first")]
    Year,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum TimeUnit {
    Nanoseconds,
    Microseconds,
    Milliseconds,
    Seconds,
    Minutes,
    Hours,
    Days,
}

impl TimeUnit {
    /// Dividing keeps whole seconds whole, which multiplying by a thousandth would not.
    pub(crate) fn to_seconds(self, count: f64) -> f64 {
        match self {
            Self::Nanoseconds => count / 1e9,
            Self::Microseconds => count / 1e6,
            Self::Milliseconds => count / 1e3,
            Self::Seconds => count,
            Self::Minutes => count * 60.0,
            Self::Hours => count * 3600.0,
            Self::Days => count * 86_400.0,
        }
    }
}

/// What a column is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// The time, or a part of it.
    Time,
    /// Says which node a row is from.
    Node,
    /// Says which quantity a row holds.
    Channel,
    /// Readings.
    Value,
    /// Gives the unit of a row's reading.
    Unit,
    Ignore,
}

/// What a node reads between its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Gaps {
    /// A straight line across short gaps, and nothing across long ones.
    Interpolate,
    /// Its last value, as in a log of changes.
    Hold,
    /// Nothing.
    Absent,
}
