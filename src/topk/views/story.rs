use leptos::html;
use leptos::prelude::*;
use quietmote_charts::{Cursor, Mark, format};
use quietmote_lab::{Frame, Inspector, Part};

use super::words::{marked, node_name};
use crate::browser::preferences::Preferences;
use crate::shell::Activity;
use crate::topk::film::STORY_EPOCHS;
use crate::topk::lab::Lab;
use crate::topk::player::Mode;
use crate::topk::side::{Beat, Side};
use crate::topk::story::{Line, Word, tell};

const NAMED_IN_ANSWER: usize = 20;

/// An epoch with messages. In playback it stays up through the quiet ones, so that it can be read.
#[derive(Clone, PartialEq)]
struct Told {
    epoch: usize,
    lines: Vec<Line>,
}

/// The reports are told as soon as the readings are taken, and each other round once it starts.
fn has_begun(cursor: Cursor, epoch: usize, line: &Line) -> bool {
    let start = 1.0 + line.index as f64;
    cursor.epoch != epoch || cursor.stage > start || line.index == 0 && cursor.stage == start
}

#[component]
pub fn StoryPanel(side: Side) -> impl IntoView {
    let lab = Lab::current();
    let sensed = Memo::new(move |_| {
        let cursor = lab.player.moment.get();
        let is_sensing = cursor.stage < 1.0 && cursor.epoch > lab.player.epochs().start;
        cursor.epoch - usize::from(is_sensing)
    });
    let is_playing = Memo::new(move |_| lab.player.mode.get() == Mode::Playing);
    let told = Memo::new(move |earlier: Option<&Option<Told>>| {
        let (shown, reel) = (lab.shown.get()?, side.reel.read());
        let frames =
            reel.frames_until(sensed.get(), if is_playing.get() { STORY_EPOCHS } else { 1 });
        if frames.is_empty() {
            return earlier.cloned().flatten().filter(|_| !reel.is_empty());
        }
        let told = |frame: &Frame| Told {
            epoch: frame.epoch,
            lines: tell(&shown.setup, side.method(), frame),
        };
        frames.into_iter().rev().map(told).find(|told| !told.lines.is_empty())
    });
    let begun = Memo::new(move |_| {
        let count = |told: &Told| {
            told.lines
                .iter()
                .filter(|line| has_begun(lab.player.moment.get(), told.epoch, line))
                .count()
        };
        told.read().as_ref().map_or(0, count)
    });
    let summary = move || {
        let (epoch, reel) = (sensed.get(), side.reel.read());
        let Some(frame) = reel.frame(epoch) else {
            return (lab.activity.get() == Activity::Stopped)
                .then(|| "Stopped before this method finished".to_owned());
        };
        Some(match told.read().as_ref() {
            Some(told) if told.epoch != frame.epoch => {
                format!("Epoch {epoch} was silent. At epoch {}:", told.epoch)
            }
            _ => format!("Epoch {epoch}"),
        })
    };
    let beat = lab.beat(false);
    let total = move || {
        let (epoch, reel) = (told.read().as_ref()?.epoch, side.reel.read());
        let Beat { epoch: now, played, .. } = beat.get();
        let frame =
            reel.frame(epoch).filter(|frame| now != epoch || played >= frame.phases.len())?;
        Some(format!(
            "{}, {}",
            format::count(frame.messages(), "message"),
            format::energy(frame.energy_mj())
        ))
    };
    let lines = move || {
        let Some(Told { epoch, lines }) = told.get() else { return silence(side, sensed) };
        lines
            .into_iter()
            .enumerate()
            .map(|(at, line)| {
                story_line(side, epoch, line, Signal::derive(move || begun.get() <= at))
            })
            .collect_view()
            .into_any()
    };
    let list = NodeRef::<html::Ol>::new();
    Effect::new(move || {
        let Some(list) = list.get() else { return };
        // A round that plays comes into view, and a finished epoch reads from its top.
        let is_stepping = begun.get() > 0 && lab.player.mode.get_untracked() != Mode::Paused;
        request_animation_frame(move || {
            list.set_scroll_top(if is_stepping { list.scroll_height() } else { 0 })
        });
    });
    let answer = Memo::new(move |_| {
        side.with_scene(beat.get(), 2, |scene| (scene.answer().to_vec(), scene.is_answered()))
            .unwrap_or((Vec::new(), true))
    });
    view! {
        <section class="panel story replayed" hidden=lab.class.hides(Part::Story)>
            <header>
                <h2>
                    {move || {
                        if lab.player.rival.get().is_some() {
                            side.method().name()
                        } else {
                            "What just happened"
                        }
                    }}
                </h2>
                <p>{summary}</p>
            </header>
            <ol node_ref=list tabindex="0" aria-label="The epoch's rounds">
                {lines}
            </ol>
            <footer>
                <p class="answer">
                    <span>{move || if answer.read().1 { "Answer" } else { "Before" }}</span>
                    {move || {
                        answer
                            .get()
                            .0
                            .into_iter()
                            .take(NAMED_IN_ANSWER)
                            .map(node_name)
                            .collect_view()
                    }}
                    {move || (answer.read().0.len() > NAMED_IN_ANSWER).then_some("…")}
                </p>
                <p class="total">{total}</p>
            </footer>
        </section>
    }
}

