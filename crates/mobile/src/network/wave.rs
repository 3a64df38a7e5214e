//! A one-time query, hop by hop: the paper's query propagator and reply processor.

use std::mem::take;

use quietmote_trace::{Point, Random};

use super::discovery::{discover, tables};
use super::{Kind, Listener, Meter, Transmission};
use crate::oracle::Oracle;
use crate::querier::{Mode, Query, Reply};
use crate::seed::Purpose;
use crate::world::{Instant, Links, World};

pub struct Outcome {
    /// With their times of arrival, in that order.
    pub replies: Vec<(f64, Reply)>,
    /// Replies lost to noise, and to a next hop that had gone.
    pub garbled: usize,
    pub stranded: usize,
    /// The paper's F. `None` if nobody should have replied.
    pub quality: Option<f64>,
    pub end_s: f64,
}

struct Wave<'a, 'b> {
    world: &'a World,
    meter: &'a mut Meter,
    listener: Listener<'a, 'b>,
    query: Query,
    forwarding: Random,
    noise: Random,
    hop: usize,
    time_s: f64,
    instant: Instant,
    /// By address: its place in the hop in which it was last needed.
    places: Vec<(usize, Point)>,
    /// By address: whom it first heard the query from.
    parents: Vec<Option<usize>>,
    /// The nodes that have just heard it.
    frontier: Vec<usize>,
    /// Every reply made, and the holder of each that is still on its way.
    made: Vec<Reply>,
    carried: Vec<(usize, usize)>,
    outcome: Outcome,
}

/// `serial` counts the run's queries, and seeds this one's chances.
pub fn ask(
    oracle: &mut Oracle,
    meter: &mut Meter,
    query: Query,
    (serial, issued_s): (usize, f64),
    listener: Listener,
) -> Outcome {
    let (world, querier) = (oracle.world, oracle.world.querier());
    let random = |purpose| world.story.seed.random(purpose, serial);
    let is_chosen: Vec<bool> = match (query.mode, random(Purpose::Sampling)) {
        (Mode::Sampling(share), mut coin) => (0..querier).map(|_| coin.uniform() < share).collect(),
        _ => vec![true; querier],
    };
    let expected = expected_replies(oracle, meter, query, issued_s, &is_chosen);
    let mut wave = Wave {
        world,
        meter,
        listener,
        query,
        forwarding: random(Purpose::Forwarding),
        noise: random(Purpose::Loss),
        hop: 0,
        time_s: issued_s,
        instant: world.motion.instant(issued_s),
        places: vec![(usize::MAX, query.centre); querier + 1],
        parents: vec![None; querier + 1],
        frontier: vec![querier],
        made: Vec::with_capacity(querier),
        carried: Vec::with_capacity(querier),
        outcome: Outcome {
            replies: Vec::with_capacity(querier),
            garbled: 0,
            stranded: 0,
            quality: None,
            end_s: issued_s,
        },
    };
    wave.parents[querier] = Some(querier);
    while !(wave.frontier.is_empty() && wave.carried.is_empty()) {
        discover(oracle, wave.meter, wave.time_s, wave.listener.as_deref_mut());
        let (senders, (tables, beacon_s)) = (take(&mut wave.frontier), tables(oracle, wave.meter));
        wave.propagate(&senders, &tables, beacon_s);
        wave.answer(senders.into_iter().filter(|&node| node != querier && is_chosen[node]));
        wave.relay();
        wave.hop += 1;
        wave.time_s = issued_s + wave.hop as f64 * world.setting.hop_delay_s;
        wave.instant = world.motion.instant(wave.time_s);
    }
    let quality = (expected > 0.0).then(|| (wave.outcome.replies.len() as f64 / expected).min(1.0));
    Outcome { quality, end_s: wave.time_s, ..wave.outcome }
}

/// The denominator of F: the nodes that ideally reply.
fn expected_replies(
    oracle: &mut Oracle,
    meter: &Meter,
    query: Query,
    time_s: f64,
    is_chosen: &[bool],
) -> f64 {
    let (world, reach) = (oracle.world, oracle.reach(time_s, meter));
    let (instant, weather) = (world.motion.instant(time_s), world.field.at(time_s));
    let should_reply = |&node: &usize| {
        let place = || world.place(node, instant);
        reach[node]
            && is_chosen[node]
            && (!matches!(query.mode, Mode::Location(_)) || query.covers(place()))
            && (world.setting.readings.is_none() || !weather.reading(node, place()).is_nan())
    };
    let count = (0..world.querier()).filter(should_reply).count() as f64;
    if let Mode::Probabilistic(probability) = query.mode { count * probability } else { count }
}

