use leptos::prelude::*;
use quietmote_charts::{
    Carried, Map, Mark, MessagesChart, NetworkChart, NodesChart, Scene, Size, Tint, TreeChart, Xy,
    format,
};
use quietmote_lab::{Frame, Part};
use quietmote_sim::{Address, Network};
use quietmote_trace::Point;
use web_sys::{PointerEvent, TouchEvent};

use crate::topk::lab::Lab;
use crate::topk::side::Side;
use crate::widgets::DRAG_PX;
use crate::widgets::{Canvas, ChartMenu, Pair, Surface, Tip, Tooltip};
use crate::widgets::{capture, place_within, pointer_at};

/// A node or the base station on its way elsewhere, with the routes that it would leave.
#[derive(Clone, PartialEq)]
struct Carry {
    address: Address,
    at: Xy,
    place: Point,
    routes: Result<Network, Vec<usize>>,
}

#[derive(Clone, Copy)]
struct Stage {
    lab: Lab,
    side: Side,
    size: RwSignal<Size>,
    map: Memo<Option<Map>>,
    carry: RwSignal<Option<Carry>>,
}

impl Stage {
    fn address_near(self, point: Xy) -> Option<Address> {
        self.map.read().as_ref()?.address_near(point)
    }

    /// `network` gives way to the routes that a carried node would leave.
    fn with_tree<T>(self, network: &Network, look: impl FnOnce(TreeChart) -> T) -> Option<T> {
        let (carry, map) = (self.carry.read(), self.map.get()?);
        let Some(Carry { address, at, routes, .. }) = &*carry else {
            return Some(look(TreeChart { map: &map, network, carried: None }));
        };
        let stranded = routes.as_ref().err().map_or(&[][..], Vec::as_slice);
        Some(look(TreeChart {
            map: &map.moved(*address, *at),
            network: routes.as_ref().unwrap_or(network),
            carried: Some(Carried { address: *address, stranded }),
        }))
    }

    fn with_nodes(self, scene: &Scene, look: impl FnOnce(NetworkChart)) -> Option<()> {
        // Compared maps share their scales.
        let batteries =
            self.lab.shown_sides().filter_map(|side| Some(side.report()?.busiest_node_mj()));
        let busiest = |side: Side| {
            let reel = side.reel.read();
            Some(reel.frame(scene.now().epoch)?.node_energy_mj.iter().copied().fold(0.0, f64::max))
        };
        let (lenses, report) = (self.lab.player.lenses.get(), self.side.report()?);
        let tint = match report.lifetime.as_ref().filter(|_| lenses.lifetimes) {
            Some(lifetime) => Tint::Lifetimes(lifetime),
            None if lenses.spent => {
                Tint::Spent(self.lab.shown_sides().filter_map(busiest).fold(1e-9, f64::max))
            }
            None => Tint::Readings,
        };
        let battery_mj = scene.setup.battery_mj.or(batteries.reduce(f64::max))?;
        self.with_tree(scene.now().network(scene.setup), |TreeChart { map, network, carried }| {
            look(NetworkChart { scene, map, network, carried, battery_mj, tint })
        })
    }

    fn with_messages<T>(self, look: impl FnOnce(MessagesChart) -> T) -> Option<T> {
        let (shown, map, reel) = (self.lab.shown.get()?, self.map.read(), self.side.reel.read());
        let (mut cursor, lit) =
            (self.lab.player.moment.get(), self.lab.player.lit_on(self.side.is_rival));
        if self.carry.read().is_some() {
            cursor.stage = 0.0;
        }
        Some(look(MessagesChart {
            setup: &shown.setup,
            map: map.as_ref()?,
            frame: reel.frame(cursor.epoch)?,
            cursor,
            lit,
        }))
    }

    fn carry_to(self, address: Address, (x, y): Xy) -> Option<()> {
        let Size { width, height } = self.size.get();
        let at = (x.clamp(0.0, width), y.clamp(0.0, height));
        let (place, routes) = self.lab.try_place(address, self.map.read().as_ref()?.ground(at))?;
        let routes = routes.map_err(|cut| cut.stranded);
        self.carry.set(Some(Carry { address, at, place, routes }));
        Some(())
    }

