use leptos::prelude::*;
use quietmote_charts::{ModelChart, Size, format};
use quietmote_models::{Dial, Portrait};

use super::Tabs;
use crate::topk::lab::Lab;
use crate::topk::wire::{Answer, Query};
use crate::widgets::{Canvas, ChartMenu, Surface};

#[component]
pub fn ModelPanel() -> impl IntoView {
    let lab = Lab::current();
    let (player, size) = (lab.player, RwSignal::new(Size::default()));
    // Without a selection, the panel stays with the node that it opened on.
    let node = Memo::new(move |earlier: Option<&Option<usize>>| {
        let nodes = lab.shown.get()?.setup.nodes.len();
        let kept = player.node.get().or(earlier.copied().flatten()).filter(|&node| node < nodes);
        kept.or_else(|| {
            let reel = lab.watched().reel.read();
            let frame = reel.frame(player.cursor.get().epoch)?;
            Some(
                frame
                    .violations
                    .first()
                    .map(|violation| violation.node)
                    .or(frame.answer.first().copied())
                    .unwrap_or(0),
            )
        })
    });
    let subject = Memo::new(move |_| Some((lab.shown.get()?.job, node.get()?)));
    // The sliders' values, and whose they are.
    let turned = RwSignal::new((None, Vec::new()));
    let dials = move || {
        Some(turned.get())
            .filter(|(whose, _)| *whose == subject.get())
            .map_or(Vec::new(), |(_, dials)| dials)
    };
    let answer = lab.keep_asking(Memo::new(move |_| {
        subject.get().map(|(job, node)| Query::Model { job, node, dials: dials() })
    }));
    let portrait = Memo::new(move |_| match &*answer.read() {
        Some(Answer::Model(portrait)) => Some(portrait.clone()),
        _ => None,
    });
    let unit = Memo::new(move |_| {
        lab.shown.get().map(|shown| shown.setup.unit.clone()).unwrap_or_default()
    });
    let paint = move |show: Surface| {
        portrait
            .read()
            .as_ref()
            .inspect(|portrait| show(&ModelChart { portrait, unit: &unit.read() }));
    };
    let title = Signal::derive(move || {
        let id = node.get().and_then(|node| lab.shown.get()?.setup.nodes.get(node).cloned());
        format!("Node {}’s Gaussian process", id.unwrap_or_default())
    });

    let count =
        Memo::new(move |_| portrait.read().as_ref().map_or(0, |portrait| portrait.dials.len()));
    let turn = Callback::new(move |(index, value): (usize, f64)| {
        let mut values = dials();
        if values.is_empty() {
            values.extend(
                portrait.get().iter().flat_map(|portrait| &portrait.dials).map(|dial| dial.fitted),
            );
        }
        values[index] = value;
        turned.set((subject.get(), values));
    });
    let sliders = move || {
        let slider = |index: usize| {
            let dial = Signal::derive(move || {
                let dial = *portrait.read().as_ref()?.dials.get(index)?;
                Some(Dial { value: dials().get(index).copied().unwrap_or(dial.fitted), ..dial })
            });
            slider(dial_name(index, count.get()), dial, move |value| turn.run((index, value)))
        };
        (0..count.get()).map(slider).collect_view()
    };
    let has_none = move || matches!(*answer.read(), Some(Answer::Nothing));
    view! {
        <section class="panel inspector model">
            <header>
                <h2>{title}</h2>
                <p>"The sliders do not change the run"</p>
                <Tabs is_model=true>
                    <ChartMenu
                        label="Gaussian process as a table or picture"
                        link=lab.scenario_link()
                        title=title
                        size=size
                        paint=paint
                    />
                </Tabs>
            </header>
            <p class="empty" hidden=move || !has_none()>
                "A process needs at least 17 readings in the history, and some change among them. "
                "Without one, this node's forecast is its last value."
            </p>
            <div class="split" hidden=has_none>
                <div class="stage">
                    <Canvas
                        size=size
                        label="The process's mean and 95% band over its training points"
                        paint=paint
                    />
                </div>
                <div class="dials" role="group" aria-label="Hyperparameters" tabindex="0">
                    {sliders}
                    <button
                        class="link"
                        disabled=move || dials().is_empty()
                        on:click=move |_| turned.set((None, Vec::new()))
                    >
                        "Back to the fitted values"
                    </button>
                    {move || {
                        portrait.read().as_ref().map(|portrait| scores(portrait, &unit.read()))
                    }}
                </div>
            </div>
        </section>
    }
}

fn dial_name(index: usize, count: usize) -> String {
    match index {
        0 => "Signal σ".to_owned(),
        _ if index + 1 == count => "Noise σ".to_owned(),
        _ if count == 3 => "Length scale".to_owned(),
        _ => format!("Length, {} back", count - 1 - index),
    }
}

/// On a logarithmic scale, with a tick at the fitted value.
fn slider(name: String, dial: Signal<Option<Dial>>, turn: impl Fn(f64) + 'static) -> AnyView {
    const STEPS: f64 = 200.0;
    let share =
        |Dial { bounds: [low, high], .. }: Dial, value: f64| (value / low).ln() / (high / low).ln();
    let take = move |event| {
        let Some(Dial { bounds: [low, high], .. }) = dial.get() else { return };
        turn(low * (high / low).powf(event_target_value(&event).parse().unwrap_or(0.0) / STEPS));
    };
    let spell =
        move |pick: fn(Dial) -> f64| move || dial.get().map(|dial| format::roughly(pick(dial)));
    view! {
        <label class="dial" style:--fitted=move || dial.get().map(|dial| share(dial, dial.fitted).to_string())>
            <span>{name.clone()}</span>
            <b>{spell(|dial| dial.value)}</b>
            <small>"fitted " {spell(|dial| dial.fitted)}</small>
            <input
                type="range"
                max=STEPS
                aria-label=name
                aria-valuetext=spell(|dial| dial.value)
                prop:value=move || dial.get().map(|dial| (STEPS * share(dial, dial.value)).round())
                on:input=take
            />
        </label>
    }
    .into_any()
}

fn scores(portrait: &Portrait, unit: &str) -> AnyView {
    let in_unit = if unit.is_empty() { String::new() } else { format!(" in {unit}") };
    let cell = |name: String, error: f64, is_chosen: bool| {
        view! {
            <div class:chosen=is_chosen>
                <dt>{name}</dt>
                <dd>{format::roughly(error)}</dd>
            </div>
        }
    };
    let by_lags = (1..)
        .zip(&portrait.errors_by_lags)
        .map(|(lags, &error)| cell(format!("p = {lags}"), error, lags == portrait.lags));
    let rivals = [
        ("This GP", portrait.process_error),
        ("Line", portrait.line_error),
        ("Last value", portrait.last_value_error),
    ];
    view! {
        <p class="likelihood">
            "Log likelihood " <b>{format::number((portrait.likelihood * 10.0).round() / 10.0)}</b>
            <small>
                " fitted " {format::number((portrait.fitted_likelihood * 10.0).round() / 10.0)}
            </small>
        </p>
        <p class="note">{format!("Held-out error{in_unit}")}</p>
        <dl class="scores">{rivals.map(|(name, error)| cell(name.to_owned(), error, false))}</dl>
        <p class="note">
            {format!(
                "It looks at the last p = {} readings. Each one more must cut the error by 5%",
                portrait.lags,
            )}
        </p>
        <dl class="scores">{by_lags.collect_view()}</dl>
    }
    .into_any()
}
