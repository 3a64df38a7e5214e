use leptos::prelude::*;
use quietmote_charts::format;

use crate::browser::preferences::Preferences;
use crate::topk::film::STORY_EPOCHS;
use crate::topk::lab::{Activity, Lab};
use crate::topk::story::{Line, Word, tell};

/// The last epoch with messages, which stays up through the quiet ones so that it can be read.
#[derive(Clone, PartialEq)]
struct Told {
    epoch: usize,
    lines: Vec<Line>,
}

#[component]
pub fn StoryPanel() -> impl IntoView {
    let lab = Lab::current();
    let sensed = Memo::new(move |_| {
        let cursor = lab.player.moment.get();
        let is_sensing = cursor.stage < 1.0 && cursor.epoch > lab.player.epochs().start;
        cursor.epoch - usize::from(is_sensing)
    });
    let told = Memo::new(move |earlier: Option<&Option<Told>>| {
        let (shown, reel) = (lab.shown.get()?, lab.film.reel.read());
        let frames = reel.frames_until(sensed.get(), STORY_EPOCHS);
        if frames.is_empty() {
            return earlier.cloned().flatten().filter(|_| !reel.is_empty());
        }
        let frame = frames.into_iter().rev().find(|frame| !frame.phases.is_empty())?;
        Some(Told { epoch: frame.epoch, lines: tell(&shown.setup, lab.player.method.get(), frame) })
    });
    let summary = move || {
        let (epoch, reel) = (sensed.get(), lab.film.reel.read());
        let Some(frame) = reel.frame(epoch) else {
            return (lab.activity.get() == Activity::Stopped)
                .then(|| "Stopped before this method finished".to_owned());
        };
        Some(match (frame.messages(), told.read().as_ref()) {
            (0, Some(told)) => format!("Epoch {epoch} was silent. At epoch {}:", told.epoch),
            (0, None) => format!("Epoch {epoch} was silent, and cost nothing"),
            (messages, _) => format!(
                "Epoch {epoch}: {}, {}",
                format::count(messages, "message"),
                format::energy(frame.energy_mj())
            ),
        })
    };
    let lines = move || {
        let Told { epoch, lines } = told.get()?;
        Some(
            lines
                .into_iter()
                .map(|line| view! { <StoryLine epoch=epoch line=line /> })
                .collect_view(),
        )
    };
    let answer = lab.answer();
    view! {
        <section class="panel story replayed">
            <header>
                <h2>"What just happened"</h2>
                <p>{summary}</p>
            </header>
            <ol tabindex="0">{lines}</ol>
            <p class="answer" class:ahead=move || !answer.read().1>
                <span>{move || if answer.read().1 { "Answer" } else { "Was" }}</span>
                {move || {
                    answer
                        .get()
                        .0
                        .into_iter()
                        .take(20)
                        .map(|node| view! { <NodeName node=node /> })
                        .collect_view()
                }}
                {move || (answer.read().0.len() > 20).then_some("…")}
            </p>
        </section>
    }
}

#[component]
fn StoryLine(epoch: usize, line: Line) -> impl IntoView {
    let (lab, preferences) = (Lab::current(), Preferences::current());
    let Line { round, stage, words, energy_mj } = line;
    let is_ahead = Memo::new(move |_| {
        let cursor = lab.player.moment.get();
        cursor.epoch == epoch && (cursor.stage < stage || cursor.stage == stage && stage > 1.0)
    });
    let colour = move || {
        let theme = preferences.theme();
        round.map_or(theme.muted, |round| theme.round(round)).to_string()
    };
    let words = words.into_iter().map(|word| match word {
        Word::Plain(text) => text.into_any(),
        Word::Strong(text) => view! { <b class="kind">{text}</b> }.into_any(),
        Word::Node(node) => view! { <NodeName node=node /> }.into_any(),
    });
    view! {
        <li class:ahead=is_ahead>
            <b class="round" style:color=colour>
                {round.map_or("skip", |round| round.id())}
            </b>
            <p>{words.collect_view()}</p>
            <span class="cost">{format::energy(energy_mj)}</span>
        </li>
    }
}

/// A node's id in its colour. Pressing it selects the node.
#[component]
fn NodeName(node: usize) -> impl IntoView {
    let (lab, preferences) = (Lab::current(), Preferences::current());
    let named = move || {
        let setup = &lab.shown.get()?.setup;
        Some((
            setup.nodes.get(node)?.clone(),
            preferences.theme().hue(setup.colours[node]).to_string(),
        ))
    };
    view! {
        <button
            class="node"
            style:color=move || named().map(|(_, colour)| colour)
            aria-pressed=move || (lab.player.node.get() == Some(node)).to_string()
            on:click=move |_| lab.player.toggle_node(Some(node))
        >
            {move || named().map(|(id, _)| id)}
        </button>
    }
}
