//! Neighbour discovery. Everyone beacons in rounds, and a table lists those heard in the latest.

use super::{Kind, Listener, Meter, Transmission};
use crate::oracle::Oracle;

/// After the first, rounds fall midway between the periods. Otherwise queries of the same period
/// would always find tables that are new.
pub fn beacon_time_s(round: usize, period_s: f64) -> f64 {
    ((round as f64 - 0.5) * period_s).max(0.0)
}

pub fn latest_beacon_s(time_s: f64, period_s: f64) -> f64 {
    let round = (time_s / period_s + 0.5) as usize;
    let nearby = [round + 1, round, round.saturating_sub(1)].map(|at| beacon_time_s(at, period_s));
    nearby.into_iter().find(|round_s| *round_s <= time_s).unwrap_or(0.0)
}

pub fn discover(oracle: &mut Oracle, meter: &mut Meter, time_s: f64, mut listener: Listener) {
    let (links, addresses) = (oracle.links(time_s), 0..=oracle.world.querier());
    let is_alive: Vec<bool> = addresses.clone().map(|at| meter.is_alive(at, time_s)).collect();
    for from in addresses.filter(|&address| is_alive[address]) {
        let heard = || links.of(from).filter(|&other| is_alive[other]);
        meter.send(Kind::Beacon, from, time_s);
        meter.hear(Kind::Beacon, from, heard().count(), time_s);
        if let Some(listener) = &mut listener {
            let (kind, to) = (Kind::Beacon, &heard().collect::<Vec<_>>());
            listener(&Transmission { time_s, kind, from, to, lost: &[], gone: &[], joined: &[] });
        }
    }
}
