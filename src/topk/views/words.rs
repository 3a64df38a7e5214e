//! Words that share the colour of their marks, and light up with them.

use leptos::prelude::*;
use quietmote_charts::Mark;

use crate::browser::preferences::Preferences;
use crate::topk::lab::Lab;

fn colour_of(lab: Lab, mark: Mark) -> impl Fn() -> Option<String> + Copy {
    let preferences = Preferences::current();
    move || {
        let Mark::Node(node) = mark else { return None };
        Some(preferences.theme().hue(*lab.shown.get()?.setup.colours.get(node)?).to_string())
    }
}

/// A node's id. Pressing it selects the node.
pub fn node_name(node: usize) -> AnyView {
    let (lab, mark) = (Lab::current(), Mark::Node(node));
    let player = lab.player;
    let id = move || lab.shown.get()?.setup.nodes.get(node).cloned();
    view! {
        <button
            class="node"
            class:lit=move || player.lit_on(false) == Some(mark)
            style:color=colour_of(lab, mark)
            aria-pressed=move || (player.node.get() == Some(node)).to_string()
            on:click=move |_| player.toggle_node(Some(node))
            on:pointerenter=move |_| player.light(Some(mark), false)
            on:pointerleave=move |_| player.light(None, false)
            on:focus=move |_| player.light(Some(mark), false)
            on:blur=move |_| player.light(None, false)
        >
            {id}
        </button>
    }
    .into_any()
}

pub fn marked(text: String, mark: Mark, class: &'static str, is_rival: bool) -> AnyView {
    let lab = Lab::current();
    let player = lab.player;
    view! {
        <span
            class=class
            class:lit=move || player.lit_on(is_rival) == Some(mark)
            style:--mark=colour_of(lab, mark)
            on:pointerenter=move |_| player.light(Some(mark), is_rival)
            on:pointerleave=move |_| player.light(None, is_rival)
        >
            {text}
        </span>
    }
    .into_any()
}

/// A node that a lesson names, if the lab on screen has it.
pub fn node_word(id: &str) -> Option<AnyView> {
    let lab = Lab::current();
    let shown = lab.shown.get().filter(|_| lab.is_on_screen())?;
    shown.setup.nodes.iter().position(|other| other == id).map(node_name)
}
