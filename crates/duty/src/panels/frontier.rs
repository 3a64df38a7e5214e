//! Every method's energy against its error.

use quietmote_lab::duty::Method;
use quietmote_lab::format::number;
use quietmote_lab::{Axis, Change, Gesture, Graph, Lane, Marks, Panel, Picture, Progress, Words};

use super::View;
use crate::figures::Errors;
use crate::frontier::Point;
use crate::wording;

type Measure = fn(&Errors) -> Option<f64>;

const MEASURES: [(&str, Measure); 2] = [("RMSE", Errors::rmse), ("Worst error", Errors::worst)];

/// The axes are logarithmic, and have no room for a zero or for a filter that ran away.
fn place(view: &View, point: &Point, measure: Measure) -> Option<(f64, f64)> {
    let error = measure(&point.figures.channels[view.selected])?;
    (error > 0.0 && !point.figures.has_diverged(view.device) && point.figures.energy_mj > 0.0)
        .then_some((error, point.figures.energy_mj / 1000.0))
}

fn setting(view: &View, method: Method, point: &Point) -> String {
    match (method.sleeps(), &view.device.channels[..]) {
        (true, _) => format!("sending {} and sleeping for {}", point.spec.send, point.spec.predict),
        (false, [only]) => {
            format!("within ±{}", wording::amount(point.factor * only.max_error, only))
        }
        (false, _) => format!("within {} times the bounds", number(point.factor)),
    }
}

pub fn panel(view: &View, progress: Progress) -> Result<Panel, String> {
    let methods = &view.device.spec.methods;
    let surveys = methods.iter().enumerate().map(|(index, &method)| {
        let mut progress = |_: &str, done| {
            progress("Trying other settings", (index as f64 + done) / methods.len() as f64)
        };
        (method, view.duty.frontier(method, &mut progress))
    });
    let surveys: Vec<(Method, &[Point])> = surveys.collect();
    let mut panel = Panel::new("Energy against error", "Lower and further left is better");
    for (name, measure) in MEASURES {
        let mut lane = Lane::new(Axis::new("Radio energy (J)").logarithmic());
        for &(method, points) in &surveys {
            let spot = |point| {
                place(view, point, measure).map(|(x, y)| (x, y, setting(view, method, point)))
            };
            let (spots, card): (Vec<_>, _) =
                (points.iter().filter_map(spot).collect(), method.card());
            if !spots.is_empty() {
                lane = lane.with(card.name, card.ink, Marks::Spots { spots, is_joined: true });
            }
        }
        if lane.layers.is_empty() {
            return Err(format!(
                "No method has any error in {}, so there is nothing to trade.",
                view.channel.name
            ));
        }
        let watched =
            surveys.iter().filter(|survey| survey.0 == view.method).flat_map(|survey| survey.1);
        if let Some((x, y)) =
            watched.filter(|point| point.factor == 1.0).find_map(|now| place(view, now, measure))
        {
            lane = lane.with("Now", view.method.card().ink, Marks::Pin(x, y));
        }
        let across = Axis::new(format!("{name} in {}", view.channel.label())).logarithmic();
        panel = panel.with(Picture::Graph(Graph::new(across, vec![lane])));
    }
    let text = "Each method runs from a quarter to four times its bound or its sleep. Press a \
                point to use it.";
    let is_drawn =
        |points: &[Point]| points.iter().any(|point| place(view, point, Errors::rmse).is_some());
    let absent: Vec<&str> = surveys
        .iter()
        .filter(|survey| !is_drawn(survey.1))
        .map(|survey| survey.0.card().name)
        .collect();
    let note = match &absent[..] {
        [] => String::new(),
        names => format!(
            " Off these scales, with no error in {} or one that ran away: {}.",
            view.channel.name,
            names.join(", ")
        ),
    };
    Ok(panel.saying(Words::Text(format!("{text}{note}"))))
}

pub fn touch(view: &View, gesture: Gesture) -> Option<Change> {
    let (_, measure) = MEASURES.get(gesture.picture)?;
    // Where points coincide, the watched method's is meant.
    [&view.method].into_iter().chain(&view.device.spec.methods).find_map(|&method| {
        let points = view.duty.frontier(method, &mut |_, _| {});
        let point =
            points.iter().find(|point| place(view, point, *measure) == Some(gesture.from))?;
        let hint = format!("{}, {}.", method.card().name, setting(view, method, point));
        Some(view.change(method, &point.spec, hint))
    })
}
