//! Results as cells of a table, written so that users' text stays text.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One value in a table of results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Empty,
    Number(f64),
    Text(String),
    Flag(bool),
}

/// One method's scalar results, in any lab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub method: String,
    pub cells: Vec<Cell>,
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&Value> for Cell {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Empty,
            Value::Bool(flag) => Self::Flag(*flag),
            Value::String(text) => Self::Text(text.clone()),
            // A seed may have more digits than a float holds.
            Value::Number(number) if number.as_u64().is_none_or(|whole| whole < 1 << 53) => {
                number.as_f64().map_or(Self::Empty, Self::Number)
            }
            other => Self::Text(other.to_string()),
        }
    }
}

impl Cell {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::Flag(flag) => flag.to_string(),
        }
    }

    /// Counts stay whole numbers, and amounts in mJ stay fractions even at zero.
    pub fn json(&self, column: &str) -> Value {
        let is_amount = ["_mj", "_days", "_error", "rmse", "_seconds", "quality", "freshness"]
            .iter()
            .any(|unit| column.ends_with(unit));
        match self {
            Self::Empty => Value::Null,
            Self::Number(number) if !is_amount && number.fract() == 0.0 && number.abs() < 1e15 => {
                (*number as i64).into()
            }
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text[..].into(),
            Self::Flag(flag) => (*flag).into(),
        }
    }
}

/// With its line end. An apostrophe keeps a spreadsheet from running text as a formula.
pub fn csv_line(cells: impl IntoIterator<Item = Cell>) -> String {
    let guarded = cells.into_iter().map(|cell| match cell {
        Cell::Text(text)
            if text.trim_start().starts_with(['=', '+', '-', '@'])
                || text.starts_with(['\t', '\r']) =>
        {
            format!("'{text}")
        }
        other => other.text(),
    });
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(guarded).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
