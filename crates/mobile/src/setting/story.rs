//! The seed, the length of the run, and whatever is made to happen in it.

use quietmote_lab::mobile::MobileSpec;
use quietmote_lab::{Scenario, ScenarioError, above_zero, not_negative};

use super::Setting;
use super::checks::{MAX_DURATION_S, MAX_EVENTS, MAX_SPEED, check_tracks, point, refusal, within};
use crate::oracle::SAMPLE_S;
use crate::seed::Seed;
use crate::world::{Batteries, Crowd, Story};

const USUAL_DURATION_S: f64 = 3600.0;
/// Of a longer file, this much runs unless the scenario asks for more.
const USUAL_FILE_S: f64 = 4.0 * 3600.0;

pub fn story(scenario: &Scenario, setting: &Setting) -> Result<Story, ScenarioError> {
    let (spec, battery) = (&scenario.mobile, &scenario.battery);
    for (key, count) in [("leaks", spec.leaks.len()), ("speed_changes", spec.speed_changes.len())] {
        if count > MAX_EVENTS {
            return Err(refusal(key, format!("there can be {MAX_EVENTS} of these, not {count}")));
        }
    }
    for leak in &spec.leaks {
        moment("leaks", leak.at_s)?;
        point("leaks", [leak.x, leak.y])?;
    }
    let mut speed_changes = spec.speed_changes.clone();
    for change in &speed_changes {
        moment("speed_changes", change.at_s)?;
        within("speed_changes", change.speed, 0.0..=MAX_SPEED)?;
    }
    speed_changes.sort_by(|a, b| a.at_s.total_cmp(&b.at_s));
    let capacity_mj = |key, joules: Option<f64>| {
        joules.map(|joules| above_zero(key, joules).map(|joules| 1e3 * joules)).transpose()
    };
    let story = Story {
        seed: Seed::Evaluation(scenario.seed),
        duration_s: duration_s(spec, setting)?,
        seeded_leaks: spec.seeded_leaks,
        leaks: spec.leaks.clone(),
        speed_changes,
        dies_s: dies_s(spec, &setting.ids)?,
        batteries: Batteries {
            node_mj: capacity_mj("battery.capacity_j", battery.capacity_j)?,
            querier_mj: capacity_mj("mobile.querier_capacity_j", spec.querier_capacity_j)?,
            idle_mw: not_negative("battery.sleep_mw", battery.sleep_mw)?.abs()
                + not_negative("battery.listen_mw", battery.listen_mw)?,
            sense_mj: not_negative("battery.sense_mj", battery.sense_mj)?,
        },
    };
    check_tracks(setting, &story).map(|()| story)
}

fn moment(key: &str, time_s: f64) -> Result<f64, ScenarioError> {
    within(key, time_s, 0.0..=MAX_DURATION_S)
}

fn duration_s(spec: &MobileSpec, setting: &Setting) -> Result<f64, ScenarioError> {
    let moving_s = match setting.crowd {
        Crowd::Recorded { length_s, .. } if length_s > 0.0 => Some(length_s),
        _ => None,
    };
    let reading_s = setting.readings.as_ref().map(|readings| readings.length_s());
    let files_s = moving_s.into_iter().chain(reading_s).reduce(f64::min);
    let usual_s = files_s.map_or(USUAL_DURATION_S, |files_s| files_s.clamp(SAMPLE_S, USUAL_FILE_S));
    within("duration_s", spec.duration_s.unwrap_or(usual_s), SAMPLE_S..=MAX_DURATION_S)
}

fn dies_s(spec: &MobileSpec, ids: &[String]) -> Result<Vec<f64>, ScenarioError> {
    let mut dies_s = vec![f64::INFINITY; ids.len()];
    for death in &spec.deaths {
        let unknown = || refusal("deaths", format!("there is no node {:?}", death.node));
        let node = ids.iter().position(|id| *id == death.node).ok_or_else(unknown)?;
        dies_s[node] = dies_s[node].min(moment("deaths", death.at_s)?);
    }
    dies_s.push(
        spec.querier_dies_s.map_or(Ok(f64::INFINITY), |at_s| moment("querier_dies_s", at_s))?,
    );
    Ok(dies_s)
}
