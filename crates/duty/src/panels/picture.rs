//! The truth against the sink's copy, with sleep shaded and an error strip.

use std::ops::Range;

use quietmote_lab::format::count;
use quietmote_lab::format::moment;
use quietmote_lab::{Axis, Change, Gesture, Graph, Ink, Lane, Marks, Panel, Picture, Progress};

use super::View;
use crate::outcome::Outcome;
use crate::schedule::Schedule;
use crate::wording;

/// The selected channel and its neighbours.
const MAX_LANES: usize = 4;
const MAX_TICKS: usize = 400;

pub fn panel(view: &View, progress: Progress) -> Result<Panel, String> {
    let View { device, look, .. } = view;
    let outcome = view.duty.outcome(view.method, progress)?;
    let epochs = look.steps(device.epochs());
    let mut lanes: Vec<Lane> =
        shown(view).map(|index| lane(view, outcome, index, &epochs)).collect();
    lanes.push(strip(view, outcome, &epochs));
    let across = Axis::new(format!("Epoch, of {} each", wording::duration(device, 1)));
    let across = across.over(look.window.clone());
    let graph = Graph { across, lanes, cursor: Some(look.cursor), clock: device.clock };
    let panel = Panel::new(view.method.card().name, caption(view, outcome));
    let (clock, ticks) = (moment(device.clock, view.cursor), ticks(view, outcome));
    Ok(Panel { clock, ticks, ..panel.with(Picture::Graph(graph)) })
}

/// A press on another channel's lane selects it.
pub fn touch(view: &View, gesture: Gesture) -> Option<Change> {
    let pressed = shown(view).nth(gesture.lane).filter(|&index| index != view.selected)?;
    Some(Change { channel: Some(view.device.channels[pressed].name.clone()), ..Change::default() })
}

fn shown(view: &View) -> Range<usize> {
    let end = (view.selected + 2).max(MAX_LANES).min(view.device.channels.len());
    end.saturating_sub(MAX_LANES)..end
}

fn caption(view: &View, outcome: &Outcome) -> String {
    let (figures, spec) = (&outcome.figures, &view.device.spec);
    let mut parts = vec![match view.method.sleeps() {
        true => format!("Sends {}, sleeps for {}", spec.send, spec.predict),
        false => format!("{} in {}", count(figures.sent, "message"), count(figures.rows, "epoch")),
    }];
    let missed = outcome.missed_events().filter(|&events| events > 0);
    parts.extend(missed.map(|events| format!("misses {}", count(events, "event"))));
    let guarded = Some(outcome.interventions()).filter(|&times| times > 0);
    parts.extend(guarded.map(|times| format!("the guard stepped in {}", count(times, "time"))));
    parts.extend((figures.lost > 0).then(|| format!("{} lost", figures.lost)));
    let busiest = outcome.busiest_channel().filter(|_| view.device.channels.len() > 1);
    parts.extend(busiest.map(|index| format!("{} causes most", view.device.channels[index].name)));
    let channels = view.device.channels.len();
    if channels > MAX_LANES {
        parts.insert(
            1,
            format!("{MAX_LANES} of {channels} channels shown (press an outer one for more)"),
        );
    }
    parts.join("; ")
}

/// A sleeping method's missed events and interventions, or else the packets that were lost.
fn ticks(view: &View, outcome: &Outcome) -> Vec<usize> {
    let mut ticks: Vec<usize> = match outcome.slumbers.get(view.selected) {
        Some(slumber) => {
            let guarded = slumber.interventions.iter().map(|(sleep, _)| sleep.start);
            guarded.chain(slumber.missed.iter().copied()).collect()
        }
        None => {
            outcome.exchange.packets.iter().filter(|one| one.is_lost).map(|one| one.epoch).collect()
        }
    };
    ticks.sort_unstable();
    let least_gap = view.device.epochs() / MAX_TICKS;
    ticks.dedup_by(|next, kept| *next - *kept <= least_gap);
    ticks
}

fn points(epochs: impl Iterator<Item = usize>, value: impl Fn(usize) -> f64) -> Vec<(f64, f64)> {
    epochs.map(|epoch| (epoch as f64, value(epoch))).collect()
}

fn spans(stretches: impl Iterator<Item = Range<usize>>) -> Marks {
    Marks::Spans(
        stretches.map(|epochs| epochs.start as f64 - 0.5..epochs.end as f64 - 0.5).collect(),
    )
}

