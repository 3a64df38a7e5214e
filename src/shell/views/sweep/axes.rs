//! The swept keys, each with its values as typed.

use leptos::prelude::*;
use quietmote_lab::{Cell, MAX_POINTS, Scenario};
use serde_json::Value;

use crate::shell::Shell;
use crate::widgets::{Icon, IconButton};

/// Such as "1..10" or "0, 0.1, star".
pub fn typed_values(text: &str) -> Result<Vec<Value>, String> {
    let text = text.trim().trim_matches(['[', ']']);
    let separators: &[char] = if text.contains(';') {
        &[';']
    } else if text.contains(',') {
        &[',']
    } else {
        &[' ']
    };
    let mut values = Vec::new();
    for word in text.split(separators).map(str::trim).filter(|word| !word.is_empty()) {
        let ends = word.split_once("..").or(word.split_once(['-', '–']));
        match ends.and_then(|(first, last)| {
            Some(first.trim().parse::<u64>().ok()?..=last.trim().parse().ok()?)
        }) {
            Some(range)
                if range.end().saturating_sub(*range.start())
                    >= (MAX_POINTS - values.len().min(MAX_POINTS)) as u64 =>
            {
                return Err(format!("A sweep can have {MAX_POINTS} points."));
            }
            Some(range) => values.extend(range.map(Value::from)),
            None => values.push(
                serde_json::from_str(&word.replace(',', ".")).unwrap_or_else(|_| word.into()),
            ),
        }
    }
    Ok(values)
}

fn spell(values: &[Value]) -> String {
    let whole: Option<Vec<u64>> = values.iter().map(Value::as_u64).collect();
    match whole.as_deref() {
        Some(all @ [first, _, .., last]) if all.iter().copied().eq(*first..=*last) => {
            format!("{first}..{last}")
        }
        _ => values.iter().map(|value| Cell::from(value).text()).collect::<Vec<_>>().join(", "),
    }
}

#[component]
pub fn Axes() -> impl IntoView {
    let shell = Shell::current();
    let lab = shell.lab.get_untracked();
    let usual = lab.profile().sweeps;
    let keys =
        move || shell.setting(|scenario| scenario.sweep.0.keys().cloned().collect::<Vec<_>>());
    let add = move |event| {
        let (key, select) =
            (event_target_value(&event), event_target::<web_sys::HtmlSelectElement>(&event));
        let values = usual
            .iter()
            .find(|(known, ..)| *known == key)
            .and_then(|(.., values)| typed_values(values).ok());
        select.set_selected_index(0);
        shell
            .edit(|scenario| _ = scenario.sweep.0.entry(key).or_insert(values.unwrap_or_default()));
    };
    view! {
        <div class="axes">
            <For each=keys key=String::clone children=axis />
            <select aria-label="Add a key" on:change=add>
                <option value="">"Also vary…"</option>
                {usual
                    .iter()
                    .map(|&(key, name, _)| view! { <option value=key>{name}</option> })
                    .collect_view()}
                <optgroup label="Every key">
                    {Scenario::keys(lab)
                        .into_iter()
                        .map(|key| view! { <option>{key}</option> })
                        .collect_view()}
                </optgroup>
            </select>
        </div>
    }
}

fn axis(key: String) -> AnyView {
    let (shell, key) = (Shell::current(), StoredValue::new(key));
    let text = move || {
        shell.setting(|scenario| {
            scenario.sweep.0.get(&*key.read_value()).map(|values| spell(values))
        })
    };
    let take = move |event| match typed_values(&event_target_value(&event)) {
        Ok(values) => shell.edit(|scenario| _ = scenario.sweep.0.insert(key.get_value(), values)),
        Err(cause) => shell.hint.set(Some(cause)),
    };
    let remove = move |()| shell.edit(|scenario| _ = scenario.sweep.0.remove(&*key.read_value()));
    view! {
        <span class="axis">
            <label>
                <b>{key.get_value()}</b>
                <input placeholder="such as 1..10 or 0, 0.5" prop:value=text on:change=take />
            </label>
            <IconButton icon=Icon::Close label="Stop varying this key" action=remove />
        </span>
    }
    .into_any()
}

#[cfg(test)]
mod tests {
    use super::{spell, typed_values};

    #[test]
    fn values_are_read_as_typed() {
        for (typed, read) in [
            ("1..4", "1..4"),
            ("1-3, 4", "1..4"),
            ("[1, 5, 9]", "1, 5, 9"),
            ("0 0.5", "0, 0.5"),
            ("0,1; 0,25", "0.1, 0.25"),
            ("star, white-noise", "star, white-noise"),
        ] {
            assert_eq!(spell(&typed_values(typed).unwrap()), read);
        }
        assert!(typed_values("1..99999999999").is_err());
    }
}
