//! A sweep on screen: what to vary above, and the means below.

mod axes;
mod outcome;

use leptos::prelude::*;
use quietmote_charts::{Size, Spot, SweepChart, Xy, format};
use quietmote_lab::{Lab, Preset, Summary, SweepView};

pub use self::axes::typed_values;
use self::outcome::{Failures, Footer};
use crate::shell::Shell;
use crate::shell::opening::picked;
use crate::shell::sweeping::{Progress, Results};
use crate::widgets::{
    Canvas, ChartMenu, FilePicker, Pair, Surface, Tip, Tooltip, pointer_at, sentence,
};

#[component]
pub fn SweepBoard() -> impl IntoView {
    let shell = Shell::current();
    let preset = move |(preset, _, name): (Preset, &str, &'static str)| {
        let is_on = move || {
            shell.setting(|scenario| {
                scenario.title.as_ref().is_some_and(|title| title.starts_with(name))
            })
        };
        view! {
            <button
                aria-pressed=move || is_on().to_string()
                on:click=move |_| shell.apply_preset(preset)
            >
                {name}
            </button>
        }
    };
    view! {
        <div class="board sweep">
            <section class="panel plan">
                <header>
                    <h2>"Sweep"</h2>
                    <p>
                        "Every combination of these values is run, with the other settings as they are"
                    </p>
                </header>
                <axes::Axes />
                <div class="actions presets" hidden=move || shell.lab.get() != Lab::Topk>
                    <span class="quietly">
                        "The FUGPR paper's figures, on your data if it is open:"
                    </span>
                    {Preset::ALL.map(preset)}
                </div>
                <div class="callout" hidden=move || !shell.sweep.awaits_intel.get()>
                    <p>
                        <b>"This is a synthetic stand-in."</b>
                        " For the real figure, open data.txt and mote_locs.txt together, as the Intel Berkeley Research Shell published them."
                    </p>
                    <FilePicker
                        name="intel"
                        multiple=true
                        on_files=move |files| shell.open_files(picked(files), None)
                    >
                        "Open the two files…"
                    </FilePicker>
                </div>
            </section>
            <ChartPanel />
        </div>
    }
}