    /// It stays where it was put until the new result shows it there.
    fn put_down(self, carry: &Carry) {
        if carry.routes.is_ok() {
            return self.lab.move_to(carry.address, carry.place);
        }
        self.carry.set(None);
        self.lab.say("That would put a node out of radio range, so it went back.");
    }
}

#[component]
pub fn NetworkPanel(side: Side) -> impl IntoView {
    let lab = Lab::current();
    let (player, size, pointer) =
        (lab.player, RwSignal::new(Size::default()), RwSignal::new(None::<Xy>));
    let map =
        Memo::new(move |_| lab.shown.get().map(|shown| Map::new(&shown.setup.network, size.get())));
    let (stage, beat) =
        (Stage { lab, side, size, map, carry: RwSignal::new(None) }, lab.beat(false));
    Effect::new(move || {
        lab.shown.track();
        lab.problem.track();
        stage.carry.set(None);
    });

    // `None` until the nodes can be drawn too.
    let repaired =
        Memo::new(move |_| Some(side.reel.read().frame(beat.get().epoch)?.repaired.clone()));
    let paint_tree = move |show: Surface| {
        if let (Some(repaired), Some(shown)) = (repaired.get(), lab.shown.get()) {
            stage.with_tree(repaired.as_ref().unwrap_or(&shown.setup.network), |tree| show(&tree));
        }
    };
    let paint_nodes = move |show: Surface| {
        side.with_scene(beat.get(), 2, |scene| {
            stage.with_nodes(scene, |chart| show(&NodesChart(chart)))
        });
    };
    let paint_messages = move |show: Surface| _ = stage.with_messages(|chart| show(&chart));
    let paint_both = move |show: Surface| {
        side.with_scene(beat.get(), 2, |scene| {
            stage.with_nodes(scene, |nodes| {
                _ = stage.with_messages(|messages| show(&(nodes, messages)))
            })
        });
    };
    let hovered = Memo::new(move |_| stage.address_near(pointer.get()?));
    let tip = Memo::new(move |_| {
        let (Address::Node(node), at) = (hovered.get()?, pointer.get()?) else { return None };
        let mut tip =
            side.with_scene(beat.get(), 2, |scene| node_tip(scene, scene.now(), node, at))?;
        let days =
            side.report().and_then(|report| report.lifetime.as_ref()?.node_days.get(node).copied());
        tip.rows.extend(days.map(|days| ("Dies after".into(), format::days(days))));
        Some(tip)
    });
    let hover = move |at: Option<Xy>| {
        pointer.set(at);
        let mark = at.and_then(|at| match stage.address_near(at) {
            Some(Address::Node(node)) => Some(Mark::Node(node)),
            _ => stage.with_messages(|chart| chart.round_near(at))?.map(Mark::Round),
        });
        player.light(mark, side.is_rival);
    };

    // A finger that lands on a crowded map is more likely scrolling, so it moves only what is selected.
    let can_carry = move |address: Address, is_touch: bool| {
        lab.can_move()
            && (!is_touch
                || matches!(address, Address::Base)
                || Some(address) == player.node.get().map(Address::Node))
    };
    let press = player.press::<(Xy, Option<Address>)>();
    let pressed = move |event: PointerEvent| {
        let at = pointer_at(&event);
        capture(&event);
        press.set_value((event.button() == 0).then(|| (at, stage.address_near(at))));
    };
    let moved = move |event: PointerEvent| {
        let at = pointer_at(&event);
        match press.get_value() {
            Some((from, Some(address))) if can_carry(address, event.pointer_type() == "touch") => {
                if stage.carry.read().is_some() || (at.0 - from.0).hypot(at.1 - from.1) > DRAG_PX {
                    hover(None);
                    stage.carry_to(address, at);
                }
            }
            _ => hover(Some(at)),
        }
    };
    let released =
        move |_| match (press.try_update_value(Option::take).flatten(), stage.carry.get()) {
            (Some(_), Some(carry)) => stage.put_down(&carry),
            (Some((_, Some(Address::Node(node)))), None) => player.toggle_node(Some(node)),
            (Some(_), None) => player.toggle_node(None),
            (None, _) => {}
        };
    let hold_page = move |event: TouchEvent| {
        let at = event
            .touches()
            .get(0)
            .map(|touch| place_within(&event, touch.client_x(), touch.client_y()));
        if at.and_then(|at| stage.address_near(at)).is_some_and(|address| can_carry(address, true))
        {
            event.prevent_default();
        }
    };

    let caption = move || {
        let setup = &lab.shown.get()?.setup;
        if player.lenses.read().lifetimes && setup.battery_mj.is_some() {
            let first = side.report().and_then(|report| report.lifetime.as_ref()?.first_to_die());
            return Some(first.map_or("Who dies first".to_owned(), |node| {
                format!("Node {} dies first", setup.nodes[node])
            }));
        }
        let depth = setup.network.depth();
        let (nodes, hops) = (format::count(setup.nodes.len(), "node"), format::count(depth, "hop"));
        Some(format!("{nodes}, {}{hops} from BS", if depth > 1 { "up to " } else { "" }))
    };
    let title = Signal::derive(move || {
        format!("Network, {}, epoch {}", side.method().name(), beat.get().epoch)
    });
    view! {
        <section class="panel network replayed" hidden=lab.class.hides(Part::Network)>
            <header>
                <h2>"Network"</h2>
                <p title="BS is the base station">{caption}</p>
                <Pair
                    label="Colour the nodes by"
                    names=["Reading", "Energy"]
                    second=Signal::derive(move || player.lenses.read().spent)
                    set=move |spent| {
                        player.look(|lenses| (lenses.spent, lenses.lifetimes) = (spent, false))
                    }
                    neither=Signal::derive(move || player.lenses.read().lifetimes)
                />
                <ChartMenu
                    label="Network as a table or picture"
                    link=lab.scenario_link()
                    title=title
                    size=size
                    paint=paint_both
                    on_open=move |()| player.hold_still()
                />
            </header>
            <div
                class="stage"
                class:draggable=move || hovered.get().is_some()
                on:pointerdown=pressed
                on:pointermove=moved
                on:pointerup=released
                on:pointercancel=move |_| {
                    press.set_value(None);
                    stage.carry.set(None);
                }
                on:pointerleave=move |_| hover(None)
                on:touchstart=hold_page
            >
                <Canvas size=size label="The routing tree" paint=paint_tree />
                <Canvas label="The nodes" paint=paint_nodes />
                <Canvas label="This epoch's messages" paint=paint_messages />
                <Tooltip tip=tip within=size />
            </div>
        </section>
    }
}

pub fn node_tip(scene: &Scene, frame: &Frame, node: usize, at: Xy) -> Tip {
    let (setup, known) = (scene.setup, scene.known_in(frame)[node]);
    let mut rows = vec![("Reading", scene.spell_reading(frame, node, known))];
    if scene.knows {
        let heard = if frame.epoch == scene.now().epoch {
            scene.last_heard(node, known)
        } else {
            frame.heard[node]
        };
        let spell =
            |reading, epoch| format!("{} at epoch {epoch}", scene.units().quantity(reading));
        rows.extend(heard.map(|heard| ("Last heard", spell(heard.reading, heard.epoch))));
    }
    rows.extend([
        ("Filter", scene.units().filter(frame.filters[node])),
        (
            "Rank",
            frame
                .rank(node)
                .map_or(format!("not in the top {}", setup.k), |rank| (rank + 1).to_string()),
        ),
        ("Spent", format::energy(frame.node_energy_mj[node])),
        ("Hops", frame.network(setup).hops(Address::Node(node)).to_string()),
    ]);
    rows.extend(setup.clock.map(|clock| ("Time", clock.spell(frame.epoch))));
    Tip::new(at, format!("Node {} at epoch {}", setup.nodes[node], frame.epoch), rows)
}
