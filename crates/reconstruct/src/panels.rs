//! The main picture and the tabs.

mod latents;
mod picture;
mod reduction;
mod sharing;
mod tables;
mod training;
mod trust;

use quietmote_lab::reconstruct::Method;
use quietmote_lab::{Look, Panel, Progress, Scope, Tab, Words};

use crate::Reconstruct;
use crate::methods::Model;

/// A failure is a sentence, which the panel shows in place of its pictures.
type Draw = fn(&Reconstruct, &Look, Progress) -> Result<Panel, String>;

const TABS: [(&str, &str, Scope, Draw); 6] = [
    ("sharing", "Sharing", Scope::Method, sharing::panel),
    ("latents", "Latents", Scope::Method, latents::panel),
    ("training", "Training", Scope::Method, training::panel),
    ("reduction", "Reduction", Scope::Survey, reduction::panel),
    ("trust", "Trust", Scope::Survey, trust::panel),
    ("tables", "Tables", Scope::Survey, tables::panel),
];

pub fn tabs() -> Vec<Tab> {
    TABS.map(|(id, name, scope, _)| Tab::new(id, name, scope)).into()
}

pub fn panel(study: &Reconstruct, id: &str, look: &Look, progress: Progress) -> Panel {
    let tab = TABS.into_iter().find(|tab| tab.0 == id);
    let (name, draw) =
        tab.map_or(("Readings", picture::panel as Draw), |(_, name, _, draw)| (name, draw));
    draw(study, look, progress)
        .unwrap_or_else(|cause| Panel::new(name, "").saying(Words::Warning(cause)))
}

/// Of the pictured trial.
fn model<'a>(
    study: &'a Reconstruct,
    method: Method,
    progress: Progress,
) -> Result<&'a Model, String> {
    let model = study.shown().fit(method, progress)?.model.as_ref();
    model.ok_or_else(|| "No channel varies, so there is nothing to learn.".to_owned())
}

/// The names of the pictured trial's outputs.
fn output_names(study: &Reconstruct) -> Vec<String> {
    let trial = study.shown();
    trial.seen.outputs.iter().map(|&channel| trial.frame.name(channel).to_owned()).collect()
}

/// The watched method if it is a Gaussian process, and otherwise MOGP.
fn process(look: &Look) -> Method {
    Method::from_id(&look.method).filter(|&method| method == Method::Gp).unwrap_or(Method::Mogp)
}