fn shaded(view: &View, lane: Lane, epochs: &Range<usize>) -> Lane {
    let sleeps = Schedule::of(&view.device.spec).sleeps(epochs.clone());
    if view.method.sleeps() { lane.with("Asleep", Ink::Muted, spans(sleeps)) } else { lane }
}

fn lane(view: &View, outcome: &Outcome, index: usize, epochs: &Range<usize>) -> Lane {
    let (channel, ink) = (&view.device.channels[index], view.method.card().ink);
    let (readings, estimates) = (&channel.readings, &outcome.exchange.estimates[index]);
    let (slumber, is_selected) = (outcome.slumbers.get(index), index == view.selected);
    let band = |half_width: &dyn Fn(usize) -> f64| {
        let edges = |epoch: usize| {
            (
                epoch as f64,
                estimates[epoch] - half_width(epoch),
                estimates[epoch] + half_width(epoch),
            )
        };
        Marks::Band(epochs.clone().map(edges).collect())
    };
    let weight = if is_selected { 3.0 } else { 1.0 };
    let mut lane =
        shaded(view, Lane { weight, is_selected, ..Lane::new(Axis::new(channel.label())) }, epochs);
    match slumber {
        None => lane = lane.with("Bound", ink, band(&|_| channel.max_error)),
        Some(slumber) if !slumber.reaches.is_empty() => {
            lane = lane.with("95% interval", ink, band(&|epoch| slumber.reaches[epoch]));
        }
        Some(slumber) if !slumber.interventions.is_empty() => {
            let sleeps = slumber.interventions.iter().map(|(sleep, _)| sleep.clone());
            let seen = sleeps.filter(|sleep| sleep.start < epochs.end && sleep.end > epochs.start);
            lane = lane.with("Guard stepped in", Ink::Hue(1), spans(seen));
        }
        Some(_) => {}
    }
    let packets = outcome.exchange.packets_in(epochs);
    let is_its = |due: u16| slumber.is_some() || due == 0 || due >> index & 1 == 1;
    let sent = |is_lost: bool| {
        let chosen =
            packets.iter().filter(|one| one.is_lost == is_lost && (is_lost || is_its(one.due)));
        points(chosen.map(|packet| packet.epoch), |epoch| readings[epoch])
    };
    lane = lane
        .with("Truth", Ink::Muted, Marks::Line(points(epochs.clone(), |epoch| readings[epoch])))
        .with("Sink's copy", ink, Marks::Bold(points(epochs.clone(), |epoch| estimates[epoch])))
        .with("Sent", ink, Marks::Dots(sent(false)));
    if is_selected && slumber.is_none() && view.device.channels.len() > 1 {
        let shared =
            packets.iter().filter(|one| !one.is_lost && !is_its(one.due)).map(|one| one.epoch);
        lane = lane.with(
            "Sent for others",
            Ink::Muted,
            Marks::Dots(points(shared, |epoch| estimates[epoch])),
        );
    }
    if outcome.figures.lost > 0 {
        lane = lane.with("Lost", Ink::Alarm, Marks::Rings(sent(true)));
    }
    let missed = slumber.iter().flat_map(|slumber| &slumber.missed).copied();
    match &points(missed.filter(|epoch| epochs.contains(epoch)), |epoch| readings[epoch])[..] {
        [] => lane,
        few if is_selected && few.len() <= 3 => {
            few.iter().fold(lane, |lane, &(x, y)| lane.with("Missed", Ink::Alarm, Marks::Pin(x, y)))
        }
        many => lane.with("Missed", Ink::Alarm, Marks::Rings(many.to_vec())),
    }
}

fn strip(view: &View, outcome: &Outcome, epochs: &Range<usize>) -> Lane {
    let (channel, estimates) = (view.channel, &outcome.exchange.estimates[view.selected]);
    let errors = points(epochs.clone(), |epoch| estimates[epoch] - channel.readings[epoch]);
    let outside =
        errors.iter().copied().filter(|point| point.1.abs() > channel.max_error).collect();
    let bound = wording::amount(channel.max_error, channel);
    let up = Axis::new(format!("Error in {}, against a bound of ±{bound}", channel.name));
    let lane = shaded(view, Lane { weight: 1.3, ..Lane::new(up) }, epochs)
        .with("", Ink::Muted, Marks::Level(channel.max_error))
        .with("", Ink::Muted, Marks::Level(-channel.max_error))
        .with("Error", view.method.card().ink, Marks::Line(errors));
    match outcome.figures.channels[view.selected].outside {
        0 => lane,
        _ => lane.with("Out of bounds", Ink::Alarm, Marks::Dots(outside)),
    }
}
