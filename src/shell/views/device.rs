//! Which part of a file with several nodes is the device.

use leptos::prelude::*;
use quietmote_lab::{Columns, TraceSpec};

use super::controls::{About, field};
use crate::reader::Loaded;
use crate::shell::Shell;
use crate::widgets::Choice;

const MOST_QUANTITIES: usize = 40;

/// Its name, with the values of `trace.node` and `trace.channel`.
type Device = (String, Option<String>, Option<String>);

fn devices(loaded: &Loaded, columns: Columns) -> Option<Vec<Device>> {
    let nodes = &loaded.alignment.as_ref().ok()?.channels;
    let mut quantities: Vec<&String> = Vec::new();
    for series in &loaded.inspection.as_ref()?.series {
        let is_new = quantities.len() < MOST_QUANTITIES && !quantities.contains(&&series.channel);
        quantities.extend(is_new.then_some(&series.channel));
    }
    quantities.truncate(if columns == Columns::Outputs && quantities.len() > 1 {
        MOST_QUANTITIES
    } else {
        0
    });
    let across = quantities
        .into_iter()
        .map(|name| (format!("Every node's {name}"), None, Some(name.clone())));
    let each = nodes.iter().map(|node| (node.clone(), Some(node.clone()), None));
    let all = [("Automatic".to_owned(), None, None)].into_iter().chain(across).chain(each);
    Some(if nodes.len() > 1 { all.collect() } else { Vec::new() })
}

/// `id` tells two such fields apart.
pub fn node_field(id: &'static str) -> AnyView {
    let shell = Shell::current();
    let all = Memo::new(move |earlier: Option<&Vec<Device>>| {
        match (&*shell.loaded.read(), shell.lab.get().columns_are()) {
            (None, _) | (_, Columns::Nodes) => Vec::new(),
            (Some(loaded), columns) => {
                devices(loaded, columns).or(earlier.cloned()).unwrap_or_default()
            }
        }
    });
    let options = Signal::derive(move || all.get().into_iter().map(|(name, ..)| name).collect());
    let chosen = Signal::derive(move || {
        let TraceSpec { node, channel, .. } = shell.setting(|scenario| scenario.trace.clone());
        all.read().iter().rposition(|own| own.1 == node && (own.2.is_none() || own.2 == channel))
    });
    let choose = Callback::new(move |index: usize| {
        let (_, node, channel) = all.read()[index].clone();
        shell.edit(|scenario| {
            let trace = TraceSpec { node, channel, channels: Vec::new(), ..scenario.trace.clone() };
            scenario.replace_trace(trace);
        })
    });
    let control =
        move || view! { <Choice id=id options=options chosen=chosen choose=choose /> }.into_any();
    let about = About(id, "Node", "The device to study, among those in your data.");
    view! { <Show when=move || !all.read().is_empty()>{field(about, control)}</Show> }.into_any()
}
