//! `quietmote example`: the scenario that a lab opens on, with its settings explained.

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use quietmote_lab::{Lab, ScenarioFile};
use serde_json::{Value, json};

use crate::output;

#[derive(Args)]
pub struct Options {
    /// The lab to start in
    #[arg(value_parser = lab_parser())]
    lab: Lab,
}

fn lab_parser() -> impl TypedValueParser<Value = Lab> {
    let choice = |lab: Lab| PossibleValue::new(lab.profile().id).help(lab.profile().tagline);
    PossibleValuesParser::new(Lab::ALL.map(choice)).try_map(|id| serde_json::from_value(json!(id)))
}

pub fn execute(options: &Options) -> Result<()> {
    let (profile, schema) = (options.lab.profile(), ScenarioFile::schema());
    let scenario = (profile.opening)();
    let mut text = format!(
        "# {}\n# A key that is commented out shows its default. `quietmote schema` has every key.\n\
         version = {}\nlab = \"{}\"\nseed = {}\n",
        profile.tagline, scenario.version, profile.id, scenario.seed
    );
    let values = json!(scenario);
    for (section, described) in properties(&schema) {
        let entries: String = properties(described)
            .filter_map(|(key, described)| {
                let is_offered = section == profile.id || (section, key) == ("trace", "file");
                entry(key, &values[section][key], described, is_offered)
            })
            .collect();
        if !entries.is_empty() {
            text += &format!("\n[{section}]\n{entries}");
        }
    }
    output::print(&text)
}

fn properties(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let properties = schema["properties"].as_object().into_iter().flatten();
    properties.map(|(key, schema)| (key.as_str(), schema))
}

/// A key under its description. One at its default is commented out, or left out.
fn entry(key: &str, value: &Value, schema: &Value, is_offered: bool) -> Option<String> {
    let is_set = *value != schema["default"] && !value.is_object();
    let description = schema["description"].as_str()?;
    let line = format!("{}{key} = {}", if is_set { "" } else { "# " }, as_toml(value));
    (is_set || is_offered).then(|| format!("## {description}\n{}\n", line.trim_end()))
}

fn as_toml(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(as_toml).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}
