//! The JSON Schema of scenario files, for editors. It is derived from the types that read them.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use crate::{Scenario, ScenarioFile, Sweep};

impl ScenarioFile {
    /// The keys, types, choices and defaults of a scenario file, in draft 7, which TOML editors
    /// know. Most limits, and whatever depends on the data, are checked only by a run.
    pub fn schema() -> Value {
        let settings = SchemaSettings::draft07()
            .with(|settings| settings.inline_subschemas = true)
            .with_transform(RecursiveTransform(tidy));
        let mut schema = settings.into_generator().into_root_schema_for::<Scenario>().to_value();
        schema["title"] = json!("Quietmote scenario");
        schema["properties"]["data"] = json!({
            "description": "The named files themselves, each as zlib in base64url.",
            "type": "object",
            "additionalProperties": { "type": "string" },
        });
        schema
    }
}

fn tidy(schema: &mut Schema) {
    // Rust's number formats mean nothing to a validator, and strict ones refuse them.
    schema.remove("format");
    // TOML has no null, and a section's keys have defaults of their own.
    if schema.get("default").is_some_and(|value| value.is_null() || value.is_object()) {
        schema.remove("default");
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

impl JsonSchema for Sweep {
    fn schema_name() -> Cow<'static, str> {
        "Sweep".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "From dotted keys to the values to try, as in \"topk.k\" = [1, 5, 9].",
            "type": "object",
            // Without its quotes, a dotted key makes nested tables.
            "additionalProperties": { "type": ["array", "object"] },
        })
    }
}
