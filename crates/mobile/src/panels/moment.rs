//! One moment of a run, replayed from the nearest checkpoint.

use quietmote_trace::Point;

use super::wave::Wave;
use crate::engine::Stage;
use crate::network::Transmission;
use crate::querier::Reply;
use crate::run::{Asked, Run};
use crate::world::{Links, World};

pub struct Moment<'a> {
    pub world: &'a World,
    pub time_s: f64,
    /// By address.
    pub places: Vec<Point>,
    pub is_alive: Vec<bool>,
    pub is_reachable: Vec<bool>,
    pub links: Links,
    /// By node: the truth, and the reply that the querier holds with its age.
    pub readings: Vec<f64>,
    pub held: Vec<Option<(Reply, f64)>>,
    pub latest: Option<(&'a Asked, Wave)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Fresh,
    Stale,
    /// Dead, cut off or without a reading.
    Uncounted,
}

impl<'a> Moment<'a> {
    pub fn new(world: &'a World, run: &'a Run, time_s: f64) -> Self {
        let (places, meter) = (world.places(time_s), &run.end.meter);
        let is_alive: Vec<bool> = (0..places.len()).map(|at| meter.is_alive(at, time_s)).collect();
        let links = Links::among(&places, world.setting.range_m);
        let mut moment = Self {
            world,
            time_s,
            is_reachable: links.reach(world.querier(), |address| is_alive[address]),
            readings: world.readings(time_s, &places),
            held: vec![None; world.querier()],
            latest: None,
            places,
            is_alive,
            links,
        };
        if let Some(index) = run.latest(time_s) {
            moment.replay(run, index);
        }
        moment
    }

    fn replay(&mut self, run: &'a Run, index: usize) {
        let (asked, mut stage) = (&run.queries[index], Stage::new(self.world));
        let mut engine = run.replay(&mut stage, index);
        let waited_s = self.time_s - run.queries[index.saturating_sub(1)].time_s;
        for held in engine.knowledge.all() {
            self.held[held.reply.node] = Some((held.reply, held.age_s + waited_s));
        }
        let next_s = run.queries.get(index + 1).map_or(f64::INFINITY, |next| next.time_s);
        let mut wave = Wave::new(asked.time_s..next_s, self.world.setting.hop_delay_s);
        let mut listener = |hop: &Transmission| wave.record(hop);
        let stage = &mut Stage { listener: Some(&mut listener), ..stage };
        let replies =
            engine.issue(stage, asked.query.mode, asked.time_s).map(|outcome| outcome.replies);
        for (_, reply) in
            replies.iter().flatten().filter(|(arrival_s, _)| *arrival_s <= self.time_s)
        {
            self.held[reply.node] = Some((*reply, self.time_s - asked.time_s));
        }
        self.latest = Some((asked, wave));
    }

    pub fn standing(&self, node: usize) -> Standing {
        let (truth, setting) = (self.readings[node], &self.world.setting);
        match self.held[node] {
            _ if !self.is_reachable[node] || truth.is_nan() => Standing::Uncounted,
            Some((reply, _)) if setting.is_fresh(reply.value, truth) => Standing::Fresh,
            _ => Standing::Stale,
        }
    }

    pub fn count(&self, standing: Standing) -> usize {
        (0..self.world.querier()).filter(|&node| self.standing(node) == standing).count()
    }
}
