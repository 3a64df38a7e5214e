//! The keyboard, and a presenter's remote, which is a keyboard with four keys.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use super::views::Parts;
use super::{Sheet, Shell};

pub const KEYS: [(&str, &str); 3] =
    [("L", "Lessons"), ("F", "Present; then B blanks the screen"), ("?", "This help")];

/// Many keyboards type brackets with AltGr, which Windows reports as Ctrl.
pub fn is_command(event: &KeyboardEvent) -> bool {
    (event.ctrl_key() || event.meta_key()) && !event.get_modifier_state("AltGraph")
}

impl Shell {
    pub fn listen_to_keys(self, parts: impl Fn() -> Parts + 'static) {
        // A clicked button would keep the focus, and Space would press it again instead of playing.
        _ = window_event_listener(leptos::ev::click, |event| {
            let control = document().active_element().filter(|element| {
                element.matches(":is(button, [role=switch]):not(dialog *)") == Ok(true)
            });
            if let Some(control) = control.filter(|_| event.detail() > 0) {
                _ = control.unchecked_into::<HtmlElement>().blur();
            }
        });
        _ = window_event_listener(leptos::ev::keydown, move |event| {
            if !is_for_a_control(&event)
                && !event.alt_key()
                && self.obey_key(&event, parts()).is_some()
            {
                event.prevent_default();
            }
        });
    }

    /// `None` for a key that is the browser's.
    fn obey_key(self, event: &KeyboardEvent, parts: Parts) -> Option<()> {
        let (key, class) = (event.key().to_lowercase(), self.class);
        let pass_on = |key: &str| parts.take_key.run((key.to_owned(), event.clone()));
        let is_presenting = class.is_presenting();
        match &key[..] {
            "z" | "y" if is_command(event) => return pass_on(&key),
            _ if is_command(event) || self.is_sweeping() && !["?", "l"].contains(&&key[..]) => {
                return None;
            }
            _ if class.is_blank.get() => class.is_blank.set(false),
            "b" | "." if is_presenting => class.is_blank.set(true),
            "f5" if is_presenting => return pass_on(" "),
            "arrowleft" | "arrowright" if is_presenting && !event.shift_key() => {
                self.use_remote(key == "arrowright")
            }
            "pageup" | "pagedown" => self.use_remote(key == "pagedown"),
            "l" => self.sheet.set(Some(Sheet::Lessons)),
            "?" => self.sheet.set(Some(Sheet::Help)),
            "f" => class.present(!is_presenting),
            "escape" => pass_on(&key).unwrap_or_else(|| class.present(false)),
            _ => return pass_on(&key),
        }
        Some(())
    }
}

fn is_for_a_control(event: &KeyboardEvent) -> bool {
    let typed_in = "dialog, textarea, input:not([type=range], [type=checkbox])";
    let also = match event.key().as_str() {
        " " => "select, [type=checkbox], button, summary",
        "PageUp" | "PageDown" | "Escape" => "dialog",
        key if key.chars().count() == 1 => "select",
        "ArrowUp" | "ArrowDown" => "select, [type=range], [tabindex='0']",
        _ => "select, [type=range]",
    };
    let control = event_target::<Element>(event).closest(&format!("{typed_in}, {also}"));
    control.is_ok_and(|control| control.is_some())
}
