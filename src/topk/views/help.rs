use leptos::prelude::*;

use crate::bundles::deferred;
use crate::topk::keys::KEYS;

pub fn help() -> AnyView {
    crate::shell::views::help(|| deferred!(words()), &KEYS)
}

fn words() -> AnyView {
    view! {
        <p>
            "Every epoch, each sensor node takes a reading, and the base station must name "
            "the k highest in order. " "Radio messages drain the batteries, so each node gets a "
            <b>"filter"</b> ": while its reading stays inside, it says nothing."
        </p>
        <p>
            "A reading that leaves its filter is a " <b>"violation"</b>
            ". The node reports it, the base station probes whoever is now in doubt, and new "
            "filters go out. " "A violation is " <b>"internal"</b>
            " if it stays within the top k, a " <b>"join"</b> " if it enters from below, and a "
            <b>"leave"</b> " if it drops out. One that stays below the top k is " <b>"outside"</b>
            "."
        </p>
        <p>
            "In the filter windows, the grey band is the one filter shared by all nodes "
            "outside the top k, "
            "and the fan is the base station's 95% forecast. On the map, BS is the base station and a node's ring is its battery."
        </p>
        <p>
            <b>"Try it."</b>
            " Pause and drag a ringed reading out of its band, or drag a node or the base station across the map. "
            "The rest of the run is recomputed, and your edits travel in the link."
        </p>
        <p>
            <b>"TAG"</b>
            " is tiny aggregation, and "
            <b>"FILA"</b>
            " filter-based monitoring. "
            <b>"DAFM"</b>
            " and "
            <b>"FUGPR"</b>
            " (filter updating by Gaussian process regression) may skip an update. Their "
            "expected cost is that of "
            "the update, if any, and of the next violation times its chance."
        </p>
    }
    .into_any()
}