fn silence(side: Side, epoch: Memo<usize>) -> AnyView {
    view! {
        <li hidden=move || side.reel.read().frame(epoch.get()).is_none()>
            <b class="round quietly">"silence"</b>
            <p>"No reading has left its filter, so nothing is sent and the answer stands."</p>
            <span class="cost">{format::energy(0.0)}</span>
        </li>
    }
    .into_any()
}

fn story_line(side: Side, epoch: usize, line: Line, is_ahead: Signal<bool>) -> AnyView {
    let (player, preferences) = (Lab::current().player, Preferences::current());
    let Line { label, round, index, words, energy_mj } = line;
    let colour = move || {
        let theme = preferences.theme();
        round.map_or(theme.muted, |round| theme.round(round)).to_string()
    };
    let explain = move |_| {
        player.watch(side.method());
        player.seek(epoch);
        player.look(|lenses| lenses.inspector = Some(Inspector::Decision));
    };
    let words = words.into_iter().map(|word| match word {
        Word::Plain(text) => text.into_any(),
        Word::Kind(kind, node) => marked(kind.to_owned(), Mark::Node(node), "kind", side.is_rival),
        Word::Marked(text, mark) => marked(text, mark, "marked", side.is_rival),
        Word::Node(node) => node_name(node),
        Word::Owner(node) => view! { <span class="whole">{node_name(node)}"’s"</span> }.into_any(),
        Word::Why => view! {
            <button class="link" on:click=explain>
                "Why?"
            </button>
        }
        .into_any(),
    });
    let mark = move || {
        (player.moment.get().epoch == epoch && round.is_some()).then_some(Mark::Round(index))
    };
    let is_lit =
        Memo::new(move |_| player.lit_on(side.is_rival).is_some_and(|lit| Some(lit) == mark()));
    view! {
        <li class:ahead=is_ahead class:lit=is_lit>
            <b
                class="round"
                style:color=colour
                on:pointerenter=move |_| player.light(mark(), side.is_rival)
                on:pointerleave=move |_| player.light(None, side.is_rival)
            >
                {label}
            </b>
            <p>{words.collect_view()}</p>
            <span class="cost">{format::energy(energy_mj)}</span>
        </li>
    }
    .into_any()
}

/// The narration for screen readers. It speaks when the cursor comes to rest, since playback would
/// outrun any voice.
#[component]
pub fn Announcer() -> impl IntoView {
    let lab = Lab::current();
    let spoken = Memo::new(move |earlier: Option<&String>| {
        let is_at_rest =
            lab.player.mode.get() == Mode::Paused && lab.touch.grip.read().is_none() && !lab.lags();
        let said = is_at_rest
            .then(|| lab.shown_sides().map(|side| say(lab, side)).collect::<Option<String>>());
        said.flatten().or(earlier.cloned()).unwrap_or_default()
    });
    view! {
        <p class="unseen narration" aria-live="polite" aria-atomic="true">
            {spoken}
        </p>
    }
}

fn say(lab: Lab, side: Side) -> Option<String> {
    let (cursor, method) = (lab.player.cursor.get(), side.method());
    side.with_scene(lab.beat_at_cursor(false), 2, |scene| {
        let (setup, frame) = (scene.setup, scene.now());
        let mut lines = tell(setup, method, frame);
        lines.retain(|line| has_begun(cursor, frame.epoch, line));
        // Someone stepping by rounds has heard the earlier ones.
        let heard = if cursor.stage.is_finite() { lines.len().saturating_sub(1) } else { 0 };
        let sentence = |line: &Line| {
            format!("{}, {}: {} ", line.label, format::energy(line.energy_mj), line.text(setup))
        };
        let mut text = format!("{}, epoch {}. ", method.name(), frame.epoch);
        text.extend(lines[heard..].iter().map(sentence));
        if frame.phases.is_empty() {
            text.push_str("Every node was silent. ");
        }
        if scene.is_answered() {
            let ids = frame.answer.iter().take(NAMED_IN_ANSWER).map(|&node| &setup.nodes[node][..]);
            text += &format!("Answer: {}. ", ids.collect::<Vec<_>>().join(", "));
        }
        if let Some(node) = scene.selected {
            text += &format!(
                "Selected node {}: {}. ",
                setup.nodes[node],
                scene.spell_reading(frame, node, scene.known()[node])
            );
        }
        text
    })
}
