//! Examples to learn from. A querier asks at random in worlds of other seeds. In place of each
//! query every strategy is also tried, so that the differences between them carry little noise.

use std::sync::Arc;

use quietmote_lab::mobile::{SpeedChange, Target};

use super::{PERIODS_S, modes, strategies};
use crate::engine::{Engine, Stage};
use crate::network::ask;
use crate::oracle::{Oracle, SAMPLE_S, sample_time_s};
use crate::querier::{Features, Mode, Strategy};
use crate::seed::{Purpose, Seed, one_of};
use crate::setting::Setting;
use crate::statistics::mean;
use crate::world::{Batteries, Story, World};

pub const EPISODE_S: f64 = 3600.0;
/// The last trial is judged over the longest period.
const LOOKAHEAD_S: f64 = PERIODS_S[PERIODS_S.len() - 1];
const EXPLORED_PERIODS_S: [f64; 8] = [5.0, 10.0, 10.0, 15.0, 20.0, 30.0, 40.0, 80.0];
/// Every fourth episode changes speed among these, so that a change by hand is nothing new.
const VARIED_SPEEDS: [f64; 5] = [0.0, 0.5, 2.0, 4.0, 8.0];
pub const FASTEST_REHEARSED: f64 = 8.0;

pub struct Rehearsal {
    pub strategies: Vec<Strategy>,
    /// Each strategy's C, from the mean energy of its queries.
    pub costs: Vec<f64>,
    pub examples: Vec<Example>,
    pub episodes: usize,
}

pub struct Example {
    pub features: Features,
    /// For each strategy.
    trials: Vec<Trial>,
}

/// Where there was nobody to ask, nothing was missed, and both measures are 1.
#[derive(Clone, Copy)]
struct Trial {
    /// From the query until the next would be due.
    freshness: f64,
    quality: f64,
    energy_mj: f64,
}

impl Example {
    pub fn truths(&self, target: Target) -> impl Iterator<Item = f64> {
        self.trials.iter().map(move |trial| match target {
            Target::Freshness => trial.freshness,
            Target::Quality => trial.quality,
        })
    }
}

impl Rehearsal {
    pub fn new(
        setting: &Arc<Setting>,
        family: fn(u64) -> Seed,
        progress: &mut dyn FnMut(f64),
    ) -> Self {
        // A small network makes noisy examples, and cheap ones.
        let episodes = (1000 / setting.ids.len()).clamp(8, 32);
        let (strategies, mut examples) = (strategies(setting.range_m), Vec::new());
        for episode in 0..episodes {
            let world =
                World::new(setting.clone(), story(family(episode as u64), episode % 4 == 3));
            let report = &mut |share| progress((episode as f64 + share) / episodes as f64);
            explore(&world, &mut examples, report);
        }
        let query_mj = |of: &Strategy| {
            let trials = examples.iter().flat_map(|example| example.trials.iter().zip(&strategies));
            let alike = trials.filter(|(_, strategy)| strategy.mode == of.mode);
            mean(alike.map(|(trial, _)| trial.energy_mj)).unwrap_or(0.0)
        };
        let power_mw = |strategy: &Strategy| query_mj(strategy) / strategy.period_s;
        let reference_mw = power_mw(&Strategy::REFERENCE).max(f64::MIN_POSITIVE);
        let costs = strategies.iter().map(|strategy| power_mw(strategy) / reference_mw).collect();
        Self { strategies, costs, examples, episodes }
    }
}

fn story(seed: Seed, varies_speed: bool) -> Story {
    let mut random = seed.random(Purpose::Variation, 1);
    let change = |part| SpeedChange {
        at_s: f64::from(part) * EPISODE_S / 6.0,
        speed: *one_of(&mut random, &VARIED_SPEEDS),
    };
    Story {
        seed,
        duration_s: EPISODE_S + LOOKAHEAD_S,
        seeded_leaks: true,
        leaks: Vec::new(),
        speed_changes: (0..if varies_speed { 6 } else { 0 }).map(change).collect(),
        dies_s: Vec::new(),
        batteries: Batteries::default(),
    }
}

fn explore(world: &World, examples: &mut Vec<Example>, progress: &mut dyn FnMut(f64)) {
    let (mut stage, mut engine) = (Stage::new(world), Engine::new(world));
    let modes = modes(world.setting.range_m);
    let (mut random, mut time_s) = (world.story.seed.random(Purpose::Exploration, 0), 0.0);
    while time_s < EPISODE_S {
        engine.wait(&mut stage, time_s);
        let try_mode = |mode: &Mode| try_out(&mut stage.oracle, &engine, *mode, time_s);
        let trials = modes.iter().flat_map(try_mode).collect();
        engine.issue(&mut stage, *one_of(&mut random, &modes), time_s);
        examples.push(Example { features: engine.knowledge.features(), trials });
        progress(time_s / EPISODE_S);
        time_s = engine.due_s(*one_of(&mut random, &EXPLORED_PERIODS_S));
    }
}

/// What would come of asking now in this mode, and then waiting for each of the periods.
fn try_out(
    oracle: &mut Oracle,
    engine: &Engine,
    mode: Mode,
    time_s: f64,
) -> [Trial; PERIODS_S.len()] {
    let (mut meter, mut held) = (engine.meter.clone(), engine.held().to_vec());
    let query = engine.knowledge.aim(mode);
    // A strategy is judged as if it were kept for good, which leaves all outside its region stale.
    // Otherwise asking a few would always look cheap, on the strength of earlier floods.
    if matches!(mode, Mode::Location(_)) {
        let places = held.iter_mut().zip(oracle.world.places(time_s));
        places.filter(|(_, at)| !query.covers(*at)).for_each(|(value, _)| *value = f64::NAN);
    }
    let outcome = ask(oracle, &mut meter, query, (engine.queries, time_s), None);
    let mut replies = outcome.replies.iter().peekable();
    let (first, mut samples) = ((time_s / SAMPLE_S).round() as usize, Vec::new());
    PERIODS_S.map(|period_s| {
        while (samples.len() as f64) < period_s / SAMPLE_S {
            let sample_s = sample_time_s(first + samples.len());
            while let Some((_, reply)) = replies.next_if(|(arrival_s, _)| *arrival_s <= sample_s) {
                held[reply.node] = reply.value;
            }
            samples.push(oracle.freshness(sample_s, &held, &meter));
        }
        Trial {
            freshness: mean(samples.iter().flatten().copied()).unwrap_or(1.0),
            quality: outcome.quality.unwrap_or(1.0),
            energy_mj: meter.asking_mj() - engine.meter.asking_mj(),
        }
    })
}
