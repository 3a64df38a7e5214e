use leptos::prelude::*;
use quietmote_lab::{Origin, PredictorKind};
use quietmote_models::gp::Kernel;
use quietmote_sim::topk::{Encoding, Method, Rule};

use super::blackboard::Blackboard;
use super::conditions::Conditions;
use super::sources::NetworkFields;
use crate::bundles::deferred;
use crate::shell::views::controls::{About, choice, optional, section, whole};
use crate::shell::views::{self as shared, DataField, methods_to_run, sample, seed_field};
use crate::topk::lab::Lab;
use crate::widgets::{Choice, Field};

pub fn settings() -> AnyView {
    let fields = view! {
        <DataField>
            <Blackboard />
        </DataField>
        <NetworkFields />
        {whole(About("topk.k", "k", "How many readings to rank."), |scenario| &mut scenario.topk.k)}
        <MethodField />
        {whole(
            About(
                "topk.history",
                "History",
                "Leading epochs that train the forecasts and are not metered.",
            ),
            |scenario| &mut scenario.topk.history,
        )}
        <Conditions />
        {section("More settings", || deferred!(more_settings()))}
    };
    shared::settings(fields.into_any())
}

#[component]
fn MethodField() -> impl IntoView {
    let lab = Lab::current();
    let methods = Memo::new(move |_| {
        lab.shown.get().map(|shown| shown.setup.methods.clone()).unwrap_or_default()
    });
    let options = Signal::derive(move || {
        methods.get().iter().map(|method| method.name().to_owned()).collect()
    });
    let chosen = Signal::derive(move || {
        methods.get().iter().position(|&method| method == lab.player.method.get())
    });
    let choose = Callback::new(move |index: usize| lab.player.watch(methods.get()[index]));
    let hint = Signal::derive(move || {
        let remark = lab.watched().report().and_then(|report| report.remark.clone());
        format!("{} {}", lab.player.method.get().summary(), remark.unwrap_or_default())
    });
    let rivals = Memo::new(move |_| {
        let others = methods.get().into_iter().filter(|&method| method != lab.player.method.get());
        [None].into_iter().chain(others.map(Some)).collect::<Vec<_>>()
    });
    let names = Signal::derive(move || {
        rivals.get().iter().map(|rival| rival.map_or("Nothing", Method::name).to_owned()).collect()
    });
    let rival = Signal::derive(move || {
        rivals.get().iter().position(|&rival| rival == lab.player.rival.get())
    });
    let compare = Callback::new(move |index: usize| lab.player.compare_with(rivals.get()[index]));
    view! {
        <Show when=move || !lab.is_sweeping()>
            <Field id="method" label="Method to watch" hint=hint error=None>
                <Choice id="method" options=options chosen=chosen choose=choose />
            </Field>
            <Field id="rival" label="Compare with" hint="Side by side, on one cursor." error=None>
                <Choice id="rival" options=names chosen=rival choose=compare />
            </Field>
        </Show>
    }
}

fn more_settings() -> impl IntoView {
    let lab = Lab::current();
    let is_generated = Memo::new(move |_| {
        sample(lab.shell).is_some_and(|sample| matches!(sample.origin(), Origin::Generated(_)))
    });
    view! {
            <Show when=move || {
                is_generated.get()
            }>
                {whole(
                    About("trace.nodes", "Nodes", "How many sensors to simulate."),
                    |scenario| &mut scenario.trace.nodes,
                )}
                {whole(
                    About("trace.epochs", "Epochs", "Readings for each node, with the history."),
                    |scenario| &mut scenario.trace.epochs,
                )}
            </Show>
            {seed_field()}
            {choice(
                About(
                    "topk.rule",
                    "Update rule",
                    "How DAFM and FUGPR weigh an update. As printed, it locks in stale filters.",
                ),
                |scenario| &mut scenario.topk.rule,
                &[(Rule::Priced, "Priced in mJ"), (Rule::Literal, "As printed in the paper")],
            )}
            {choice(
                About(
                    "topk.predictor",
                    "FUGPR's forecast",
                    "Swap it to see what the process earns.",
                ),
                |scenario| &mut scenario.topk.predictor,
                &[(PredictorKind::Gp, "Gaussian process"), (PredictorKind::LastValue, "Last value")],
            )}
            {choice(
                About("topk.kernel", "Kernel", "One length scale, or one for each lag."),
                |scenario| &mut scenario.topk.kernel,
                &[(Kernel::Isotropic, "Isotropic"), (Kernel::Ard, "ARD")],
            )}
            {optional(
                About(
                    "topk.range_width",
                    "Range width",
                    "For range caching. Automatic is the best with hindsight.",
                ),
                |scenario| &mut scenario.topk.range_width,
                || None,
            )}
            {choice(
                About(
                    "topk.encoding",
                    "Hush's messages",
                    "Plain fields show what the protocol earns alone.",
                ),
                |scenario| &mut scenario.topk.encoding,
                &[(Encoding::Compact, "Compact"), (Encoding::Plain, "4 bytes a field")],
            )}
            {methods_to_run(Method::ALL.iter().map(|&method| method.into()).collect())}
    }
}
