//! The lab's limits. Keys are given without `mobile.`.

use std::ops::RangeInclusive;

use quietmote_lab::ScenarioError;
use quietmote_lab::format::{number, roughly};
use quietmote_trace::Point;
use quietmote_trace::limits::MAX_WAYPOINTS;

use super::Setting;
use crate::learning::{EPISODE_S, FASTEST_REHEARSED};
use crate::oracle::SAMPLE_S;
use crate::world::{Crowd, Links, Story, World};

pub const FAR_M: f64 = 1e8;
pub const MAX_SPEED: f64 = 100.0;
pub const MAX_DURATION_S: f64 = 86_400.0;
/// Of leaks by hand, and of changes of speed.
pub const MAX_EVENTS: usize = 100;
const MAX_LINKS: usize = 100_000;
/// Nodes and links, times the rounds in which they are visited.
const MAX_VISITS: f64 = 2e8;

pub fn refusal(key: &str, message: impl Into<String>) -> ScenarioError {
    ScenarioError::new(&format!("mobile.{key}"), message)
}

pub fn within(key: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64, ScenarioError> {
    let (low, high) = (number(*range.start()), number(*range.end()));
    let error =
        || refusal(key, format!("this must be from {low} to {high}, not {}", number(value)));
    // Adding zero turns −0 into 0, whose bits sort as a time's should.
    range.contains(&value).then_some(value + 0.0).ok_or_else(error)
}

pub fn whole(
    key: &str,
    value: usize,
    range: RangeInclusive<usize>,
) -> Result<usize, ScenarioError> {
    within(key, value as f64, *range.start() as f64..=*range.end() as f64).map(|_| value)
}

pub fn point(key: &str, [x, y]: [f64; 2]) -> Result<Point, ScenarioError> {
    Ok(Point { x: within(key, x, -FAR_M..=FAR_M)?, y: within(key, y, -FAR_M..=FAR_M)? })
}

/// Before the tracks are made, for the run and for training.
pub fn check_tracks(setting: &Setting, story: &Story) -> Result<(), ScenarioError> {
    let Crowd::Generated(walkers) = setting.crowd else { return Ok(()) };
    let fastest =
        story.speed_changes.iter().map(|change| change.speed).fold(setting.speed, f64::max);
    let walked_s =
        (fastest * story.duration_s).max(setting.speed.max(FASTEST_REHEARSED) * EPISODE_S);
    let waypoints = setting.ids.len() as f64 * walked_s * walkers.turns_a_second(setting.site);
    let message = format!(
        "the nodes would turn more than the limit of {} million times; slow them or widen the site",
        MAX_WAYPOINTS / 1_000_000
    );
    (waypoints <= MAX_WAYPOINTS as f64).then_some(()).ok_or(refusal("speed", message))
}

/// Judges the links by a few moments of the run, and of a file, all of which training plays.
pub fn check_work(world: &World, least_period_s: f64) -> Result<(), ScenarioError> {
    let (setting, duration_s, mut visits) = (&world.setting, world.story.duration_s, 0.0);
    let file_s = match setting.crowd {
        Crowd::Recorded { length_s, .. } if setting.speed > 0.0 => length_s / setting.speed,
        _ => 0.0,
    };
    for moment in 0..10 {
        let span_s = if moment % 2 == 0 { duration_s } else { duration_s.max(file_s) };
        let places = world.places(span_s * f64::from(moment) / 9.0);
        let links = Links::among(&places, setting.range_m).count() / 2;
        if links > MAX_LINKS {
            let message = format!(
                "there would be {links} links at once, and the limit is {MAX_LINKS}; shorten the \
                 range or use fewer nodes"
            );
            return Err(refusal("range_m", message));
        }
        visits += (links + places.len()) as f64 / 10.0;
    }
    let longest_s = MAX_VISITS / visits * least_period_s.min(setting.beacon_s).min(SAMPLE_S);
    let message = format!(
        "with this many nodes, links and queries, the limit is about {} s",
        roughly(longest_s)
    );
    (duration_s <= longest_s).then_some(()).ok_or(refusal("duration_s", message))
}
