//! The lab's views, one file each.

mod advice;
mod errors;
mod export;
mod frontier;
mod grey;
mod paper;
mod picture;

use quietmote_lab::duty::{DutySpec, Method};
use quietmote_lab::{Change, Gesture, Look, Panel, Progress, Scenario, Scope, Tab, Words};

use crate::Duty;
use crate::device::{Channel, Device};

/// A panel, or a sentence on why there is none.
type Draw = fn(&View, Progress) -> Result<Panel, String>;

const TABS: [(&str, &str, Scope, Draw); 6] = [
    ("frontier", "Frontier", Scope::Survey, frontier::panel),
    ("advice", "Advice", Scope::Survey, advice::panel),
    ("errors", "Errors", Scope::Survey, errors::panel),
    ("grey", "Grey steps", Scope::Cursor, grey::panel),
    ("paper", "Paper", Scope::Survey, paper::panel),
    ("export", "Export", Scope::Method, export::panel),
];

/// A look, resolved against the study.
struct View<'a> {
    duty: &'a Duty,
    device: &'a Device,
    look: &'a Look,
    method: Method,
    /// The selected channel, and its place.
    channel: &'a Channel,
    selected: usize,
    cursor: usize,
}

impl<'a> View<'a> {
    fn new(duty: &'a Duty, look: &'a Look) -> Self {
        let (device, selected) = (&duty.device, duty.device.selected(look.channel.as_ref()));
        let method = Method::from_id(&look.method).unwrap_or(Method::Gm);
        let cursor = (look.cursor as usize).min(device.epochs() - 1);
        Self { duty, device, look, method, channel: &device.channels[selected], selected, cursor }
    }

    /// Takes on these settings, and watches `method`.
    fn change(&self, method: Method, spec: &DutySpec, hint: String) -> Change {
        let mut methods = self.device.spec.methods.clone();
        methods.extend((!methods.contains(&method)).then_some(method));
        let duty = DutySpec { methods, ..spec.clone() };
        let change = Change::to(Scenario { duty, ..self.duty.scenario.clone() });
        Change { method: Some(method.card().id.to_owned()), hint: Some(hint), ..change }
    }
}

pub fn tabs() -> Vec<Tab> {
    TABS.iter().map(|&(id, name, scope, _)| Tab::new(id, name, scope)).collect()
}

pub fn panel(duty: &Duty, id: &str, look: &Look, progress: Progress) -> Panel {
    let view = View::new(duty, look);
    let tab = TABS.iter().find(|tab| tab.0 == id);
    let (name, draw) =
        tab.map_or((view.method.card().name, picture::panel as Draw), |tab| (tab.1, tab.3));
    draw(&view, progress).unwrap_or_else(|cause| Panel::new(name, "").saying(Words::Warning(cause)))
}

pub fn touch(duty: &Duty, id: &str, look: &Look, gesture: Gesture) -> Option<Change> {
    let view = View::new(duty, look);
    match id {
        _ if gesture.to.is_some() => None,
        Panel::PICTURE => picture::touch(&view, gesture),
        "frontier" => frontier::touch(&view, gesture),
        "paper" => paper::touch(&view, gesture),
        _ => None,
    }
}
