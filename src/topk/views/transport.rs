use leptos::prelude::*;
use quietmote_charts::TimelineChart;
use quietmote_lab::Part;

use crate::topk::lab::Lab;
use crate::topk::player::Mode;
use crate::widgets::{Move, PlayButtons, Scrubber, Speed, Surface};

#[component]
pub fn Transport() -> impl IntoView {
    let lab = Lab::current();
    let player = lab.player;
    let is_playing = Memo::new(move |_| player.mode.get() == Mode::Playing);
    let has_next = Memo::new(move |_| lab.violation_beside(true).is_some());
    let act = move |to| match to {
        Move::First => player.seek(0),
        Move::Back => player.step_back(),
        Move::Play => player.toggle_play(),
        Move::Forward => player.step(),
        Move::Last => player.seek(usize::MAX),
    };
    view! {
        <footer
            class="transport"
            hidden=move || lab.class.hides_now(Part::Transport) || lab.is_sweeping()
        >
            <PlayButtons is_playing=is_playing act=act />
            <button
                aria-label="Next violation"
                disabled=move || !has_next.get()
                on:click=move |_| lab.go_to_violation(true)
            >
                <span class="long">"Next violation"</span>
                <span class="short">"Violation"</span>
            </button>
            <button
                aria-label="Next round"
                title="Play one round of messages"
                on:click=move |_| lab.step_round()
            >
                <span class="long">"Next round"</span>
                <span class="short">"Round"</span>
            </button>
            <Speed speed=player.speed />
            <Clock />
        </footer>
    }
}

#[component]
fn Clock() -> impl IntoView {
    let lab = Lab::current();
    let player = lab.player;
    let epoch = Memo::new(move |_| player.cursor.get().epoch);
    let paint = move |show: Surface| {
        let report = lab.watched().report();
        let edit_epochs: Vec<usize> = lab.setting(|scenario| {
            scenario.edits.iter().filter_map(|edit| Some(edit.onset()?.0)).collect()
        });
        let (violations, mistakes) = report.as_ref().map_or((&[][..], &[][..]), |report| {
            (&report.violation_epochs, &report.mistaken_epochs)
        });
        // The future would answer a lesson's question.
        let shown = if lab.class.is_asking() {
            violations.partition_point(|&at| at <= epoch.get())
        } else {
            violations.len()
        };
        let (epochs, edit_epochs) = (player.epochs(), &edit_epochs);
        show(&TimelineChart {
            epochs,
            violation_epochs: &violations[..shown],
            mistaken_epochs: mistakes,
            edit_epochs,
        });
    };
    view! {
        <Scrubber
            epochs=Signal::derive(move || player.epochs())
            epoch=epoch
            seek=move |epoch| player.seek(epoch)
            label="Where the violations are"
            paint=paint
        />
        <p class="clock" data-epoch=epoch>
            "epoch "
            <b>{epoch}</b>
            " of "
            {move || player.epochs().end - 1}
        </p>
    }
}