impl Wave<'_, '_> {
    #[inline]
    fn place(&mut self, address: usize) -> Point {
        if self.places[address].0 != self.hop {
            self.places[address] = (self.hop, self.world.place(address, self.instant));
        }
        self.places[address].1
    }

    #[inline]
    fn can_hear(&mut self, address: usize, sender: Point) -> bool {
        let range_m = self.world.setting.range_m;
        self.meter.is_alive(address, self.time_s)
            && self.place(address).squared_distance(sender) <= range_m * range_m
    }

    #[inline]
    fn is_garbled(&mut self, loss: f64) -> bool {
        loss > 0.0 && self.noise.uniform() < loss
    }

    /// Each sender broadcasts once, to the neighbours in the table that it made at `beacon_s`.
    fn propagate(&mut self, senders: &[usize], tables: &Links, beacon_s: f64) {
        let (setting, time_s) = (&*self.world.setting, self.time_s);
        let (mut to, mut lost, mut gone) = (Vec::new(), Vec::new(), Vec::new());
        for &from in senders {
            if !self.meter.is_alive(from, time_s) {
                continue;
            }
            let (here, known) = (self.place(from), self.frontier.len());
            for other in tables.of(from) {
                let is_passed_over = matches!(self.query.mode,
                    Mode::Probabilistic(chance) if self.forwarding.uniform() >= chance);
                if is_passed_over || !self.meter.is_alive(other, beacon_s) {
                    continue;
                } else if !self.can_hear(other, here) {
                    gone.push(other);
                    continue;
                }
                to.push(other);
                self.meter.hear(Kind::Query, other, 1, time_s);
                if self.is_garbled(setting.query_loss) {
                    lost.push(other);
                } else if self.parents[other].is_none() {
                    self.parents[other] = Some(from);
                    let there = self.place(other);
                    if self.query.concerns(there, setting.querier, setting.range_m) {
                        self.frontier.push(other);
                    }
                }
            }
            if !(to.is_empty() && gone.is_empty()) {
                self.meter.send(Kind::Query, from, time_s);
                if let Some(listener) = &mut self.listener {
                    let (kind, joined) = (Kind::Query, &self.frontier[known..]);
                    let (to, lost, gone) = (&to[..], &lost[..], &gone[..]);
                    listener(&Transmission { time_s, kind, from, to, lost, gone, joined });
                }
            }
            [&mut to, &mut lost, &mut gone].into_iter().for_each(Vec::clear);
        }
    }

    fn answer(&mut self, nodes: impl Iterator<Item = usize>) {
        let (world, time_s) = (self.world, self.time_s);
        let weather = world.field.at(time_s);
        for node in nodes {
            let place = self.place(node);
            if !self.meter.is_alive(node, time_s) || !self.query.covers(place) {
                continue;
            }
            let value = weather.reading(node, place);
            if !value.is_nan() {
                self.meter.sense(node, time_s);
                let velocity_mps = world.motion.velocity_mps(node, self.instant);
                let energy_j = self.meter.left_j(node, time_s);
                self.carried.push((self.made.len(), node));
                self.made.push(Reply { node, value, place, velocity_mps, energy_j });
            }
        }
    }

    /// Each reply takes one hop back along the way that the query came.
    fn relay(&mut self) {
        let (setting, time_s, mut carried) =
            (&*self.world.setting, self.time_s, take(&mut self.carried));
        carried.retain_mut(|(reply, holder)| {
            let from = *holder;
            let Some(parent) = self.parents[from].filter(|_| self.meter.is_alive(from, time_s))
            else {
                self.outcome.stranded += 1;
                return false;
            };
            let here = self.place(from);
            let is_heard = self.can_hear(parent, here);
            let is_garbled = is_heard && self.is_garbled(setting.reply_loss);
            self.meter.send(Kind::Reply, from, time_s);
            self.meter.hear(Kind::Reply, parent, is_heard.into(), time_s);
            if let Some(listener) = &mut self.listener {
                let only = [parent];
                let [to, lost, gone] =
                    [is_heard, is_garbled, !is_heard].map(|is| &only[..is.into()]);
                listener(&Transmission {
                    time_s,
                    kind: Kind::Reply,
                    from,
                    to,
                    lost,
                    gone,
                    joined: &[],
                });
            }
            self.outcome.stranded += usize::from(!is_heard);
            self.outcome.garbled += usize::from(is_garbled);
            let (is_passed, is_home) = (is_heard && !is_garbled, parent == self.world.querier());
            if is_passed && is_home {
                self.outcome.replies.push((time_s + setting.hop_delay_s, self.made[*reply]));
            }
            *holder = parent;
            is_passed && !is_home
        });
        self.carried = carried;
    }
}
