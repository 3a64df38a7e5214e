//! JSON and JSON Lines. Nested objects are flattened, and lists of readings become rows.

use std::borrow::Cow;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::pairs::split_time;
use super::{Progress, numbered_lines};
use crate::ReadError;
use crate::cell::is_typed;
use crate::sheet::Sheet;
use crate::statistics::share;
use crate::vocabulary::{Words, is_in};

/// Where LoRaWAN servers put a device's decoded readings.
const PAYLOADS: &str = "decoded_payload payload_fields object objectJSON decoded";
/// Lists that describe one message, such as the gateways that heard it.
const RECEPTIONS: &str = "rx_metadata rxInfo gateways gws hotspots correlation_ids";
/// A longer list of numbers inside a record is raw bytes.
const MAX_VECTOR: usize = 16;

/// What may follow an object on its line.
const TRAILERS: [char; 2] = [',', '\''];

type Fields<'a> = Vec<(String, Cow<'a, str>)>;

pub fn is_json(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(20);
    opens_list(text) || text.trim_start().starts_with('{') || share(lines, is_record) > 0.5
}

fn opens_list(text: &str) -> bool {
    text.trim_start()
        .strip_prefix('[')
        .is_some_and(|rest| rest.trim_start().starts_with(['{', '[']))
}

/// An object on one line, perhaps after a time or an MQTT topic.
fn is_record(line: &str) -> bool {
    line.trim_end_matches(TRAILERS).ends_with('}')
        && line
            .split_once('{')
            .is_some_and(|(lead, rest)| rest.contains("\":") && !lead.ends_with('"'))
}

pub fn read(text: &str, progress: Progress) -> Result<Sheet, ReadError> {
    // Python writes NaN, which JSON does not have.
    let text: &str = &if text.contains("NaN") {
        Cow::from(text.replace(": NaN", ":null").replace(":NaN", ":null"))
    } else {
        text.into()
    };
    let mut sheet = Sheet::new("JSON");
    let records = text
        .lines()
        .take(20)
        .filter(|line| is_record(line.trim()) && !line.starts_with([' ', '\t']));
    if !opens_list(text) && records.count() > 0 {
        read_lines(&mut sheet, text, progress)?;
    } else {
        read_documents(&mut sheet, text, progress)?;
    }
    tidy_names(&mut sheet);
    Ok(sheet)
}

fn read_lines(sheet: &mut Sheet, text: &str, progress: Progress) -> Result<(), ReadError> {
    sheet.format = "JSON Lines".to_owned();
    let mut broken = Vec::new();
    for (number, line) in numbered_lines(text, progress) {
        let (lead, json) = line.split_at(line.find('{').unwrap_or(0));
        let Ok(value) = serde_json::from_str::<Value>(json.trim_end_matches(TRAILERS)) else {
            broken.push(number);
            continue;
        };
        let (time, rest) = split_time(lead.trim_end_matches([' ', '\t', ',', ';']));
        let mut words = rest.split([' ', '\t', '\'', ',']).filter(|word| !word.is_empty());
        let topic = words.clone().find(|word| word.contains('/')).or(words.next_back());
        let named = [("time", time), ("topic", topic)].into_iter();
        add_rows(
            sheet,
            number,
            &value,
            named.filter_map(|(key, text)| Some((key.to_owned(), text?.into()))).collect(),
        )?;
    }
    sheet.note_lines(&broken, "the JSON is cut short or damaged");
    Ok(())
}

/// A list at the top is parsed one element at a time, to keep memory near the file's size.
fn read_documents(sheet: &mut Sheet, text: &str, progress: Progress) -> Result<(), ReadError> {
    let damaged = |cause| ReadError::damaged("JSON", cause);
    let (mut line, mut counted) = (1, 0);
    for document in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let document = document.map_err(damaged)?;
        let elements: Vec<&RawValue> =
            serde_json::from_str(document.get()).unwrap_or(vec![document]);
        for (index, element) in elements.into_iter().enumerate() {
            let offset = element.get().as_ptr().addr() - text.as_ptr().addr();
            line += text[std::mem::replace(&mut counted, offset)..offset].matches('\n').count();
            add_rows(
                sheet,
                line,
                &serde_json::from_str(element.get()).map_err(damaged)?,
                Vec::new(),
            )?;
            if index.is_multiple_of(1 << 12) {
                progress(offset as f64 / text.len() as f64);
            }
        }
    }
    Ok(())
}

/// An object taken apart.
#[derive(Default)]
struct Parts<'a> {
    fields: Fields<'a>,
    /// Lists of objects or of lists, by key, with the object that holds them.
    tables: Vec<(&'a str, &'a [Value], &'a Map<String, Value>)>,
    vectors: Vec<(String, &'a [Value])>,
    /// Objects used as lists, whose keys are times or ids.
    keyed: Vec<&'a Map<String, Value>>,
}

fn scalar(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.as_str().into(),
        Value::Number(number) => number.to_string().into(),
        Value::Bool(truth) => truth.to_string().into(),
        _ => "".into(),
    }
}

