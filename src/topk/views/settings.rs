use leptos::prelude::*;
use quietmote_lab::{Origin, PredictorKind};
use quietmote_models::gp::Kernel;
use quietmote_sim::topk::{Method, Rule};

use super::controls::{About, choice, optional, whole, whole_input};
use super::sources::{DataField, NetworkFields, sample};
use crate::topk::lab::Lab;
use crate::widgets::{Choice, Field, Icon, IconButton};

#[component]
pub fn Settings() -> impl IntoView {
    view! {
        <aside class="settings" aria-label="Settings">
            <DataField />
            <NetworkFields />
            {whole(
                About("topk.k", "k", "How many of the highest readings to rank."),
                |scenario| &mut scenario.topk.k,
            )}
            <MethodField />
            {whole(
                About(
                    "topk.history",
                    "History",
                    "Leading epochs that train the forecasts and are not metered.",
                ),
                |scenario| &mut scenario.topk.history,
            )}
            <MoreSettings />
        </aside>
    }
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
    let choose = Callback::new(move |index: usize| lab.player.method.set(methods.get()[index]));
    let hint = Signal::derive(move || {
        let remark = lab.watched_report().and_then(|report| report.remark.clone());
        format!("{} {}", lab.player.method.get().summary(), remark.unwrap_or_default())
    });
    view! {
        <Field id="method" label="Method to watch" hint=hint error=None>
            <Choice id="method" options=options chosen=chosen choose=choose />
        </Field>
    }
}

#[component]
fn MoreSettings() -> impl IntoView {
    let lab = Lab::current();
    let is_generated = Memo::new(move |_| {
        sample(lab).is_some_and(|sample| matches!(sample.origin(), Origin::Generated(_)))
    });
    let reseed = move |()| {
        lab.edit(|scenario| scenario.seed = u64::from(getrandom::u32().unwrap_or(0) % 100_000))
    };
    view! {
        <details>
            <summary>"More settings"</summary>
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
            <Field
                id="seed"
                label="Seed"
                hint="Decides synthetic data and random places."
                error=None
            >
                {whole_input("seed", |scenario| &mut scenario.seed)}
                <IconButton icon=Icon::Dice label="Draw a new seed" action=reseed />
            </Field>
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
                |_| None,
            )}
            <fieldset>
                <legend>"Methods to compare"</legend>
                {Method::ALL
                    .iter()
                    .map(|&method| view! { <MethodCheck method=method /> })
                    .collect_view()}
            </fieldset>
        </details>
    }
}

#[component]
fn MethodCheck(method: Method) -> impl IntoView {
    let lab = Lab::current();
    let toggle = move |event| {
        lab.edit(|scenario| {
            let methods = &mut scenario.topk.methods;
            methods.retain(|&other| other != method);
            methods.extend(event_target_checked(&event).then_some(method));
            methods.sort();
        });
    };
    let is_on = move || lab.setting(|scenario| scenario.topk.methods.contains(&method));
    view! {
        <label class="check">
            <input type="checkbox" prop:checked=is_on on:change=toggle />
            {method.name()}
        </label>
    }
}
