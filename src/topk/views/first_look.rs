//! What a first visit shows while the other views download: the results, each panel in its place.

use leptos::prelude::*;
use quietmote_charts::Size;

use super::energy::Curves;
use super::results::ResultsTable;
use crate::shell::views::brand;
use crate::topk::lab::Lab;
use crate::widgets::{Canvas, Surface};

pub fn first_look(lab: Lab) -> AnyView {
    let size = RwSignal::new(Size::default());
    let curves = Curves::new(lab, size);
    let paint = move |show: Surface| _ = curves.with_chart(|chart| show(&chart));
    view! {
        <header class="top first-look">{brand()}</header>
        <main aria-busy="true">
            <div class="settings" />
            <div class="board">
                <div class="row">
                    <div class="panel network" />
                    <div class="panel windows" />
                </div>
                <div class="row verdict">
                    <div class="panel story" />
                    <section class="panel energy">
                        <header>
                            <h2>"Energy"</h2>
                        </header>
                        <div class="split">
                            <div class="stage">
                                <Canvas size=size label="Each method's energy" paint=paint />
                            </div>
                            <ResultsTable />
                        </div>
                    </section>
                </div>
            </div>
        </main>
        <div class="transport first-look" />
    }
    .into_any()
}
