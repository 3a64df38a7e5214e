//! The nodes follow their tracks by a clock of their own, so speed can change without a jump.

use std::sync::Arc;

use quietmote_trace::{Movements, Point};

use super::tracks::{place_on, state_on};
use super::{Crowd, Story, bounce};
use crate::setting::Setting;

pub struct Motion {
    movements: Arc<Movements>,
    /// Each time from which the speed is constant.
    paces: Vec<(f64, Instant)>,
    /// A rehearsal plays a file of this length to and fro.
    loop_s: Option<f64>,
}

/// A moment on the tracks' clock.
#[derive(Clone, Copy)]
pub struct Instant {
    track_s: f64,
    pub speed: f64,
}

impl Instant {
    fn after(self, seconds: f64) -> Self {
        Self { track_s: self.track_s + self.speed * seconds, ..self }
    }
}

impl Motion {
    /// `entry` is the share of a file at which a rehearsal joins it.
    pub fn new(setting: &Setting, story: &Story, entry: Option<f64>) -> Self {
        let (start_s, loop_s) = match (&setting.crowd, entry) {
            (Crowd::Recorded { length_s, .. }, Some(entry)) => {
                (2.0 * entry * length_s, Some(*length_s))
            }
            _ => (0.0, None),
        };
        let mut pace = (0.0, Instant { track_s: start_s, speed: setting.speed });
        let mut paces = vec![pace];
        for change in story.speed_changes.iter().filter(|change| change.at_s < story.duration_s) {
            pace = (
                change.at_s,
                Instant { speed: change.speed, ..pace.1.after(change.at_s - pace.0) },
            );
            paces.push(pace);
        }
        let movements = match &setting.crowd {
            Crowd::Recorded { movements, .. } => movements.clone(),
            Crowd::Generated(walkers) => {
                let until_s = pace.1.after(story.duration_s - pace.0).track_s;
                let waypoints =
                    walkers.tracks(setting.ids.len(), setting.site, story.seed, until_s);
                Arc::new(Movements { waypoints, ..Movements::default() })
            }
        };
        Self { movements, paces, loop_s }
    }

    pub fn instant(&self, time_s: f64) -> Instant {
        let next = self.paces.partition_point(|(from_s, _)| *from_s <= time_s);
        let (from_s, pace) = self.paces[next.saturating_sub(1)];
        let instant = pace.after(time_s - from_s);
        self.loop_s.map_or(instant, |length_s| {
            let (track_s, direction) = bounce(instant.track_s, length_s);
            Instant { track_s, speed: direction * instant.speed }
        })
    }

    #[inline]
    pub fn place(&self, node: usize, instant: Instant) -> Point {
        place_on(&self.movements.waypoints[node], instant.track_s)
    }

    pub fn velocity_mps(&self, node: usize, instant: Instant) -> [f64; 2] {
        let (_, velocity) = state_on(&self.movements.waypoints[node], instant.track_s);
        velocity.map(|part| part * instant.speed)
    }
}
