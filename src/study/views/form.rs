//! The controls that a study describes.

use std::mem::discriminant;

use leptos::prelude::*;
use quietmote_lab::{Control, Entry};
use quietmote_trace::Contents;
use serde_json::Value;

use crate::shell::picked;
use crate::shell::views::controls::Typed;
use crate::study::desk::Desk;
use crate::widgets::{Choice, Field, FilePicker, Icon, IconButton, TextInput, hint_of};

/// Those of the section with this name. Each lives through new outlines, and so keeps the focus.
pub fn controls(section: String) -> AnyView {
    let desk = Desk::current();
    let all = Memo::new(move |_| {
        desk.outlined(|outline| {
            let own = outline.sections.iter().filter(|other| other.name == section);
            own.flat_map(|own| own.controls.clone()).collect::<Vec<_>>()
        })
    });
    let keep_current = move |first: Control| {
        field(
            desk,
            Memo::new(move |_| {
                all.read().iter().find(|control| control.key == first.key).unwrap_or(&first).clone()
            }),
        )
    };
    let identity = |control: &Control| (control.key.clone(), discriminant(&control.entry));
    view! { <For each=move || all.get() key=identity children=keep_current /> }.into_any()
}

fn field(desk: Desk, control: Memo<Control>) -> AnyView {
    let key = control.get_untracked().key;
    // An id has no spaces, which a channel's name may have.
    let id = key.replace(' ', "_");
    let value = Memo::new(move |_| desk.setting(|scenario| scenario.value_at(&control.read().key)));
    let (label, hint) =
        (Signal::derive(move || control.get().label), Signal::derive(move || control.get().hint));
    view! {
        <Field id=id.clone() label=label hint=hint error=desk.error_at(&key)>
            {match control.get_untracked().entry {
                Entry::Choice(_) => choice(desk, id, control, value),
                Entry::Lines => lines(desk, id, control, value),
                Entry::Movements => movements(desk, id, value),
                _ => typed(desk, id, control, value),
            }}
        </Field>
    }
    .into_any()
}

/// Whole numbers stay whole, since some keys take no others.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

fn spell(value: &Value) -> String {
    match value {
        Value::Array(values) => values.iter().map(spell).collect::<Vec<_>>().join(" "),
        Value::String(text) => text.clone(),
        other => other.as_f64().map(|number| number.spell()).unwrap_or_default(),
    }
}

fn typed(desk: Desk, id: String, control: Memo<Control>, value: Memo<Value>) -> AnyView {
    let commit = Callback::new(move |text: String| {
        let Control { key, entry, .. } = control.get();
        let set = |value: Value| desk.set(&key, &value).ok();
        match entry {
            Entry::Optional(_) | Entry::Numbers(_) if text.is_empty() => {
                set(Value::Null).or_else(|| set(Value::Array(Vec::new()))).ok_or(f64::EXPECTED)
            }
            Entry::Numbers(_) => {
                let numbers =
                    <Vec<f64>>::parse(&text.replace(", ", " ")).ok_or(<Vec<f64>>::EXPECTED)?;
                set(numbers.into_iter().map(number).collect())
                    .ok_or("type numbers as the hint says")
            }
            Entry::Whole => {
                usize::parse(&text).and_then(|whole| set(whole.into())).ok_or(usize::EXPECTED)
            }
            _ => set(number(f64::parse(&text).ok_or(f64::EXPECTED)?)).ok_or(usize::EXPECTED),
        }
    });
    let placeholder = Signal::derive(move || match control.get().entry {
        Entry::Optional(instead) | Entry::Numbers(instead) => instead,
        _ => String::new(),
    });
    let (text, whole) = (
        Signal::derive(move || spell(&value.read())),
        control.get_untracked().entry == Entry::Whole,
    );
    view! { <TextInput id=id whole=whole placeholder=placeholder value=text commit=commit /> }
        .into_any()
}

fn choice(desk: Desk, id: String, control: Memo<Control>, value: Memo<Value>) -> AnyView {
    let options = Memo::new(move |_| {
        let Entry::Choice(options) = control.get().entry else { return Vec::new() };
        let option = |(json, name): (String, String)| {
            (serde_json::from_str(&json).unwrap_or(Value::Null), name)
        };
        options.into_iter().map(option).collect()
    });
    let names = Signal::derive(move || options.get().into_iter().map(|(_, name)| name).collect());
    let chosen = Signal::derive(move || {
        let value = value.get();
        let is_same =
            |own: &Value| *own == value || own.is_number() && own.as_f64() == value.as_f64();
        options.read().iter().position(|(own, _)| is_same(own))
    });
    let choose = Callback::new(move |index: usize| {
        _ = desk.set(&control.get().key, &options.get()[index].0)
    });
    view! { <Choice id=id options=names chosen=chosen choose=choose /> }.into_any()
}

/// Half a rule is seldom a rule, so the text is taken when the field is left.
fn lines(desk: Desk, id: String, control: Memo<Control>, value: Memo<Value>) -> AnyView {
    let hint_id = hint_of(&id);
    let take = move |event| {
        let key = control.get().key;
        _ = desk.set(&key, &event_target_value(&event).into());
        // Text that is named after a method is that method's, and should be seen to act.
        let own = desk.methods().into_iter().find(|method| key.rsplit('.').next() == Some(method));
        own.inspect(|method| desk.viewer.method.set(method.to_string()));
    };
    view! {
        <div class="lines">
            <textarea
                id=id
                aria-describedby=hint_id
                spellcheck="false"
                prop:value=move || spell(&value.read())
                on:change=take
            />
            <button>"Apply"</button>
        </div>
    }
    .into_any()
}

fn movements(desk: Desk, id: String, value: Memo<Value>) -> AnyView {
    let name = move || value.read().as_str().unwrap_or("Choose a file…").to_owned();
    let forget = move |()| desk.edit(|scenario| scenario.mobile.replace_movements(None));
    view! {
        <FilePicker
            id=id
            name="movements"
            on_files=move |files| desk.open_files(picked(files), Some(Contents::Movements))
        >
            {Icon::Open.view()}
            <span>{name}</span>
        </FilePicker>
        <Show when=move || value.read().is_string()>
            <IconButton icon=Icon::Close label="Go back to generated movements" action=forget />
        </Show>
    }
    .into_any()
}
