//! Settings beyond the paper's: other queries and radios, batteries, and faults.

use leptos::prelude::*;
use quietmote_lab::{LayoutKind, LossKind, RadioModel};
use quietmote_sim::topk::Filters;

use crate::bundles::deferred;
use crate::shell::views::controls::{About, choice, number, optional, section, whole};
use crate::shell::views::hardware;
use crate::topk::lab::Lab;

#[component]
pub fn Conditions() -> impl IntoView {
    [
        section("Query", || deferred!(query())),
        section("Radio", || deferred!(radio())),
        section("Battery", || deferred!(battery())),
        section("Faults", || deferred!(faults())),
    ]
}

fn query() -> AnyView {
    vec![
        choice(
            About("topk.lowest", "Rank", "For the lowest, the chart's axis runs downwards."),
            |scenario| &mut scenario.topk.lowest,
            &[(false, "The highest"), (true, "The lowest")],
        ),
        choice(
            About("topk.ordered", "Answer", "Without an order, the top k share one filter."),
            |scenario| &mut scenario.topk.ordered,
            &[(true, "In order"), (false, "As a set")],
        ),
        number(
            About("topk.tolerance", "Tolerance", "Readings this close may come in either order."),
            |scenario| &mut scenario.topk.tolerance,
        ),
        choice(
            About("topk.filters", "FILA's bounds", "Skewed gives more room to restless nodes."),
            |scenario| &mut scenario.topk.filters,
            &[(Filters::Uniform, "Midway"), (Filters::Skewed, "Skewed")],
        ),
        optional(
            About(
                "network.regions",
                "Regions",
                "Nodes report through the heads of k-means regions.",
            ),
            |scenario| &mut scenario.network.regions,
            || Some("none".to_owned()),
        ),
    ]
    .into_any()
}

fn radio() -> AnyView {
    let lab = Lab::current();
    let relays = move || {
        let has_relays = lab.setting(|scenario| scenario.radio.model == RadioModel::Lorawan)
            && lab.shown.get()?.setup.network.depth() > 1;
        let star = move |_| super::sources::choose_layout(lab, LayoutKind::Star);
        has_relays.then(|| {
            view! {
                <div class="field callout">
                    "LoRaWAN has no relays, but this network does."
                    <button on:click=star>"Make it a star"</button>
                </div>
            }
        })
    };
    hardware::radio(relays.into_any())
}

fn battery() -> AnyView {
    let shown = Lab::current().shown;
    hardware::battery("unlimited", Signal::derive(move || Some(shown.get()?.setup.epoch_seconds)))
}

fn faults() -> AnyView {
    const KINDS: [(LossKind, &str); 3] = [
        (LossKind::Uniform, "The same everywhere"),
        (LossKind::Distance, "By distance"),
        (LossKind::Links, "From the links file"),
    ];
    vec![
        number(
            About("faults.loss", "Loss", "The share of hops that are missed, from 0 to 1."),
            |scenario| &mut scenario.faults.loss,
        ),
        choice(
            About("faults.loss_by", "Losses are", "By distance, that share is lost at full range."),
            |scenario| &mut scenario.faults.loss_by,
            &KINDS,
        ),
        whole(
            About("faults.retries", "Retries", "For a message that is not acknowledged."),
            |scenario| &mut scenario.faults.retries,
        ),
        whole(
            About(
                "faults.refresh_epochs",
                "Refresh",
                "Every node reports afresh this often. To crash or stick a node, select it.",
            ),
            |scenario| &mut scenario.faults.refresh_epochs,
        ),
    ]
    .into_any()
}
