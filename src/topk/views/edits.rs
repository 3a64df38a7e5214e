//! The tools for changing readings by hand, and the list of changes.

use leptos::html;
use leptos::prelude::*;
use quietmote_charts::format;
use quietmote_lab::{BASE_ID, Edit};

use crate::bundles::deferred;
use crate::shell::views::controls::Typed;
use crate::topk::lab::Lab;
use crate::topk::player::Mode;
use crate::topk::touch::Disturbance;
use crate::widgets::{Dialog, Icon, IconButton};

#[component]
pub fn EditBar() -> impl IntoView {
    let lab = Lab::current();
    let has_node = Memo::new(move |_| lab.player.node.get().is_some());
    let count =
        Memo::new(move |_| lab.setting(|scenario| scenario.edits.len()) - lab.given_edits());
    let advice = move || match (lab.player.knows.get(), lab.player.mode.get()) {
        (true, _) => "Each bar is where that node's reading must lie",
        (false, Mode::Playing) => "Pause, then drag a reading up or down",
        (false, _) => "Drag a ringed reading, or select a node to disturb it",
    };
    let is_idle = Signal::derive(move || count.get() == 0 && lab.touch.undone.read().is_empty());
    let open = RwSignal::new(false);
    view! {
        <NodePicker />
        <Show when=move || has_node.get() fallback=move || view! { <p class="advice">{advice}</p> }>
            {deferred!(view! { <Tools /> })}
        </Show>
        <span class="history" hidden=is_idle>
            <button
                class="quiet count"
                disabled=move || count.get() == 0
                on:click=move |_| open.set(true)
            >
                {move || format::count(count.get(), "edit")}
            </button>
            <IconButton
                icon=Icon::Undo
                label="Undo"
                disabled=Signal::derive(move || count.get() == 0)
                action=move |()| lab.undo()
            />
            <IconButton
                icon=Icon::Redo
                label="Redo"
                disabled=Signal::derive(move || lab.touch.undone.read().is_empty())
                action=move |()| lab.redo()
            />
        </span>
        {deferred!(if open.get(), |open: RwSignal<bool>| view! { <Dialog title="Your edits" open=open><EditList /></Dialog> })}
    }
}

#[component]
fn NodePicker() -> impl IntoView {
    let (lab, select) = (Lab::current(), NodeRef::<html::Select>::new());
    let ids = Memo::new(move |_| {
        lab.shown.get().map(|shown| shown.setup.nodes.clone()).unwrap_or_default()
    });
    // Thousands of options are quicker made directly than as views.
    Effect::new(move || {
        let Some(select) = select.get() else { return };
        select.set_length(1);
        for id in ids.read().iter() {
            let option = web_sys::HtmlOptionElement::new_with_text(&format!("Node {id}"));
            _ = option.map(|option| select.append_child(&option));
        }
        Effect::new(move || {
            select.set_selected_index(lab.player.node.get().map_or(0, |node| node as i32 + 1))
        });
    });
    let choose = move |event| {
        let index = event_target::<web_sys::HtmlSelectElement>(&event).selected_index();
        lab.player.node.set(usize::try_from(index - 1).ok());
    };
    view! {
        <select node_ref=select aria-label="Selected node" on:change=choose>
            <option>"Node…"</option>
        </select>
    }
}

#[component]
fn Tools() -> impl IntoView {
    let lab = Lab::current();
    let tool = move |(kind, name, about): (Disturbance, &'static str, &'static str)| {
        view! {
            <button title=about on:click=move |_| lab.disturb(kind)>
                {name}
            </button>
        }
    };
    let tools = [
        (Disturbance::Spike, "Spike", "Change its reading in this epoch alone"),
        (Disturbance::Drift, "Drift", "Move it steadily over the next 20 epochs"),
        (Disturbance::Noise, "Noise", "Shake it for the next 20 epochs"),
    ];
    let fail = move |event| {
        let select = event_target::<web_sys::HtmlSelectElement>(&event);
        lab.disturb(if select.selected_index() == 1 {
            Disturbance::Crash
        } else {
            Disturbance::Stick
        });
        select.set_selected_index(0);
    };
    let set_size = move |event| {
        let text = event_target_value(&event);
        let size = <f64 as Typed>::parse(text.trim());
        lab.touch.size.set(size);
        let is_typo = size.is_none() && !text.trim().is_empty();
        is_typo.then(|| lab.say("The size must be a number, such as 1.5 or -2."));
    };
    view! {
        <span class="tools" role="group" aria-label="Change the selected node's readings">
            <IconButton icon=Icon::Up label="Raise its reading" action=move |()| lab.nudge(1.0) />
            <IconButton
                icon=Icon::Down
                label="Lower its reading"
                action=move |()| lab.nudge(-1.0)
            />
            {tools.map(tool)}
            <input
                aria-label="Size of a spike, drift or noise"
                title="In the readings' unit. Left empty, it suits the chart."
                placeholder="size"
                prop:value=move || lab.touch.size.get().map(|size| size.spell()).unwrap_or_default()
                on:change=set_size
            />
            <select class="faults" aria-label="Make the node fail" on:change=fail>
                <option>"Fail…"</option>
                <option>"Crash"</option>
                <option>"Stick"</option>
            </select>
        </span>
    }
}

#[component]
fn EditList() -> impl IntoView {
    let lab = Lab::current();
    let count = move || lab.setting(|scenario| scenario.edits.len());
    let rows = move || {
        let row = |(index, edit): (usize, &Edit)| {
            view! {
                <li>
                    <span>{lab.describe(edit)}</span>
                    <IconButton
                        icon=Icon::Bin
                        label="Remove this edit"
                        action=move |()| lab.remove_edits(index..index + 1)
                    />
                </li>
            }
        };
        lab.setting(|scenario| scenario.edits.iter().enumerate().map(row).collect_view())
    };
    view! {
        <p>"They travel in the link and in a saved scenario. The data itself stays as it was."</p>
        <ol class="files">{rows}</ol>
        <div class="actions">
            <button disabled=move || count() == 0 on:click=move |_| lab.remove_edits(0..count())>
                "Remove all"
            </button>
        </div>
    }
}

impl Lab {
    pub fn describe(self, edit: &Edit) -> String {
        let unit = &self.shown.get().map(|shown| shown.setup.unit.clone()).unwrap_or_default();
        let who = if edit.node() == BASE_ID {
            "The base station".to_owned()
        } else {
            format!("Node {}", edit.node())
        };
        let signed =
            |by: f64| format!("{}{}", if by > 0.0 { "+" } else { "" }, format::quantity(by, unit));
        let what = match *edit {
            Edit::Shift { epoch, by, .. } => format!("{} from epoch {epoch} on", signed(by)),
            Edit::Spike { epoch, by, .. } => format!("a spike of {} at epoch {epoch}", signed(by)),
            Edit::Drift { epoch, by, over, .. } => format!(
                "a drift of {} over {} from epoch {epoch}",
                signed(by),
                format::count(over, "epoch")
            ),
            Edit::Noise { epoch, by, over, .. } => format!(
                "noise of {} for {} from epoch {epoch}",
                format::quantity(by.abs(), unit),
                format::count(over, "epoch")
            ),
            Edit::Crash { epoch, .. } => format!("crashes at epoch {epoch}"),
            Edit::Stick { epoch, .. } => format!("its sensor sticks at epoch {epoch}"),
            Edit::Move { to: [x, y], .. } => {
                format!("moved to ({}, {}) m", format::number(x), format::number(y))
            }
        };
        format!("{who}: {what}")
    }
}
