//! Every combination of some keys' values. It knows a scenario only as keys, and results only as
//! rows, so it serves any lab.

mod encoding;
mod summary;
mod table;

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;

pub use self::summary::{Estimate, Facet, Summary};
pub use self::table::SweepTable;
use crate::{Cell, Lab, Scenario, ScenarioError};

pub const MAX_POINTS: usize = 100_000;
const FILE_KEYS: [&str; 6] = [
    "trace.file",
    "trace.files",
    "network.positions",
    "network.links",
    "topk.events",
    "mobile.movements",
];

/// Their keys are channels' names. A channel that is set to nothing is left out.
const CHANNEL_TABLES: [&str; 2] = ["duty.max_errors", "reconstruct.targets"];

fn pointer(key: &str) -> String {
    format!("/{}", key.replace('.', "/"))
}

/// From each dotted key to its values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sweep(pub BTreeMap<String, Vec<Value>>);

/// A sweep that has been checked, with its points in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    base: Scenario,
    /// The first changes slowest.
    pub axes: Vec<(String, Vec<Value>)>,
}

impl Sweep {
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        let values = FILE_KEYS.iter().filter_map(|key| self.0.get(*key)).flatten();
        values
            .flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
            .filter_map(Value::as_str)
    }

    pub(crate) fn file_names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let values = self
            .0
            .iter_mut()
            .filter(|(key, _)| FILE_KEYS.contains(&&key[..]))
            .flat_map(|(_, values)| values);
        let names = values.flat_map(|value| match value {
            Value::Array(several) => several.iter_mut(),
            one => std::slice::from_mut(one).iter_mut(),
        });
        names.filter_map(|name| if let Value::String(name) = name { Some(name) } else { None })
    }
}

impl Plan {
    /// Refuses whatever would fail at every point, before any is run.
    pub fn new(scenario: &Scenario) -> Result<Self, ScenarioError> {
        let refuse = |message: String| Err(ScenarioError::new("sweep", message));
        let mut axes: Vec<(String, Vec<Value>)> = scenario.sweep.0.clone().into_iter().collect();
        // Points that share their readings follow one another, and so share their fitted models.
        axes.sort_by_key(|(key, _)| {
            !(key == "seed" || key == "topk.history" || key.starts_with("trace"))
        });
        let size = axes.iter().fold(1.0, |size, (_, values)| size * values.len() as f64);
        if axes.is_empty() {
            let key = scenario.lab.profile().sweeps[0].0;
            return refuse(format!(
                "there is nothing to sweep; give a key its values, as in \"{key}\" = [1, 5, 9]"
            ));
        } else if size > MAX_POINTS as f64 {
            return refuse(format!("that is {size:.0} points, and a sweep can have {MAX_POINTS}"));
        }
        let base = Scenario { sweep: Sweep::default(), ..scenario.clone() };
        let plain = base.to_value();
        for (key, values) in &axes {
            let is_known = plain.pointer(&pointer(key)).is_some()
                || key.starts_with("trace.read.columns.")
                || CHANNEL_TABLES.iter().any(|table| key.starts_with(&format!("{table}.")));
            if !is_known
                || ["version", "lab", "sweep"].contains(&&key[..])
                || !scenario.lab.heeds(key)
            {
                return refuse(format!("“{key}” is not a key that can be swept"));
            } else if values.is_empty() {
                return refuse(format!("“{key}” has no values"));
            }
            for value in values {
                if let Err(error) = Scenario::default().with([(&key[..], value)]) {
                    return refuse(format!("{value} is no value for “{key}”: {}", error.message));
                }
            }
        }
        Ok(Self { base, axes })
    }

    pub fn lab(&self) -> Lab {
        self.base.lab
    }

    pub fn points(&self) -> usize {
        self.axes.iter().map(|(_, values)| values.len()).product()
    }

    /// For each axis, which of its values a point has.
    pub fn place(&self, mut point: usize) -> Vec<usize> {
        let mut place = vec![0; self.axes.len()];
        for (index, (_, values)) in place.iter_mut().zip(&self.axes).rev() {
            (point, *index) = (point / values.len(), point % values.len());
        }
        place
    }

    pub fn settings(&self, point: usize) -> impl Iterator<Item = (&str, &Value)> {
        self.axes
            .iter()
            .zip(self.place(point))
            .map(|((key, values), index)| (&key[..], &values[index]))
    }

    /// Such as "seed = 2, topk.k = 9".
    pub fn describe(&self, point: usize) -> String {
        let settings = self
            .settings(point)
            .map(|(key, value)| format!("{key} = {}", Cell::from(value).text()));
        settings.collect::<Vec<_>>().join(", ")
    }

    pub fn scenario(&self, point: usize) -> Result<Scenario, ScenarioError> {
        self.base.with(self.settings(point))
    }

    /// Shards are runs of points, counted from 1, so that their rows in turn are the whole sweep's.
    pub fn shard(&self, shard: usize, shards: usize) -> Range<usize> {
        let start =
            |shard: usize| (self.points() as u128 * shard as u128 / shards as u128) as usize;
        start(shard - 1)..start(shard)
    }
}

/// A column's or a channel's name comes last, and may have dots of its own.
pub(crate) fn key_parts(key: &str) -> impl Iterator<Item = &str> {
    key.splitn(if key.starts_with("trace") || key.starts_with("sweep") { 4 } else { 3 }, '.')
}

impl Scenario {
    /// `Null` if there is no such key.
    pub fn value_at(&self, key: &str) -> Value {
        key_parts(key).fold(&self.to_value(), |section, part| &section[part]).clone()
    }

    /// With other values at some dotted keys.
    pub fn with<'a>(
        &self,
        settings: impl IntoIterator<Item = (&'a str, &'a Value)>,
    ) -> Result<Self, ScenarioError> {
        let mut whole = self.to_value();
        for (key, value) in settings {
            let slot = key_parts(key).try_fold(&mut whole, |section, part| {
                Some(section.as_object_mut()?.entry(part).or_insert(Value::Null))
            });
            *slot.ok_or_else(|| ScenarioError::new(key, "there is no such key"))? = value.clone();
        }
        for table in CHANNEL_TABLES {
            if let Some(Value::Object(entries)) = whole.pointer_mut(&pointer(table)) {
                entries.retain(|_, entry| !entry.is_null());
            }
        }
        Self::parse(whole)
    }

    /// Every dotted key that holds a plain value for this lab.
    pub fn keys(lab: Lab) -> Vec<String> {
        fn gather(prefix: &str, value: &Value, keys: &mut Vec<String>) {
            match value.as_object() {
                Some(section) => section
                    .iter()
                    .for_each(|(key, inner)| gather(&format!("{prefix}.{key}"), inner, keys)),
                None if value.is_array() => {}
                None => keys.push(prefix[1..].to_owned()),
            }
        }
        let mut keys = Vec::new();
        gather("", &Self::default().to_value(), &mut keys);
        keys.retain(|key| !["version", "lab", "title"].contains(&&key[..]) && lab.heeds(key));
        keys
    }
}
