mod curves;

use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;
use quietmote_charts::{KindsChart, LifetimeChart, Size, format};
use quietmote_lab::{Inspector, Report, Scenario, Setup, nodes_csv, runs_csv, runs_json};
use quietmote_sim::topk::Method;

pub use self::curves::Curves;
use self::curves::pointing;
use super::results::ResultsTable;
use crate::browser::blob;
use crate::bundles::deferred;
use crate::topk::lab::Lab;
use crate::topk::wire::Request;
use crate::widgets::{Canvas, ChartMenu, Icon, IconButton, Pair, Surface};

/// A log of this many lines is about 1.7 GB, which is as much as a browser can be asked to hold.
const MAX_EXPORTED_MESSAGES: u64 = 20_000_000;

/// 2,000 mAh at 3 V.
const TWO_AA_CELLS_J: f64 = 21_600.0;
const MICA2_SLEEP_MW: f64 = 0.039;

#[component]
pub fn EnergyPanel(hidden: Signal<bool>) -> impl IntoView {
    let lab = Lab::current();
    let (player, size) = (lab.player, RwSignal::new(Size::default()));
    let (curves, by_kind) =
        (Curves::new(lab, size), Memo::new(move |_| player.lenses.read().kinds));
    let by_life = Memo::new(move |_| player.lenses.read().lifetimes);
    let has_star = move || lab.reports.read().values().any(|report| report.gave_up_skipping());
    let caption = move || {
        let setup = &lab.shown.get()?.setup;
        let query = format!("{} {}", if setup.is_lowest { "Lowest" } else { "Top" }, setup.k);
        Some(match (setup.expects_faults, has_star()) {
            (true, _) => format!("{query}, with acks and refreshes"),
            // The footnote needs the room.
            (false, true) => query,
            (false, false) => format!("{query}, {}", format::count(setup.epochs.len(), "epoch")),
        })
    };
    let export = move |_| match lab.watched().report() {
        Some(report) if report.messages > MAX_EXPORTED_MESSAGES => {
            lab.notice.set(Some(
                "this log is too long for a browser; write it with quietmote run --events".into(),
            ));
        }
        Some(report) => lab.send(&Request::Events(report.method), &[]),
        None => {}
    };
    let paint = move |show: Surface| {
        let reports = lab.reports.read();
        let (reports, watched) = (charted(lab, &reports), watched(lab));
        match (by_life.get(), by_kind.get()) {
            (true, _) => show(&LifetimeChart { reports, watched }),
            (false, true) => show(&KindsChart { reports, watched }),
            (false, false) => _ = curves.with_chart(|chart| show(&chart)),
        }
    };
    let show_lifetimes = move |_| {
        player.look(|lenses| lenses.lifetimes = true);
        if lab.setting(|scenario| scenario.battery.capacity_j.is_none()) {
            lab.say("Each node now has two AA cells, and draws a little while asleep. Battery, in the settings, changes both.");
            lab.edit(|Scenario { battery, .. }| {
                battery.capacity_j = Some(TWO_AA_CELLS_J);
                if battery.sleep_mw == 0.0 {
                    battery.sleep_mw = MICA2_SLEEP_MW;
                }
            });
        }
    };
    let title = Signal::derive(move || {
        match (by_life.get(), by_kind.get()) {
            (true, _) => "Lifetime",
            (false, true) => "Energy by kind of message",
            (false, false) => "Energy over time",
        }
        .to_owned()
    });
    view! {
        <section class="panel energy" class:veiled=move || lab.class.is_asking() hidden=hidden>
            <header>
                <h2>"Energy"</h2>
                <p>{caption} <span hidden=move || { !has_star() }>". *Ran as lazy FILA"</span></p>
                <Show
                    when=move || player.rival.get().is_some()
                    fallback=move || {
                        view! {
                            <button
                                class="quiet"
                                title="Look inside a decision, or a node's Gaussian process"
                                hidden=move || {
                                    !matches!(player.method.get(), Method::Dafm | Method::Fugpr)
                                }
                                on:click=move |_| player.toggle_inspector(Inspector::Decision)
                            >
                                "Why?"
                            </button>
                        }
                    }
                >
                    {deferred!(view! { <Partings /> })}
                </Show>
                <Pair
                    label="Show energy"
                    names=["Over time", "By kind"]
                    second=by_kind
                    neither=by_life
                    set=move |kinds| {
                        player.look(|lenses| (lenses.kinds, lenses.lifetimes) = (kinds, false))
                    }
                >
                    <button aria-pressed=move || by_life.get().to_string() on:click=show_lifetimes>
                        "Lifetime"
                    </button>
                </Pair>
                <button
                    class="quiet events"
                    title="Save the watched method's messages as JSON Lines"
                    on:click=export
                >
                    "Events"
                </button>
                <ChartMenu
                    label="Energy as a table or picture"
                    link=lab.scenario_link()
                    title=title
                    size=size
                    paint=paint
                    on_open=move |()| player.hold_still()
                >
                    {deferred!(save_buttons())}
                </ChartMenu>
            </header>
            <div class="split">
                <div class="stage">
                    <Canvas size=size label="Each method's energy" paint=paint />
                    {move || (!by_kind.get() && !by_life.get()).then(|| pointing(curves))}
                </div>
                <ResultsTable />
            </div>
            <p class="veil" hidden=move || !lab.class.is_asking()>
                "Hidden until you have made your prediction"
            </p>
        </section>
    }
}

fn save_buttons() -> impl IntoView {
    let lab = Lab::current();
    let save =
        move |label: &'static str, name: &'static str, write: fn(&Setup, &[&Report]) -> String| {
            let save = move |_| {
                let (Some(shown), reports) = (lab.shown.get(), lab.reports.read()) else { return };
                let finished = shown.setup.methods.iter().filter(|method| lab.has_run(**method));
                let reports: Vec<&Report> = finished.map(|method| &*reports[method]).collect();
                blob::download(&blob::from_bytes(write(&shown.setup, &reports).as_bytes()), name);
            };
            view! { <button on:click=save>{label}</button> }
        };
    view! {
                    {save("Results as CSV", "results.csv", runs_csv)}
                    {save("Nodes as CSV", "nodes.csv", nodes_csv)}
                    {save("All as JSON", "results.json", runs_json)}
    }
}

/// Jumps to where two compared methods spend differently.
#[component]
fn Partings() -> impl IntoView {
    let lab = Lab::current();
    let jump = move |label: &'static str, after_cursor: bool| {
        let epoch = Memo::new(move |_| lab.parting(after_cursor));
        let go =
            move |_| _ = epoch.get().inspect(|&epoch| lab.player.play_once(epoch, f64::INFINITY));
        view! {
            <button disabled=move || epoch.get().is_none() on:click=go>
                {label}
            </button>
        }
    };
    view! {
        <span class="partings">
            {jump("Where they part", false)} {jump("Next difference", true)}
            <IconButton
                icon=Icon::Close
                label="Stop comparing"
                action=move |()| lab.player.compare_with(None)
            />
        </span>
    }
}

fn watched(lab: Lab) -> Vec<Method> {
    lab.shown_sides().map(|side| side.method()).collect()
}

/// A comparison leaves the other methods out.
fn charted(lab: Lab, reports: &BTreeMap<Method, Arc<Report>>) -> Vec<&Report> {
    let watched = watched(lab);
    let reports = reports.values().map(AsRef::as_ref);
    reports.filter(|report| watched.len() == 1 || watched.contains(&report.method)).collect()
}
