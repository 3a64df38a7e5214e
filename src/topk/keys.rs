//! The keyboard. Page Up and Page Down are what a presenter's remote sends.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use super::lab::Lab;

pub const KEYS: [(&str, &str); 7] = [
    ("Space", "Play or pause"),
    ("← →", "One epoch back or on"),
    (".", "One round of messages on"),
    ("P N", "Previous or next violation; also Page Up and Page Down"),
    ("Home End", "First or last epoch"),
    ("+ −", "Zoom the filter windows"),
    ("Esc", "Clear the selected node"),
];

impl Lab {
    pub fn listen_to_keys(self) {
        // A clicked button would keep the focus, and Space would press it again instead of playing.
        _ = window_event_listener(leptos::ev::click, |event| {
            let button = document()
                .active_element()
                .filter(|element| element.matches("button:not(dialog *)") == Ok(true));
            if let Some(button) = button.filter(|_| event.detail() > 0) {
                _ = button.unchecked_into::<HtmlElement>().blur();
            }
        });
        _ = window_event_listener(leptos::ev::keydown, move |event| {
            if is_for_a_control(&event) || event.ctrl_key() || event.meta_key() || event.alt_key() {
                return;
            }
            match event.key().as_str() {
                " " => self.player.toggle_play(),
                "ArrowLeft" => self.player.step_back(),
                "ArrowRight" => self.player.step(),
                "." => self.step_round(),
                "p" | "P" | "PageUp" => self.go_to_violation(false),
                "n" | "N" | "PageDown" => self.go_to_violation(true),
                "Home" => self.player.seek(0),
                "End" => self.player.seek(usize::MAX),
                "+" | "=" => self.player.zoom(0.8),
                "-" => self.player.zoom(1.25),
                "Escape" => self.player.node.set(None),
                _ => return,
            }
            event.prevent_default();
        });
    }
}

fn is_for_a_control(event: &KeyboardEvent) -> bool {
    let controls = match event.key().as_str() {
        " " => "dialog, select, input:not([type=range]), button, summary",
        key if key.chars().count() == 1 => "dialog, select, input:not([type=range])",
        _ => "dialog, select, input",
    };
    event_target::<Element>(event).closest(controls).is_ok_and(|control| control.is_some())
}
