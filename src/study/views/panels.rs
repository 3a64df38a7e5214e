//! The main picture, and the tabs under it.

use leptos::prelude::*;
use quietmote_charts::Size;
use quietmote_lab::{Panel, Part, Scope, Tab};

use super::stage::{Stage, painter};
use super::words::Paragraphs;
use crate::shell::Bench;
use crate::study::clerk::Clerk;
use crate::study::desk::{Desk, Drawn};
use crate::widgets::{ChartMenu, Icon, IconButton};

fn text_of(drawn: RwSignal<Option<Drawn>>, read: fn(&Panel) -> &String) -> Memo<String> {
    Memo::new(move |_| {
        drawn.read().as_ref().map(|drawn| read(&drawn.panel).clone()).unwrap_or_default()
    })
}

fn menu(
    desk: Desk,
    label: &'static str,
    drawn: RwSignal<Option<Drawn>>,
    size: RwSignal<Size>,
) -> AnyView {
    let is_empty =
        move || drawn.read().as_ref().is_none_or(|drawn| drawn.panel.pictures.is_empty());
    view! {
        <span class="menu" hidden=is_empty>
            <ChartMenu
                label=label
                title=text_of(drawn, |panel| &panel.title)
                size=size
                link=desk.scenario_link()
                paint=painter(drawn)
                on_open=move |()| desk.hold_still()
            />
        </span>
    }
    .into_any()
}

/// Over a panel that is out of date. Quick work is done before it shows.
fn waiting(
    is_waiting: Memo<bool>,
    clerk: impl Fn() -> Clerk + Copy + Send + Sync + 'static,
) -> AnyView {
    let progress = move || clerk().progress.get();
    view! {
        <Show when=move || is_waiting.get()>
            <p class="working">
                {move || progress().map_or("Working…".to_owned(), |(what, _)| what)}
                <progress aria-label="Progress" value=move || progress().map(|(_, share)| share) />
            </p>
        </Show>
    }
    .into_any()
}

#[component]
pub fn PicturePanel() -> impl IntoView {
    let desk = Desk::current();
    let (viewer, drawn, size) = (desk.viewer, desk.picture, RwSignal::new(Size::default()));
    let is_stale = Memo::new(move |_| {
        drawn.read().as_ref().is_none_or(|Drawn { job, look, .. }| {
            Some(*job) != desk.job_number() || look.method != *viewer.method.read()
        })
    });
    let zoom = move |icon, label, factor: f64| {
        view! {
            <IconButton
                icon=icon
                label=label
                action=move |()| viewer.zoom(factor, viewer.cursor.get())
            />
        }
    };
    let show_all = move |_| viewer.frame(0.0..viewer.timeline.get().steps as f64);
    view! {
        <section class="panel picture" class:stale=is_stale hidden=desk.class.hides(Part::Windows)>
            <header>
                <h2>{text_of(drawn, |panel| &panel.title)}</h2>
                <p title=text_of(
                    drawn,
                    |panel| &panel.caption,
                )>{text_of(drawn, |panel| &panel.caption)}</p>
                <span class="zoom" hidden=move || viewer.timeline.read().span == 0>
                    {zoom(Icon::Minus, "Zoom out", 2.0)}
                    {zoom(Icon::Plus, "Zoom in", 0.5)}
                    <button class="quiet" on:click=show_all>
                        "All"
                    </button>
                </span>
                {menu(desk, "Picture as a table or picture", drawn, size)}
            </header>
            <Stage drawn=drawn size=size label="The watched method's run" />
            <Paragraphs drawn=drawn label="About the picture" />
            {waiting(Memo::new(move |_| is_stale.get() && desk.is_busy()), move || desk.clerks[0])}
        </section>
    }
}

#[component]
pub fn DetailPanel() -> impl IntoView {
    let desk = Desk::current();
    let (drawn, size, open) =
        (desk.detail, RwSignal::new(Size::default()), Memo::new(move |_| desk.tab()));
    let tabs = Memo::new(move |_| desk.outlined(|outline| outline.tabs.clone()));
    let is_survey = move || open.read().as_ref().is_some_and(|tab| tab.scope == Scope::Survey);
    let is_other = Memo::new(move |_| {
        drawn.read().as_ref().map(|drawn| &drawn.id) != open.read().as_ref().map(|tab| &tab.id)
    });
    let is_stale = Memo::new(move |_| {
        is_other.get()
            || drawn.read().as_ref().map(|drawn| drawn.job) != desk.job_number()
            || desk.due_detail(true).is_some()
    });
    let enlarge = move || {
        let (is_enlarged, action) =
            (desk.viewer.is_enlarged, move |()| *desk.viewer.is_enlarged.write() ^= true);
        let (icon, label) = if is_enlarged.get() {
            (Icon::Shrink, "Show the picture again")
        } else {
            (Icon::Enlarge, "Enlarge the details")
        };
        view! { <IconButton icon=icon label=label action=action /> }
    };
    let button = move |Tab { id, name, .. }: Tab| {
        let own = id.clone();
        let is_open = move || open.read().as_ref().is_some_and(|tab| tab.id == own).to_string();
        view! {
            <button aria-pressed=is_open on:click=move |_| desk.viewer.tab.set(Some(id.clone()))>
                {name}
            </button>
        }
    };
    view! {
        <section
            class="panel details"
            class:stale=is_stale
            class:other=is_other
            data-tab=move || drawn.read().as_ref().map(|drawn| drawn.id.clone())
            hidden=desk.class.hides(Part::Story)
        >
            <header>
                <div class="pair" role="group" aria-label="Details">
                    {move || tabs.get().into_iter().map(button).collect_view()}
                </div>
                <p />
                {menu(desk, "Details as a table or picture", drawn, size)}
                <span class="wide-only">{enlarge}</span>
            </header>
            <p class="subtitle">
                <b>{text_of(drawn, |panel| &panel.title)}</b>
                " "
                {text_of(drawn, |panel| &panel.caption)}
            </p>
            <Stage drawn=drawn size=size label="The open tab's chart" />
            <Paragraphs drawn=drawn label="About the open tab" />
            {waiting(
                Memo::new(move |_| is_stale.get() && desk.is_busy()),
                move || desk.clerks[usize::from(is_survey())],
            )}
        </section>
    }
}
