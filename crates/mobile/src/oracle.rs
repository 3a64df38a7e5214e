//! The simulator's view of everything, by which a query is judged.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::network::Meter;
use crate::world::{Links, World};

/// Freshness is sampled in the middle of each such span.
pub const SAMPLE_S: f64 = 5.0;

/// Remembers recent moments, since training tries many strategies on each.
pub struct Oracle<'a> {
    pub world: &'a World,
    moments: BTreeMap<u64, Moment>,
}

#[derive(Default)]
struct Moment {
    links: Option<Rc<Links>>,
    /// While nobody is dead.
    reach: Option<Rc<[bool]>>,
    readings: Option<Rc<[f64]>>,
}

pub fn sample_time_s(sample: usize) -> f64 {
    (sample as f64 + 0.5) * SAMPLE_S
}

impl<'a> Oracle<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, moments: BTreeMap::new() }
    }

    fn moment(&mut self, time_s: f64) -> &mut Moment {
        self.moments.entry(time_s.to_bits()).or_default()
    }

    pub fn forget_before(&mut self, time_s: f64, except_s: f64) {
        let past = self.moments.extract_if(..time_s.to_bits(), |at, _| *at != except_s.to_bits());
        past.for_each(drop);
    }

    pub fn links(&mut self, time_s: f64) -> Rc<Links> {
        let world = self.world;
        let find = || Links::among(&world.places(time_s), world.setting.range_m).into();
        self.moment(time_s).links.get_or_insert_with(find).clone()
    }

    /// By address.
    pub fn reach(&mut self, time_s: f64, meter: &Meter) -> Rc<[bool]> {
        let (links, querier) = (self.links(time_s), self.world.querier());
        if meter.has_dead(time_s) {
            return links.reach(querier, |address| meter.is_alive(address, time_s)).into();
        }
        let find = || links.reach(querier, |_| true).into();
        self.moment(time_s).reach.get_or_insert_with(find).clone()
    }

    /// The share of reachable nodes whose `held` value is within the tolerance, if there are any.
    pub fn freshness(&mut self, time_s: f64, held: &[f64], meter: &Meter) -> Option<f64> {
        let (world, reach) = (self.world, self.reach(time_s, meter));
        let read = || world.readings(time_s, &world.places(time_s)).into();
        let truth = self.moment(time_s).readings.get_or_insert_with(read);
        let (mut fresh, mut reachable) = (0_u32, 0_u32);
        for ((truth, held), &is_reached) in truth.iter().zip(held).zip(reach.iter()) {
            reachable += u32::from(is_reached & !truth.is_nan());
            fresh += u32::from(is_reached & world.setting.is_fresh(*held, *truth));
        }
        (reachable > 0).then(|| f64::from(fresh) / f64::from(reachable))
    }
}