#[component]
fn ChartPanel() -> impl IntoView {
    let shell = Shell::current();
    let (results, size, pointer) =
        (shell.sweep.results, RwSignal::new(Size::default()), RwSignal::new(None::<Xy>));
    let view = Memo::new(move |_| shell.class.room.read().sweep.clone().unwrap_or_default());
    let change = move |change: &dyn Fn(&mut SweepView)| {
        _ = shell.class.room.write().sweep.as_mut().map(change)
    };
    let summary = Memo::new(move |_| {
        let (Results { plan, rows, .. }, SweepView { across, metric, .. }) =
            (&*results.read(), view.get());
        let points = rows.iter().map(|(point, rows)| (*point, &rows[..]));
        Some(Summary::new(plan.as_ref()?, points, across.as_deref(), metric.as_deref()))
    });
    let paint = move |show: Surface| {
        summary
            .read()
            .as_ref()
            .inspect(|summary| show(&SweepChart { summary, is_linear: view.read().is_linear }));
    };
    let is_linear = Memo::new(move |_| {
        let is_linear = view.read().is_linear;
        summary
            .read()
            .as_ref()
            .map_or(is_linear, |summary| !SweepChart { summary, is_linear }.is_logarithmic())
    });
    let spot = Memo::new(move |_| {
        let (summary, at) = (summary.read(), pointer.get()?);
        let chart = SweepChart { summary: summary.as_ref()?, is_linear: view.read().is_linear };
        let spot = chart.spot_near(size.get(), at)?;
        Some((spot.estimate.point, spot.method.to_owned(), tip(chart.summary, &spot, at)))
    });
    let open = move |event| {
        pointer.set(Some(pointer_at(&event)));
        spot.get().inspect(|(point, method, _)| shell.open_point(*point, method));
    };
    let title = Signal::derive(move || {
        let usual = summary
            .read()
            .as_ref()
            .map(|summary| format!("{} against {}", summary.metric.1, summary.label()));
        shell.setting(|scenario| scenario.title.clone()).or(usual).unwrap_or_default()
    });
    let keys = Memo::new(move |_| {
        shell.setting(|scenario| scenario.sweep.0.keys().cloned().collect::<Vec<_>>())
    });
    let across = move || {
        let option = |key: String| {
            let own = key.clone();
            view! {
                <option prop:selected=move || {
                    summary.read().as_ref().is_some_and(|summary| summary.key == own)
                }>{key}</option>
            }
        };
        keys.get().into_iter().map(option).collect_view()
    };
    let metrics = shell
        .lab
        .get_untracked()
        .profile()
        .metrics
        .iter()
        .map(|metric| {
            let is_chosen = move || view.read().metric.as_deref() == Some(metric.id);
            view! {
                <option value=metric.id prop:selected=is_chosen>
                    {metric.name}
                </option>
            }
        })
        .collect_view();
    let emptiness = move || {
        let summary = summary.read();
        let is_empty = summary.as_ref().is_some_and(|summary| {
            !summary.facets.is_empty()
                && summary.facets.iter().all(|facet| facet.estimates.is_empty())
        });
        let refusal = shell.sweep.refusal.get().map(|error| sentence(&error.message));
        let cause = match shell.lab.get() {
            Lab::Topk => {
                "Lifetimes need a battery: set its capacity under Battery, in the settings."
            }
            _ => "None of these runs has this figure.",
        };
        let is_done = shell.sweep.progress.get() == Progress::Done;
        let flat = summary.as_ref().filter(|summary| is_done && summary.is_flat()).map(|summary| {
            format!(
                "“{}” does not change this figure here. Try another, beside the title.",
                summary.key
            )
        });
        refusal.or(is_empty.then(|| cause.to_owned())).or(flat)
    };
    view! {
        <section class="panel means">
            <header>
                <h2>{title}</h2>
                <p />
                <select
                    aria-label="Metric"
                    on:change=move |event| change(
                        &|view| view.metric = Some(event_target_value(&event)),
                    )
                >
                    {metrics}
                </select>
                <select
                    aria-label="Along the chart"
                    hidden=move || keys.read().len() < 2
                    on:change=move |event| change(
                        &|view| view.across = Some(event_target_value(&event)),
                    )
                >
                    {across}
                </select>
                <Pair
                    label="Scale"
                    names=["Log", "Linear"]
                    second=is_linear
                    set=move |is_linear| change(&|view| view.is_linear = is_linear)
                />
                <ChartMenu
                    label="Sweep as a table or picture"
                    title=title
                    size=size
                    link=shell.scenario_link()
                    paint=paint
                />
            </header>
            <p class="callout" role="status" hidden=move || emptiness().is_none()>
                {emptiness}
            </p>
            <div
                class="stage"
                class:pointing=move || spot.read().is_some()
                hidden=move || summary.read().is_none()
                on:pointermove=move |event| pointer.set(Some(pointer_at(&event)))
                on:pointerleave=move |_| pointer.set(None)
                on:click=open
            >
                <Canvas size=size label="Each method's mean at each swept value" paint=paint />
                <Tooltip tip=Memo::new(move |_| spot.get().map(|(.., tip)| tip)) within=size />
            </div>
            <Failures />
            <Footer />
        </section>
    }
}

fn tip(summary: &Summary, Spot { method, value, estimate }: &Spot, at: Xy) -> Tip {
    let spell = |value: f64| match summary.metric.0 {
        id if id.ends_with("_mj") => format::energy(value),
        id if id.ends_with("_days") => format::days(Some(value)),
        _ => format::roughly(value),
    };
    let name = summary.lab.method(method).map_or(*method, |card| card.name);
    let mut rows = vec![(summary.metric.1, spell(estimate.mean))];
    rows.extend(estimate.margin.map(|margin| {
        ("95% interval", format!("± {} over {} seeds", spell(margin), estimate.runs))
    }));
    rows.push((
        "Click",
        if estimate.runs > 1 { "to watch the first" } else { "to watch this run" }.to_owned(),
    ));
    Tip::new(at, format!("{name}, {} = {}", summary.key, value.text()), rows)
}
