//! How a recording was read, for the preview and for `quietmote inspect`.

use serde::{Deserialize, Serialize};

use crate::recording::Series;
use crate::sheet::Sheet;
use crate::statistics::extent;
use crate::{Recording, Role, Timeline};

/// How a recording was read, as `quietmote inspect` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub rows: usize,
    pub first_time: Option<String>,
    pub last_time: Option<String>,
    pub notes: Vec<String>,
    /// Over the readings as read, before alignment.
    pub series: Vec<SeriesSummary>,
    pub tables: Vec<TableSummary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeriesSummary {
    pub node: Option<String>,
    pub channel: String,
    pub unit: String,
    pub valid: usize,
    pub min: f64,
    pub max: f64,
    pub mean: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableSummary {
    pub name: String,
    pub format: String,
    pub columns: Vec<ColumnSummary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnSummary {
    pub name: String,
    pub role: Role,
    /// Why it is ignored, if it is.
    pub reason: String,
    pub first_cells: Vec<String>,
}

impl TableSummary {
    pub(crate) fn of(sheet: &Sheet, roles: &[(Role, &str)]) -> Self {
        let columns =
            sheet.columns.iter().zip(roles).map(|(column, &(role, reason))| ColumnSummary {
                name: column.name.clone(),
                role,
                reason: reason.to_owned(),
                first_cells: column.shown.clone(),
            });
        Self { name: sheet.name.clone(), format: sheet.format.clone(), columns: columns.collect() }
    }
}

impl Recording {
    pub fn timeline(&self) -> Timeline {
        self.timeline
    }

    pub fn inspect(&self) -> Inspection {
        let ends = self
            .series
            .iter()
            .flat_map(|series| [series.times[0], series.times[series.times.len() - 1]]);
        let (first, last) = extent(ends);
        Inspection {
            rows: self.rows,
            first_time: self.timeline.iso(first),
            last_time: self.timeline.iso(last),
            notes: self.notes.clone(),
            series: self.series.iter().map(summarize).collect(),
            tables: self.tables.clone(),
        }
    }
}

#[inline(never)]
fn summarize(series: &Series) -> SeriesSummary {
    let readings = series.values.iter().copied().filter(|value| !value.is_nan());
    let (valid, sum) =
        readings.clone().fold((0, 0.0), |(count, sum), value| (count + 1, sum + value));
    let (min, max) = extent(readings);
    let Series { node, channel, unit, .. } = series;
    SeriesSummary {
        node: node.clone(),
        channel: channel.clone(),
        unit: unit.clone(),
        valid,
        min,
        max,
        mean: sum / valid as f64,
    }
}
