//! Waypoints: from a file, by random waypoint, or by reference point group mobility.

use std::sync::Arc;

use quietmote_trace::{Movements, Point, Random};

use super::Site;
use crate::seed::{Purpose, Seed, between, heading};

/// A member of a group takes this long to wander from one place in it to the next.
const WANDER_S: f64 = 120.0;

type Track = Vec<(f64, Point)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Crowd {
    Generated(Walkers),
    Recorded { movements: Arc<Movements>, length_s: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walkers {
    pub slowest_mps: f64,
    pub fastest_mps: f64,
    /// How many there are and their radius in metres, if the nodes move in groups.
    pub groups: Option<(usize, f64)>,
}

impl Walkers {
    /// A longer run goes on from where a shorter one ends.
    pub fn tracks(self, nodes: usize, site: Site, seed: Seed, until_s: f64) -> Vec<Track> {
        let walk =
            |purpose, index| self.walk(site, seed.random(purpose, index), until_s + WANDER_S);
        let Some((groups, radius_m)) = self.groups else {
            return (0..nodes).map(|node| walk(Purpose::Walk, node)).collect();
        };
        let leaders: Vec<Track> =
            (0..groups.min(nodes)).map(|at| walk(Purpose::Group, at)).collect();
        let member = |node| {
            let offsets = wander(radius_m, seed.random(Purpose::Walk, node), until_s);
            follow(&leaders[node % groups], &offsets, site)
        };
        (0..nodes).map(member).collect()
    }

    /// About how many waypoints each node passes in a second.
    pub fn turns_a_second(self, site: Site) -> f64 {
        let wandering = self.groups.map_or(0.0, |_| 1.0 / WANDER_S);
        2.0 * self.fastest_mps / (site.high.x - site.low.x) + wandering
    }

    fn walk(self, site: Site, mut random: Random, until_s: f64) -> Track {
        let (mut time_s, mut place) = (0.0, site.anywhere(&mut random));
        let mut track = vec![(time_s, place)];
        while time_s < until_s && self.fastest_mps > 0.0 {
            let next = site.anywhere(&mut random);
            let speed_mps = between(&mut random, self.slowest_mps, self.fastest_mps);
            (time_s, place) = (time_s + place.squared_distance(next).sqrt() / speed_mps, next);
            track.push((time_s, place));
        }
        track
    }
}

fn wander(radius_m: f64, mut random: Random, until_s: f64) -> Track {
    let stop = |index: usize| {
        let distance_m = radius_m * random.uniform().sqrt();
        let [x, y] = heading(&mut random, distance_m);
        (index as f64 * WANDER_S, Point { x, y })
    };
    (0..=(until_s / WANDER_S).ceil() as usize).map(stop).collect()
}

fn follow(leader: &Track, offsets: &Track, site: Site) -> Track {
    let mut turns: Vec<f64> = leader.iter().chain(offsets).map(|(time_s, _)| *time_s).collect();
    turns.sort_by(f64::total_cmp);
    let stop = |time_s| {
        let (centre, offset) = (place_on(leader, time_s), place_on(offsets, time_s));
        (time_s, site.nearest(Point { x: centre.x + offset.x, y: centre.y + offset.y }))
    };
    turns.into_iter().map(stop).collect()
}

/// The place and the velocity. A node waits at its first waypoint, and stays at its last.
#[inline]
pub fn state_on(track: &[(f64, Point)], time_s: f64) -> (Point, [f64; 2]) {
    let next = track.partition_point(|(at_s, _)| *at_s <= time_s);
    let (start_s, from) = track[next.saturating_sub(1)];
    let Some((end_s, to)) = track.get(next).filter(|_| next > 0) else { return (from, [0.0; 2]) };
    let (a_second, gone_s) = (1.0 / (end_s - start_s).max(1e-9), time_s - start_s);
    let velocity = [(to.x - from.x) * a_second, (to.y - from.y) * a_second];
    (Point { x: from.x + velocity[0] * gone_s, y: from.y + velocity[1] * gone_s }, velocity)
}

#[inline]
pub fn place_on(track: &[(f64, Point)], time_s: f64) -> Point {
    state_on(track, time_s).0
}
