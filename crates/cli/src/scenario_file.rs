//! A scenario from a TOML file and `--set` options.

use std::path::Path;

use anyhow::{Context, Result, bail};
use quietmote_lab::Scenario;
use toml::{Table, Value};

pub fn read(path: &Path, overrides: &[String]) -> Result<Scenario> {
    let name = path.display();
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
    let mut table: Table = text.parse().with_context(|| format!("{name} is not valid TOML"))?;
    for assignment in overrides {
        apply(&mut table, assignment).with_context(|| format!("--set {assignment}"))?;
    }
    Ok(Scenario::parse(table)?)
}

fn apply(mut table: &mut Table, assignment: &str) -> Result<()> {
    let Some((key, text)) = assignment.split_once('=') else { bail!("expected KEY=VALUE") };
    // Shells eat the quotes around a TOML string, so a bare word stands for one.
    let value = text.trim().parse().unwrap_or_else(|_| Value::from(text.trim()));
    let mut parts: Vec<&str> = key.split('.').map(str::trim).collect();
    let last = parts.pop().unwrap_or_default();
    for part in parts {
        let section = table.entry(part).or_insert(Table::new().into());
        table =
            section.as_table_mut().with_context(|| format!("{part} is a value, not a section"))?;
    }
    table.insert(last.to_owned(), value);
    Ok(())
}
