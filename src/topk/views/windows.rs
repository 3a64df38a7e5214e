use std::ops::Range;

use leptos::prelude::*;
use quietmote_charts::{Mark, Size, WindowsChart, Xy};
use quietmote_lab::Part;
use web_sys::PointerEvent;

use super::edits::EditBar;
use super::network::node_tip;
use crate::browser::preferences::Preferences;
use crate::topk::lab::Lab;
use crate::topk::player::Mode;
use crate::topk::side::{Beat, Side};
use crate::widgets::{Canvas, ChartMenu, Check, Icon, IconButton, Surface, Tip, Tooltip};
use crate::widgets::{DRAG_PX, capture, pixels, pointer_at, wheel_zoom};

/// More could not be told apart.
const MAX_HANDLES: usize = 32;

#[derive(Clone, Copy)]
enum Press {
    /// On a handle, at this height.
    Reading { node: usize, y: f64, has_moved: bool },
    /// Elsewhere, while the cursor was at this epoch.
    Time { x: f64, epoch: usize, has_moved: bool },
}

#[derive(Clone, Copy)]
struct Stage {
    lab: Lab,
    side: Side,
    beat: Memo<Beat>,
    is_touchable: Memo<bool>,
}

impl Stage {
    fn frames(self) -> usize {
        WindowsChart::frames_needed(self.lab.player.span.get())
    }

    /// Compared charts share one scale.
    fn values(self) -> Option<Range<f64>> {
        let own =
            |side: Side| side.with_scene(self.beat.get(), self.frames(), WindowsChart::value_range);
        let held = self.lab.touch.grip.get().map(|grip| grip.values);
        held.or_else(|| {
            self.lab
                .shown_sides()
                .filter_map(own)
                .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        })
    }

    fn with_chart<T>(self, look: impl FnOnce(WindowsChart) -> T) -> Option<T> {
        let (values, span, is_touchable) =
            (self.values()?, self.lab.player.span.get(), self.is_touchable.get());
        self.side.with_scene(self.beat.get(), self.frames(), |scene| {
            look(WindowsChart { scene, span, values, is_touchable })
        })
    }
}

