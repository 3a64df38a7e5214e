//! The lab's own keys.

use leptos::prelude::*;
use quietmote_lab::Inspector;
use web_sys::KeyboardEvent;

use super::lab::Lab;
use crate::shell::is_command;

pub const KEYS: [(&str, &str); 15] = [
    ("Space", "Play or pause"),
    ("← →", "One epoch back or on"),
    (", .", "One round of messages back or on"),
    ("P N", "Previous or next violation"),
    ("PgUp PgDn", "The same, or a lesson's steps"),
    ("Home End", "First or last epoch"),
    ("[ ]", "Select the next higher or lower node"),
    ("↑ ↓", "Raise or lower its reading"),
    ("Shift Arrow", "Move it, or else the base station"),
    ("Ctrl Z", "Undo an edit; with Shift, redo it"),
    ("K", "What the base station knows"),
    ("W G", "Why it decided; a node's Gaussian process"),
    ("C", "Compare with another method"),
    ("+ −", "Zoom the filter windows"),
    ("Esc", "Clear the selected node, or stop presenting"),
];

impl Lab {
    pub fn take_key(self, key: &str, event: &KeyboardEvent) -> Option<()> {
        let (player, has_node) = (self.player, self.player.node.get().is_some());
        match key {
            "z" if is_command(event) && !event.shift_key() => self.undo(),
            "z" | "y" if is_command(event) => self.redo(),
            "arrowleft" if event.shift_key() => self.push_place(-1.0, 0.0),
            "arrowright" if event.shift_key() => self.push_place(1.0, 0.0),
            "arrowup" if event.shift_key() => self.push_place(0.0, 1.0),
            "arrowdown" if event.shift_key() => self.push_place(0.0, -1.0),
            "arrowup" | "arrowdown" if has_node => {
                self.nudge(if key == "arrowup" { 1.0 } else { -1.0 })
            }
            " " => player.toggle_play(),
            "arrowleft" => player.step_back(),
            "arrowright" => player.step(),
            "." => self.step_round(),
            "," => self.step_round_back(),
            "p" | "n" => self.go_to_violation(key == "n"),
            "home" => player.seek(0),
            "end" => player.seek(usize::MAX),
            "+" | "=" => player.zoom(0.8),
            "-" => player.zoom(1.25),
            "[" | "]" => self.select_beside(key == "]"),
            "k" => player.look(|lenses| lenses.knows ^= true),
            "w" => player.toggle_inspector(Inspector::Decision),
            "g" => player.toggle_inspector(Inspector::Model),
            "c" => self.toggle_rival(),
            "escape" if has_node => player.node.set(None),
            _ => return None,
        }
        Some(())
    }
}
