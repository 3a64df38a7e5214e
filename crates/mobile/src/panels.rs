//! The main picture and the tabs.

mod choice;
mod energy;
mod estimate;
mod frontier;
mod hands;
mod maps;
mod moment;
mod timeline;
mod wave;

use quietmote_lab::mobile::{Method, Target};
use quietmote_lab::{Change, Gesture, Look, Panel, Progress, Scope, Tab};

use crate::Mobile;

pub fn tabs() -> Vec<Tab> {
    vec![
        Tab::new("timeline", "Timeline", Scope::Cursor),
        Tab::new("choice", "Choice", Scope::Cursor),
        Tab::new("estimate", "Estimate", Scope::Survey),
        Tab::new("frontier", "Frontier", Scope::Survey),
        Tab::new("energy", "Energy", Scope::Method),
    ]
}

pub fn panel(lab: &Mobile, id: &str, look: &Look, progress: Progress) -> Panel {
    let (method, time_s) =
        (Method::from_id(&look.method).unwrap_or(Method::Flooding), time_s(lab, look));
    match id {
        Panel::PICTURE => maps::panel(lab, lab.run_of(method, progress), time_s),
        "timeline" => timeline::panel(lab, method, time_s, progress),
        "choice" => choice::panel(lab, method, time_s, progress),
        "estimate" => estimate::panel(lab, progress),
        "frontier" => frontier::panel(lab, progress),
        "energy" => energy::panel(lab, method, progress),
        _ => Panel::default(),
    }
}

pub fn touch(lab: &Mobile, id: &str, look: &Look, gesture: Gesture) -> Option<Change> {
    match id {
        Panel::PICTURE if gesture.to.is_none() => hands::leak(lab, time_s(lab, look), gesture.from),
        "timeline" => Some(Change {
            cursor: Some(within_run(lab, 60.0 * gesture.from.0)),
            ..Change::default()
        }),
        _ => None,
    }
}

fn time_s(lab: &Mobile, look: &Look) -> f64 {
    within_run(lab, look.cursor)
}

fn within_run(lab: &Mobile, time_s: f64) -> f64 {
    if time_s > 0.0 { time_s.min(lab.world.story.duration_s.next_down()) } else { 0.0 }
}

/// Minutes and seconds.
pub fn clock(time_s: f64) -> String {
    format!("{}:{:02}", time_s as u64 / 60, time_s as u64 % 60)
}

fn name_of(target: Target) -> &'static str {
    match target {
        Target::Freshness => "freshness",
        Target::Quality => "quality F",
    }
}
