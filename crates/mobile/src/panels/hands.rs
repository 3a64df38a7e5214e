//! What the user does to a run by hand. Each goes into the scenario, and so into links.

use quietmote_lab::format::number;
use quietmote_lab::mobile::{Leak, MobileSpec, SpeedChange};
use quietmote_lab::{Change, Words};
use quietmote_trace::Point;

use super::clock;
use crate::Mobile;
use crate::setting::{MAX_EVENTS, MAX_SPEED};
use crate::world::HAND_MADE_LEAK_S;

const SPEED_STEP: f64 = 4.0;

fn change(lab: &Mobile, hint: String, edit: impl FnOnce(&mut MobileSpec)) -> Change {
    let mut scenario = lab.scenario.clone();
    edit(&mut scenario.mobile);
    Change { hint: Some(hint), ..Change::to(scenario) }
}

/// `None` beside the map.
pub fn leak(lab: &Mobile, time_s: f64, (x, y): (f64, f64)) -> Option<Change> {
    if lab.world.setting.site.nearest(Point { x, y }) != (Point { x, y }) {
        return None;
    } else if lab.world.story.leaks.len() == MAX_EVENTS {
        let hint =
            format!("There can be {MAX_EVENTS} leaks by hand. Clear them under the timeline.");
        return Some(Change { hint: Some(hint), ..Change::default() });
    }
    let leak = Leak { at_s: time_s.floor(), x: x.round(), y: y.round() };
    let minutes = HAND_MADE_LEAK_S / 60.0;
    let hint = format!("A leak starts here at {}, and lasts {minutes} minutes.", clock(time_s));
    Some(change(lab, hint, |spec| spec.leaks.push(leak)))
}

pub fn buttons(lab: &Mobile, time_s: f64) -> Vec<Words> {
    let (spec, at_s, now) =
        (&lab.scenario.mobile, time_s.floor(), lab.world.motion.instant(time_s).speed);
    let faster = if now == 0.0 { 1.0 } else { (now * SPEED_STEP).min(MAX_SPEED) };
    let slower = if now > 1.0 / SPEED_STEP { now / SPEED_STEP } else { 0.0 };
    let pace = |(label, speed): (&str, f64)| {
        let hint =
            format!("From {} the speed is {} times the nodes' own.", clock(at_s), number(speed));
        let edit = |spec: &mut MobileSpec| {
            spec.speed_changes.retain(|change| change.at_s < at_s);
            spec.speed_changes.truncate(MAX_EVENTS - 1);
            spec.speed_changes.push(SpeedChange { at_s, speed });
        };
        Words::Button(label.to_owned(), change(lab, hint, edit))
    };
    let mut buttons: Vec<Words> =
        [("Faster from here", faster), ("Slower from here", slower)].map(pace).into();
    let clear = |label: &str, hint: &str, edit: fn(&mut MobileSpec)| {
        Words::Button(label.to_owned(), change(lab, hint.to_owned(), edit))
    };
    if !spec.speed_changes.is_empty() {
        buttons.push(clear("Steady speed", "The speed no longer changes.", |spec| {
            spec.speed_changes.clear()
        }));
    }
    if !spec.leaks.is_empty() {
        buttons.push(clear("Clear my leaks", "Your leaks are gone.", |spec| spec.leaks.clear()));
    }
    buttons
}