impl<'a> Parts<'a> {
    fn add(&mut self, prefix: &str, object: &'a Map<String, Value>) {
        let same_keys = |a: &Value, b: &Value| {
            a.as_object()
                .zip(b.as_object())
                .is_some_and(|(a, b)| a.keys().next() == b.keys().next())
        };
        let is_keyed =
            object.keys().all(|key| is_typed(key) || key.len() >= 16 || object.len() > 16);
        if object.len() > 2
            && is_keyed
            && object
                .values()
                .all(|value| object.values().next().is_some_and(|first| same_keys(first, value)))
        {
            return self.keyed.push(object);
        }
        for (key, value) in object {
            let path = format!("{prefix}{key}");
            match value {
                Value::Object(inner) => self.add(&format!("{path}."), inner),
                Value::Array(list) => match list.first() {
                    Some(Value::Object(first)) if is_in(key, RECEPTIONS) => {
                        self.add(&format!("{path}."), first)
                    }
                    Some(Value::Object(_) | Value::Array(_)) => {
                        self.tables.push((key, list, object))
                    }
                    Some(_) if !is_in(key, RECEPTIONS) && key != "columns" => {
                        self.vectors.push((path, list))
                    }
                    _ => {}
                },
                _ => self.fields.push((path, scalar(value))),
            }
        }
    }
}

/// `fields` come from the objects around `value`, and go into each of its rows.
fn add_rows<'a>(
    sheet: &mut Sheet,
    line: usize,
    value: &'a Value,
    mut fields: Fields<'a>,
) -> Result<(), ReadError> {
    let object = match value {
        Value::Object(object) => object,
        Value::Array(cells) => {
            return add_row(
                sheet,
                line,
                &fields,
                (1..).map(|place| format!("column {place}")).zip(cells),
            );
        }
        _ => return Ok(()),
    };
    let mut parts = Parts::default();
    parts.add("", object);
    fields.append(&mut parts.fields);
    let with = |key: &str, text: &'a str| [&fields[..], &[(key.to_owned(), text.into())]].concat();
    for (key, element) in parts.keyed.iter().copied().flatten() {
        add_rows(sheet, line, element, with(if is_typed(key) { "time" } else { "id" }, key))?;
    }
    for &(key, list, holder) in &parts.tables {
        let inherited = if parts.tables.len() > 1 { with("field", key) } else { fields.clone() };
        for element in list {
            match (element, holder.get("columns")) {
                (Value::Array(cells), Some(Value::Array(names))) => add_row(
                    sheet,
                    line,
                    &inherited,
                    names.iter().map(|name| scalar(name).into_owned()).zip(cells),
                )?,
                _ => add_rows(sheet, line, element, inherited.clone())?,
            }
        }
    }
    if !parts.keyed.is_empty() || !parts.tables.is_empty() {
        return Ok(());
    }
    // Lists side by side are columns if one of them is the time, or if they are long.
    let longest = parts.vectors.iter().map(|(_, list)| list.len()).max().unwrap_or(0);
    let columns: Vec<_> = parts.vectors.iter().filter(|(_, list)| list.len() == longest).collect();
    let has_time = columns.iter().any(|(path, _)| Words::of(path).any_in(crate::vocabulary::TIME));
    if has_time || longest > MAX_VECTOR && (columns.len() > 1 || fields.is_empty()) {
        let cells = |row: usize| columns.iter().map(move |(path, list)| (path.clone(), &list[row]));
        return (0..longest).try_for_each(|row| add_row(sheet, line, &[], cells(row)));
    }
    let short = parts.vectors.iter().filter(|(_, list)| list.len() <= MAX_VECTOR);
    add_row(
        sheet,
        line,
        &fields,
        short.flat_map(|(path, list)| {
            (1..).zip(*list).map(move |(place, cell)| (format!("{path} {place}"), cell))
        }),
    )
}

fn add_row<'a>(
    sheet: &mut Sheet,
    line: usize,
    fields: &[(String, Cow<str>)],
    cells: impl Iterator<Item = (String, &'a Value)>,
) -> Result<(), ReadError> {
    sheet.add_row(line)?;
    for (path, text) in fields {
        let column = sheet.column_named(path)?;
        sheet.set(column, text);
    }
    for (path, cell) in cells {
        let column = sheet.column_named(&path)?;
        sheet.set(column, &scalar(cell));
    }
    Ok(())
}

/// Shortens each path to its last key where that is unique. Beside a decoded payload, the other
/// numbers describe the radio link.
fn tidy_names(sheet: &mut Sheet) {
    let paths: Vec<String> = sheet.columns.iter().map(|column| column.name.clone()).collect();
    let in_payload = |path: &str| path.split('.').rev().skip(1).any(|key| is_in(key, PAYLOADS));
    let has_payload = paths.iter().any(|path| in_payload(path));
    let leaf = |path: &'_ str| path.rsplit('.').next().unwrap_or_default().to_owned();
    let leaves: Vec<String> = paths.iter().map(|path| leaf(path)).collect();
    for ((column, path), name) in sheet.columns.iter_mut().zip(&paths).zip(&leaves) {
        column.is_metadata = has_payload && !in_payload(path) && !is_in(name, "rssi snr");
        let rivals = paths
            .iter()
            .zip(&leaves)
            .filter(|(other, leaf)| *leaf == name && (in_payload(other) || !in_payload(path)));
        if rivals.count() == 1 && !is_in(name, "id name") && name.starts_with(char::is_alphabetic) {
            column.rename(name);
        }
    }
}
