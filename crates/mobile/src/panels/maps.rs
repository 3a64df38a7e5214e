//! The main picture: the truth, and beside it what the querier holds.

mod canvas;

use quietmote_lab::format::{count, number, percent};
use quietmote_lab::{Ink, Panel, Picture, Shape, Terrain};

use self::canvas::Canvas;
use super::clock;
use super::moment::{Moment, Standing};
use super::wave::{QUERY_INK, REPLY_INK};
use crate::Mobile;
use crate::querier::{Mode, Reply};
use crate::run::Run;

/// More would hide the map, and slow its drawing.
const MAX_DRAWN_LINKS: usize = 3000;

pub fn panel(lab: &Mobile, run: &Run, time_s: f64) -> Panel {
    let moment = Moment::new(&lab.world, run, time_s);
    let canvas = Canvas::new(&lab.world);
    Panel {
        pictures: [truth(&moment, &canvas), belief(&moment, &canvas)].map(Picture::Terrain).into(),
        clock: clock(time_s),
        ticks: lab.world.field.leaks_s().map(|leak| leak.start.ceil() as usize).collect(),
        ..Panel::new("Network", caption(&moment))
    }
}

fn caption(moment: &Moment) -> String {
    let state = match &moment.latest {
        Some((asked, _)) if moment.is_alive[moment.world.querier()] => format!(
            "{} replied at {}. Next: {}.",
            count(asked.replies, "node"),
            clock(asked.time_s),
            asked.next
        ),
        _ => "The querier is dead.".to_owned(),
    };
    format!("{state} Press a map to start a leak.")
}

fn truth(moment: &Moment, canvas: &Canvas) -> Terrain {
    let (world, places) = (moment.world, &moment.places);
    let shown = |address: usize| Some(places[address]).filter(|place| canvas.shows(*place));
    let mut shapes = Vec::new();
    if moment.links.count() <= 2 * MAX_DRAWN_LINKS {
        let end =
            |address| shown(address).filter(|_| moment.is_alive[address]).map(|at| (at.x, at.y));
        let pairs =
            (0..places.len()).flat_map(|from| moment.links.of(from).map(move |to| (from, to)));
        let ends = pairs
            .filter(|(from, to)| from < to)
            .filter_map(|(from, to)| Some([end(from)?, end(to)?]));
        shapes.push(Shape::Segments {
            ends: ends.collect(),
            ink: Ink::Muted,
            width: 0.6,
            opacity: 0.3,
        });
    }
    if let Some((asked, wave)) = &moment.latest {
        if let Mode::Location(region) = asked.query.mode {
            let at = (asked.query.centre.x, asked.query.centre.y);
            shapes.push(Shape::Circle { at, radius_m: region.radius_m, ink: QUERY_INK });
        }
        shapes.extend(wave.shapes(moment.time_s, shown));
    }
    for (node, id) in world.setting.ids.iter().enumerate() {
        let (reading, is_reachable) = (moment.readings[node], moment.is_reachable[node]);
        let state = match (moment.is_alive[node], is_reachable) {
            (false, _) => "dead",
            (_, false) => "cut off",
            _ => "reachable",
        };
        let about =
            format!("Node {}\nReading: {}\nState: {state}", one_line(id), canvas.spell(reading));
        let ink = is_reachable.then_some(Ink::Plain);
        shapes.extend(canvas.node(places[node], 0.75, ink, ink.unwrap_or(Ink::Muted), about));
    }
    shapes.extend(querier(moment, canvas));
    let field = match world.setting.readings {
        None => {
            let weather = world.field.at(moment.time_s);
            canvas.paint(|place| weather.anywhere(place))
        }
        Some(_) => canvas.spread(places.iter().copied().zip(moment.readings.iter().copied())),
    };
    let away = places.iter().filter(|place| !canvas.shows(**place)).count();
    let title =
        if away == 0 { "The truth".to_owned() } else { format!("The truth ({away} off the map)") };
    let legend = [("Query", QUERY_INK), ("Replies", REPLY_INK), ("× Lost reply", Ink::Alarm)];
    let legend =
        legend.map(|(name, ink)| (name.to_owned(), ink)).into_iter().chain(canvas.legend());
    canvas.terrain(title, field, shapes, legend.collect())
}

fn belief(moment: &Moment, canvas: &Canvas) -> Terrain {
    let held = || moment.held.iter().flatten();
    let node = |(reply, age_s): &(Reply, f64)| {
        let about = format!(
            "Node {}\nHeld: {}\nTruth: {}\nAge: {} s",
            one_line(&moment.world.setting.ids[reply.node]),
            canvas.spell(reply.value),
            canvas.spell(moment.readings[reply.node]),
            number(age_s.round()),
        );
        let (size, ink) = match moment.standing(reply.node) {
            Standing::Fresh => (0.75, Ink::Plain),
            Standing::Stale => (1.4, Ink::Alarm),
            Standing::Uncounted => (0.75, Ink::Muted),
        };
        canvas.node(reply.place, size, Some(ink).filter(|ink| *ink != Ink::Muted), ink, about)
    };
    let shapes = held().filter_map(node).chain(querier(moment, canvas)).collect();
    let [fresh, stale, uncounted] = [Standing::Fresh, Standing::Stale, Standing::Uncounted]
        .map(|standing| moment.count(standing));
    let title = match fresh + stale {
        0 => "At the querier: nobody in reach".to_owned(),
        all => format!("At the querier: {} fresh", percent(fresh as f64 / all as f64)),
    };
    let legend = vec![
        (format!("{fresh} fresh"), Ink::Plain),
        (format!("{stale} stale"), Ink::Alarm),
        (format!("{uncounted} cut off"), Ink::Faint),
    ];
    let field = canvas.spread(held().map(|(reply, _)| (reply.place, reply.value)));
    canvas.terrain(title, field, shapes, legend)
}

fn querier(moment: &Moment, canvas: &Canvas) -> Vec<Shape> {
    let (place, is_alive) = (moment.world.setting.querier, moment.is_alive[moment.world.querier()]);
    let (at, ink) = ((place.x, place.y), if is_alive { Ink::Plain } else { Ink::Alarm });
    let about = format!("The querier\nState: {}", if is_alive { "alive" } else { "dead" });
    let marks = [
        Shape::Node { at, radius: 7.0, fill: None, rim: ink, about },
        Shape::Label { at, text: "Q".to_owned(), ink },
    ];
    marks.into_iter().filter(|_| canvas.shows(place)).collect()
}

fn one_line(id: &str) -> String {
    id.replace(char::is_control, " ")
}
