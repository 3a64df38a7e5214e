use leptos::prelude::*;
use quietmote_charts::{Map, MessagesChart, NetworkChart, Size, Xy, format};
use quietmote_lab::{Frame, Setup};
use quietmote_sim::Address;

use crate::topk::lab::Lab;
use crate::widgets::{Canvas, Surface, Tip, Tooltip, pointer_at};

#[component]
pub fn NetworkPanel() -> impl IntoView {
    let lab = Lab::current();
    let (size, pointer) = (RwSignal::new(Size::default()), RwSignal::new(None::<Xy>));
    let epoch = Memo::new(move |_| lab.player.moment.get().epoch);
    let map =
        Memo::new(move |_| lab.shown.get().map(|shown| Map::new(&shown.setup.network, size.get())));
    let answer = lab.answer();
    let node_near = move |point| map.read().as_ref()?.node_near(point);

    let paint_nodes = move |surface: Surface| {
        let (shown, map, reel) = (lab.shown.get()?, map.read(), lab.film.reel.read());
        let (frame, battery_mj) =
            (reel.frame(epoch.get())?, lab.watched_report()?.busiest_node_mj());
        let selected = lab.player.node.get();
        surface.show(&NetworkChart {
            setup: &shown.setup,
            map: map.as_ref()?,
            frame,
            answer: &answer.read().0,
            battery_mj,
            selected,
        });
        Some(())
    };
    let paint_messages = move |surface: Surface| {
        let (shown, map, reel, cursor) =
            (lab.shown.get()?, map.read(), lab.film.reel.read(), lab.player.moment.get());
        surface.show(&MessagesChart {
            network: &shown.setup.network,
            map: map.as_ref()?,
            frame: reel.frame(cursor.epoch)?,
            cursor,
        });
        Some(())
    };
    let tip = Memo::new(move |_| {
        let at = pointer.get()?;
        Some(node_tip(
            &lab.shown.get()?.setup,
            lab.film.reel.read().frame(epoch.get())?,
            node_near(at)?,
            at,
        ))
    });
    let caption = move || {
        let setup = &lab.shown.get()?.setup;
        let depth =
            (0..setup.nodes.len()).map(|node| setup.network.hops(Address::Node(node))).max()?;
        Some(format!(
            "{}, up to {} from the base station B",
            format::count(setup.nodes.len(), "node"),
            format::count(depth, "hop")
        ))
    };
    view! {
        <section class="panel network replayed">
            <header>
                <h2>"Network"</h2>
                <p>{caption}</p>
            </header>
            <div
                class="stage"
                class:pointing=move || tip.with(Option::is_some)
                on:pointermove=move |event| pointer.set(Some(pointer_at(&event)))
                on:pointerleave=move |_| pointer.set(None)
                on:click=move |event| lab.player.toggle_node(node_near(pointer_at(&event)))
            >
                <Canvas
                    size=size
                    label="The nodes and their routing tree"
                    paint=move |surface| _ = paint_nodes(surface)
                />
                <Canvas
                    label="This epoch's messages"
                    paint=move |surface| _ = paint_messages(surface)
                />
                <Tooltip tip=tip within=size />
            </div>
        </section>
    }
}

pub fn node_tip(setup: &Setup, frame: &Frame, node: usize, at: Xy) -> Tip {
    let reading = frame.readings[node];
    let mut rows = vec![
        (
            "Reading",
            if reading.is_nan() {
                "absent".to_owned()
            } else {
                format::quantity(reading, &setup.unit)
            },
        ),
        ("Filter", frame.filters[node].map_or("none".to_owned(), format::interval)),
        (
            "Rank",
            frame
                .rank(node)
                .map_or(format!("not in the top {}", setup.k), |rank| (rank + 1).to_string()),
        ),
        ("Spent", format::energy(frame.node_energy_mj[node])),
        ("Hops", setup.network.hops(Address::Node(node)).to_string()),
    ];
    if frame.filled.binary_search(&node).is_ok() {
        rows[0].1.push_str(", filled in");
    }
    rows.extend(setup.clock.map(|clock| ("Time", clock.spell(frame.epoch))));
    Tip { at, title: format!("Node {} at epoch {}", setup.nodes[node], frame.epoch), rows }
}
