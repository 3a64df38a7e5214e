//! A sweep in files and links, and in the messages between page and worker.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::Sweep;

/// A value that names its type, for a format that does not.
#[derive(Serialize, Deserialize)]
enum Tagged {
    Null,
    Flag(bool),
    Count(u64),
    Whole(i64),
    Number(Option<f64>),
    Text(String),
    List(Vec<Self>),
    Table(Vec<(String, Self)>),
}

impl From<&Value> for Tagged {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Flag(*flag),
            Value::Number(number) => (number.as_u64().map(Self::Count))
                .or(number.as_i64().map(Self::Whole))
                .unwrap_or(Self::Number(number.as_f64())),
            Value::String(text) => Self::Text(text.clone()),
            Value::Array(items) => Self::List(items.iter().map(Self::from).collect()),
            Value::Object(fields) => {
                Self::Table(fields.iter().map(|(key, field)| (key.clone(), field.into())).collect())
            }
        }
    }
}

impl From<Tagged> for Value {
    fn from(tagged: Tagged) -> Self {
        match tagged {
            Tagged::Null => Self::Null,
            Tagged::Flag(flag) => flag.into(),
            Tagged::Count(count) => count.into(),
            Tagged::Whole(whole) => whole.into(),
            Tagged::Number(number) => number.into(),
            Tagged::Text(text) => text.into(),
            Tagged::List(items) => items.into(),
            Tagged::Table(fields) => {
                let mut table = Map::new();
                fields.into_iter().for_each(|(key, field)| _ = table.insert(key, field.into()));
                table.into()
            }
        }
    }
}

impl Serialize for Sweep {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            return self.0.serialize(to);
        }
        let tag = |values: &[Value]| values.iter().map(Tagged::from).collect::<Vec<_>>();
        to.collect_seq(self.0.iter().map(|(key, values)| (key, tag(values))))
    }
}

impl<'de> Deserialize<'de> for Sweep {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut sweep = Self::default();
        if from.is_human_readable() {
            sweep.take("", Map::deserialize(from)?).map_err(serde::de::Error::custom)?;
            return Ok(sweep);
        }
        for (key, values) in Vec::<(String, Vec<Tagged>)>::deserialize(from)? {
            sweep.0.insert(key, values.into_iter().map(Value::from).collect());
        }
        Ok(sweep)
    }
}

impl Sweep {
    /// Without its quotes, a dotted key makes nested tables. Those come from `--set`, so they win.
    fn take(&mut self, prefix: &str, table: Map<String, Value>) -> Result<(), String> {
        let (nested, flat): (Vec<_>, Vec<_>) =
            table.into_iter().partition(|(_, value)| value.is_object());
        for (key, value) in flat.into_iter().chain(nested) {
            match value {
                Value::Array(values) => _ = self.0.insert(format!("{prefix}{key}"), values),
                Value::Object(inner) => self.take(&format!("{prefix}{key}."), inner)?,
                _ => {
                    return Err(format!("{prefix}{key} needs a list of values, such as [1, 5, 9]"));
                }
            }
        }
        Ok(())
    }
}