#[component]
pub fn WindowsPanel(side: Side) -> impl IntoView {
    let (lab, preferences) = (Lab::current(), Preferences::current());
    let (player, size, pointer) =
        (lab.player, RwSignal::new(Size::default()), RwSignal::new(None::<Xy>));
    let is_touchable = Memo::new(move |_| {
        player.mode.get() != Mode::Playing && player.moment.get().stage >= 1.0 && lab.can_touch()
    });
    let stage = Stage { lab, side, beat: lab.beat(true), is_touchable };
    let paint = move |show: Surface| _ = stage.with_chart(|chart| show(&chart));

    let tip = Memo::new(move |_| {
        let at = pointer.get()?;
        let tip = stage.with_chart(|chart| match lab.touch.grip.get() {
            Some(grip) => Some(grip_tip(&chart, grip.node, (at.0 - 8.0, at.1))),
            None => chart
                .reading_near(size.get(), at)
                .map(|(frame, node)| node_tip(chart.scene, frame, node, at)),
        });
        tip.flatten()
    });
    let mark_at = move |at: Xy| {
        let mark = stage.with_chart(|chart| match chart.reading_near(size.get(), at) {
            Some((_, node)) => Some(Mark::Node(node)),
            None => chart.is_on_common_band(size.get(), at.1).then_some(Mark::Common),
        });
        mark.flatten()
    };
    let hover = move |at: Option<Xy>| {
        pointer.set(at);
        player.light(at.and_then(mark_at), side.is_rival);
    };

    let press = player.press::<Press>();
    let pressed = move |event: PointerEvent| {
        if event.button() != 0 {
            return;
        }
        capture(&event);
        let (at, reach) =
            (pointer_at(&event), if event.pointer_type() == "touch" { 22.0 } else { 12.0 });
        let handle = stage
            .with_chart(|chart| Some((chart.handle_near(size.get(), at, reach)?, chart.values)));
        press.set_value(Some(match handle.flatten().filter(|_| lab.can_touch()) {
            Some((node, values)) => {
                lab.grab(node, values);
                Press::Reading { node, y: at.1, has_moved: false }
            }
            None => Press::Time { x: at.0, epoch: player.cursor.get().epoch, has_moved: false },
        }));
    };
    let moved = move |event: PointerEvent| {
        let at = pointer_at(&event);
        match press.get_value() {
            Some(Press::Reading { node, y, has_moved })
                if has_moved || (at.1 - y).abs() > DRAG_PX =>
            {
                press.set_value(Some(Press::Reading { node, y, has_moved: true }));
                pointer.set(Some(at));
                player.light(Some(Mark::Node(node)), side.is_rival);
                stage
                    .with_chart(|chart| chart.value_at(size.get(), at.1))
                    .inspect(|&value| lab.drag_to(value));
            }
            Some(Press::Time { x, epoch, has_moved })
                if has_moved || (at.0 - x).abs() > DRAG_PX =>
            {
                press.set_value(Some(Press::Time { x, epoch, has_moved: true }));
                hover(None);
                let epochs = (x - at.0) / size.get().width * player.span.get();
                player.seek((epoch as f64 + epochs).round() as usize);
            }
            _ => hover(Some(at)),
        }
    };
    let let_go = move || {
        lab.release();
        hover(None);
        press.try_update_value(Option::take).flatten()
    };
    let released = move |event: PointerEvent| match (mark_at(pointer_at(&event)), let_go()) {
        (_, Some(Press::Reading { node, has_moved: false, .. }))
        | (Some(Mark::Node(node)), Some(Press::Time { has_moved: false, .. })) => {
            player.toggle_node(Some(node))
        }
        (_, Some(Press::Time { has_moved: false, .. })) => player.toggle_node(None),
        _ => {}
    };

    let has_filters = Memo::new(move |_| {
        side.with_scene(stage.beat.get(), 2, |scene| scene.now().uses_filters()).unwrap_or(true)
    });
    let caption = move || match (player.knows.get(), has_filters.get()) {
        (true, _) => ": the true readings are hidden",
        (false, true) => ": inside its band, a node is silent",
        (false, false) => " has no filters",
    };
    let title = Signal::derive(move || {
        let what =
            if player.knows.get() { "What the base station knows" } else { "Filter windows" };
        format!("{what}, {}, epoch {}", side.method().name(), stage.beat.get().epoch)
    });
    view! {
        <section class="panel windows replayed" hidden=lab.class.hides(Part::Windows)>
            <header>
                <h2>"Filter windows"</h2>
                <p>
                    <b style:color=move || {
                        preferences.theme().method(side.method()).to_string()
                    }>{move || side.method().name()}</b>
                    <span>{caption}</span>
                </p>
                {(!side.is_rival)
                    .then(|| {
                        view! {
                            <Check
                                label="What the base station knows"
                                switch=true
                                on=player.knows
                                set=move |knows| player.look(|lenses| lenses.knows = knows)
                            />
                        }
                    })}
                <ChartMenu
                    label="Filter windows as a table or picture"
                    link=lab.scenario_link()
                    title=title
                    size=size
                    paint=paint
                    on_open=move |()| player.hold_still()
                />
            </header>
            <div
                class="stage draggable"
                class:holding=move || {
                    lab.touch.grip.read().as_ref().is_some_and(|grip| grip.is_held)
                }
                on:pointerdown=pressed
                on:pointermove=moved
                on:pointerup=released
                on:pointercancel=move |_| _ = let_go()
                on:pointerleave=move |_| hover(None)
                on:wheel=move |event| player.zoom(wheel_zoom(&event))
            >
                <Canvas size=size label="Readings and their filters over time" paint=paint />
                <Handles stage=stage size=size />
                <Tooltip tip=tip within=size />
            </div>
            {(!side.is_rival)
                .then(|| {
                    view! {
                        <footer>
                            <EditBar />
                            <span class="zoom">
                                <IconButton
                                    icon=Icon::Minus
                                    label="Zoom out"
                                    action=move |()| player.zoom(1.5)
                                />
                                <IconButton
                                    icon=Icon::Plus
                                    label="Zoom in"
                                    action=move |()| player.zoom(1.0 / 1.5)
                                />
                            </span>
                        </footer>
                    }
                })}
        </section>
    }
}

/// Unseen targets over the drawn handles. They set the pointer's shape, and keep a finger on one
/// from scrolling the page.
#[component]
fn Handles(stage: Stage, size: RwSignal<Size>) -> impl IntoView {
    let handles = Memo::new(move |_| {
        let handles = stage.is_touchable.get().then(|| {
            stage.with_chart(|chart| {
                let mut handles = chart.handles(size.get());
                handles
                    .sort_by_key(|&(node, (_, y))| (chart.scene.selected != Some(node), y as i64));
                let named = handles
                    .into_iter()
                    .map(|(node, at)| (chart.scene.setup.nodes[node].clone(), at));
                named.take(MAX_HANDLES).collect::<Vec<_>>()
            })
        });
        handles.flatten().unwrap_or_default()
    });
    let handle = move |id: String| {
        let own = id.clone();
        let place = Memo::new(move |_| {
            handles.read().iter().find(|(other, _)| *other == own).map(|(_, at)| *at)
        });
        view! {
            <i
                class="handle"
                data-node=id
                style:left=move || place.get().map(|(x, _)| pixels(x))
                style:top=move || place.get().map(|(_, y)| pixels(y))
            />
        }
    };
    let ids = move || handles.get().into_iter().map(|(id, _)| id);
    view! { <For each=ids key=String::clone children=handle /> }
}

fn grip_tip(chart: &WindowsChart, node: usize, at: Xy) -> Tip {
    let (setup, frame) = (chart.scene.setup, chart.scene.now());
    let violation = frame.violations.iter().find(|violation| violation.node == node);
    let rows = frame.filters[node].into_iter().flat_map(|filter| {
        [
            ("Filter", chart.scene.units().interval(filter)),
            ("Violation", violation.map_or("none", |violation| violation.kind.name()).to_owned()),
        ]
    });
    let reading = chart.scene.units().quantity(frame.readings[node]);
    Tip::new(at, format!("Node {} reads {reading}", setup.nodes[node]), rows)
}
