use leptos::prelude::*;
use quietmote_lab::{LayoutKind, NetworkSpec, Origin, PredictorKind, Sample, Source, TraceSpec};
use quietmote_models::gp::Kernel;
use quietmote_sim::topk::{Method, Rule};

use super::controls::{About, choice, decimals, whole, whole_input};
use crate::topk::inputs::Role;
use crate::topk::lab::Lab;
use crate::widgets::{Choice, Field, FilePicker, Icon, IconButton};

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

fn sample(lab: Lab) -> Option<Sample> {
    lab.setting(|scenario| match scenario.trace.source() {
        Ok(Source::Sample(sample)) => Some(sample),
        _ => None,
    })
}

#[component]
fn DataField() -> impl IntoView {
    let lab = Lab::current();
    let file = move || lab.setting(|scenario| scenario.trace.file.clone());
    let options = Signal::derive(move || {
        Sample::ALL.iter().map(|sample| sample.name().to_owned()).chain(file()).collect()
    });
    let chosen = Signal::derive(move || {
        Sample::ALL.iter().position(|&other| Some(other) == sample(lab)).or(Some(Sample::ALL.len()))
    });
    let choose = Callback::new(move |index: usize| {
        let Some(&sample) = Sample::ALL.get(index) else { return };
        let mut draft = lab.draft.get_untracked();
        let trace = TraceSpec { file: None, sample: Some(sample), ..draft.scenario.trace.clone() };
        lab.change_trace(&mut draft, trace, &[]);
        lab.propose(draft);
    });
    let hint = Signal::derive(move || match sample(lab) {
        Some(sample) => sample.summary().to_owned(),
        None => {
            let notes =
                lab.shown.with(|shown| shown.as_ref().map(|shown| shown.setup.notes.join(" ")));
            format!("Your file stays in this browser. {}", notes.unwrap_or_default())
        }
    });
    view! {
        <Field
            id="trace.sample"
            label="Data"
            hint=hint
            error=lab.error_at("trace trace.file trace.sample")
        >
            <Choice id="trace.sample" options=options chosen=chosen choose=choose />
        </Field>
    }
}

const LAYOUTS: [(LayoutKind, &str, &str); 4] = [
    (LayoutKind::Grid, "Grid", "Each node reaches its four neighbours."),
    (LayoutKind::Star, "Star", "Every node is one hop from the base station."),
    (LayoutKind::Random, "Random", "Scattered nodes link to those in radio range."),
    (LayoutKind::Positions, "From a file", "Rows of a node's id, x and y, in metres."),
];

#[component]
fn NetworkFields() -> impl IntoView {
    let lab = Lab::current();
    let kind = Memo::new(move |_| lab.setting(|scenario| scenario.network.kind()));
    let chosen = Signal::derive(move || LAYOUTS.iter().position(|layout| layout.0 == kind.get()));
    let choose = Callback::new(move |index: usize| {
        lab.edit(|scenario| {
            let positions = scenario.network.positions.take();
            scenario.network =
                NetworkSpec { layout: Some(LAYOUTS[index].0), positions, ..NetworkSpec::default() };
        });
    });
    let hint = Signal::derive(move || LAYOUTS[chosen.get().unwrap_or(0)].2.to_owned());
    let file = move || {
        lab.setting(|scenario| scenario.network.positions.clone())
            .unwrap_or("Choose a file…".into())
    };
    let has_range =
        Memo::new(move |_| matches!(kind.get(), LayoutKind::Random | LayoutKind::Positions));
    view! {
        <Field
            id="network.layout"
            label="Network"
            hint=hint
            error=lab.error_at("network.positions")
        >
            <Choice
                id="network.layout"
                options=LAYOUTS.map(|layout| layout.1.to_owned()).to_vec()
                chosen=chosen
                choose=choose
            />
        </Field>
        <div class="positions" hidden=move || kind.get() != LayoutKind::Positions>
            <FilePicker
                name="positions"
                on_files=move |files| lab.open_files(files, Some(Role::Positions))
            >
                {Icon::Open.view()}
                <span>{file}</span>
            </FilePicker>
        </div>
        <Show when=move || {
            has_range.get()
        }>
            {decimals(
                About("network.range_m", "Radio range", "In metres."),
                |scenario| scenario.network.range_m.map(|range_m| [range_m]),
                |scenario, range| scenario.network.range_m = range.map(|[range_m]| range_m),
                |layout| format!("({:.1})", layout.range_m),
            )}
            {decimals(
                About("network.base", "Base station", "Its x and y, with a space between."),
                |scenario| scenario.network.base,
                |scenario, base| scenario.network.base = base,
                |layout| format!("({:.1} {:.1})", layout.base.x, layout.base.y),
            )}
        </Show>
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
            {decimals(
                About(
                    "topk.range_width",
                    "Range width",
                    "For range caching. Automatic is the best with hindsight.",
                ),
                |scenario| scenario.topk.range_width.map(|width| [width]),
                |scenario, width| scenario.topk.range_width = width.map(|[width]| width),
                |_| String::new(),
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
