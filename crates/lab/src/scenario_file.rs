//! A scenario as TOML, optionally with the files that it names.

use std::collections::BTreeMap;

use toml::{Table, Value};

use crate::link::without_defaults;
use crate::sweep::key_parts;
use crate::{Link, LinkError, MAX_PACKED_BYTES, Scenario, ScenarioError};

/// A scenario as TOML, with any files that it carries.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenarioFile {
    pub scenario: Scenario,
    /// Contents by file name, from the table `data`.
    pub data: BTreeMap<String, Vec<u8>>,
}

impl ScenarioFile {
    /// Each of `overrides` is a dotted key, "=", and a value.
    pub fn parse(text: &str, overrides: &[String]) -> Result<Self, ScenarioError> {
        let mut table: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = 1 + text[..error.span().map_or(0, |span| span.start)].matches('\n').count();
            ScenarioError::new(
                "scenario",
                format!("line {line} is not valid TOML: {}", error.message()),
            )
        })?;
        overrides.iter().try_for_each(|assignment| assign(&mut table, assignment))?;
        spell_times(&mut table);
        table.iter_mut().try_for_each(|(key, value)| make_finite(key, value))?;
        let packed: BTreeMap<String, String> =
            table.remove("data").map_or(Ok(BTreeMap::new()), Value::try_into).or(Err(
                ScenarioError::new("data", "each entry must be a file's name and its packed text"),
            ))?;
        let files = Link::unpack(packed.values()).map_err(|error| {
            let is_large = matches!(error, LinkError::TooLarge(_));
            let too_large =
                format!("the files unpack to more than the limit of {} MB", MAX_PACKED_BYTES >> 20);
            ScenarioError::new(
                "data",
                if is_large { too_large } else { "a file is cut short or changed".to_owned() },
            )
        })?;
        Ok(Self {
            scenario: Scenario::parse(table)?,
            data: packed.into_keys().zip(files).collect(),
        })
    }

    /// `packed` is each included file's name, and its contents from [`Link::pack`].
    pub fn write(
        scenario: &Scenario,
        packed: BTreeMap<String, String>,
    ) -> Result<String, ScenarioError> {
        let error = |cause: toml::ser::Error| ScenarioError::new("scenario", cause.to_string());
        let mut text = toml::to_string(&without_defaults(scenario)).map_err(error)?;
        if !packed.is_empty() {
            text += "\n# The files named above, as zlib in base64url.\n";
            text += &toml::to_string(&BTreeMap::from([("data", packed)])).map_err(error)?;
        }
        Ok(text)
    }
}

fn assign(mut table: &mut Table, assignment: &str) -> Result<(), ScenarioError> {
    let error = |message: String| ScenarioError::new(&format!("--set {assignment}"), message);
    let (key, text) =
        assignment.split_once('=').ok_or_else(|| error("expected KEY=VALUE".to_owned()))?;
    // Shells eat the quotes around a TOML string, so a bare word stands for one.
    let value = text.trim().parse().unwrap_or_else(|_| Value::from(text.trim()));
    let mut parts: Vec<&str> =
        key_parts(key.trim()).map(|part| part.trim().trim_matches('"')).collect();
    let last = parts.pop().unwrap_or_default();
    for part in parts {
        let section = table.entry(part).or_insert(Table::new().into());
        table = section
            .as_table_mut()
            .ok_or_else(|| error(format!("{part} is a value, not a section")))?;
    }
    table.insert(last.to_owned(), value);
    Ok(())
}

/// Links are JSON, which has neither infinity nor NaN.
fn make_finite(key: &str, value: &mut Value) -> Result<(), ScenarioError> {
    match value {
        Value::Float(end) if key == "trace.align.valid" && end.is_infinite() => {
            *end = f64::MAX.copysign(*end);
        }
        Value::Float(number) if !number.is_finite() => {
            return Err(ScenarioError::new(
                key,
                format!("this number must be finite, not {number}"),
            ));
        }
        Value::Array(items) => {
            // Such a reading is missing anyway.
            items.retain(|item| {
                key != "trace.read.missing" || item.as_float().is_none_or(f64::is_finite)
            });
            items.iter_mut().try_for_each(|item| make_finite(key, item))?;
        }
        Value::Table(fields) => {
            for (name, field) in fields {
                make_finite(&format!("{key}.{name}"), field)?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// A span's ends may be written as TOML dates or numbers.
fn spell_times(table: &mut Table) {
    for end in ["start", "end"] {
        let time = table.get_mut("trace").and_then(|trace| trace.get_mut("align")?.get_mut(end));
        if let Some(time @ (Value::Datetime(_) | Value::Integer(_) | Value::Float(_))) = time {
            *time = time.as_datetime().map_or_else(|| time.to_string(), ToString::to_string).into();
        }
    }
}
