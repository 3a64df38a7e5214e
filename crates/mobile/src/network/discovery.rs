//! Neighbour discovery. Everyone beacons in rounds, and a table lists those heard in the latest.

use std::rc::Rc;

use super::{Kind, Listener, Meter, Transmission};
use crate::oracle::Oracle;
use crate::world::Links;

/// After the first, rounds fall midway between the periods. Otherwise queries of the same period
/// would always find tables that are new.
fn round_s(round: usize, period_s: f64) -> f64 {
    ((round as f64 - 0.5) * period_s).max(0.0)
}

/// When the neighbour tables were last made.
pub fn tables_s(oracle: &Oracle, meter: &Meter) -> f64 {
    round_s(meter.beacon_rounds.saturating_sub(1), oracle.world.setting.beacon_s)
}

/// Who was in range then, dead or alive.
pub fn tables(oracle: &mut Oracle, meter: &Meter) -> (Rc<Links>, f64) {
    let time_s = tables_s(oracle, meter);
    (oracle.links(time_s), time_s)
}

/// Holds the rounds that are due by `until_s`.
pub fn discover(oracle: &mut Oracle, meter: &mut Meter, until_s: f64, mut listener: Listener) {
    loop {
        let time_s = round_s(meter.beacon_rounds, oracle.world.setting.beacon_s);
        if time_s > until_s || time_s >= oracle.world.story.duration_s {
            return;
        }
        meter.beacon_rounds += 1;
        let (links, addresses) = (oracle.links(time_s), 0..=oracle.world.querier());
        let is_alive: Vec<bool> = addresses.clone().map(|at| meter.is_alive(at, time_s)).collect();
        for from in addresses.filter(|&address| is_alive[address]) {
            let heard = || links.of(from).filter(|&other| is_alive[other]);
            meter.send(Kind::Beacon, from, time_s);
            meter.hear(Kind::Beacon, from, heard().count(), time_s);
            if let Some(listener) = &mut listener {
                let (kind, to) = (Kind::Beacon, &heard().collect::<Vec<_>>());
                listener(&Transmission {
                    time_s,
                    kind,
                    from,
                    to,
                    lost: &[],
                    gone: &[],
                    joined: &[],
                });
            }
        }
    }
}
